//! Find each plan's centre, radius, perimeter and neighbours.

use std::collections::HashMap;
use std::f64::consts::TAU;

use crate::draft::Draft;
use crate::draft::plan::Plan;
use crate::draft::shapes::Baseplate;

pub(crate) fn run(draft: &mut Draft) {
    let mut cave_on = HashMap::new();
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
            for &cave in &plan.neighbours {
                earlier[cave].neighbours.push(id);
            }
        }
    }
}

/// How far a cave reaches past its baseplate, in tiles.
const BULGE: f64 = 1.0;

fn length(plan: &Plan) -> f64 {
    plan.plates.windows(2).map(|pair| pair[0].centre().distance(pair[1].centre())).sum()
}

#[cfg(test)]
mod tests {
    use crate::draft::step::Step;
    use crate::steps::testing::*;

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
