//! One run over a list of rules: their lines, less the duplicates, and what is wrong with them.

use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use super::expand::{Quartet, flag_sets};
use super::faults::{Fault, no_lines};
use super::learn::Lessons;
use super::readings::{ReadingsCache, is_reachable};
use super::{Origin, Prepared, RuleList};
use crate::limits::{Capped, exceeded};
use crate::rul2::SeenPairs;
use crate::{Error, Limits, OrientationTable, Rule};

#[derive(Clone, Debug, Default)]
pub(crate) struct Transducer {
    pub(super) table: OrientationTable,
    pub(super) limits: Limits,
    pub(super) lines: Vec<Rule>,
    pub(super) lessons: Lessons,
    pub(super) warnings: Capped,
    pub(super) errors: Capped,
    /// How many rules of the list have been run.
    done: usize,
    cache: ReadingsCache,
    seen: SeenPairs,
    /// A fault is reported once for each line, however often a loop meets it.
    reported: FxHashSet<(Origin, Fault)>,
}

impl Transducer {
    pub fn new(table: OrientationTable, limits: Limits) -> Self {
        Self { table, limits, ..Self::default() }
    }

    /// Runs the rules that have been added to `list` since the last call. Fails with the errors of
    /// all calls so far.
    pub(super) fn run(&mut self, list: &RuleList, prepared: &[Prepared]) -> Result<(), Error> {
        let most = self.limits.max_output_lines;
        while self.done < list.len() && self.lines.len() <= most {
            let number = self.done;
            self.run_rule(list, number, prepared);
            if self.lines.len() > most {
                let too_many = exceeded("RUL2 lines", most, "max_output_lines");
                self.errors.push(&self.limits, || list.locate(&too_many, number, None));
            }
            self.done += 1;
        }
        Error::check(self.errors.to_vec()).map(drop)
    }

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
        self.lines.extend(readings.rules(plain).filter(|rule| self.seen.insert(rule.before())));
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
