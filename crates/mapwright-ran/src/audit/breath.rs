//! Units that would drown or suffocate.

use mapwright_source::Diagnostic;

use super::facts::{Fact, NOT_ZERO};
use super::lookup::Lookup;
use super::search::{Search, Win, is_drawn};
use crate::codes;
use crate::report::Report;
use crate::set::WeightedSet;
use crate::special::SpecialSet::{self, *};
use crate::terrain::TerrainFlag;
use crate::theme::Feature;

/// Land or sea, as a danger to units.
struct Element {
    flag: TerrainFlag,
    fate: &'static str,
    help: &'static str,
    victims: WeightedSet,
    /// The items that save their bearer.
    own_items: WeightedSet,
    /// The items, and the commanders, that save troops. How many they save is not counted.
    troop_items: WeightedSet,
    troop_leaders: WeightedSet,
}

pub(super) fn check<'a>(lookup: &Lookup<'a>, search: &Search<'_>, report: &mut Report<'a>) {
    let sea = Element {
        flag: TerrainFlag::Sea,
        fate: "in the sea, to drown",
        help: "add `_TerrainLand(1)`, here or to the rule that leads here; seas can be forests, highlands and caves too",
        victims: lookup.units_where(|unit| !unit.breathes_water),
        own_items: lookup.items_where(|item| item.gives_water_breathing),
        troop_items: lookup.items_where(|item| item.takes_troops_under_water),
        troop_leaders: lookup.units_where(|unit| unit.leads_under_water),
    };
    let land = Element {
        flag: TerrainFlag::Land,
        fate: "on land, to suffocate",
        help: "add `_TerrainSea(1)`, here or to the rule that leads here",
        victims: lookup.units_where(|unit| !unit.breathes_air),
        own_items: lookup.items_where(|item| item.gives_air_breathing),
        troop_items: WeightedSet::new(),
        troop_leaders: WeightedSet::new(),
    };
    for element in [&sea, &land] {
        for set in [CommanderType, BodyguardType, UnitsType] {
            check_set(set, element, lookup, search, report);
        }
    }
}

fn check_set<'a>(
    set: SpecialSet,
    element: &Element,
    lookup: &Lookup<'a>,
    search: &Search<'_>,
    report: &mut Report<'a>,
) {
    let none_of = |set, values| Fact { feature: Feature::Drawn(set), values, holds: false };
    let mut setting =
        vec![Fact { feature: Feature::Flag(element.flag), values: &NOT_ZERO, holds: true }];
    if set == CommanderType {
        setting.push(none_of(MagicItem, &element.own_items));
    } else {
        setting.push(is_drawn(if set == UnitsType { UnitsSize } else { BodyguardSize }, true));
        setting.push(none_of(MagicItem, &element.troop_items));
        setting.push(none_of(CommanderType, &element.troop_leaders));
    }
    // These rule nothing out, and would only be more to explain.
    setting.retain(|fact| !fact.values.is_empty());

    let feature = Feature::Drawn(set);
    for rule in lookup.theme.rules(set) {
        search.budget.spend(element.victims.ranges().len());
        if search.budget.is_spent() {
            return;
        }
        let victims = rule.values.intersection(&element.victims);
        let mut facts = setting.clone();
        facts.push(Fact { feature, values: &victims, holds: true });
        if let Some(case) = search.find(&facts, &[Win { set, rule, earlier: Some(&[]) }]) {
            let units = lookup.list_units(&case.narrow(feature, &victims));
            let message = format!("this rule can put {units} {}", element.fate);
            let problem = Diagnostic::warning(codes::CANNOT_BREATHE, message);
            report.add(lookup.theme.text(rule.span.clone()), problem.with_help(element.help));
        }
    }
}
