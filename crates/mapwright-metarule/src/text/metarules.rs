//! A `.meta` file that has been read.

use std::fmt;
use std::path::Path;
use std::sync::Arc;

use mapwright_source::{DiskFiles, Error, Files, MemoryFiles, Source};

use super::execute::{Declarations, Entry};
use super::names::{Meaning, Names};
use super::reader::Reader;
use crate::check::{KnownTile, Report, Site};
use crate::dsl::{Check, Metarule};
use crate::limits::Limits;
use crate::resolve::{MirrorVariants, OrientationTable, Resolver, TileTable, id_tile};
use crate::tile::{IdTile, Network, Tile};
use crate::transduce::{Build, Language, Origin, Prepared, RuleList, Transducer, Value};
use crate::{codes, parallel};

/// A `.meta` file with its includes: metarules, and what they need to become RUL2.
///
/// Reading reports all errors of syntax and names at once, and [`build`](Self::build) all those of
/// resolving.
///
/// ```
/// use mapwright_metarule::Metarules;
///
/// let rules = Metarules::parse("
///     network Dirtroad : symmetrical
///     network Mis : asymmetrical
///     tile Dirtroad~NS = 0x57000000,0,0
///     tile Mis~NS      = 0x57020000,0,0
///     Mis~WE | (Dirtroad ~> Mis)~WE
/// ")?;
/// assert_eq!(rules.build()?.rules().len(), 4);
/// assert_eq!(rules.resolve("Mis~WE")?[0].1.piece().to_string(), "0x57020000,3,0");
/// # Ok::<(), mapwright_metarule::Error>(())
/// ```
#[derive(Clone)]
pub struct Metarules {
    pub(super) names: Names,
    tiles: TileTable,
    variants: MirrorVariants,
    orientations: OrientationTable,
    entries: Arc<Vec<(Entry, Origin)>>,
    list: Arc<RuleList>,
    pub(super) limits: Limits,
}

impl Metarules {
    /// Reads text that includes no other file. For includes, use [`open`](Self::open) or
    /// [`load`](Self::load).
    ///
    /// # Errors
    ///
    /// Every `syntax`, `unknown-name`, `redefined`, `bad-rule` and `bad-modifier` of the text,
    /// `include` if it names a file, or `limit`.
    pub fn parse(source: impl Into<Source>) -> Result<Self, Error> {
        Self::parse_with(source, &Limits::default())
    }

    /// As [`parse`](Self::parse), with other limits.
    ///
    /// # Errors
    ///
    /// As [`parse`](Self::parse).
    pub fn parse_with(source: impl Into<Source>, limits: &Limits) -> Result<Self, Error> {
        Self::read(source.into(), &MemoryFiles::new(), limits).map_err(|error| {
            error.map_diagnostics(|found| match found.code() {
                codes::INCLUDE => found.with_help("`Metarules::open` and `load` follow includes"),
                _ => found,
            })
        })
    }

    /// Reads a file and its includes from the disk.
    ///
    /// # Errors
    ///
    /// As [`load`](Self::load).
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        Self::load(&DiskFiles, path, &Limits::default())
    }

    /// Reads a file and its includes from `files`. The limits hold for its builds too.
    ///
    /// # Errors
    ///
    /// `missing-file` or `unreadable-file` for `path` itself, `include` for the files that it names,
    /// and the faults of the texts, as in [`parse`](Self::parse).
    pub fn load(files: &dyn Files, path: impl AsRef<Path>, limits: &Limits) -> Result<Self, Error> {
        let source = limits.file_size().read(files, path.as_ref())?;
        Self::read(source, files, limits)
    }

    fn read(source: Source, files: &dyn Files, limits: &Limits) -> Result<Self, Error> {
        let (names, declared, list) = Reader::read(source, files, limits)?;
        let Declarations { tiles, variants, mut orientations, cached, entries, .. } = declared;
        for (id, set) in cached.iter() {
            if orientations.get(id).is_none() {
                orientations.insert(id, set);
            }
        }
        Ok(Self {
            names,
            tiles,
            variants,
            orientations,
            entries: entries.into(),
            list: list.into(),
            limits: limits.clone(),
        })
    }

    /// The RUL2 of the rules, with the orientation table as the file gives it.
    ///
    /// # Errors
    ///
    /// Every `unresolved-tile`, `unreachable-rotation` and `bad-modifier`, or `limit`.
    pub fn build(&self) -> Result<Build, Error> {
        self.transduce(&|tile| self.tiles.id_tile(tile), Language::Meta)
    }

    /// As [`build`](Self::build), but `resolver` takes the place of the `tile` and `exact` lines.
    ///
    /// # Errors
    ///
    /// As [`build`](Self::build).
    pub fn build_with(&self, resolver: &(impl Resolver + Sync)) -> Result<Build, Error> {
        self.transduce(&|tile| id_tile(resolver, tile), Language::Rust)
    }

    fn transduce(
        &self,
        resolver: &(dyn Fn(&Tile) -> Option<IdTile> + Sync),
        resolver_language: Language,
    ) -> Result<Build, Error> {
        let prepare = |place| Prepared::new(self.list.parts_of(place), resolver, &self.variants);
        let prepared = parallel::map((0..self.list.place_count()).collect(), 1024, prepare);
        let transducer =
            Transducer::new(self.orientations.clone(), self.limits.clone(), resolver_language);
        Build::finish(transducer, self.list.clone(), prepared)
    }

    /// Builds the rules, and looks for the mistakes that build without a word: see [`Check`].
    ///
    /// ```
    /// let rules = mapwright_metarule::Metarules::parse("
    ///     network Road, Rail, Tram : symmetrical
    ///     tile Road~NS = 0x1000,0,0
    ///     tile Rail~NS = 0x1000,0,0
    ///     tile Tram~NS = 0x1000,0,0  // allow: shared-id
    /// ")?;
    /// let report = rules.check()?;
    /// assert_eq!(report.findings()[0].code(), "shared-id");
    /// assert_eq!((report.findings().len(), report.allowed()), (1, 1));
    /// # Ok::<(), mapwright_metarule::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As [`build`](Self::build). A finding is no error.
    pub fn check(&self) -> Result<Report, Error> {
        self.check_allowing(&[])
    }

    /// As [`check`](Self::check), with some kinds of finding allowed everywhere.
    ///
    /// # Errors
    ///
    /// As [`build`](Self::build).
    pub fn check_allowing(&self, allowed: &[Check]) -> Result<Report, Error> {
        let known = self.entries.iter().filter_map(|(entry, origin)| match entry {
            Entry::Tile(tile, piece) | Entry::Exact(tile, piece) => Some(KnownTile {
                tile: tile.clone(),
                piece: *piece,
                site: Some(Site::Entry(*origin)),
            }),
            Entry::Variants(_) | Entry::Orientations(_) => None,
        });
        Ok(Report::new(self.build()?, known.collect(), allowed))
    }

    /// The rules in order, with the loops unrolled and the groups expanded.
    pub fn rules(&self) -> impl ExactSizeIterator<Item = Metarule> {
        (0..self.list.len()).map(|rule| self.list.metarule(rule))
    }

    /// The `tile` and `exact` lines. They can serve as the resolver of rules written in Rust.
    pub fn tiles(&self) -> &TileTable {
        &self.tiles
    }

    /// The `variants` lines.
    pub fn variants(&self) -> &MirrorVariants {
        &self.variants
    }

    /// The `orientations` lines, with the entries of the cache files that they name.
    pub fn orientations(&self) -> &OrientationTable {
        &self.orientations
    }

    /// The network that was declared as `name`.
    pub fn network(&self, name: &str) -> Option<Network> {
        match self.names.get(name)? {
            Meaning::Value(Value::Network(network)) => Some(*network),
            _ => None,
        }
    }

    /// The attribute `name` of a network, if it has one and that is a number. With this, a resolver
    /// in Rust can follow the attributes of a file.
    pub fn attribute(&self, network: Network, name: &str) -> Option<i64> {
        match self.names.attribute(network, name)? {
            Value::Number(number) => Some(number.value),
            _ => None,
        }
    }
}

impl fmt::Debug for Metarules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Metarules").field("rules", &self.list.len()).finish_non_exhaustive()
    }
}
