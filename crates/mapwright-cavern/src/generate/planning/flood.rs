//! Choose the plans with water and lava, as connected lakes, and those that lava can erode.

use crate::dice::Dice;
use crate::generate::step::Transform;
use crate::generate::{Draft, Setback, Step};
use crate::generate::{Fluid, Plan};

pub(in crate::generate) struct Flood;

impl Transform for Flood {
    type After = super::Measure;
    const STEP: Step = Step::Flood;

    fn apply(draft: &mut Draft) -> Result<(), Setback> {
        let (context, mut dice) = (&draft.context, draft.dice());
        for (fluid, lakes) in [(Fluid::Lava, context.lava), (Fluid::Water, context.water)] {
            let mut springs: Vec<usize> =
                draft.plans.iter().filter(|plan| plan.cave).map(|plan| plan.id).collect();
            dice.shuffle(&mut springs);
            let mut left = lakes.plans;
            for lakes_left in (1..=lakes.count).rev() {
                let plans = &mut draft.plans;
                // A spring lies apart from every other lake, of either fluid.
                let apart = |&id: &usize| {
                    plans[id].fluid.is_none() && neighbours(plans, id).all(|it| it.fluid.is_none())
                };
                let Some(spring) = std::iter::from_fn(|| springs.pop()).find(apart) else { break };
                left -= spread(
                    plans,
                    vec![spring],
                    left.div_ceil(lakes_left),
                    &mut dice,
                    |plans, id| {
                        let fits = plans[id].fluid.is_none()
                            && neighbours(plans, id)
                                .all(|it| it.fluid.is_none_or(|it| it == fluid));
                        plans[id].fluid = plans[id].fluid.or(fits.then_some(fluid));
                        fits
                    },
                );
            }
        }
        let lava = draft
            .plans
            .iter()
            .filter(|plan| plan.fluid == Some(Fluid::Lava))
            .map(|plan| plan.id)
            .collect();
        spread(&mut draft.plans, lava, context.erosion_plans, &mut dice, |plans, id| {
            plans[id].fluid != Some(Fluid::Water) && !std::mem::replace(&mut plans[id].erodes, true)
        });
        Ok(())
    }
}

fn neighbours(plans: &[Plan], id: usize) -> impl Iterator<Item = &Plan> {
    plans[id].neighbours.iter().map(|&other| &plans[other])
}

/// Offers plans to `take`, from `frontier` outward at random, until it has taken `most`. Returns
/// how many it took.
fn spread(
    plans: &mut [Plan],
    mut frontier: Vec<usize>,
    most: u32,
    dice: &mut Dice,
    take: impl Fn(&mut [Plan], usize) -> bool,
) -> u32 {
    let mut taken = 0;
    while taken < most && !frontier.is_empty() {
        let id = frontier.swap_remove(dice.whole(0, frontier.len() as i32 - 1) as usize);
        if take(plans, id) {
            taken += 1;
            frontier.extend(&plans[id].neighbours);
        }
    }
    taken
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::generate::testing::*;

    use crate::groups::Groups;

    #[test]
    fn lakes_are_connected_and_apart_and_erosion_spreads_from_lava() {
        let settings = crate::Settings::default()
            .water_plans(8)
            .water_lakes(2)
            .lava_plans(6)
            .lava_lakes(1)
            .erosion_plans(9);
        after_with(settings, Step::Flood, |draft| {
            let (plans, mut lakes) = (&draft.plans, Groups::new(draft.plans.len()));
            for plan in plans.iter().filter(|plan| plan.fluid.is_some()) {
                for other in neighbours(plans, plan.id).filter(|other| other.fluid.is_some()) {
                    assert_eq!(plan.fluid, other.fluid);
                    lakes.join(plan.id, other.id);
                }
            }
            let mut count = |fluid| {
                plans
                    .iter()
                    .filter(|it| it.fluid == Some(fluid) && lakes.leader(it.id) == it.id)
                    .count()
            };
            assert!(count(Fluid::Lava) == 1 && (1..=2).contains(&count(Fluid::Water)));
            assert_eq!(plans.iter().filter(|plan| plan.fluid == Some(Fluid::Lava)).count(), 6);
            assert!(plans.iter().any(|plan| plan.erodes));
            for plan in plans.iter().filter(|plan| plan.erodes) {
                assert!(
                    plan.fluid == Some(Fluid::Lava)
                        || neighbours(plans, plan.id).any(|other| other.erodes)
                );
            }
        });
    }
}
