//! Lay floor, fluid and rock from each plan's oyster: halls first, then caves, then set pieces.

use crate::generate::step::Transform;
use crate::generate::{Draft, Setback, Step};
use crate::level::tile::Class;
use crate::{Pos, Tile};

pub(in crate::generate) struct Rough;

impl Transform for Rough {
    type After = super::Foundation;
    const STEP: Step = Step::Rough;

    fn apply(draft: &mut Draft) -> Result<(), Setback> {
        let mut order = draft.order.clone();
        order.sort_by_key(|&id| {
            (draft.plans[id].cave, draft.plans[id].is_reserved(), id == draft.start)
        });
        for id in order {
            let (plan, mut dice) = (&draft.plans[id], draft.dice_for(id));
            let architect = plan.architect;
            architect.oyster(plan).lay(plan, &mut draft.level.tiles, &mut dice);
            architect.carve(draft, id, &mut dice);
        }
        for id in 0..draft.plans.len() {
            if !draft.plans[id].cave && !draft.plans[id].optional {
                keep_passable(draft, id);
            }
        }
        if draft.open_flags().any(|at| draft.class(at) != Class::Ground) {
            return Err(Setback::no_room("the start"));
        }
        Ok(())
    }
}

/// Softens what would stop a player in a hall: hard rock that only a boat could get at, and the
/// solid core of a cave that the hall merely crosses. The core of a set piece can be walked around.
fn keep_passable(draft: &mut Draft, hall: usize) {
    let plan = &draft.plans[hall];
    let blocks = |&at: &Pos| match draft.class(at) {
        Class::Hard => at.sides().iter().any(|&side| draft.class(side).is_fluid()),
        Class::Solid => {
            !draft.builders(at).any(|it| it.is_reserved() || plan.neighbours.contains(&it.id))
        }
        _ => false,
    };
    for at in plan.core.iter().copied().filter(blocks).collect::<Vec<_>>() {
        draft.level.tiles[at] = Tile::LOOSE_ROCK;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::generate::testing::*;

    use crate::dig::Means;

    #[test]
    fn every_cave_and_spanning_hall_can_be_reached_through_plain_tiles() {
        let plain = [
            Tile::GROUND,
            Tile::WATER,
            Tile::LAVA,
            Tile::DIRT,
            Tile::LOOSE_ROCK,
            Tile::HARD_ROCK,
            Tile::SOLID_ROCK,
        ];
        after(Step::Rough, |draft| {
            assert!(draft.level.tiles.cells.iter().all(|tile| plain.contains(tile)));
            let dig = draft.dig(Means::ALL);
            for plan in draft.plans.iter().filter(|plan| !plan.optional) {
                let open = |&at: &Pos| {
                    draft.class(at) != Class::Solid
                        && draft.builders(at).all(|it| !it.is_reserved())
                };
                assert!(
                    plan.core.iter().copied().filter(open).all(|at| dig.reached[at]),
                    "{plan:?}"
                );
                assert!(plan.inner().any(|at| dig.reached[at]));
            }
        });
    }
}
