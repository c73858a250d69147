//! Set objectives that the finished map makes possible and does not already meet.

use crate::about::goal::{Aim, Goal};
use crate::architect::Roster;
use crate::draft::Draft;
use crate::draft::plan::Assignment;
use crate::level::objective::Objective;
use crate::lore::capitalised;
use crate::sorting::sort_by_key;
use crate::views::site::Site;

pub(crate) fn run(draft: &mut Draft, roster: &Roster) {
    let mut dice = draft.dice();
    let set_pieces: Vec<usize> = draft.set_pieces().iter().map(|plan| plan.id).collect();
    for id in set_pieces {
        let architect = draft.plans[id].assigned();
        for goal in roster.get(architect.id).goals(Site::at(draft, id), &mut dice) {
            adopt(draft, architect, goal);
        }
    }
    let wants_crystals = dice.chance(CRYSTALS_BESIDES) || draft.level.objectives.is_empty();
    if wants_crystals && draft.crystal_goal().is_none() {
        draft.goals.push(Site::at(draft, draft.start).crystal_goal(0));
    }
    // What is to be collected comes last in the orders.
    sort_by_key(&mut draft.goals, |goal| match goal.aim {
        Aim::Build(_) | Aim::Tally(_) => 0,
        Aim::Studs(_) | Aim::Ore(_) => 1,
        Aim::Crystals(_) => 2,
    });
    draft.level.objectives.extend(resources(&draft.goals));
}

/// Adds a goal, with its objective unless that is to collect something.
fn adopt(draft: &mut Draft, architect: Assignment, goal: Goal) {
    match goal.aim {
        Aim::Build(building) => {
            draft.level.objectives.push(Objective::Build { building, count: 1 })
        }
        Aim::Tally(target) => {
            draft
                .script
                .section("goal", "Objectives: each is met when its counter is high enough.");
            let tally = draft.script.int(architect.name, 0);
            draft.tallies.push((architect.id, tally));
            let condition = draft.script.spell(tally.at_least(target));
            let text = capitalised(&goal.task).replace(['\r', '\n'], " ");
            draft.level.objectives.push(Objective::Variable { condition, text });
        }
        Aim::Crystals(_) | Aim::Ore(_) | Aim::Studs(_) => {}
    }
    draft.goals.push(goal);
}

/// The game allows one line for all that is to be collected.
fn resources(goals: &[Goal]) -> Option<Objective> {
    let (mut crystals, mut ore, mut studs) = (0, 0, 0);
    for goal in goals {
        match goal.aim {
            Aim::Crystals(count) => crystals = count.max(crystals),
            Aim::Ore(count) => ore = count.max(ore),
            Aim::Studs(count) => studs = count.max(studs),
            Aim::Build(_) | Aim::Tally(_) => {}
        }
    }
    ([crystals, ore, studs] != [0; 3]).then_some(Objective::Resources { crystals, ore, studs })
}

/// The chance that crystals are wanted in a level that has another objective.
const CRYSTALS_BESIDES: f64 = 0.65;

#[cfg(test)]
mod tests {
    use super::*;
    use crate::draft::step::Step;
    use crate::level::unit::UnitKind;
    use crate::settings::table::Settings;
    use crate::steps::testing::*;

    #[test]
    fn the_usual_goal_is_a_fifth_of_the_crystals_in_fives() {
        after_with(
            Settings::default().force("fresh-start").unusual_caves(0.0),
            Step::Adjure,
            |draft| {
                let goal = draft.crystal_goal().unwrap();
                assert!(goal % 5 == 0 && goal.abs_diff(draft.wealth().crystals / 5) <= 3);
            },
        );
    }

    #[test]
    fn no_objective_is_met_at_the_start_or_beyond_the_map() {
        after(Step::Adjure, |draft| {
            assert!(!draft.level.objectives.is_empty());
            for goal in &draft.goals {
                let built = |kind| {
                    draft.level.units.iter().any(|unit| unit.kind == UnitKind::Building(kind))
                };
                assert!(match goal.aim {
                    Aim::Crystals(count) =>
                        count > draft.level.info_count("initialcrystals")
                            && count <= draft.wealth().crystals,
                    Aim::Ore(count) =>
                        count > draft.level.info_count("initialore") && count < draft.wealth().ore,
                    Aim::Studs(count) => count * 5 < draft.wealth().ore,
                    Aim::Build(kind) => !built(kind),
                    Aim::Tally(target) => target > 0,
                });
            }
        });
    }
}
