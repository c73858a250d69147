//! What lies around each start, to see at a glance whether a map is fair.

use std::fmt;

use super::ThemedMap;
use super::province::Province;
use crate::map::{Area, Borders};

const STEPS: u32 = 2;
/// More than any game has nations. Each start costs a walk over the map.
const MOST_STARTS: usize = 256;

/// What a theme has put one or two steps from a start. It displays as one line.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Surroundings {
    start: u32,
    start_name: Option<String>,
    provinces: Vec<u32>,
    themed: usize,
    commanders: usize,
    units: u64,
    forts: usize,
    sites: usize,
}

impl Surroundings {
    pub(super) fn of_each_start(themed: &ThemedMap) -> Vec<Self> {
        let area = Area::new(&themed.map, themed.version);
        let borders = Borders::of(&area);
        let number_of = |index: usize| area.planes[0].provinces().start() + index as u32;
        // The caller may have reordered them.
        let mut provinces: Vec<_> = themed.provinces.iter().collect();
        provinces.sort_by_key(|province| province.number());

        let mut all = Vec::new();
        for &index in themed.starts.iter().take(MOST_STARTS) {
            let start = number_of(index);
            let start_name = themed.map.province_name(start).map(str::to_owned);
            let mut around = Self { start, start_name, ..Self::default() };
            for reached in &borders.walk(&[index], STEPS)[1..] {
                let number = number_of(reached.index);
                if let Ok(found) =
                    provinces.binary_search_by_key(&number, |province| province.number())
                {
                    around.count(provinces[found]);
                }
            }
            around.provinces.sort_unstable();
            all.push(around);
        }
        all
    }

    fn count(&mut self, province: &Province) {
        self.provinces.push(province.number());
        self.themed += usize::from(!province.is_empty());
        self.commanders += province.commanders.len();
        for squad in province.commanders.iter().flat_map(|commander| commander.troops()) {
            self.units = self.units.saturating_add(squad.size);
        }
        self.forts += usize::from(province.fort.is_some());
        self.sites += province.known_sites.len() + province.unknown_sites.len();
    }

    /// The number of the start.
    pub fn start(&self) -> u32 {
        self.start
    }

    /// The numbers of the provinces one or two steps from it, ascending.
    pub fn provinces(&self) -> &[u32] {
        &self.provinces
    }

    /// How many of them get commands.
    pub fn themed(&self) -> usize {
        self.themed
    }

    /// The commanders that they get.
    pub fn commanders(&self) -> usize {
        self.commanders
    }

    /// The units that those commanders lead, bodyguards included.
    pub fn units(&self) -> u64 {
        self.units
    }

    /// The forts that they get.
    pub fn forts(&self) -> usize {
        self.forts
    }

    /// The sites that they get, known or hidden.
    pub fn sites(&self) -> usize {
        self.sites
    }
}

/// `start 1 "Westhaven": 2 of 5 themed, 1 commander, 4 units, 0 forts, 2 sites`.
impl fmt::Display for Surroundings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "start {}", self.start)?;
        if let Some(name) = &self.start_name {
            write!(f, " \"{name}\"")?;
        }
        write!(f, ": {} of {} themed", self.themed, self.provinces.len())?;
        for (count, noun) in [
            (self.commanders as u64, "commander"),
            (self.units, "unit"),
            (self.forts as u64, "fort"),
            (self.sites as u64, "site"),
        ] {
            write!(f, ", {count} {noun}{}", if count == 1 { "" } else { "s" })?;
        }
        Ok(())
    }
}
