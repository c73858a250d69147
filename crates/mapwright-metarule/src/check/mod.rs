//! Finding the mistakes that build without a word.
//!
//! [`ids`] compares tiles that have the same id, [`traffic`] looks at the edge between the tiles of
//! each rule, and the build itself knows its dropped lines. [`findings`] leaves out what is allowed.

mod findings;
mod ids;
mod traffic;

use mapwright_source::{Diagnostic, Error};

use self::findings::Collector;
pub(crate) use self::findings::Site;
pub(crate) use self::ids::KnownTile;
use self::ids::{Pieces, tiles_in_use};
use crate::dsl::Check;
use crate::resolve::Resolver;
use crate::transduce::{Build, Generator};

/// What [`Metarules::check`](crate::Metarules::check) or [`Generator::check`] has found.
#[derive(Clone, Debug)]
pub struct Report {
    build: Build,
    findings: Vec<Diagnostic>,
    allowed: usize,
}

impl Report {
    pub(crate) fn new(build: Build, known: Vec<KnownTile>, allowed: &[Check]) -> Self {
        let list = &*build.list;
        let mut collector = Collector::new(list, allowed);
        ids::find_shared(&known, &mut collector);
        let pieces = Pieces::new(&known);
        for metarule in 0..list.len() {
            for tiles in list.written(metarule) {
                ids::find_wrong_groups(metarule, &tiles, &pieces, &mut collector);
                traffic::find_reversed(metarule, &tiles, &pieces, &mut collector);
            }
        }
        for line in build.dropped() {
            let [later, earlier] = line.metarules().map(|metarule| Site::Rule(metarule, None));
            collector.add(Check::DroppedLine, later, Some(earlier), || {
                let kept = match line.metarules() {
                    [later, earlier] if later == earlier => "the same rule".to_owned(),
                    [_, earlier] => list.describe(earlier),
                };
                let message = format!("{} is dropped although its result differs", line.rule());
                (message, format!("{kept} gives {} first", line.kept()))
            });
        }
        let (findings, allowed) = collector.finish(&build.limits);
        Self { build, findings, allowed }
    }

    /// The warnings of each [`Check`] that are not allowed. A line that makes the same mistake in
    /// several turns of a loop has one.
    pub fn findings(&self) -> &[Diagnostic] {
        &self.findings
    }

    /// How many more there would be if nothing were allowed.
    pub fn allowed(&self) -> usize {
        self.allowed
    }

    /// The build that was checked, which has warnings of its own.
    pub fn build(&self) -> &Build {
        &self.build
    }
}

impl<R: Resolver> Generator<R> {
    /// As [`finish`](Self::finish), and then looks for the mistakes that build without a word: see
    /// [`Check`]. Of the resolver it knows the tiles that the rules use, and its
    /// [`known_tiles`](Resolver::known_tiles).
    ///
    /// ```
    /// use mapwright_metarule::{Check, prelude::*};
    ///
    /// networks! { Dirtroad: symmetrical; Mis: asymmetrical }
    /// let mut tiles = TileTable::new();
    /// tiles.insert(meta!(Dirtroad~NS), (0x57000000, R0F0))?;
    /// tiles.insert(meta!(Mis~NS), (0x57020000, R0F0))?;
    /// let head_on = meta!(Mis~WE | Dirtroad~WE | % | Mis~EW);
    ///
    /// let mut rules = Generator::new(&tiles);
    /// rules += head_on.clone();
    /// assert_eq!(rules.check()?.findings()[0].code(), "reversed-traffic");
    ///
    /// let mut rules = Generator::new(&tiles);
    /// rules += head_on.allow(Check::ReversedTraffic);
    /// assert!(rules.check()?.findings().is_empty());
    /// # Ok::<(), mapwright_metarule::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As [`flush`](Self::flush). A finding is no error.
    pub fn check(self) -> Result<Report, Error> {
        let known = tiles_in_use(&self.list, &self.resolver, &self.variants);
        Ok(Report::new(self.finish()?, known, &[]))
    }
}
