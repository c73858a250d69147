//! Add dirt so that no wall falls at the start, and so that what must be found is out of view.

use crate::dig::{Zones, stands};
use crate::draft::Draft;
use crate::draft::retry::Retry;
use crate::grid::{Grid, Pos};
use crate::level::tile::Tile;

pub(crate) fn run(draft: &mut Draft) -> Result<(), Retry> {
    // Walls in sealed caves would fall on discovery. That is harmless, so one pass will do.
    let mut in_view = draft.level.tiles.like(false);
    for zone in Zones::find(&draft.level.tiles).tiles {
        for &at in &zone {
            in_view[at] = true;
        }
        prop_up(draft, &zone, &mut in_view, false);
        for &at in &zone {
            in_view[at] = false;
        }
    }
    brace_start(draft)
}

const MOST_PASSES: usize = 20;

/// Braces the walls that are in view at the start. Later steps call this again after their edits.
pub(crate) fn brace_start(draft: &mut Draft) -> Result<(), Retry> {
    for _ in 0..MOST_PASSES {
        let mut in_view = draft.level.tiles.like(false);
        let mut dams = Vec::new();
        let floor = in_view.flood(draft.open_flags(), Pos::around, |_, to| {
            let open = draft.class(to).is_floor();
            let secret = open && draft.builders(to).any(|plan| plan.secret);
            if secret {
                dams.push(to);
            }
            open && !secret
        });
        for at in dams {
            draft.retouch(at, Tile::DIRT);
        }
        if !prop_up(draft, &floor, &mut in_view, true) {
            return Ok(());
        }
    }
    Err(Retry::no_room("walls that stand around the start"))
}

/// Completes a 2x2 block for each wall beside `floor` that has none. Where that would bury the
/// heart of a set piece, the wall is removed instead if it `must` go. Returns whether a tile
/// changed.
fn prop_up(draft: &mut Draft, floor: &[Pos], in_view: &mut Grid<bool>, must: bool) -> bool {
    let mut changed = false;
    for wall in floor.iter().flat_map(|at| at.around()) {
        if in_view[wall] || draft.class(wall).is_floor() || stands(wall, in_view) {
            continue;
        }
        let precious = |at: Pos| {
            draft.builders(at).any(|plan| plan.is_reserved() && plan.focus.distance(at) < 2.5)
        };
        let usable = wall
            .blocks()
            .into_iter()
            .filter(|block| !block.iter().any(|&at| in_view[at] && precious(at)));
        // Ground is cheaper to lose than a river's width.
        let cost =
            |at: Pos| usize::from(in_view[at]) * (2 + usize::from(draft.class(at).is_fluid()));
        match usable.min_by_key(|block| block.iter().map(|&at| cost(at)).sum::<usize>()) {
            Some(block) => {
                for at in block {
                    if std::mem::take(&mut in_view[at]) {
                        draft.retouch(at, Tile::DIRT);
                    }
                }
            }
            None if must => draft.retouch(wall, Tile::GROUND),
            None => continue,
        }
        changed = true;
    }
    changed
}

#[cfg(test)]
mod tests {
    use crate::draft::step::Step;

    use crate::steps::testing::*;

    #[test]
    fn no_wall_falls_at_the_start() {
        let mut braced = 0;
        across(Step::Brace, falling_walls, |before, draft| {
            braced += before;
            assert_eq!(falling_walls(draft), 0);
        });
        assert!(braced > 0);
    }
}
