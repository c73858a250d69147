//! Walk outward from the start, giving every plan an architect and a budget.

use crate::about::Role;
use crate::architect::Roster;
use crate::dice::Dice;
use crate::draft::Draft;
use crate::draft::plan::{ArchitectId, Plan, Waves};
use crate::draft::retry::Retry;
use crate::sorting::sort_by_key;
use crate::views::priming::Priming;

/// A level of up to this many caves holds each feature at most as often as the feature says.
const USUAL_CAVES: usize = 30;

pub(crate) fn run(draft: &mut Draft, roster: &Roster) -> Result<(), Retry> {
    walk(draft);
    let mut auction = Auction { draft, roster, set_pieces: Vec::new() };
    auction.seat_the_start();
    auction.seat_the_forced()?;
    auction.seat_the_rest()
}

/// Finds each plan's hops along the spanning halls, since an optional one may stay shut.
fn walk(draft: &mut Draft) {
    let plans = &mut draft.plans;
    let mut order = vec![draft.start];
    let mut next = 0;
    while let Some(&id) = order.get(next) {
        next += 1;
        if plans[id].optional {
            continue;
        }
        for other in plans[id].neighbours.clone() {
            if other != draft.start && plans[other].parent.is_none() {
                plans[other].parent = Some(id);
                plans[other].hops = plans[id].hops + 1;
                order.push(other);
            }
        }
    }
    let most = plans.iter().map(|plan| plan.hops).max().unwrap_or(0).max(1);
    for plan in plans {
        plan.remoteness = f64::from(plan.hops) / f64::from(most);
    }
    draft.order = order;
}

struct Auction<'a> {
    draft: &'a mut Draft,
    roster: &'a Roster,
    /// The plans that have gone to set pieces so far.
    set_pieces: Vec<usize>,
}

impl Auction<'_> {
    fn seat_the_start(&mut self) {
        let Draft { anchor, start, .. } = *self.draft;
        self.seat(anchor, self.draft.theme(), &mut self.draft.dice_for(anchor));
        if start != anchor {
            self.seat(start, self.draft.theme(), &mut self.draft.dice_for(start));
        }
    }

    fn seat_the_forced(&mut self) -> Result<(), Retry> {
        let mut dice = self.draft.dice();
        let context = &self.draft.context;
        let mut forced = context.forced.clone();
        forced.retain(|&architect| context.about(architect).role != Role::Start);
        // The largest choose first, while there is most room.
        sort_by_key(&mut forced, |&architect| -(context.about(architect).radius as i64));
        for architect in forced {
            let vacant = self.draft.plans.iter().filter(|plan| plan.architect.is_none());
            let bids = vacant.map(|plan| (plan.id, self.bid(architect, plan))).collect();
            let Some(id) = dice.weighted(bids) else {
                let name = self.draft.context.about(architect).name;
                return Err(Retry::new("force", format!("no cave or hall suits {name}")));
            };
            self.seat(id, architect, &mut self.draft.dice_for(id));
        }
        Ok(())
    }

    fn seat_the_rest(&mut self) -> Result<(), Retry> {
        let context = &self.draft.context;
        let theme = context.about(self.draft.theme());
        let mut bidders = Vec::new();
        for architect in context.architects() {
            let about = context.about(architect);
            let weight = context.weight(architect);
            if about.role != Role::Start && !about.clashes_with(theme) && weight > 0.0 {
                bidders.push((architect, weight));
            }
        }
        for id in self.draft.order.clone() {
            let plan = &self.draft.plans[id];
            if plan.architect.is_some() {
                continue;
            }
            let mut dice = self.draft.dice_for(id);
            let bids =
                bidders.iter().map(|&(bidder, weight)| (bidder, weight * self.bid(bidder, plan)));
            let Some(architect) = dice.weighted(bids.collect()) else {
                let state = if plan.is_dry() { "dry" } else { "flooded" };
                let kind = if plan.cave { "cave" } else { "hall" };
                return Err(Retry::new(
                    "ban",
                    format!("no architect is left for a {state} {kind}"),
                ));
            };
            self.seat(id, architect, &mut dice);
        }
        Ok(())
    }

    /// An architect's bid, or 0 for a feature that would crowd the set pieces placed so far.
    fn bid(&self, architect: ArchitectId, plan: &Plan) -> f64 {
        let context = &self.draft.context;
        let about = context.about(architect);
        let bid = self.roster.bid(architect, self.draft, plan);
        if bid == 0.0 || about.role == Role::Terrain {
            return bid;
        }
        let placed = || self.set_pieces.iter().map(|&id| &self.draft.plans[id]);
        let repeats = if about.has_goal { 1 } else { context.caves.div_ceil(USUAL_CAVES) };
        let radius = plan.radius.max(about.radius);
        let crowds = |other: &Plan| {
            let least_gap = radius + other.radius + other.plates.len() * 2 - 3;
            other.cave && plan.centre.distance(other.centre) < least_gap as f64
        };
        if placed().filter(|other| other.is_by(architect)).count()
            >= about.most.saturating_mul(repeats)
            || plan.cave && (plan.plates.len() > 1 || placed().any(crowds))
        {
            return 0.0;
        }
        // A cave that has to grow overruns its neighbours, so one that is large enough is better.
        let growth = if plan.cave { radius - plan.radius } else { 0 };
        bid / (1 + growth * growth) as f64
    }

    /// Gives a plan its architect and budget.
    fn seat(&mut self, id: usize, architect: ArchitectId, dice: &mut Dice) {
        self.draft.assign(id, architect);
        let context = &self.draft.context;
        let plan = &mut self.draft.plans[id];
        let far = plan.remoteness;
        let (crystals, ore) = if plan.cave {
            (context.cave_crystals.at(far), context.cave_ore.at(far))
        } else {
            (context.hall_crystals, context.hall_ore)
        };
        plan.set_budget(dice.round(crystals * plan.perimeter), dice.round(ore * plan.perimeter));
        let waves = Waves {
            per_minute: context.monster_rate.at(far),
            size: dice.round(context.wave_size.at(far)).max(1),
        };
        if plan.cave {
            plan.waves = (context.monsters && waves.per_minute > 0.0).then_some(waves);
            plan.widen(context.about(architect).radius);
        }
        if plan.is_set_piece() {
            self.set_pieces.push(id);
        }
        self.roster.get(architect).prime(&mut Priming { plan }, dice);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::draft::step::Step;
    use crate::settings::table::Settings;
    use crate::steps::testing::*;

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
        after_with(Settings::default().monsters(true), Step::Establish, |draft| {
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
