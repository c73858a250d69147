//! Following a run at the positions whose output would reach one cell.

use std::collections::BTreeSet;
use std::ops::Range;

use mapwright_tmx::Cell;

use super::evaluate::{Evaluation, Overhang, evaluate};
use super::{Miss, NearMiss, Write};
use crate::bind::stage::BoundStage;
use crate::canvas::Canvas;
use crate::compiled::chooser::Refusal;
use crate::compiled::policy::Border;
use crate::ids::{SlotId, Table};
use crate::matcher::observer::Observer;
use crate::matcher::pass::Pass;
use crate::region::{one_cell, square};
use crate::rule_map::RuleRef;
use crate::run::Prepared;
use crate::transform::Transform;

pub(super) struct Watch<'a> {
    prepared: &'a Prepared,
    cell: (i32, i32),
    /// The watched cell in each slot, before the stage erased any.
    unerased: Table<SlotId, Cell>,
    /// The compiled rule that is being run.
    rule: usize,
    /// Its positions that are still to be seen, as (y, x).
    pending: BTreeSet<(i32, i32)>,
    /// Of the position that the scan is at.
    current: Option<Evaluation>,
    pub writes: Vec<Write>,
    pub misses: Vec<NearMiss>,
}

impl Observer for Watch<'_> {
    fn before_erasing(&mut self, canvas: &Canvas) {
        self.unerased = canvas.grids.map(|grid| grid.get(self.cell.0, self.cell.1));
    }

    fn after_erasing(&mut self, stage: &BoundStage, canvas: &Canvas) {
        for (slot, grid) in canvas.grids.entries() {
            if grid.get(self.cell.0, self.cell.1) != self.unerased[slot] {
                self.writes.push(Write {
                    layer: self.prepared.binding.slots[slot].name.clone(),
                    cell: Cell::EMPTY,
                    rule_map: self.prepared.rules.rule_maps[stage.rule_map].path().to_owned(),
                    rule: None,
                    image: Transform::AsDrawn,
                });
            }
        }
    }

    fn watches_positions(&self) -> bool {
        true
    }

    fn before_rule(&mut self, pass: &Pass, index: usize) {
        let rule = pass.rule(index);
        let mut offsets: Vec<_> = rule.writes.iter().map(|write| (write.dx, write.dy)).collect();
        if offsets.is_empty() {
            offsets.extend(rule.output_region.iter().flat_map(|rect| rect.cells()));
        }
        // A write that wraps reaches the cell from a whole map's width or height away.
        let laps = square(i32::from(pass.border == Border::Wrap));
        self.rule = index;
        for (dx, dy) in offsets {
            for (across, down) in laps.cells() {
                let x = self.cell.0 - dx + across * pass.extent.right();
                let y = self.cell.1 - dy + down * pass.extent.bottom();
                if (across, down) == (0, 0) || pass.scans(index, one_cell(x, y)).next().is_some() {
                    self.pending.insert((y, x));
                }
            }
        }
    }

    fn first_watched(&self, columns: Range<i32>, y: i32) -> Option<i32> {
        self.pending.range((y, columns.start)..(y, columns.end)).next().map(|&(_, x)| x)
    }

    fn before_position(&mut self, pass: &Pass, canvas: &Canvas, x: i32, y: i32) {
        self.pending.remove(&(y, x));
        self.current = Some(evaluate(pass, canvas, pass.rule(self.rule), x, y));
    }

    fn after_position(&mut self, pass: &Pass, was_applied: bool) {
        if let Some(evaluation) = self.current.take() {
            self.record(pass, evaluation, was_applied);
        }
    }

    /// Judges the positions that the scan did not come to.
    fn after_rule(&mut self, pass: &Pass, canvas: &Canvas) {
        for (y, x) in std::mem::take(&mut self.pending) {
            self.record(pass, evaluate(pass, canvas, pass.rule(self.rule), x, y), false);
        }
    }
}

impl<'a> Watch<'a> {
    pub(super) fn new(prepared: &'a Prepared, cell: (i32, i32)) -> Self {
        Self {
            prepared,
            cell,
            unerased: Table::default(),
            rule: 0,
            pending: BTreeSet::new(),
            current: None,
            writes: Vec::new(),
            misses: Vec::new(),
        }
    }

    fn rule_ref(&self, pass: &Pass) -> RuleRef {
        pass.rule_map.rule_ref(pass.stage.rule_map, pass.rule(self.rule).source)
    }

    fn record(&mut self, pass: &Pass, evaluation: Evaluation, was_applied: bool) {
        let Evaluation { position: (x, y), conditions, failed, first_failure, overhang } =
            evaluation;
        let rule = pass.rule(self.rule);
        let scan = pass.scans(self.rule, one_cell(x, y)).next();
        let sticks_out = matches!(overhang, Some(Overhang::FitsWith(_) | Overhang::NoBorderHelps));
        let fitting_border = match overhang {
            Some(Overhang::FitsWith(border)) if !rule.settings.disabled => Some(border),
            _ => None,
        };
        let why = match (first_failure, pass.chooser(self.rule).choose(x, y)) {
            (_, Ok(choice)) if was_applied => match self.note_writes(pass, choice, x, y) {
                Some(why) => why,
                None => return,
            },
            // Its sibling is judged in its place.
            (_, Err(Refusal::OtherLine)) => return,
            _ if sticks_out => Miss::OutsideMap,
            (Some(failure), _) => failure,
            _ if rule.settings.disabled => Miss::Disabled,
            _ if scan.is_none() => Miss::OutsideRegion,
            _ if scan.is_some_and(|scan| !scan.tries(x, y)) => Miss::Step,
            (None, Err(Refusal::Chance)) => Miss::Chance,
            (None, Err(Refusal::Noise)) => Miss::Noise,
            (None, Ok(_)) => Miss::Overlap,
        };
        self.misses.push(NearMiss {
            rule: self.rule_ref(pass),
            image: rule.image.transform,
            position: (x, y),
            conditions,
            failed,
            why,
            fitting_border,
        });
    }

    /// Notes what an applied match did to the cell, or else says why it did nothing.
    fn note_writes(&mut self, pass: &Pass, choice: usize, x: i32, y: i32) -> Option<Miss> {
        let rule = pass.rule(self.rule);
        let mut miss = Some(Miss::OtherOutput);
        for output in &rule.choices[choice].outputs {
            let here = output
                .tiles
                .iter()
                .filter(|tile| pass.destination_of(x + tile.dx, y + tile.dy) == self.cell);
            let cells: Vec<_> = here.map(|tile| pass.stage.palette[tile.cell]).collect();
            let places_objects_only = rule.writes.is_empty() && !output.objects.is_empty();
            if cells.is_empty() && !places_objects_only {
                continue;
            }
            let layer = &pass.stage.compiled.targets[output.target].name;
            if pass.writable(rule, output.target).is_none() {
                if miss.is_some() {
                    miss = Some(Miss::Locked { layer: layer.clone() });
                }
                continue;
            }
            miss = None;
            for cell in cells {
                let rule_map = pass.rule_map.path().to_owned();
                self.writes.push(Write {
                    layer: layer.clone(),
                    cell,
                    rule_map,
                    rule: Some(self.rule_ref(pass)),
                    image: rule.choices[choice].transform,
                });
            }
        }
        miss
    }
}
