//! One run over a list of rules: their lines, less the duplicates, and what is wrong with them.

use mapwright_source::__support::{Findings, check};
use mapwright_source::{Error, Severity};

use super::expand::{Quartet, flag_sets};
use super::faults::{OldTile, RuleFault, no_lines};
use super::learn::NeededOrientations;
use super::list::RuleList;
use super::origin::{Language, Origin};
use super::prepare::Prepared;
use super::readings::{ReadingsCache, is_reachable};
use crate::limits::{Limits, exceeded};
use crate::maps::Set;
use crate::resolve::OrientationTable;
use crate::rul2::{Rule, SeenPairs};
use crate::{codes, parallel};

/// Rules are run in batches, so that one batch can be sifted while the next is worked out.
const BATCH: usize = 2048;

/// A line that may yet be a duplicate, with the number of its written rule.
#[derive(Clone, Copy, Debug)]
struct Candidate {
    line: Rule,
    metarule: u32,
}

#[derive(Clone, Debug)]
pub(crate) struct Transducer {
    pub(super) maker: LineMaker,
    pub(super) lines: Vec<Rule>,
    seen: SeenPairs,
    /// How many rules of the list have been run.
    done: usize,
}

impl Transducer {
    pub(crate) fn new(
        table: OrientationTable,
        limits: Limits,
        resolver_language: Language,
    ) -> Self {
        let maker = LineMaker {
            resolver_language,
            table,
            needs: NeededOrientations::default(),
            warnings: limits.findings(),
            errors: limits.findings(),
            limits,
            candidates: Vec::new(),
            cache: ReadingsCache::default(),
            reported: Set::default(),
        };
        Self { maker, lines: Vec::new(), seen: SeenPairs::default(), done: 0 }
    }

    /// Runs the rules that have been added to `list` since the last call. Fails with the errors of
    /// all calls so far.
    pub(super) fn run(&mut self, list: &RuleList, prepared: &[Prepared]) -> Result<(), Error> {
        // From inside the thread pool, handing over a batch wakes no sleeping thread.
        let is_large = list.len() - self.done > 4 * BATCH;
        parallel::join(is_large, || self.run_batches(list, prepared, is_large), || ());
        check(self.maker.limits.listed(&self.maker.errors)).map(drop)
    }

    fn run_batches(&mut self, list: &RuleList, prepared: &[Prepared], is_large: bool) {
        let Self { maker, lines, seen, done } = self;
        let most = maker.limits.max_output_lines;
        seen.reserve(list.len() - *done);
        let mut waiting: Vec<Candidate> = Vec::new();
        while (*done < list.len() || !waiting.is_empty()) && lines.len() <= most {
            let batch = *done..list.len().min(*done + BATCH);
            *done = batch.end;
            let make = || {
                for number in batch {
                    maker.run_rule(list, number, prepared);
                }
            };
            // Gives the metarule whose line is one too many, if there is one.
            let sift = || {
                for Candidate { line, metarule } in waiting.drain(..) {
                    if seen.insert(line.before().key()) {
                        lines.push(line);
                        if lines.len() > most {
                            return Some(metarule as usize);
                        }
                    }
                }
                None
            };
            if let ((), Some(number)) = parallel::join(is_large, make, sift) {
                let too_many = exceeded("RUL2 lines", most, "Limits::max_output_lines");
                maker.errors.add(list.locate(&too_many, number, None));
            }
            std::mem::swap(&mut waiting, &mut maker.candidates);
        }
    }
}

/// Works out the lines of each rule, with no regard to the others.
#[derive(Clone, Debug)]
pub(super) struct LineMaker {
    pub table: OrientationTable,
    pub limits: Limits,
    pub resolver_language: Language,
    pub needs: NeededOrientations,
    pub warnings: Findings,
    pub errors: Findings,
    candidates: Vec<Candidate>,
    cache: ReadingsCache,
    /// A fault is reported once for each line, however often a loop meets it.
    reported: Set<(Origin, RuleFault)>,
}

impl LineMaker {
    /// Changes the limits, and keeps what has been found so far.
    pub(super) fn set_limits(&mut self, limits: Limits) {
        for findings in [&mut self.warnings, &mut self.errors] {
            for found in std::mem::replace(findings, limits.findings()).listed() {
                findings.add(found.clone());
            }
        }
        self.limits = limits;
    }

    fn run_rule(&mut self, list: &RuleList, number: usize, prepared: &[Prepared]) {
        let sets = flag_sets(&list.rules[number], prepared);
        let mut silent = [false; 2];
        let silent = &mut silent[..sets.len()];
        for (set, is_silent) in sets.zip(&mut *silent) {
            let mut is_live = false;
            set.for_each(|tiles| is_live |= self.run_plain(list, number, tiles));
            *is_silent = !is_live;
        }
        if silent.contains(&true) && !self.errors.has_errors() {
            let describe = || list.locate(&no_lines(silent, list.language(number)), number, None);
            self.warnings.add_with(Severity::Warning, codes::NO_LINES, describe);
        }
    }

    /// Returns whether the metarule has a live reading.
    fn run_plain(&mut self, list: &RuleList, number: usize, tiles: Quartet) -> bool {
        let Some(plain) = tiles.plain() else {
            for (at, fault) in tiles.faults() {
                self.report(list, number, Some(at), fault);
            }
            return false;
        };
        if !is_reachable(plain[0], plain[1]) {
            let fault = RuleFault::Unreachable([0, 1].map(|at| OldTile {
                tile: plain[at],
                is_written_by_id: tiles.is_written_by_id(at),
            }));
            self.report(list, number, None, &fault);
            return false;
        }
        let readings = self.cache.get(plain, &self.table);
        self.needs.note(number, plain, readings, &self.table);
        let rule = &list.rules[number];
        for line in readings.rules(plain) {
            self.candidates.push(Candidate { line: rule.finish(line), metarule: number as u32 });
        }
        !readings.is_empty()
    }

    #[cold]
    fn report(&mut self, list: &RuleList, number: usize, tile: Option<usize>, fault: &RuleFault) {
        let line = list.frames.line_of(list.rules[number].origin);
        if self.errors.is_cut_short() || !self.reported.insert((line, fault.clone())) {
            return;
        }
        self.errors.add(list.locate(&fault.describe(self.resolver_language), number, tile));
    }
}
