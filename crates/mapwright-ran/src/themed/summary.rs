//! Counting what was done and what was not.

use std::collections::BTreeMap;
use std::fmt;

use super::ThemedMap;
use super::left_alone::LeftAlone;
use super::surroundings::Surroundings;
use crate::terrain::GameVersion;

/// A count of a [`ThemedMap`]'s provinces, its images, and what lies around its starts. It displays
/// as a few lines for the user.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Summary {
    version: GameVersion,
    planes: usize,
    provinces: usize,
    left_alone: BTreeMap<LeftAlone, usize>,
    images: Vec<String>,
    starts: usize,
    surroundings: Vec<Surroundings>,
}

impl Summary {
    pub(super) fn of(map: &ThemedMap) -> Self {
        let mut left_alone = BTreeMap::new();
        for reason in map.provinces.iter().filter_map(|province| province.left_alone()) {
            *left_alone.entry(reason).or_default() += 1;
        }
        let mut images = Vec::new();
        for plane in map.planes() {
            let mut needed: Vec<_> = plane.images().map(str::to_owned).collect();
            if map.version >= GameVersion::Dominions6 {
                needed.extend_from_slice(&plane.terrain_images);
            }
            for image in needed {
                if !images.contains(&image) {
                    images.push(image);
                }
            }
        }
        Self {
            version: map.version,
            planes: map.planes().len(),
            provinces: map.provinces.len(),
            left_alone,
            images,
            starts: map.starts.len(),
            surroundings: Surroundings::of_each_start(map),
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

    /// The images that the game needs beside the themed map. They are those that the base map names
    /// and, for Dominions 6, the terrain images that were found beside it.
    pub fn images(&self) -> &[String] {
        &self.images
    }

    /// What lies within two steps of each start, in the order of the starts' numbers. Only the
    /// first 256 starts are looked at.
    pub fn surroundings(&self) -> &[Surroundings] {
        &self.surroundings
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
        if self.starts > 0 {
            f.write_str("\nwithin two steps of each start:")?;
        }
        for around in &self.surroundings {
            write!(f, "\n  {around}")?;
        }
        if self.starts > self.surroundings.len() {
            write!(f, "\n  not listed: {} more", self.starts - self.surroundings.len())?;
        }
        if !self.images.is_empty() {
            write!(f, "\nimages that must go with the map: {}", self.images.join(", "))?;
        }
        Ok(())
    }
}
