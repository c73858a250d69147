//! One run over a list of rules: their lines, less the duplicates, and what is wrong with them.

use smallvec::SmallVec;

use super::expand::{Quartet, flag_sets};
use super::faults::{Fault, no_lines};
use super::learn::Lessons;
use super::readings::{ReadingsCache, is_reachable};
use super::{Origin, Prepared, RuleList};
use crate::limits::{Capped, exceeded};
use crate::maps::Set;
use crate::rul2::SeenPairs;
use crate::{Error, Limits, OrientationTable, Rule, parallel};

/// Rules are run in batches, so that one batch can be sifted while the next is worked out.
const BATCH: usize = 2048;

/// A line that may yet be a duplicate, with the number of its written rule.
type Candidate = (Rule, u32);

#[derive(Clone, Debug, Default)]
pub(crate) struct Transducer {
    pub(super) maker: LineMaker,
    pub(super) lines: Vec<Rule>,
    seen: SeenPairs,
    /// How many rules of the list have been run.
    done: usize,
}

impl Transducer {
    pub(crate) fn new(table: OrientationTable, limits: Limits) -> Self {
        Self { maker: LineMaker { table, limits, ..LineMaker::default() }, ..Self::default() }
    }

    /// Runs the rules that have been added to `list` since the last call. Fails with the errors of
    /// all calls so far.
    pub(super) fn run(&mut self, list: &RuleList, prepared: &[Prepared]) -> Result<(), Error> {
        // From inside the thread pool, handing over a batch wakes no sleeping thread.
        let is_large = list.len() - self.done > 4 * BATCH;
        parallel::join(is_large, || self.run_batches(list, prepared, is_large), || ());
        Error::check(self.maker.errors.to_vec()).map(drop)
    }

    fn run_batches(&mut self, list: &RuleList, prepared: &[Prepared], is_large: bool) {
        let Self { maker, lines, seen, done } = self;
        let most = maker.limits.max_output_lines;
        seen.reserve(list.len() - *done);
        let mut waiting: Vec<Candidate> = Vec::new();
        while (*done < list.len() || !waiting.is_empty()) && lines.len() <= most {
            let batch = *done..list.len().min(*done + BATCH);
            *done = batch.end;
            let make = || batch.for_each(|number| maker.run_rule(list, number, prepared));
            let sift = || {
                let mut new =
                    waiting.drain(..).filter(|(line, _)| seen.insert(line.before().key()));
                new.find_map(|(line, number)| {
                    lines.push(line);
                    (lines.len() > most).then_some(number as usize)
                })
            };
            if let ((), Some(number)) = parallel::join(is_large, make, sift) {
                let too_many = exceeded("RUL2 lines", most, "max_output_lines");
                maker.errors.push(&maker.limits, || list.locate(&too_many, number, None));
            }
            std::mem::swap(&mut waiting, &mut maker.candidates);
        }
    }
}

/// Works out the lines of each rule, with no regard to the others.
#[derive(Clone, Debug, Default)]
pub(super) struct LineMaker {
    pub table: OrientationTable,
    pub limits: Limits,
    pub lessons: Lessons,
    pub warnings: Capped,
    pub errors: Capped,
    candidates: Vec<Candidate>,
    cache: ReadingsCache,
    /// A fault is reported once for each line, however often a loop meets it.
    reported: Set<(Origin, Fault)>,
}

impl LineMaker {
    fn run_rule(&mut self, list: &RuleList, number: usize, prepared: &[Prepared]) {
        let mut silent: SmallVec<[bool; 2]> = SmallVec::new();
        for set in flag_sets(&list.rules[number], prepared) {
            let mut is_live = false;
            set.for_each(|tiles| is_live |= self.run_plain(list, number, tiles));
            silent.push(!is_live);
        }
        if silent.contains(&true) && self.errors.is_empty() {
            self.warnings.push(&self.limits, || list.locate(&no_lines(&silent), number, None));
        }
    }

    /// Returns whether the metarule has a live reading.
    fn run_plain(&mut self, list: &RuleList, number: usize, tiles: Quartet) -> bool {
        let Some(plain) = tiles.plain() else {
            tiles.faults().for_each(|(at, fault)| self.report(list, number, Some(at), fault));
            return false;
        };
        if !is_reachable(plain[0], plain[1]) {
            let fault =
                Fault::Unreachable([0, 1].map(|at| (plain[at], tiles.is_written_by_id(at))));
            self.report(list, number, None, &fault);
            return false;
        }
        let readings = self.cache.get(plain, &self.table);
        self.lessons.note(plain, readings, &self.table);
        self.candidates.extend(readings.rules(plain).map(|line| (line, number as u32)));
        !readings.is_empty()
    }

    #[cold]
    fn report(&mut self, list: &RuleList, number: usize, tile: Option<usize>, fault: &Fault) {
        let line = list.frames.line_of(list.rules[number].origin);
        if self.errors.is_cut_short() || !self.reported.insert((line, fault.clone())) {
            return;
        }
        self.errors.push(&self.limits, || list.locate(&fault.describe(), number, tile));
    }
}
