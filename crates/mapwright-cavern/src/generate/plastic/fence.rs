//! Crop the canvas to the smallest square that leaves solid rock around all that is in play.

use crate::generate::step::Transform;
use crate::generate::{Draft, Setback, Step};
use crate::level::syntax::TILE;
use crate::{Pos, Tile};

pub(in crate::generate) struct Fence;

impl Transform for Fence {
    type After = crate::generate::masonry::Annex;
    const STEP: Step = Step::Fence;

    fn apply(draft: &mut Draft) -> Result<(), Setback> {
        let mut used = draft.playable.find_all(|&playable| playable);
        used.extend(draft.level.tiles.find_all(|&tile| tile == Tile::RECHARGE_SEAM));
        let (first, last) = crate::grid::bounds(&used);
        let (rows, cols) = (last.row - first.row + 1, last.col - first.col + 1);
        let side = rows.max(cols) + 2 * BORDER;
        let origin = first.offset((rows - side) / 2, (cols - side) / 2);
        crop_level(draft, origin, side);
        draft.claims.crop(origin, side);
        draft.reachable = draft.reachable.crop(origin, side, false);
        draft.playable = draft.playable.crop(origin, side, false);

        let shift = |at: &mut Pos| *at = at.offset(-origin.row, -origin.col);
        let shift_all = |tiles: &mut Vec<Pos>| {
            tiles.iter_mut().for_each(shift);
            tiles.retain(|&at| draft.playable.is_interior(at));
        };
        [&mut draft.breaches, &mut draft.floods].into_iter().for_each(shift_all);
        draft.plates.iter_mut().for_each(|plate| shift(&mut plate.origin));
        for plan in &mut draft.plans {
            plan.rings.iter_mut().chain([&mut plan.core, &mut plan.marks]).for_each(shift_all);
            plan.plates
                .iter_mut()
                .map(|plate| &mut plate.origin)
                .chain([&mut plan.centre, &mut plan.focus])
                .for_each(shift);
        }
        let flags: String = draft.open_flags().map(|at| format!("{at}/")).collect();
        draft.level.put_info("opencaves", flags);
        Ok(())
    }
}

/// The ring of solid rock that the game needs.
const BORDER: i32 = 1;

fn crop_level(draft: &mut Draft, origin: Pos, side: i32) {
    let level = &mut draft.level;
    level.tiles = level.tiles.crop(origin, side, Tile::SOLID_ROCK);
    level.crystals = level.crystals.crop(origin, side, 0);
    level.ore = level.ore.crop(origin, side, 0);
    level.heights = crate::grid::Grid::new(side + 1, side + 1, 0);
    level.put_info("rowcount", side);
    level.put_info("colcount", side);
    for unit in &mut level.units {
        unit.transform.position[0] -= f64::from(origin.col) * TILE;
        unit.transform.position[1] -= f64::from(origin.row) * TILE;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::generate::testing::*;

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
