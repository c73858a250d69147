//! Collecting metarules from Rust code.

use std::fmt;
use std::ops::AddAssign;
use std::panic::Location;
use std::sync::Arc;

use mapwright_source::Error;
use smallvec::SmallVec;

use super::build::Build;
use super::list::RuleList;
use super::origin::{Frame, Language, Origin};
use super::prepare::Prepared;
use super::transducer::Transducer;
use crate::dsl::Metarule;
use crate::limits::Limits;
use crate::resolve::{MirrorVariants, OrientationTable, Resolver, id_tile};
use crate::rul2::Rule;
use crate::tile::Tile;

/// Buffers metarules and turns them into RUL2, dropping the duplicates.
///
/// Add rules with `+=`. Errors wait until the next [`flush`](Self::flush) or
/// [`finish`](Self::finish), and name the Rust line that added the rule. Use the setters before
/// adding rules: they do not reach back to what has been flushed.
///
/// ```
/// use mapwright_metarule::prelude::*;
///
/// networks! { Dirtroad: symmetrical; Mis, Rhw4: asymmetrical }
/// let mut tiles = TileTable::new();
/// for (network, id) in [(Dirtroad, 0x57000000), (Mis, 0x57020000), (Rhw4, 0x57030000)] {
///     tiles.insert(meta!(network~NS), (id, R0F0))?;
/// }
/// let mut rules = Generator::new(tiles);
/// for n in [Mis, Rhw4, Mis] {
///     rules += meta!(n~WE | (Dirtroad ~> n)~WE);
/// }
/// assert_eq!(rules.flush()?.len(), 8);
///
/// rules += meta!(Mis~WE | (Dirtroad ~> Mis)~WC);
/// assert_eq!(rules.finish().unwrap_err().code(), "unresolved-tile");
/// # Ok::<(), mapwright_metarule::Error>(())
/// ```
#[derive(Clone)]
pub struct Generator<R> {
    pub(crate) resolver: R,
    pub(crate) variants: MirrorVariants,
    pub(crate) list: RuleList,
    prepared: Vec<Prepared>,
    transducer: Transducer,
}

impl<R: Resolver> Generator<R> {
    /// A generator with no rules, no mirror variants and an empty orientation table.
    pub fn new(resolver: R) -> Self {
        Self {
            resolver,
            variants: MirrorVariants::new(),
            list: RuleList::default(),
            prepared: Vec::new(),
            transducer: Transducer::new(OrientationTable::new(), Limits::default(), Language::Rust),
        }
    }

    /// Sets the orientation table.
    #[must_use]
    pub fn orientations(mut self, table: OrientationTable) -> Self {
        self.transducer.maker.table = table;
        self
    }

    /// Sets the mirror variants.
    #[must_use]
    pub fn variants(self, variants: MirrorVariants) -> Self {
        Self { variants, ..self }
    }

    /// Sets the limits on output lines and diagnostics.
    #[must_use]
    pub fn limits(mut self, limits: Limits) -> Self {
        self.transducer.maker.set_limits(limits);
        self
    }

    /// Adds a rule to the buffer, as `+=` does.
    #[track_caller]
    pub fn push(&mut self, rule: Metarule) {
        self.add(&rule, Frame::Rust { call: Location::caller(), allowed: rule.allowed });
    }

    /// Adds a rule whose first two tiles a user has typed as `query`, in `.meta` syntax.
    pub(crate) fn push_query(&mut self, rule: &Metarule, query: &str) {
        self.transducer.maker.resolver_language = Language::Meta;
        self.add(rule, Frame::File(Arc::new(query.into())));
    }

    fn add(&mut self, rule: &Metarule, frame: Frame) {
        let list = &mut self.list;
        let origin = Origin { frame: list.frames.push(frame), offset: 0 };
        let mut places: SmallVec<[_; 4]> = SmallVec::new();
        for place in &rule.places {
            let mut parts: SmallVec<[_; 4]> = SmallVec::new();
            for &part in place.parts() {
                parts.push(list.part(part));
            }
            places.push(list.place(&parts));
        }
        if let Err(bad) = list.push(&places, origin) {
            let text = Language::Rust.spell(&rule.to_string());
            let error = list.frames.locate(&bad, origin, &text, 0..text.len());
            self.transducer.maker.errors.add(error);
        }
    }

    /// Transduces the buffered rules, and returns the lines that they add to the output.
    ///
    /// The output is the same wherever the flushes are.
    ///
    /// # Errors
    ///
    /// Every `bad-rule`, `unresolved-tile`, `unreachable-rotation` and `bad-modifier`, or `limit`.
    /// Once a rule has failed, every later call fails too, with all errors so far.
    pub fn flush(&mut self) -> Result<&[Rule], Error> {
        self.prepare();
        let start = self.transducer.lines.len();
        self.transducer.run(&self.list, &self.prepared)?;
        Ok(&self.transducer.lines[start..])
    }

    /// Flushes, and returns the whole output.
    ///
    /// # Errors
    ///
    /// As [`flush`](Self::flush).
    pub fn finish(mut self) -> Result<Build, Error> {
        self.prepare();
        Build::finish(self.transducer, Arc::new(self.list), self.prepared)
    }

    fn prepare(&mut self) {
        let resolver = |tile: &Tile| id_tile(&self.resolver, tile);
        for place in self.prepared.len()..self.list.place_count() {
            let parts = self.list.parts_of(place);
            self.prepared.push(Prepared::new(parts, &resolver, &self.variants));
        }
    }
}

impl<R: Resolver> AddAssign<Metarule> for Generator<R> {
    #[track_caller]
    fn add_assign(&mut self, rule: Metarule) {
        self.push(rule);
    }
}

impl<R: Resolver> Extend<Metarule> for Generator<R> {
    #[track_caller]
    fn extend<I: IntoIterator<Item = Metarule>>(&mut self, rules: I) {
        for rule in rules {
            self.push(rule);
        }
    }
}

impl<R> fmt::Debug for Generator<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Generator").field("metarules", &self.list.len()).finish_non_exhaustive()
    }
}

impl Metarule {
    /// The RUL2 of this rule alone, with no mirror variants and an empty orientation table.
    ///
    /// # Errors
    ///
    /// As [`Generator::flush`].
    #[track_caller]
    pub fn transduce(&self, resolver: &impl Resolver) -> Result<Build, Error> {
        let mut generator = Generator::new(|tile: &Tile| resolver.resolve(tile));
        generator.push(self.clone());
        generator.finish()
    }
}
