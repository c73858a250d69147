//! Dominions `.map` files.
//!
//! A file is never rebuilt from what was understood of it. Each [`Plane`] keeps its bytes, and
//! beside them the few facts that a theme needs: terrain, borders, starts and scripted provinces.

mod area;
mod borders;
mod file_name;
mod images;
mod lines;
mod plane;
mod scan;

use std::path::Path;
use std::sync::Arc;

use mapwright_source::__support::locate;
use mapwright_source::{Diagnostic, DiskFiles, Error, Files, Source};

use crate::codes;
use crate::limits::{Limits, MOST_PLANES};
use crate::terrain::GameVersion;
pub(crate) use area::Area;
pub(crate) use borders::Borders;
pub(crate) use file_name::{FileName, multiplayer_problem, split_plane_suffix};
pub use plane::Plane;

/// A Dominions map, with all its planes. It is cheap to clone.
///
/// Only the commands that matter to a theme are read. Everything else, however odd, is kept byte
/// for byte. Provinces are numbered from 1, counting on through the planes as `#specstart` does.
///
/// ```
/// use mapwright_ran::{GameVersion, Map};
///
/// let map = Map::open("samples/isles.map")?; // Finds isles_plane2.map too.
/// assert_eq!(map.game_version(), GameVersion::Dominions6);
/// assert_eq!(map.planes()[1].provinces(), 17..=22);
/// # Ok::<(), mapwright_ran::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Map {
    /// Never empty.
    planes: Arc<[Plane]>,
    /// The index of the plane whose file the caller named.
    opened: usize,
    warnings: Arc<[Diagnostic]>,
}

impl Map {
    /// Reads a map of one plane from text.
    ///
    /// # Errors
    ///
    /// `no-provinces`, `unclosed-description`, `unreadable-command` for a `#terrain`, or `limit`.
    pub fn parse(source: impl Into<Source>) -> Result<Self, Error> {
        Self::parse_with(source, &Limits::default())
    }

    /// [`parse`](Self::parse) with other limits.
    ///
    /// # Errors
    ///
    /// Those of [`parse`](Self::parse).
    pub fn parse_with(source: impl Into<Source>, limits: &Limits) -> Result<Self, Error> {
        Ok(Self::join(vec![Plane::parse(source.into(), limits)?], 0, Vec::new()))
    }

    /// Reads a map and its planes from the disk, as [`load`](Self::load) describes.
    ///
    /// # Errors
    ///
    /// Those of [`load`](Self::load).
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        Self::load(&DiskFiles, path, &Limits::default())
    }

    /// Reads a map and its planes from `files`.
    ///
    /// The planes of `world.map` are `world_plane2.map` and so on beside it, and `path` may name
    /// any of them. A later plane whose earlier ones are missing is read alone, with a warning.
    ///
    /// # Errors
    ///
    /// `missing-file`, `unreadable-file`, `truncated-file`, or an error of [`parse`](Self::parse)
    /// in any plane.
    pub fn load(files: &dyn Files, path: impl AsRef<Path>, limits: &Limits) -> Result<Self, Error> {
        let path = path.as_ref();
        let opened = Plane::load(files, path, limits)?;
        let name = FileName::of(path);
        let mut planes = Vec::new();
        let mut warnings = Vec::new();
        for number in 1..=MOST_PLANES {
            if !name.is_map() || number == name.plane() {
                continue;
            }
            match Plane::load(files, &name.of_plane(number), limits) {
                Ok(plane) => planes.push(plane),
                // Most planes do not exist. The error has help if one does, in another letter case.
                Err(error) if !error.missing_files().is_empty() => {
                    warnings.extend(error.primary().help().map(|help| {
                        let message = format!("plane {number} of {} is not read", path.display());
                        Diagnostic::warning(codes::MISSING_PLANE, message).with_help(help)
                    }));
                }
                Err(error) => return Err(error),
            }
        }
        let index = planes.partition_point(|plane| plane.number() < name.plane());
        planes.insert(index, opened);

        let unbroken = planes.iter().zip(1..).take_while(|(plane, n)| plane.number() == *n).count();
        if index >= unbroken {
            return Ok(Self::join(vec![planes.swap_remove(index)], 0, warnings));
        }
        for stray in planes.split_off(unbroken) {
            let missing = name.of_plane(unbroken as u32 + 1);
            let message = format!("this plane is left out, since {} is missing", missing.display());
            warnings
                .push(Diagnostic::warning(codes::MISSING_PLANE, message).with_file(stray.path()));
        }
        Ok(Self::join(planes, index, warnings))
    }

    /// The game that the map appears to be for. [`Options`](crate::Options) can overrule it.
    ///
    /// The first of these decides: the comment `file for Dominions N` that the game's editor
    /// writes; `#domversion`; anything that only Dominions 6 has, such as planes, a `.d6m` image or
    /// its bit for mountains; `#mapsize` or `#pb` (5). Otherwise it is 3.
    pub fn game_version(&self) -> GameVersion {
        let facts = &self.planes[0].facts;
        if let Some(stated) = facts.stated_version() {
            stated
        } else if self.last_plane().number() > 1 || facts.sign_of_dominions_6().is_some() {
            GameVersion::Dominions6
        } else if facts.has_pixels {
            GameVersion::Dominions5
        } else {
            GameVersion::Dominions3
        }
    }

    /// The planes in order. There is at least one.
    pub fn planes(&self) -> &[Plane] {
        &self.planes
    }

    /// The plane whose file was named when the map was read.
    pub fn opened_plane(&self) -> &Plane {
        &self.planes[self.opened]
    }

    /// The number of provinces on all planes together.
    pub fn province_count(&self) -> u32 {
        *self.last_plane().provinces().end()
    }

    /// The name that `#landname` gives to a province.
    pub fn province_name(&self, province: u32) -> Option<&str> {
        let plane = self.planes.iter().find(|plane| plane.provinces().contains(&province))?;
        plane.facts.names.get(&(province - plane.offset)).map(String::as_str)
    }

    /// Commands that could not be read, and planes that seem to be missing.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }

    /// The index, among the provinces of all planes, of the one that `plane` calls `number`.
    pub(crate) fn index(&self, plane: &Plane, number: u64) -> Option<usize> {
        let index = number.checked_sub(1)?.checked_add(plane.offset.into())?;
        (index < self.province_count().into()).then_some(index as usize)
    }

    fn last_plane(&self) -> &Plane {
        &self.planes[self.planes.len() - 1]
    }

    fn join(mut planes: Vec<Plane>, opened: usize, mut warnings: Vec<Diagnostic>) -> Self {
        let mut offset = 0;
        for plane in &mut planes {
            plane.offset = offset;
            offset = *plane.provinces().end();
            warnings.append(&mut plane.warnings);
        }
        let map = Self { planes: planes.into(), opened, warnings: Arc::default() };
        warnings.extend(map.lone_plane());
        warnings.extend(map.planes.iter().filter_map(|plane| map.stray_start(plane)));
        Self { warnings: warnings.into(), ..map }
    }

    fn lone_plane(&self) -> Option<Diagnostic> {
        let plane = self.planes.first().filter(|plane| plane.number() > 1)?;
        let first = FileName::of(plane.path()).of_plane(1);
        let message =
            "this plane is read alone, so starts that the first plane puts on it are unknown";
        let help = format!("put {} and every plane before this one beside it", first.display());
        Some(
            Diagnostic::warning(codes::MISSING_PLANE, message)
                .with_file(plane.path())
                .with_help(help),
        )
    }

    /// A warning about the first start in `plane` that lies on no plane.
    fn stray_start(&self, plane: &Plane) -> Option<Diagnostic> {
        let mut starts = plane.facts.starts.iter();
        let start = starts.find(|start| self.index(plane, start.province).is_none())?;
        let number = start.province;
        let count = self.province_count();
        let message = format!("there is no province {number} to start in: the last is {count}");
        let mut problem = Diagnostic::warning(codes::STRAY_START, message);
        if self.game_version() == GameVersion::Dominions6 && number > 0 {
            let next = FileName::of(plane.path()).of_plane(self.last_plane().number() + 1);
            problem = problem.with_help(format!("is {} missing?", next.display()));
        }
        Some(locate(problem, &plane.source, start.span.clone()))
    }
}
