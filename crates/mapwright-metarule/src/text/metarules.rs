//! A `.meta` file that has been read.

use std::fmt;
use std::path::Path;
use std::sync::Arc;

use mapwright_source::__support::span_of;
use mapwright_source::{DiskFiles, Error, Files, MemoryFiles, Source};

use super::execute::Declarations;
use super::fault::{Checked, parse};
use super::names::{Meaning, Names};
use super::parser;
use super::reader::Reader;
use crate::dsl::Metarule;
use crate::limits::Limits;
use crate::resolve::{MirrorVariants, OrientationTable, Resolver, TileTable, id_tile};
use crate::tile::{Id, IdTile, Network, Piece, Tile};
use crate::transduce::{Build, Prepared, RuleList, Transducer, Value, marked_forms, unresolved};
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
    names: Names,
    tiles: TileTable,
    variants: MirrorVariants,
    orientations: OrientationTable,
    list: Arc<RuleList>,
    limits: Limits,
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
        let (declared, list) = Reader::read(source, files, limits)?;
        let Declarations { names, tiles, variants, orientations, .. } = declared;
        Ok(Self { names, tiles, variants, orientations, list: list.into(), limits: limits.clone() })
    }

    /// The RUL2 of the rules, with the orientation table as the file gives it.
    ///
    /// # Errors
    ///
    /// Every `unresolved-tile`, `unreachable-rotation` and `bad-modifier`, or `limit`.
    pub fn build(&self) -> Result<Build, Error> {
        self.transduce(&|tile| self.tiles.id_tile(tile))
    }

    /// As [`build`](Self::build), but `resolver` takes the place of the `tile` and `exact` lines.
    ///
    /// # Errors
    ///
    /// As [`build`](Self::build).
    pub fn build_with(&self, resolver: &(impl Resolver + Sync)) -> Result<Build, Error> {
        self.transduce(&|tile| id_tile(resolver, tile))
    }

    fn transduce(
        &self,
        resolver: &(dyn Fn(&Tile) -> Option<IdTile> + Sync),
    ) -> Result<Build, Error> {
        let prepare = |place| Prepared::new(self.list.parts_of(place), resolver, &self.variants);
        let prepared = parallel::map((0..self.list.place_count()).collect(), 1024, prepare);
        let transducer = Transducer::new(self.orientations.clone(), self.limits.clone());
        Build::finish(transducer, self.list.clone(), prepared)
    }

    /// The rules in order, with the loops unrolled.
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

    /// The `orientations` lines.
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

    /// Reads a tile such as `Mis~WE & Rail~NS`, with the file's names.
    ///
    /// # Errors
    ///
    /// `syntax`, `unknown-name` or `bad-modifier`, with its place in `text`.
    pub fn parse_tile(&self, text: &str) -> Result<Tile, Error> {
        self.evaluate(text, || self.names.tile(&parse(text, parser::whole_tile)?))
    }

    /// Tiles with their pieces and symmetry groups, for a query in `.meta` syntax.
    ///
    /// A tile gives itself and, if it has mirror variants or a handed network, the marked tiles
    /// that it stands for. An id gives all its tiles, and an id with an orientation
    /// (`0x57020000,3,0`) those that look like that.
    ///
    /// # Errors
    ///
    /// `unresolved-tile` if there is none, and the errors of [`parse_tile`](Self::parse_tile).
    pub fn resolve(&self, query: &str) -> Result<Vec<(Tile, IdTile)>, Error> {
        let with_group = |tile: Tile| self.tiles.id_tile(&tile).map(|found| (tile, found));
        if !query.trim_start().starts_with(|c: char| c.is_ascii_digit()) {
            let tile = self.parse_tile(query)?;
            let mut forms = marked_forms(&tile, &self.variants);
            let nothing = unresolved(&forms[0]);
            forms.retain(|form| *form != tile);
            let found: Vec<_> = [tile].into_iter().chain(forms).filter_map(with_group).collect();
            return if found.is_empty() { Err(nothing.into()) } else { Ok(found) };
        }
        let (id, orientation) = self.evaluate(query, || {
            let (id, orientation) = parse(query, parser::whole_id)?;
            Ok((self.names.id(&id)?, orientation))
        })?;
        let looks_right = |(_, tile): &(Tile, IdTile)| {
            let lookalikes = tile.piece().orientation() * tile.symmetries().members();
            orientation.is_none_or(|wanted| lookalikes.contains(wanted))
        };
        let tiles = self.tiles.tiles_of(id).into_iter().filter_map(|(tile, _)| with_group(tile));
        let found: Vec<_> = tiles.filter(looks_right).collect();
        if found.is_empty() {
            let wanted = orientation.map_or(Id(id).to_string(), |g| Piece::new(id, g).to_string());
            return Err(Error::new(
                codes::UNRESOLVED_TILE,
                format!("no tile resolves to {wanted}"),
            ));
        }
        Ok(found)
    }

    /// Runs `work` on a query, and gives its fault a place there.
    fn evaluate<'a, T>(
        &self,
        text: &'a str,
        work: impl FnOnce() -> Checked<'a, T>,
    ) -> Result<T, Error> {
        work().map_err(|fault| {
            let at = Source::from(text).location(span_of(text, fault.at));
            self.names.advise(fault).diagnostic.with_location(at).into()
        })
    }
}

impl fmt::Debug for Metarules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Metarules").field("rules", &self.list.len()).finish_non_exhaustive()
    }
}
