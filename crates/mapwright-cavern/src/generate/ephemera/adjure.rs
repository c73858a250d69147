//! Set objectives that the finished map makes possible and does not already meet.

use crate::Objective;
use crate::architects::kit;
use crate::generate::Aim;
use crate::generate::step::Transform;
use crate::generate::{Draft, Setback, Step};
use crate::lore::capitalised;

pub(in crate::generate) struct Adjure;

impl Transform for Adjure {
    type After = super::Aerate;
    const STEP: Step = Step::Adjure;

    fn apply(draft: &mut Draft) -> Result<(), Setback> {
        let mut dice = draft.dice();
        let mut objectives = Vec::new();
        for architect in draft.set_pieces() {
            for goal in architect.goals(draft, &mut dice) {
                match goal.aim {
                    Aim::Build(building) => {
                        objectives.push(Objective::Build { building, count: 1 })
                    }
                    Aim::Tally { target } => {
                        let name = architect.about().name;
                        draft.script.section(
                            "goal",
                            "Objectives: each is met when its counter is high enough.",
                        );
                        let tally = draft.script.int(&name.replace('-', "_"), 0);
                        draft.tallies.push((name, tally));
                        let condition = draft.script.spell(tally.at_least(target));
                        objectives
                            .push(Objective::Variable { condition, text: capitalised(&goal.task) });
                    }
                    Aim::Crystals(_) | Aim::Ore(_) | Aim::Studs(_) => {}
                }
                draft.goals.push(goal);
            }
        }
        let keeps_crystals = dice.chance(CRYSTALS_BESIDES) || objectives.is_empty();
        if keeps_crystals && draft.crystal_goal().is_none() {
            draft.goals.push(kit::crystal_goal(draft, 0));
        }
        // What is to be collected comes last in the orders.
        draft.goals.sort_by_key(|goal| match goal.aim {
            Aim::Build(_) | Aim::Tally { .. } => 0,
            Aim::Studs(_) | Aim::Ore(_) => 1,
            Aim::Crystals(_) => 2,
        });
        let mut wanted = [0; 3];
        for goal in &draft.goals {
            match goal.aim {
                Aim::Crystals(count) => wanted[0] = count,
                Aim::Ore(count) => wanted[1] = count,
                Aim::Studs(count) => wanted[2] = count,
                Aim::Build(_) | Aim::Tally { .. } => {}
            }
        }
        if let [crystals, ore, studs] = wanted
            && wanted != [0; 3]
        {
            objectives.push(Objective::Resources { crystals, ore, studs });
        }
        draft.level.objectives = objectives;
        Ok(())
    }
}

/// The chance that crystals are wanted in a level that has another objective.
const CRYSTALS_BESIDES: f64 = 0.65;

#[cfg(test)]
mod tests {
    use super::*;
    use crate::generate::testing::*;

    #[test]
    fn the_usual_goal_is_a_fifth_of_the_crystals_in_fives() {
        after_with(
            crate::Settings::default().force("fresh-start").unusual_caves(0.0),
            Step::Adjure,
            |draft| {
                let goal = draft.crystal_goal().unwrap();
                assert!(goal % 5 == 0 && goal.abs_diff(draft.wealth().0 / 5) <= 3);
            },
        );
    }

    #[test]
    fn no_objective_is_met_at_the_start_or_beyond_the_map() {
        after(Step::Adjure, |draft| {
            assert!(!draft.level.objectives.is_empty());
            for goal in &draft.goals {
                let built = |kind| {
                    draft
                        .level
                        .units
                        .iter()
                        .any(|unit| unit.kind == crate::UnitKind::Building(kind))
                };
                assert!(match goal.aim {
                    Aim::Crystals(count) =>
                        count > draft.level.info_count("initialcrystals")
                            && count <= draft.wealth().0,
                    Aim::Ore(count) =>
                        count > draft.level.info_count("initialore") && count < draft.wealth().1,
                    Aim::Studs(count) => count * 5 < draft.wealth().1,
                    Aim::Build(kind) => !built(kind),
                    Aim::Tally { target } => target > 0,
                });
            }
        });
    }
}
