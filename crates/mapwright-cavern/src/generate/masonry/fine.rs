//! Add buildings, crystals, ore, seams and slug holes. No wall becomes floor, nor the reverse.

use super::deposits;
use crate::architects::{self, kit};
use crate::dice::Dice;
use crate::generate::step::Transform;
use crate::generate::{Draft, Setback, Step};
use crate::level::tile::Class;
use crate::{Pos, Tile};

pub(in crate::generate) struct Fine;

impl Transform for Fine {
    type After = super::Sand;
    const STEP: Step = Step::Fine;

    fn apply(draft: &mut Draft) -> Result<(), Setback> {
        let excavation = draft.dig(draft.last_means());
        draft.reachable = excavation.reached.clone();
        draft.excavation = Some(excavation);
        let mut streams: Vec<Dice> = (0..draft.plans.len()).map(|id| draft.dice_for(id)).collect();
        for id in draft.order.clone() {
            let architect = draft.plans[id].architect;
            if let Err(setback) = architect.furnish(draft, id, &mut streams[id]) {
                if draft.plans[id].is_by(draft.theme()) {
                    return Err(setback);
                }
                // A feature that finds no room leaves plain terrain behind.
                draft.plans[id].architect = architects::plainest(draft.plans[id].cave);
            }
        }
        let absent = |about: &&&architects::About| {
            draft.plans.iter().all(|plan| plan.architect() != Some(about.name))
        };
        if let Some(about) = draft.context.forced.iter().find(absent) {
            return Err(Setback::new("force", format!("there is no room for {}", about.name)));
        }
        let mut slugs_due = draft.context.slugs && draft.context.slug_hole_chance > 0.0;
        for id in draft.order.clone() {
            let dice = &mut streams[id];

            let plan = &draft.plans[id];
            let (plain_cave, hops) = (plan.cave && !plan.is_set_piece(), plan.hops);
            if plan.cave && dice.chance(draft.context.recharge_chance) || id == draft.start {
                recharge_seam(draft, id, dice);
            }
            // The first cave that can have holes does, so that a level with slugs is never without.
            if draft.context.slugs
                && plain_cave
                && hops > 0
                && (dice.chance(draft.context.slug_hole_chance) || slugs_due)
            {
                draft.plans[id].marks = kit::dig_slug_holes(draft, id, 2, dice);
                slugs_due &= draft.plans[id].marks.is_empty();
            }
            // Last, so that a larger budget does not move the seam and the holes.
            deposits::place_budget(draft, id, dice);
        }
        deposits::fund_the_start(draft, &mut draft.dice())?;
        let flags: String = draft.open_flags().map(|at| format!("{at}/")).collect();
        draft.level.put_info("opencaves", flags);
        Ok(())
    }
}

/// Sets a recharge seam in the solid rock behind a cave's rind, where it blocks nothing and has
/// rock at its back to keep it standing.
fn recharge_seam(draft: &mut Draft, id: usize, dice: &mut Dice) {
    let plan = &draft.plans[id];
    let solid = |at: Pos| draft.class(at) == Class::Solid && !draft.reachable[at];
    let suits = |&at: &Pos| {
        solid(at)
            && draft.builders(at).next().is_none()
            && at.blocks().iter().any(|block| block.iter().all(|&it| solid(it)))
            && at.sides().iter().any(|&side| draft.reachable[side] && !draft.class(side).is_fluid())
    };
    let spots: Vec<Pos> = plan.rings[plan.radius].iter().copied().filter(suits).collect();
    if let Some(at) = dice.pick(&spots) {
        draft.level.tiles[at] = Tile::RECHARGE_SEAM;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::generate::testing::*;

    #[test]
    fn budgets_are_placed_in_full_and_walls_stay_walls() {
        let floor = |draft: &Draft| draft.level.tiles.map(|tile| tile.is_floor());
        across(Step::Fine, floor, |before, draft| {
            assert_eq!(before, floor(draft));
            let ore =
                draft.level.tiles().map(|(at, _)| draft.level.ore_yield(at, false)).sum::<u32>();
            assert!(draft.wealth().0 >= draft.plans.iter().map(|plan| plan.crystals).sum());
            assert!(ore >= draft.plans.iter().map(|plan| plan.ore).sum());
            let footprints = draft.level.units.iter().flat_map(|unit| unit.footprint());
            assert!(footprints.into_iter().all(|at| draft.level.tiles[at] == Tile::FOUNDATION));
            assert!(draft.level.info("opencaves").unwrap().contains(&draft.home().to_string()));
        });
    }

    #[test]
    fn a_poor_cavern_still_funds_the_first_barrier() {
        let poor =
            crate::Settings::default().cave_crystals(0.0).far_cave_crystals(0.0).hall_crystals(0.0);
        after_with(poor, Step::Fine, |draft| {
            let on_foot = draft.dig(draft.first_means()).route;
            assert!(on_foot.iter().map(|&at| draft.level.crystal_yield(at)).sum::<u32>() >= 12);
        });
    }
}
