//! Commanders and their squads, and the commands that place them.

use std::collections::BTreeMap;
use std::fmt;

use super::command::{write_flag, write_names, write_number};
use crate::set::Name;
use crate::special::MagicPath;
use crate::text::quotable;
use crate::theme::Theme;

/// A commander with items and troops. It displays as its `.map` commands.
///
/// A unit that goes by name has a number that stands in for it, of 2^63 or more, and the commander
/// keeps the names of itself and its troops:
///
/// ```
/// use mapwright_ran::{Commander, Squad};
///
/// let mut jarl = Commander::named("Niefel Jarl");
/// let giant = jarl.unit_named("Niefel Giant");
/// jarl.squads.push(Squad::new(giant, 5));
/// assert_eq!(jarl.unit_name(jarl.squads[0].unit), Some("Niefel Giant"));
/// assert_eq!(jarl.to_string(), "#commander \"Niefel Jarl\"\n#units 5 \"Niefel Giant\"\n");
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Commander {
    /// The unit number, or the stand-in for a [name](Self::unit_name): `#commander`.
    pub unit: u64,
    /// The magic items, by name: `#additem`.
    pub items: Vec<String>,
    /// How rich the random equipment is, from 0 (a small chance) to 4: `#randomequip`.
    pub random_equip: Option<u64>,
    /// The bodyguards: `#bodyguards`.
    pub bodyguards: Option<Squad>,
    /// The other troops: `#units`.
    pub squads: Vec<Squad>,
    /// The commander's own name: `#comname`.
    pub name: Option<String>,
    /// The experience points: `#xp`.
    pub experience: Option<u64>,
    /// Whether the unit's own magic is removed before [`magic`](Self::magic) is given:
    /// `#clearmagic`.
    pub clear_magic: bool,
    /// The level in each path of magic: `#mag_fire` and so on.
    pub magic: BTreeMap<MagicPath, u64>,
    /// Ascending by stand-in, so that equal commanders are stored alike.
    unit_names: Vec<Name>,
}

impl Commander {
    /// A commander with this unit number, alone and empty-handed.
    pub fn new(unit: u64) -> Self {
        Self {
            unit,
            items: Vec::new(),
            random_equip: None,
            bodyguards: None,
            squads: Vec::new(),
            name: None,
            experience: None,
            clear_magic: false,
            magic: BTreeMap::new(),
            unit_names: Vec::new(),
        }
    }

    /// A commander whose unit goes by name, alone and empty-handed.
    pub fn named(unit: &str) -> Self {
        let mut commander = Self::new(0);
        commander.unit = commander.unit_named(unit);
        commander
    }

    /// The number that stands for the unit `name` in this commander and its squads.
    pub fn unit_named(&mut self, name: &str) -> u64 {
        let name = Name::new(name);
        let unit = name.value;
        if let Err(index) = self.unit_names.binary_search_by_key(&unit, |known| known.value) {
            self.unit_names.insert(index, name);
        }
        unit
    }

    /// The name that `unit` stands for, if it is this commander's or a squad's and goes by name.
    pub fn unit_name(&self, unit: u64) -> Option<&str> {
        let index = self.unit_names.binary_search_by_key(&unit, |known| known.value).ok()?;
        Some(&self.unit_names[index].text)
    }

    /// The bodyguards and the other squads that have somebody in them.
    pub(super) fn troops(&self) -> impl Iterator<Item = &Squad> {
        self.bodyguards.iter().chain(&self.squads).filter(|squad| squad.is_manned())
    }

    /// Takes from `theme` the names of those units that it has in quotes.
    pub(crate) fn learn_unit_names(&mut self, theme: &Theme) {
        let units = self.troops().map(|squad| squad.unit).chain([self.unit]);
        let names: Vec<_> = units.filter_map(|unit| theme.quoted_name(unit)).collect();
        for name in names {
            self.unit_named(name);
        }
    }

    /// Every text that its commands hold.
    pub(super) fn texts(&self) -> impl Iterator<Item = &str> {
        let units = self.troops().map(|squad| squad.unit).chain([self.unit]);
        let others = self.items.iter().chain(&self.name).map(String::as_str);
        units.filter_map(|unit| self.unit_name(unit)).chain(others)
    }

    /// Ends a command with its unit.
    fn write_unit(&self, f: &mut fmt::Formatter<'_>, unit: u64) -> fmt::Result {
        match self.unit_name(unit) {
            Some(name) => writeln!(f, "\"{}\"", quotable(name)),
            None => writeln!(f, "{unit}"),
        }
    }

    fn write_squads(
        &self,
        f: &mut fmt::Formatter<'_>,
        command: &str,
        squads: &[Squad],
    ) -> fmt::Result {
        for squad in squads.iter().filter(|squad| squad.is_manned()) {
            write!(f, "#{command} {} ", squad.size)?;
            self.write_unit(f, squad.unit)?;
        }
        Ok(())
    }
}

impl fmt::Display for Commander {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("#commander ")?;
        self.write_unit(f, self.unit)?;
        write_names(f, "comname", self.name.as_slice())?;
        write_number(f, "xp", self.experience)?;
        write_flag(f, "clearmagic", self.clear_magic)?;
        for (path, &level) in &self.magic {
            write_number(f, path.command(), Some(level))?;
        }
        write_names(f, "additem", &self.items)?;
        write_number(f, "randomequip", self.random_equip)?;
        self.write_squads(f, "bodyguards", self.bodyguards.as_slice())?;
        self.write_squads(f, "units", &self.squads)
    }
}

/// Some units of one kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Squad {
    /// The unit number, or the stand-in for a [name](Commander::unit_name).
    pub unit: u64,
    /// How many there are.
    pub size: u64,
}

impl Squad {
    /// `size` units with the number `unit`.
    pub fn new(unit: u64, size: u64) -> Self {
        Self { unit, size }
    }

    fn is_manned(self) -> bool {
        self.unit != 0 && self.size != 0
    }
}
