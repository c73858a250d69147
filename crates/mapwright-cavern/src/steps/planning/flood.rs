//! Choose the plans with water and lava, as connected lakes, and those that lava can erode.

use crate::about::Fluid;
use crate::dice::Dice;
use crate::draft::Draft;
use crate::draft::choices::Lakes;
use crate::draft::plan::Plan;

pub(crate) fn run(draft: &mut Draft) {
    let context = &draft.context;
    let mut dice = draft.dice();
    pour(&mut draft.plans, Fluid::Lava, context.lava, &mut dice);
    pour(&mut draft.plans, Fluid::Water, context.water, &mut dice);
    let lava = draft
        .plans
        .iter()
        .filter(|plan| plan.fluid == Some(Fluid::Lava))
        .map(|plan| plan.id)
        .collect();
    spread(&mut draft.plans, lava, context.erosion_plans, &mut dice, &|plans, id| {
        plans[id].fluid != Some(Fluid::Water) && !std::mem::replace(&mut plans[id].erodes, true)
    });
}

fn pour(plans: &mut [Plan], fluid: Fluid, lakes: Lakes, dice: &mut Dice) {
    let mut springs: Vec<usize> =
        plans.iter().filter(|plan| plan.cave).map(|plan| plan.id).collect();
    dice.shuffle(&mut springs);
    let take = |plans: &mut [Plan], id: usize| {
        let fits = plans[id].is_dry()
            && neighbours(plans, id).all(|other| other.is_dry() || other.holds(fluid));
        if fits {
            plans[id].fluid = Some(fluid);
        }
        fits
    };
    let mut left = lakes.plans;
    for lakes_left in (1..=lakes.count).rev() {
        // A spring lies apart from every other lake, of either fluid.
        let is_apart = |&id: &usize| plans[id].is_dry() && neighbours(plans, id).all(Plan::is_dry);
        let Some(spring) = std::iter::from_fn(|| springs.pop()).find(is_apart) else { break };
        left -= spread(plans, vec![spring], left.div_ceil(lakes_left), dice, &take);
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
    take: &dyn Fn(&mut [Plan], usize) -> bool,
) -> u32 {
    let mut taken = 0;
    while taken < most && !frontier.is_empty() {
        let id = frontier.swap_remove(dice.whole(0, frontier.len() as u32 - 1) as usize);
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
    use crate::draft::step::Step;
    use crate::settings::table::Settings;
    use crate::steps::testing::*;
    use crate::union_find::UnionFind;

    #[test]
    fn lakes_are_connected_and_apart_and_erosion_spreads_from_lava() {
        let settings = Settings::default()
            .water_plans(8)
            .water_lakes(2)
            .lava_plans(6)
            .lava_lakes(1)
            .erosion_plans(9);
        after_with(settings, Step::Flood, |draft| {
            let (plans, mut lakes) = (&draft.plans, UnionFind::new(draft.plans.len()));
            for plan in plans.iter().filter(|plan| plan.fluid.is_some()) {
                for other in neighbours(plans, plan.id).filter(|other| other.fluid.is_some()) {
                    assert_eq!(plan.fluid, other.fluid);
                    lakes.join(plan.id, other.id);
                }
            }
            let mut count = |fluid| {
                plans
                    .iter()
                    .filter(|plan| plan.holds(fluid) && lakes.leader(plan.id) == plan.id)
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
