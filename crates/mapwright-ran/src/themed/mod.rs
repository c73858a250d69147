//! The result of applying a theme: data first, and then text.

mod command;
mod commander;
mod destination;
mod left_alone;
mod province;
mod summary;
mod surroundings;
mod write;

use std::path::{Path, PathBuf};

use mapwright_source::{Diagnostic, Error};

use crate::codes;
use crate::map::{Area, FileName, Map, Plane};
use crate::terrain::GameVersion;
use crate::theme::Theme;
pub use commander::{Commander, Squad};
pub use left_alone::LeftAlone;
pub use province::Province;
pub use summary::Summary;
pub use surroundings::Surroundings;

/// A map with what a theme drew for it, from [`Theme::apply`].
///
/// ```
/// use mapwright_ran::{Commander, Map, Options, Squad, Theme};
///
/// let theme = Theme::parse("#UseSetland\n#PopulationType = {25}")?;
/// let mut themed = theme.apply(&Map::parse("#terrain 1 0\n")?, &Options::default())?;
///
/// let mut chief = Commander::new(141);
/// chief.squads.push(Squad::new(139, 10));
/// themed.provinces_mut()[0].commanders.push(chief);
///
/// let text = "#terrain 1 0\n\n#setland 1\n#poptype 25\n#commander 141\n#units 10 139\n";
/// assert_eq!(themed.to_files()?[0].bytes(), text.as_bytes());
/// # Ok::<(), mapwright_ran::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct ThemedMap {
    pub(crate) map: Map,
    pub(crate) theme: Theme,
    pub(crate) version: GameVersion,

    pub(crate) provinces: Vec<Province>,
    /// The indexes that the starts have among the provinces, as they were before any reordering.
    pub(crate) starts: Vec<usize>,
    pub(crate) warnings: Vec<Diagnostic>,
}

impl ThemedMap {
    /// Every province in ascending order, those that are left alone included.
    pub fn provinces(&self) -> &[Province] {
        &self.provinces
    }

    /// The provinces, to change what is written. One that was left alone may be filled too.
    pub fn provinces_mut(&mut self) -> &mut [Province] {
        &mut self.provinces
    }

    /// The game whose terrain bits were used.
    pub fn game_version(&self) -> GameVersion {
        self.version
    }

    /// Counts the provinces as they now are.
    pub fn summary(&self) -> Summary {
        Summary::of(self)
    }

    /// Warnings about this run. The [map](Map::warnings) and the [theme](Theme::warnings) have
    /// their own.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }

    /// One file for each plane, to be saved all or none. `world.map` and the theme `Dragons` give
    /// `world_Dragons.map` and `world_Dragons_plane2.map`, in the same folder.
    ///
    /// Each holds the base file's bytes, with the theme's addition to the description, and then
    /// the provinces' commands in the same encoding and with the same line ends.
    ///
    /// # Errors
    ///
    /// `unencodable-text`, if a Windows-1252 map is to hold a character that it cannot.
    pub fn to_files(&self) -> Result<Vec<MapFile>, Error> {
        let name = FileName::of(self.planes()[0].path()).themed(self.theme.name());
        self.files(&|plane| name.of_plane(plane.number()))
    }

    /// [`to_files`](Self::to_files), but with the map at `path` and any later planes named after
    /// it: `out.map`, `out_plane2.map`.
    ///
    /// # Errors
    ///
    /// Those of [`to_files`](Self::to_files). The game finds planes only by such names, so a map
    /// that has several gives `bad-name` unless `path` ends in `.map`.
    pub fn to_files_at(&self, path: impl AsRef<Path>) -> Result<Vec<MapFile>, Error> {
        let path = path.as_ref();
        let name = FileName::of(path);
        match self.planes().len() {
            1 => self.files(&|_| path.to_owned()),
            _ if name.is_map() => self.files(&|plane| name.of_plane(plane.number())),
            planes => {
                let message = format!("a map of {planes} planes needs a name that ends in `.map`");
                Err(Diagnostic::error(codes::BAD_NAME, message).with_file(path).into())
            }
        }
    }

    fn planes(&self) -> &[Plane] {
        Area::new(&self.map, self.version).planes
    }

    fn files(&self, path_of: &dyn Fn(&Plane) -> PathBuf) -> Result<Vec<MapFile>, Error> {
        let files = self.planes().iter().map(|plane| {
            let mut provinces: Vec<_> = self
                .provinces
                .iter()
                .filter(|province| province.plane() == plane.number() && !province.is_empty())
                .map(|province| write::with_unit_names(province, &self.theme))
                .collect();
            // The caller may have reordered them.
            provinces.sort_by_key(|province| province.number());
            Ok(MapFile {
                path: path_of(plane),
                bytes: write::plane(plane, &provinces, &self.theme)?,
            })
        });
        files.collect()
    }
}

/// A `.map` file that is ready to be saved.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MapFile {
    path: PathBuf,
    bytes: Vec<u8>,
}

impl MapFile {
    /// Where it belongs.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Its content.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }
}
