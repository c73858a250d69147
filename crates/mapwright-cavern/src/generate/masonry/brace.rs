//! Add dirt so that no wall falls at the start, and so that what must be found is out of view.

use crate::dig::{Zones, stands};
use crate::generate::step::Transform;
use crate::generate::{Draft, Setback, Step};
use crate::grid::Grid;
use crate::{Pos, Tile};

pub(in crate::generate) struct Brace;

impl Transform for Brace {
    type After = super::Rough;
    const STEP: Step = Step::Brace;

    fn apply(draft: &mut Draft) -> Result<(), Setback> {
        // Walls in sealed caves would fall on discovery. That is harmless, so one pass will do.
        let mut in_view = draft.level.tiles.like(false);
        for zone in Zones::find(&draft.level.tiles).tiles {
            zone.iter().for_each(|&at| in_view[at] = true);
            prop_up(draft, &zone, &mut in_view, false);
            zone.iter().for_each(|&at| in_view[at] = false);
        }
        brace_start(draft)
    }
}

const MOST_PASSES: usize = 20;

/// Braces the walls that are in view at the start. Later steps call this again after their edits.
pub(super) fn brace_start(draft: &mut Draft) -> Result<(), Setback> {
    for _ in 0..MOST_PASSES {
        let (mut in_view, mut dams) = (draft.level.tiles.like(false), Vec::new());
        let floor = in_view.flood(draft.open_flags(), Pos::around, |_, to| {
            let open = draft.class(to).is_floor();
            let secret = open && draft.builders(to).any(|plan| plan.secret);
            dams.extend(secret.then_some(to));
            open && !secret
        });
        dams.iter().for_each(|&at| draft.retouch(at, Tile::DIRT));
        if !prop_up(draft, &floor, &mut in_view, true) {
            return Ok(());
        }
    }
    Err(Setback::no_room("walls that stand around the start"))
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
pub(super) fn falling_walls(draft: &Draft) -> usize {
    let in_view = crate::dig::open_floor(&draft.level.tiles, draft.open_flags());
    in_view.positions().filter(|&at| !draft.class(at).is_floor() && !stands(at, &in_view)).count()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::generate::testing::*;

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
