//! Crop the canvas to the smallest square that leaves solid rock around all that is in play.

use crate::draft::Draft;
use crate::grid::{Grid, Pos, bounds};
use crate::level::syntax::TILE;
use crate::level::tile::Tile;

pub(crate) fn run(draft: &mut Draft) {
    let (origin, side) = match &mut draft.frame {
        // The game takes only squares, so solid rock is added to the south or the east.
        Some(frame) => (std::mem::take(&mut frame.origin), frame.rows.max(frame.cols)),
        None => smallest_square(draft),
    };
    crop_level(draft, origin, side);
    draft.claims.crop(origin, side);
    draft.reachable = draft.reachable.crop(origin, side, false);
    draft.playable = draft.playable.crop(origin, side, false);

    let shifted = |at: Pos| at.offset(-origin.row, -origin.col);
    let shift_all = |tiles: &mut Vec<Pos>| {
        tiles.retain_mut(|at| {
            *at = shifted(*at);
            draft.playable.is_interior(*at)
        });
    };
    shift_all(&mut draft.breaches);
    shift_all(&mut draft.floods);
    for plate in &mut draft.plates {
        plate.origin = shifted(plate.origin);
    }
    for plan in &mut draft.plans {
        for tiles in
            plan.rings.iter_mut().chain([&mut plan.core, &mut plan.marks, &mut plan.slug_holes])
        {
            shift_all(tiles);
        }
        for plate in &mut plan.plates {
            plate.origin = shifted(plate.origin);
        }
        plan.centre = shifted(plan.centre);
        plan.focus = shifted(plan.focus);
    }
    draft.flag_open_caves();
}

/// The ring of solid rock that the game needs.
const BORDER: i32 = 1;

/// Its north-west tile, and its side.
fn smallest_square(draft: &Draft) -> (Pos, i32) {
    let mut used = draft.playable.marked();
    used.extend(draft.level.tiles.find_all(|&tile| tile == Tile::RECHARGE_SEAM));
    let (first, last) = bounds(&used);
    let (rows, cols) = (last.row - first.row + 1, last.col - first.col + 1);
    let side = rows.max(cols) + 2 * BORDER;
    (first.offset((rows - side) / 2, (cols - side) / 2), side)
}

fn crop_level(draft: &mut Draft, origin: Pos, side: i32) {
    let level = &mut draft.level;
    level.tiles = level.tiles.crop(origin, side, Tile::SOLID_ROCK);
    level.crystals = level.crystals.crop(origin, side, 0);
    level.ore = level.ore.crop(origin, side, 0);
    level.heights = Grid::new(side + 1, side + 1, 0);
    level.put_info("rowcount", &side);
    level.put_info("colcount", &side);
    for unit in &mut level.units {
        unit.transform.position[0] -= f64::from(origin.col) * TILE;
        unit.transform.position[1] -= f64::from(origin.row) * TILE;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::draft::step::Step;
    use crate::steps::testing::*;

    #[test]
    fn the_map_is_square_with_a_solid_ring_and_loses_nothing() {
        let content = |draft: &Draft| {
            let tiles = &draft.level.tiles;
            let kept: Vec<Tile> =
                tiles.cells.iter().copied().filter(|&tile| tile != Tile::SOLID_ROCK).collect();
            let under_units: Vec<Tile> =
                draft.level.units.iter().map(|unit| tiles[unit.pos()]).collect();
            (kept, under_units, draft.wealth(), tiles[draft.home()])
        };
        across(Step::Fence, content, |before, draft| {
            let tiles = &draft.level.tiles;
            assert!(
                before == content(draft) && tiles.rows == tiles.cols && tiles.rows < draft.canvas()
            );
            assert!(
                tiles.positions().all(|at| tiles.is_interior(at) || tiles[at] == Tile::SOLID_ROCK)
            );
        });
    }
}
