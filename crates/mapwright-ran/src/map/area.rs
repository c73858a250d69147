//! The planes of a map that are themed together.

use std::ops::Range;

use super::Map;
use super::plane::Plane;
use crate::terrain::GameVersion;

/// Some planes of a map, with their provinces indexed from 0.
pub(crate) struct Area<'a> {
    map: &'a Map,
    pub planes: &'a [Plane],
    /// The number of provinces.
    pub count: usize,
}

impl<'a> Area<'a> {
    /// The planes that the game `version` would load with the one that was opened.
    pub(crate) fn new(map: &'a Map, version: GameVersion) -> Self {
        // Before Dominions 6, a file that is named like a plane is just another map.
        let indexes: Range<usize> = if version >= GameVersion::Dominions6 {
            0..map.planes().len()
        } else {
            map.opened..map.opened + 1
        };
        let planes = &map.planes()[indexes];
        Self { map, planes, count: planes.iter().map(|plane| plane.facts.terrain.len()).sum() }
    }

    /// The index of the province that the file of `plane` calls `number`.
    pub(crate) fn index(&self, plane: &Plane, number: u64) -> Option<usize> {
        let index = self.map.index(plane, number)? - self.planes[0].offset as usize;
        (index < self.count).then_some(index)
    }

    /// For each province, how often it is among the numbers that `list` finds in the planes.
    pub(crate) fn tally(&self, list: fn(&Plane) -> Vec<u64>) -> Vec<usize> {
        let mut tally = vec![0; self.count];
        for plane in self.planes {
            for index in list(plane).into_iter().filter_map(|number| self.index(plane, number)) {
                tally[index] += 1;
            }
        }
        tally
    }
}
