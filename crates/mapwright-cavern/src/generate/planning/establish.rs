//! Walk outward from the start, giving every plan an architect and a budget.

use crate::architects::{self, Architect, Role};
use crate::dice::Dice;
use crate::generate::step::Transform;
use crate::generate::{Draft, Setback, Step};
use crate::generate::{Plan, Waves};

pub(in crate::generate) struct Establish;

impl Transform for Establish {
    type After = super::Mod;
    const STEP: Step = Step::Establish;

    fn apply(draft: &mut Draft) -> Result<(), Setback> {
        walk(draft);
        let mut pieces = vec![draft.anchor, draft.start];
        pieces.dedup();
        for &id in &pieces {
            assign(draft, id, draft.theme(), &mut draft.dice_for(id));
        }
        let mut dice = draft.dice();
        let others = || architects::all().filter(|it| it.about().role != Role::Start);
        // The largest choose first, while there is most room.
        let mut forced: Vec<_> =
            others().filter(|it| draft.context.is_forced(it.about())).collect();
        forced.sort_by_key(|it| std::cmp::Reverse(it.about().radius));
        for architect in forced {
            let vacant = draft.plans.iter().filter(|plan| plan.architect().is_none());
            let bids = vacant.map(|plan| (plan.id, bid(draft, architect, plan, &pieces)));
            let id = dice.weighted(bids).ok_or_else(|| {
                Setback::new("force", format!("no cave or hall suits {}", architect.about().name))
            })?;
            assign(draft, id, architect, &mut draft.dice_for(id));
            pieces.push(id);
        }
        let theme = draft.theme().about();
        let weighed = others()
            .filter(|it| !it.about().clashes_with(theme))
            .map(|it| (it, draft.context.weight(it.about())));
        let weighed: Vec<_> = weighed.filter(|it| it.1 > 0.0).collect();
        for id in draft.order.clone() {
            let (plan, mut dice) = (&draft.plans[id], draft.dice_for(id));
            if plan.architect().is_none() {
                let bids = weighed
                    .iter()
                    .map(|&(it, weight)| (it, weight * bid(draft, it, plan, &pieces)));
                let kind = format!(
                    "a {} {}",
                    if plan.fluid.is_some() { "flooded" } else { "dry" },
                    if plan.cave { "cave" } else { "hall" }
                );
                let architect = dice.weighted(bids).ok_or_else(|| {
                    Setback::new("ban", format!("no architect is left for {kind}"))
                })?;
                assign(draft, id, architect, &mut dice);
                pieces.extend(draft.plans[id].is_set_piece().then_some(id));
            }
        }
        Ok(())
    }
}

/// A level of up to this many caves holds each feature at most as often as the feature says.
const USUAL_CAVES: usize = 30;

/// Finds each plan's hops along the spanning halls, since an optional one may stay shut.
fn walk(draft: &mut Draft) {
    let (plans, mut order, mut next) = (&mut draft.plans, vec![draft.start], 0);
    while let Some(&id) = order.get(next) {
        next += 1;
        for other in if plans[id].optional { Vec::new() } else { plans[id].neighbours.clone() } {
            if other != draft.start && plans[other].parent.is_none() {
                (plans[other].parent, plans[other].hops) = (Some(id), plans[id].hops + 1);
                order.push(other);
            }
        }
    }
    let most = plans.iter().map(|plan| plan.hops).max().unwrap_or(0).max(1);
    plans.iter_mut().for_each(|plan| plan.remoteness = f64::from(plan.hops) / f64::from(most));
    draft.order = order;
}

/// An architect's bid, or 0 for a feature that would crowd the set pieces placed so far.
fn bid(draft: &Draft, architect: &dyn Architect, plan: &Plan, pieces: &[usize]) -> f64 {
    let (about, bid) = (architect.about(), architect.bid(draft, plan));
    if bid == 0.0 || about.role == Role::Terrain {
        return bid;
    }
    let pieces = || pieces.iter().map(|&id| &draft.plans[id]);
    let allowed =
        about.most * if about.has_goal { 1 } else { draft.context.caves.div_ceil(USUAL_CAVES) };
    let radius = plan.radius.max(about.radius);
    let crowds = |other: &Plan| {
        other.cave
            && plan.centre.distance(other.centre)
                < (radius + other.radius + other.plates.len() * 2 - 3) as f64
    };
    if pieces().filter(|other| other.is_by(architect)).count() >= allowed
        || plan.cave && (plan.plates.len() > 1 || pieces().any(crowds))
    {
        return 0.0;
    }
    // A cave that has to grow overruns its neighbours, so one that is large enough is better.
    let growth = if plan.cave { radius - plan.radius } else { 0 };
    bid / (1 + growth * growth) as f64
}

fn assign(draft: &mut Draft, id: usize, architect: &'static dyn Architect, dice: &mut Dice) {
    let (context, plan) = (&draft.context, &mut draft.plans[id]);
    let far = plan.remoteness;
    let (crystals, ore) = match plan.cave {
        true => (context.cave_crystals.at(far), context.cave_ore.at(far)),
        false => (context.hall_crystals, context.hall_ore),
    };
    plan.architect = architect;
    (plan.crystals, plan.ore) =
        (dice.round(crystals * plan.perimeter), dice.round(ore * plan.perimeter));
    let waves = Waves {
        per_minute: context.monster_rate.at(far),
        size: dice.round(context.wave_size.at(far)).max(1),
    };
    plan.waves = (plan.cave && context.monsters && waves.per_minute > 0.0).then_some(waves);
    if plan.cave {
        plan.radius = plan.radius.max(architect.about().radius);
    }
    architect.prime(plan, dice);
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::generate::testing::*;

    #[test]
    fn every_plan_gets_an_architect_in_order_of_hops() {
        after(Step::Establish, |draft| {
            assert_eq!(draft.order.len(), draft.plans.len());
            assert!(draft.order.is_sorted_by_key(|&id| draft.plans[id].hops));
            assert!(draft.plans.iter().all(|plan| plan.architect().is_some()));
            assert!(
                draft.plans.iter().all(|plan| plan.architect() != Some("plug") || plan.hops >= 3)
            );
        });
    }

    #[test]
    fn reward_and_danger_grow_with_hops() {
        after_with(crate::Settings::default().monsters(true), Step::Establish, |draft| {
            let plain = draft
                .order
                .iter()
                .map(|&id| &draft.plans[id])
                .filter(|plan| plan.cave && !plan.is_set_piece());
            let plain: Vec<&Plan> = plain.collect();
            let richness = |plan: &Plan| f64::from(plan.crystals) / plan.perimeter;
            assert!(richness(plain[0]) < richness(plain[plain.len() - 1]));
            assert!(plain.is_sorted_by_key(|plan| plan.waves.unwrap().per_minute));
        });
    }
}
