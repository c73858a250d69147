//! Lay floor, fluid and rock from each plan's oyster: halls first, then caves, then set pieces.

use crate::architect::Roster;
use crate::draft::Draft;
use crate::draft::retry::Retry;
use crate::grid::Pos;
use crate::level::tile::{Class, Tile};
use crate::sorting::sort_by_key;
use crate::views::carving::Carving;

pub(crate) fn run(draft: &mut Draft, roster: &Roster) -> Result<(), Retry> {
    let mut order = draft.order.clone();
    // What is laid later wins.
    sort_by_key(&mut order, |&id| {
        let plan = &draft.plans[id];
        i64::from(plan.cave) + i64::from(plan.is_reserved()) + i64::from(id == draft.start)
    });
    for id in order {
        let plan = &draft.plans[id];
        let mut dice = draft.dice_for(id);
        let architect = roster.of(plan);
        architect.oyster(plan).lay(plan, &mut draft.level.tiles, &mut dice);
        architect.carve(&mut Carving { draft, id }, &mut dice);
    }
    for id in 0..draft.plans.len() {
        if !draft.plans[id].cave && !draft.plans[id].optional {
            keep_passable(draft, id);
        }
    }
    if draft.open_flags().any(|at| draft.class(at) != Class::Ground) {
        return Err(Retry::no_room("the start"));
    }
    Ok(())
}

/// Softens what would stop a player in a hall: hard rock that only a boat could get at, and the
/// solid core of a cave that the hall merely crosses. The core of a set piece can be walked around.
fn keep_passable(draft: &mut Draft, hall: usize) {
    let plan = &draft.plans[hall];
    let blocks = |&at: &Pos| match draft.class(at) {
        Class::Hard => at.sides().iter().any(|&side| draft.class(side).is_fluid()),
        Class::Solid => !draft
            .builders(at)
            .any(|other| other.is_reserved() || plan.neighbours.contains(&other.id)),
        _ => false,
    };
    for at in plan.core.iter().copied().filter(blocks).collect::<Vec<_>>() {
        draft.level.tiles[at] = Tile::LOOSE_ROCK;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dig::Abilities;
    use crate::draft::step::Step;
    use crate::steps::testing::*;

    #[test]
    fn every_cave_and_spanning_hall_can_be_reached_through_plain_tiles() {
        after(Step::Rough, |draft| {
            assert!(draft.level.tiles.cells.iter().all(|tile| tile.is_rough()));
            let dig = draft.dig(Abilities::ALL);
            for plan in draft.plans.iter().filter(|plan| !plan.optional) {
                let open = |&at: &Pos| {
                    draft.class(at) != Class::Solid
                        && draft.builders(at).all(|other| !other.is_reserved())
                };
                assert!(
                    plan.core.iter().copied().filter(open).all(|at| dig.reached[at]),
                    "{plan:?}"
                );
                assert!(plan.tiles().any(|at| dig.reached[at]));
            }
        });
    }
}
