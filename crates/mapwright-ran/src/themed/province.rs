//! Provinces, commanders and squads, and the commands that place them.

use std::fmt;

use super::left_alone::LeftAlone;
use crate::map::Plane;
use crate::terrain::Terrain;
use crate::text::quotable;

/// What a theme adds to one province. It displays as the province's `.map` commands.
///
/// In a name, `"` is written as `'` and a line end as a space, since the game has no escapes.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Province {
    number: u32,
    plane: u32,
    number_in_plane: u32,
    terrain: Terrain,
    pub(crate) spared: Option<LeftAlone>,
    /// Whether the commands open with `#land`, which kills everyone there, or with `#setland`.
    pub clear: bool,
    /// Who can be recruited: `#poptype`.
    pub population_type: Option<u64>,
    /// The number of the fort: `#fort`.
    pub fort: Option<u64>,
    /// Whether there is a laboratory: `#lab`.
    pub lab: bool,
    /// Whether there is a temple: `#temple`.
    pub temple: bool,
    /// The sites that are known from the start, by name: `#knownfeature`.
    pub known_sites: Vec<String>,
    /// The sites that must be searched for, by name: `#feature`.
    pub unknown_sites: Vec<String>,
    /// The commanders, with their troops.
    pub commanders: Vec<Commander>,
}

impl Province {
    pub(crate) fn new(plane: &Plane, number: u32, terrain: Terrain) -> Self {
        Self {
            number,
            plane: plane.number(),
            number_in_plane: number - plane.offset,
            terrain,
            spared: None,
            clear: false,
            population_type: None,
            fort: None,
            lab: false,
            temple: false,
            known_sites: Vec::new(),
            unknown_sites: Vec::new(),
            commanders: Vec::new(),
        }
    }

    /// The province's number in the whole map, counting on through the planes.
    pub fn number(&self) -> u32 {
        self.number
    }

    /// The number of its plane, from 1.
    pub fn plane(&self) -> u32 {
        self.plane
    }

    /// The number that its plane's file gives it.
    pub fn number_in_plane(&self) -> u32 {
        self.number_in_plane
    }

    /// Its terrain in the base map.
    pub fn terrain(&self) -> Terrain {
        self.terrain
    }

    /// Whether nothing is added here, so that no command is written.
    pub fn is_empty(&self) -> bool {
        self.population_type.is_none()
            && self.fort.is_none()
            && !self.lab
            && !self.temple
            && self.known_sites.is_empty()
            && self.unknown_sites.is_empty()
            && self.commanders.is_empty()
    }

    /// Why nothing is added here, or `None` if something is.
    pub fn left_alone(&self) -> Option<LeftAlone> {
        self.is_empty().then(|| self.spared.unwrap_or(LeftAlone::NothingDrawn))
    }

    /// The names of its sites and items.
    pub(super) fn names(&self) -> impl Iterator<Item = &String> {
        let items = self.commanders.iter().flat_map(|commander| &commander.items);
        self.known_sites.iter().chain(&self.unknown_sites).chain(items)
    }
}

/// A commander with items and troops. It displays as its `.map` commands.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Commander {
    /// The unit number: `#commander`.
    pub unit: u64,
    /// The magic items, by name: `#additem`.
    pub items: Vec<String>,
    /// How rich the random equipment is, from 0 (a small chance) to 4: `#randomequip`.
    pub random_equip: Option<u64>,
    /// The bodyguards: `#bodyguards`.
    pub bodyguards: Option<Squad>,
    /// The other troops: `#units`.
    pub squads: Vec<Squad>,
}

impl Commander {
    /// A commander with this unit number, alone and empty-handed.
    pub fn new(unit: u64) -> Self {
        Self { unit, items: Vec::new(), random_equip: None, bodyguards: None, squads: Vec::new() }
    }
}

/// Some units of one kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Squad {
    /// The unit number.
    pub unit: u64,
    /// How many there are.
    pub size: u64,
}

impl Squad {
    /// `size` units with the number `unit`.
    pub fn new(unit: u64, size: u64) -> Self {
        Self { unit, size }
    }
}

impl fmt::Display for Province {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_empty() {
            return Ok(());
        }
        writeln!(f, "#{} {}", if self.clear { "land" } else { "setland" }, self.number_in_plane)?;
        write_number(f, "poptype", self.population_type)?;
        write_number(f, "fort", self.fort)?;
        if self.lab {
            writeln!(f, "#lab")?;
        }
        if self.temple {
            writeln!(f, "#temple")?;
        }
        write_names(f, "knownfeature", &self.known_sites)?;
        write_names(f, "feature", &self.unknown_sites)?;
        for commander in &self.commanders {
            commander.fmt(f)?;
        }
        Ok(())
    }
}

impl fmt::Display for Commander {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "#commander {}", self.unit)?;
        write_names(f, "additem", &self.items)?;
        write_number(f, "randomequip", self.random_equip)?;
        write_squads(f, "bodyguards", self.bodyguards.as_slice())?;
        write_squads(f, "units", &self.squads)
    }
}

fn write_number(f: &mut fmt::Formatter<'_>, command: &str, number: Option<u64>) -> fmt::Result {
    number.map_or(Ok(()), |number| writeln!(f, "#{command} {number}"))
}

fn write_names(f: &mut fmt::Formatter<'_>, command: &str, names: &[String]) -> fmt::Result {
    for name in names {
        writeln!(f, "#{command} \"{}\"", quotable(name))?;
    }
    Ok(())
}

fn write_squads(f: &mut fmt::Formatter<'_>, command: &str, squads: &[Squad]) -> fmt::Result {
    for squad in squads.iter().filter(|squad| squad.unit != 0 && squad.size != 0) {
        writeln!(f, "#{command} {} {}", squad.size, squad.unit)?;
    }
    Ok(())
}
