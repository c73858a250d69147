//! The result of transducing metarules.

use std::fmt;
use std::sync::Arc;

use mapwright_source::{Diagnostic, Error};

use super::dropped::{self, DroppedLine};
use super::expand::for_each_plain;
use super::list::RuleList;
use super::origin::Language;
use super::prepare::Prepared;
use super::transducer::{LineMaker, Transducer};
use super::{learn, unstable};
use crate::limits::Limits;
use crate::maps::IndexSet;
use crate::parallel;
use crate::resolve::OrientationTable;
use crate::rul2::Rule;

/// The RUL2 that some metarules stand for. It displays as the text of a RUL2 file.
///
/// ```
/// let build = mapwright_metarule::Metarules::open("samples/ramps.meta")?.build()?;
/// assert!(build.is_stable() && build.dropped().is_empty());
/// assert_eq!(build.to_string().lines().count(), build.rules().len());
/// # Ok::<(), mapwright_metarule::Error>(())
/// ```
#[derive(Clone)]
pub struct Build {
    pub(crate) list: Arc<RuleList>,
    prepared: Vec<Prepared>,
    table: OrientationTable,
    pub(crate) limits: Limits,
    rules: Vec<Rule>,
    warnings: Vec<Diagnostic>,
    is_stable: bool,
}

impl Build {
    /// Runs what `transducer` has yet to run of `list`.
    pub(crate) fn finish(
        mut transducer: Transducer,
        list: Arc<RuleList>,
        prepared: Vec<Prepared>,
    ) -> Result<Self, Error> {
        transducer.run(&list, &prepared)?;
        let Transducer { lines, maker: LineMaker { table, limits, needs, warnings, .. }, .. } =
            transducer;
        let unstable = unstable::unstable(&needs, &list, &limits);
        let is_stable = unstable.is_empty();
        let mut warnings = limits.listed(&warnings);
        warnings.extend(unstable);
        Ok(Self { list, prepared, table, limits, rules: lines, warnings, is_stable })
    }

    /// The rules in order, less each one that matches the same tiles as an earlier one.
    pub fn rules(&self) -> &[Rule] {
        &self.rules
    }

    /// A `no-lines` warning for each metarule that gives no rule, then `unstable-orientations`
    /// at a rule that causes it, unless the table [is stable](Self::is_stable).
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }

    /// The text of the RUL2 file. For large builds this is faster than `to_string`.
    pub fn to_bytes(&self) -> Vec<u8> {
        text_of(&self.rules)
    }

    /// As [`to_bytes`](Self::to_bytes), but frees all else first, which lowers the peak of memory.
    pub fn into_bytes(mut self) -> Vec<u8> {
        let rules = std::mem::take(&mut self.rules);
        drop(self);
        text_of(&rules)
    }

    /// The orientation table that the rules were built with.
    pub fn orientations(&self) -> &OrientationTable {
        &self.table
    }

    /// Whether the table lists every orientation that the rules can leave a piece in, or has a
    /// pinned entry for it.
    pub fn is_stable(&self) -> bool {
        self.is_stable
    }

    /// The same metarules, built with the stable orientation table. Its warnings include the
    /// [restrictions that this lifts](Self::lifted_restrictions).
    ///
    /// # Errors
    ///
    /// Only `limit`, since a larger table gives more lines.
    pub fn stabilise(self) -> Result<Self, Error> {
        if self.is_stable {
            return Ok(self);
        }
        let table = OrientationTable::stable_for([&self]);
        let lifted = self.lifted_restrictions(&table);
        let mut stable = self.with_orientations(table)?;
        stable.warnings.extend(lifted);
        Ok(stable)
    }

    /// A `restriction-lifted` warning for each piece whose restriction holds in this build, but
    /// would not with `table`. [Pin](OrientationTable::fix) its entry to keep the restriction.
    pub fn lifted_restrictions(&self, table: &OrientationTable) -> Vec<Diagnostic> {
        unstable::lifted(&self.list, &self.prepared, [&self.table, table], &self.limits)
    }

    /// The same metarules, built with another orientation table.
    ///
    /// # Errors
    ///
    /// As [`stabilise`](Self::stabilise).
    pub fn with_orientations(self, table: OrientationTable) -> Result<Self, Error> {
        // Every tile has an id by now, so there will be no advice on the resolver.
        Self::finish(Transducer::new(table, self.limits, Language::Rust), self.list, self.prepared)
    }

    /// The lines that were dropped because an earlier line matches the same tiles, although their
    /// result differs. They are worked out on each call.
    pub fn dropped(&self) -> Vec<DroppedLine<'_>> {
        dropped::find(&self.list, &self.prepared, &self.table)
    }
}

impl OrientationTable {
    /// The stable table for rules that the game loads together: the tables of all `builds`, with
    /// every orientation that one of them can leave a piece in, given what the others leave.
    /// An entry that one of them has [pinned](Self::fix) stays as it is.
    pub fn stable_for<'a>(builds: impl IntoIterator<Item = &'a Build>) -> Self {
        let mut table = Self::new();
        let mut ambiguous = IndexSet::default();
        for build in builds {
            table.absorb(&build.table);
            for_each_plain(&build.list.rules, &build.prepared, |_, plain| {
                if learn::has_ambiguous_result(&plain) {
                    ambiguous.insert(plain);
                }
            });
        }
        learn::stabilise(&ambiguous, &mut table);
        table
    }
}

fn text_of(rules: &[Rule]) -> Vec<u8> {
    const BATCH: usize = 4096;
    let mut bytes = vec![0; rules.len() * Rule::LINE_BYTES];
    let batches = bytes.chunks_mut(BATCH * Rule::LINE_BYTES).zip(rules.chunks(BATCH));
    parallel::map(batches.collect(), 4, |(bytes, rules)| {
        for (line, rule) in bytes.chunks_exact_mut(Rule::LINE_BYTES).zip(rules) {
            line.copy_from_slice(&rule.to_line());
        }
    });
    bytes
}

impl fmt::Display for Build {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.rules.iter().try_for_each(|rule| writeln!(f, "{rule}"))
    }
}

impl fmt::Debug for Build {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Build");
        fields.field("rules", &self.rules.len()).field("warnings", &self.warnings);
        fields.finish_non_exhaustive()
    }
}
