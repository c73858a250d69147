//! Names as members of a set.
//!
//! A set holds numbers, so a name is stored under a *stand-in*: a number of 2^63 or more that is
//! made from its text alone. Sets from different lines or themes therefore agree on it without a
//! shared table, and the set algebra need not know of names. Each set carries the texts of its own.

use std::sync::Arc;

use super::WeightedSet;

/// The lowest stand-in. Terrain masks, the largest numbers in real use, stay far below it.
pub(crate) const FIRST_STAND_IN: u64 = 1 << 63;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Name {
    pub value: u64,
    pub text: Arc<str>,
}

impl Name {
    pub(crate) fn new(text: &str) -> Self {
        Self { value: stand_in(text), text: text.into() }
    }
}

/// FNV-1a, with the top bit set. It orders the names of a set, so it is part of what a seed means.
pub(crate) fn stand_in(text: &str) -> u64 {
    let mut hash = 0xcbf2_9ce4_8422_2325_u64;
    for byte in text.bytes() {
        hash = (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    }
    hash | FIRST_STAND_IN
}

impl WeightedSet {
    /// The name that `value` stands for, if the set holds it as one.
    ///
    /// A name in a set's text is a value like any other, of 2^63 or more and the same in every set.
    ///
    /// ```
    /// use mapwright_ran::{Random, WeightedSet};
    ///
    /// let loot = WeightedSet::parse(r#"{"bread"<x3>, "rope"} \ {"rope"}"#)?;
    /// let value = loot.draw(&mut Random::new(7));
    /// assert_eq!(value.and_then(|value| loot.name(value)), Some("bread"));
    /// assert_eq!(loot.value_of("bread"), value);
    /// # Ok::<(), mapwright_ran::Error>(())
    /// ```
    pub fn name(&self, value: u64) -> Option<&str> {
        let index = self.names.binary_search_by_key(&value, |name| name.value).ok()?;
        Some(&self.names[index].text)
    }

    /// The value that stands for `name`, if the set holds that name.
    pub fn value_of(&self, name: &str) -> Option<u64> {
        let value = stand_in(name);
        (self.name(value) == Some(name)).then_some(value)
    }

    pub(crate) fn names(&self) -> &[Name] {
        &self.names
    }

    /// The names in alphabetical order, as a reader wants them.
    pub(super) fn sorted_names(&self) -> Vec<&Name> {
        let mut names: Vec<_> = self.names.iter().collect();
        names.sort_by_key(|name| &name.text);
        names
    }

    /// The set without its names.
    pub(crate) fn numbers(&self) -> Self {
        if self.names.is_empty() {
            return self.clone();
        }
        self.difference(&self.names.iter().map(|name| name.value).collect())
    }

    /// Takes the texts of those `names` whose stand-ins the set holds.
    pub(crate) fn learn_names(&mut self, names: &[Name]) {
        if names.is_empty() {
            return;
        }
        let held: Vec<_> = names.iter().filter(|name| self.contains(name.value)).cloned().collect();
        self.names.extend(held);
        self.names.sort_by_key(|name| name.value);
        self.names.dedup_by_key(|name| name.value);
    }
}
