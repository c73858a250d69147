//! Find each plan's centre, radius, perimeter and neighbours.

use crate::generate::step::Transform;
use crate::generate::{Draft, Setback, Step};
use std::collections::BTreeMap;
use std::f64::consts::TAU;

use crate::generate::{Baseplate, Plan};

pub(in crate::generate) struct Measure;

impl Transform for Measure {
    type After = super::Negotiate;
    const STEP: Step = Step::Measure;

    fn apply(draft: &mut Draft) -> Result<(), Setback> {
        let mut cave_on = BTreeMap::new();
        for id in 0..draft.plans.len() {
            let mut dice = draft.dice_for(id);
            // The caves come first, so a hall finds both of its own measured.
            let (earlier, [plan, ..]) = draft.plans.split_at_mut(id) else { break };
            let (first, last) = (plan.plates[0], plan.plates[plan.plates.len() - 1]);
            plan.centre = first.centre().toward(last.centre(), 0.5).tile();
            if plan.cave {
                cave_on.extend(plan.plates.iter().map(|plate| (plate.origin, id)));
                let area = f64::from(plan.plates.iter().map(Baseplate::area).sum::<i32>())
                    / plan.plates.len() as f64;
                plan.radius = dice.round(area.sqrt() / 2.0 + BULGE).max(4) as usize;
                plan.perimeter = TAU * plan.radius as f64 + 2.0 * length(plan);
            } else {
                plan.neighbours = [first, last].map(|plate| cave_on[&plate.origin]).to_vec();
                let within_caves: usize =
                    plan.neighbours.iter().map(|&cave| earlier[cave].radius).sum();
                let open = (length(plan) - within_caves as f64).max(1.0);
                plan.radius = if open > 2.0 && dice.chance(0.7) { 3 } else { 2 };
                plan.perimeter = 2.0 * open;
                plan.neighbours.iter().for_each(|&cave| earlier[cave].neighbours.push(id));
            }
        }
        Ok(())
    }
}

/// How far a cave reaches past its baseplate, in tiles.
const BULGE: f64 = 1.0;

fn length(plan: &Plan) -> f64 {
    plan.plates.windows(2).map(|pair| pair[0].centre().distance(pair[1].centre())).sum()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::generate::testing::*;

    #[test]
    fn every_plan_has_a_size_and_neighbours_of_the_other_kind() {
        after(Step::Measure, |draft| {
            for plan in &draft.plans {
                assert!(plan.radius >= 2 && plan.perimeter > 0.0 && !plan.neighbours.is_empty());
                assert!(plan.cave || plan.neighbours.len() == 2);
                for other in plan.neighbours.iter().map(|&id| &draft.plans[id]) {
                    assert!(other.cave != plan.cave && other.neighbours.contains(&plan.id));
                }
            }
        });
    }
}
