//! Counting what was done and what was not.

use std::collections::BTreeMap;
use std::fmt;

use super::ThemedMap;
use super::left_alone::LeftAlone;
use crate::terrain::GameVersion;

/// A count of a [`ThemedMap`]'s provinces, and its images. It displays as a few lines for the user.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Summary {
    version: GameVersion,
    planes: usize,
    provinces: usize,
    left_alone: BTreeMap<LeftAlone, usize>,
    images: Vec<String>,
}

impl Summary {
    pub(super) fn of(map: &ThemedMap) -> Self {
        let mut left_alone = BTreeMap::new();
        for reason in map.provinces.iter().filter_map(|province| province.left_alone()) {
            *left_alone.entry(reason).or_default() += 1;
        }
        let mut images = Vec::new();
        for image in map.planes().iter().flat_map(|plane| plane.images()).map(str::to_owned) {
            if !images.contains(&image) {
                images.push(image);
            }
        }
        Self {
            version: map.version,
            planes: map.planes().len(),
            provinces: map.provinces.len(),
            left_alone,
            images,
        }
    }

    /// The number of provinces on all planes.
    pub fn provinces(&self) -> usize {
        self.provinces
    }

    /// The number of provinces that get commands.
    pub fn themed(&self) -> usize {
        self.provinces - self.left_alone.values().sum::<usize>()
    }

    /// The number of provinces that get none for this reason.
    pub fn left_alone(&self, reason: LeftAlone) -> usize {
        self.left_alone.get(&reason).copied().unwrap_or(0)
    }

    /// Each reason that occurs, with its number of provinces.
    pub fn reasons(&self) -> impl Iterator<Item = (LeftAlone, usize)> {
        self.left_alone.iter().map(|(&reason, &count)| (reason, count))
    }

    /// The images that the game needs beside the themed map. They are those of the base map.
    pub fn images(&self) -> &[String] {
        &self.images
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "provinces themed: {} of {} ({}", self.themed(), self.provinces, self.version)?;
        match self.planes {
            1 => f.write_str(")")?,
            planes => write!(f, ", {planes} planes)")?,
        }
        for (reason, count) in self.reasons() {
            write!(f, "\nleft alone, {reason}: {count}")?;
        }
        if !self.images.is_empty() {
            write!(f, "\nimages that must go with the map: {}", self.images.join(", "))?;
        }
        Ok(())
    }
}
