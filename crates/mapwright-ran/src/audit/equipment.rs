//! Items that their bearer cannot wear.
//!
//! Commanders with the same body are dressed together, one draw at a time, in every way that the
//! rules allow. A way ends at the first item that does not fit, so none is much longer than the
//! body has slots.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use mapwright_source::Diagnostic;

use super::facts::{Fact, at_least};
use super::lookup::{Lookup, any_of};
use super::search::{Search, Win};
use crate::codes;
use crate::data::{Body, Fit, Misfit};
use crate::report::Report;
use crate::set::WeightedSet;
use crate::special::SpecialSet::{CommanderType, MagicItem, MagicItemNumber};
use crate::syntax::Switch;
use crate::theme::Feature;

/// An item that a commander has drawn.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Pick {
    /// An index into the rules of `MagicItem`.
    rule: usize,
    item: u64,
}

pub(super) fn check<'a>(lookup: &Lookup<'a>, search: &Search<'_>, report: &mut Report<'a>) {
    let rules = lookup.theme.rules(CommanderType);
    let commanders = any_of(&rules.iter().map(|rule| &rule.values).collect::<Vec<_>>());
    let mut by_body: BTreeMap<BTreeSet<&Body>, Vec<u64>> = BTreeMap::new();
    for (&value, units) in lookup.units.iter().filter(|&(&value, _)| commanders.contains(value)) {
        by_body.entry(units.iter().map(|unit| &unit.body).collect()).or_default().push(value);
    }
    let mut faults = Faults::new();
    for (bodies, bearers) in by_body {
        Fitting { lookup, search, bodies, bearers: bearers.into_iter().collect() }.run(&mut faults);
    }
    for ((rule, misfit), fault) in faults {
        let line = lookup.theme.text(lookup.theme.rules(MagicItem)[rule].span.clone());
        report.add(line, fault.describe(misfit, lookup));
    }
}

/// By the index of the rule and the cause, so that each is said once for all commanders.
type Faults = BTreeMap<(usize, Misfit), Fault>;

struct Fault {
    items: BTreeSet<u64>,
    bearers: BTreeSet<u64>,
    /// What was drawn before, in the first case that was found.
    earlier: BTreeSet<u64>,
}

impl Fault {
    fn describe(self, misfit: Misfit, lookup: &Lookup<'_>) -> Diagnostic {
        let items = lookup.list_items(&self.items);
        let bearers = lookup.list_units(&self.bearers.into_iter().collect());
        let message = format!("this rule can give {items} to {bearers}, but {misfit}");
        let problem = Diagnostic::warning(codes::CANNOT_WEAR, message);
        if !matches!(misfit, Misfit::SlotsTaken(_)) || self.earlier.is_empty() {
            return problem;
        }
        let earlier = lookup.list_items(&self.earlier);
        problem.with_help(format!("it may have drawn {earlier} before; give fewer items, or choose the next with `_MagicItem(...)`"))
    }
}

/// The dressing of some commanders.
struct Fitting<'f, 'a> {
    lookup: &'f Lookup<'a>,
    search: &'f Search<'f>,
    /// More than one if the bearers go by a name that several units share.
    bodies: BTreeSet<&'a Body>,
    bearers: WeightedSet,
}

impl<'a> Fitting<'_, 'a> {
    fn run(&self, faults: &mut Faults) {
        let mut seen = BTreeSet::new();
        // Shortest first, so that a message shows the plainest way to the fault.
        let mut outfits = VecDeque::from([Vec::new()]);
        while let Some(outfit) = outfits.pop_front() {
            for rule in 0..self.lookup.theme.rules(MagicItem).len() {
                if self.search.budget.is_spent() {
                    return;
                }
                let Some(bearers) = self.who_can_draw(&outfit, rule) else { continue };
                for item in self.try_on(&outfit, rule, &bearers, faults) {
                    let longer = [&outfit[..], &[Pick { rule, item }]].concat();
                    let mut in_any_order = longer.clone();
                    in_any_order.sort_unstable();
                    self.search.budget.spend(8 * longer.len());
                    if seen.insert(in_any_order) {
                        outfits.push_back(longer);
                    }
                }
            }
        }
    }

    /// Some bearers that can draw `outfit` and then from `rule`, if any can.
    fn who_can_draw(&self, outfit: &[Pick], rule: usize) -> Option<WeightedSet> {
        let rules = self.lookup.theme.rules(MagicItem);
        let items: Vec<_> = outfit.iter().map(|pick| pick.item).collect();
        let mut wins = Vec::new();
        for (turn, rule) in outfit.iter().map(|pick| pick.rule).chain([rule]).enumerate() {
            wins.push(Win { set: MagicItem, rule: &rules[rule], earlier: Some(&items[..turn]) });
        }
        let enough = at_least(wins.len() as u64);
        let bearer = Feature::Drawn(CommanderType);
        let facts = [
            Fact { feature: bearer, values: &self.bearers, holds: true },
            Fact { feature: Feature::Drawn(MagicItemNumber), values: &enough, holds: true },
        ];
        Some(self.search.find(&facts, &wins)?.narrow(bearer, &self.bearers))
    }

    /// Notes the items of `rule` that do not go with `outfit`. Of the rest, it returns one of each
    /// kind: those that take the same slots and meet the same constraints lead to the same.
    fn try_on(
        &self,
        outfit: &[Pick],
        rule: usize,
        bearers: &WeightedSet,
        faults: &mut Faults,
    ) -> Vec<u64> {
        let theme = self.lookup.theme;
        let rules = theme.rules(MagicItem);
        let worn: Vec<_> = outfit.iter().filter_map(|pick| self.fit(pick.item)).collect();
        let constraints = rules.iter().flat_map(|rule| &rule.constraints);
        let on_items: Vec<_> = constraints
            .filter(|constraint| constraint.feature == Feature::Drawn(MagicItem))
            .collect();

        let mut misfits: BTreeMap<Misfit, Vec<u64>> = BTreeMap::new();
        let mut kinds = BTreeMap::new();
        for (item, _) in rules[rule].values.iter() {
            self.search.budget.spend(1 + outfit.len() + on_items.len());
            if self.search.budget.is_spent() {
                break;
            }
            let fit = self.fit(item);
            let name = theme.name_of(MagicItem, item);
            let is_repeat = outfit.iter().any(|pick| theme.name_of(MagicItem, pick.item) == name);
            // A second one of what takes no slot, such as 0 or a mod's item, changes nothing.
            if is_repeat && (fit.is_none() || theme.has(Switch::NoRepeatedItems)) {
                continue;
            }
            if let Some(misfit) = fit.and_then(|fit| self.misfit(fit, &worn)) {
                misfits.entry(misfit).or_default().push(item);
            } else {
                let meets: Vec<_> =
                    on_items.iter().map(|constraint| constraint.values.contains(item)).collect();
                kinds.entry((fit, meets)).or_insert(item);
            }
        }
        for (misfit, items) in misfits {
            let earlier =
                outfit.iter().map(|pick| pick.item).filter(|&item| self.fit(item).is_some());
            let fault = faults.entry((rule, misfit)).or_insert_with(|| Fault {
                items: BTreeSet::new(),
                bearers: BTreeSet::new(),
                earlier: earlier.collect(),
            });
            fault.items.extend(items);
            fault.bearers.extend(bearers.iter().map(|(unit, _)| unit));
        }
        kinds.into_values().collect()
    }

    fn fit(&self, item: u64) -> Option<&'a Fit> {
        self.lookup.items.get(&item)?.fit.as_ref()
    }

    /// Why the item does not fit, if it fits none of the bodies.
    fn misfit(&self, fit: &Fit, worn: &[&Fit]) -> Option<Misfit> {
        // `None` sorts first, so one body that it fits is enough.
        self.bodies.iter().map(|body| body.misfit(fit, worn)).min().flatten()
    }
}
