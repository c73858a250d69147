//! What is added to a province, and the commands that add it.

use std::fmt;

use super::command::{write_flag, write_names, write_number};
use super::commander::Commander;
use super::left_alone::LeftAlone;
use crate::map::Plane;
use crate::terrain::Terrain;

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
    pub(crate) start_distance: Option<u32>,
    pub(crate) is_coast: bool,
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
    /// The nation that owns it: `#owner`.
    pub owner: Option<u64>,
    /// The province defence, which only a nation has: `#defence`.
    pub defence: Option<u64>,
    /// How many people live there: `#population`.
    pub population: Option<u64>,
    /// The unrest: `#unrest`.
    pub unrest: Option<u64>,
    /// Whether the sites that it has are removed before the new ones are added: `#killfeatures`.
    pub remove_sites: bool,
}

impl Province {
    pub(crate) fn new(plane: &Plane, number: u32, terrain: Terrain) -> Self {
        Self {
            number,
            plane: plane.number(),
            number_in_plane: number - plane.offset,
            terrain,
            start_distance: None,
            is_coast: false,
            spared: None,
            clear: false,
            population_type: None,
            fort: None,
            lab: false,
            temple: false,
            known_sites: Vec::new(),
            unknown_sites: Vec::new(),
            commanders: Vec::new(),
            owner: None,
            defence: None,
            population: None,
            unrest: None,
            remove_sites: false,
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

    /// The steps to the nearest start, across any border or gate: 0 for a start, and `None` if no
    /// way leads to one.
    pub fn start_distance(&self) -> Option<u32> {
        self.start_distance
    }

    /// Whether it is land that borders a sea province.
    pub fn is_coast(&self) -> bool {
        self.is_coast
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
            && self.owner.is_none()
            && self.defence.is_none()
            && self.population.is_none()
            && self.unrest.is_none()
            && !self.remove_sites
    }

    /// Why nothing is added here, or `None` if something is.
    pub fn left_alone(&self) -> Option<LeftAlone> {
        self.is_empty().then(|| self.spared.unwrap_or(LeftAlone::NothingDrawn))
    }

    /// Every text that its commands hold.
    pub(super) fn texts(&self) -> impl Iterator<Item = &str> {
        let sites = self.known_sites.iter().chain(&self.unknown_sites).map(String::as_str);
        sites.chain(self.commanders.iter().flat_map(Commander::texts))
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
        write_flag(f, "lab", self.lab)?;
        write_flag(f, "temple", self.temple)?;
        // Before the theme's own sites, which it would remove too.
        write_flag(f, "killfeatures", self.remove_sites)?;
        write_names(f, "knownfeature", &self.known_sites)?;
        write_names(f, "feature", &self.unknown_sites)?;
        write_number(f, "owner", self.owner)?;
        write_number(f, "defence", self.defence)?;
        write_number(f, "population", self.population)?;
        write_number(f, "unrest", self.unrest)?;
        for commander in &self.commanders {
            commander.fmt(f)?;
        }
        Ok(())
    }
}
