//! From the values of a theme to the units and items of the game.

use std::collections::{BTreeMap, BTreeSet};

use crate::data::{GameData, Item, Unit};
use crate::set::{WeightedSet, stand_in};
use crate::special::SpecialSet;
use crate::theme::Theme;

/// The names that a message lists before it counts the rest.
const MOST_LISTED: usize = 3;

pub(super) struct Lookup<'a> {
    pub theme: &'a Theme,
    pub data: &'a GameData,
    /// For each unit number, and each stand-in of the theme, the units that it may mean.
    pub units: BTreeMap<u64, Vec<&'a Unit>>,
    /// The values of `MagicItem` that the game knows. Of two items with one name, the first.
    pub items: BTreeMap<u64, &'a Item>,
}

impl<'a> Lookup<'a> {
    pub(super) fn new(theme: &'a Theme, data: &'a GameData) -> Self {
        let numbered = data.units.entries().filter(|unit| unit.number > 0);
        let mut units: BTreeMap<_, _> =
            numbered.map(|unit| (unit.number, vec![&unit.traits])).collect();
        for name in theme.quoted_names() {
            let meant: Vec<_> = data.units.named(name).iter().map(|unit| &unit.traits).collect();
            if !meant.is_empty() {
                units.insert(stand_in(name), meant);
            }
        }
        let drawn: Vec<_> =
            theme.rules(SpecialSet::MagicItem).iter().map(|rule| &rule.values).collect();
        let mut items = BTreeMap::new();
        for (value, _) in any_of(&drawn).iter() {
            if let Some(name) = theme.name_of(SpecialSet::MagicItem, value)
                && let Some(item) = data.items.named(name).first()
            {
                items.insert(value, &item.traits);
            }
        }
        Self { theme, data, units, items }
    }

    /// The values that `is_meant` holds for, whichever unit of a shared name the game takes.
    pub(super) fn units_where(&self, is_meant: fn(&Unit) -> bool) -> WeightedSet {
        let meant = self.units.iter().filter(|(_, units)| units.iter().all(|unit| is_meant(unit)));
        meant.map(|(&value, _)| value).collect()
    }

    pub(super) fn items_where(&self, is_meant: fn(&Item) -> bool) -> WeightedSet {
        self.items.iter().filter(|(_, item)| is_meant(item)).map(|(&value, _)| value).collect()
    }

    /// `216 "Dragon", "Troll" and 5 more`.
    pub(super) fn list_units(&self, units: &WeightedSet) -> String {
        let label = |(unit, _)| match self.theme.quoted_name(unit) {
            Some(name) => format!("\"{name}\""),
            None => format!("{unit} \"{}\"", self.data.unit_name(unit).unwrap_or_default()),
        };
        list(units.iter().map(label).collect())
    }

    pub(super) fn list_items(&self, items: &BTreeSet<u64>) -> String {
        let names =
            items.iter().filter_map(|&item| self.theme.name_of(SpecialSet::MagicItem, item));
        list(BTreeSet::from_iter(names).iter().map(|name| format!("\"{name}\"")).collect())
    }
}

/// The values that are in any of `sets`, each with weight 1. Empty if that is every number.
pub(super) fn any_of(sets: &[&WeightedSet]) -> WeightedSet {
    let mut ranges: Vec<_> =
        sets.iter().flat_map(|set| set.ranges()).map(|(values, _)| values.into_inner()).collect();
    ranges.sort_unstable();
    // Overlaps are cut away first, since weights that add up could overflow.
    let mut disjoint = Vec::new();
    let mut covered = None;
    for (first, last) in ranges {
        if covered < Some(last) {
            disjoint.push((covered.map_or(first, |end| first.max(end + 1))..=last, 1));
            covered = Some(last);
        }
    }
    WeightedSet::from_ranges(disjoint).unwrap_or_default()
}

/// `a`, `a and b`, or `a, b, c and 5 more`.
fn list(mut labels: Vec<String>) -> String {
    if labels.len() > MOST_LISTED + 1 {
        let more = labels.len() - MOST_LISTED;
        labels.truncate(MOST_LISTED);
        labels.push(format!("{more} more"));
    }
    let last = labels.pop().unwrap_or_default();
    if labels.is_empty() { last } else { format!("{} and {last}", labels.join(", ")) }
}
