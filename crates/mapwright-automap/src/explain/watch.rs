//! Following a run at the positions whose output would reach one cell.

use std::collections::BTreeSet;
use std::ops::Range;

use mapwright_tmx::{Cell, Rect};

use super::{Miss, NearMiss, Write};
use crate::bind::{Binding, BoundStage};
use crate::compiled::{Alternative, ObjectTest, Rule};
use crate::matcher::{Pass, plain};
use crate::region::{one_cell, spread};
use crate::run::Canvas;
use crate::{Border, RuleSet};

/// How a rule's input fared at one position.
pub(crate) struct Look {
    position: (i32, i32),
    conditions: usize,
    failed: usize,
    first_failure: Option<Miss>,
}

pub(crate) struct Watch<'a> {
    rules: &'a RuleSet,
    binding: &'a Binding,
    cell: (i32, i32),
    /// The rule being run, and its positions still to be seen, as (y, x).
    rule: usize,
    pending: BTreeSet<(i32, i32)>,
    pub writes: Vec<Write>,
    pub misses: Vec<NearMiss>,
}

impl<'a> Watch<'a> {
    pub(crate) fn new(rules: &'a RuleSet, binding: &'a Binding, cell: (i32, i32)) -> Self {
        Self {
            rules,
            binding,
            cell,
            rule: 0,
            pending: BTreeSet::new(),
            writes: Vec::new(),
            misses: Vec::new(),
        }
    }

    /// The watched cell in each slot.
    pub(crate) fn cells(&self, canvas: &Canvas) -> Vec<Cell> {
        canvas.grids.iter().map(|grid| grid.get(self.cell.0, self.cell.1)).collect()
    }

    pub(crate) fn erased(&mut self, stage: &BoundStage, before: &[Cell], canvas: &Canvas) {
        for (slot, _) in self
            .cells(canvas)
            .iter()
            .zip(before)
            .enumerate()
            .filter(|(_, (now, before))| now != before)
        {
            let (layer, rule_map) = (
                self.binding.slots[slot].name.clone(),
                self.rules.rule_maps()[stage.rule_map].path(),
            );
            self.writes.push(Write {
                layer,
                cell: Cell::EMPTY,
                rule_map: rule_map.to_owned(),
                rule: None,
            });
        }
    }

    pub(crate) fn begin_rule(&mut self, pass: &Pass, index: usize) {
        let rule = pass.rule(index);
        let strokes = rule.strokes.iter().map(|stroke| (stroke.dx, stroke.dy));
        let region = rule
            .output_region
            .iter()
            .flat_map(|rect| rect.cells())
            .filter(|_| rule.strokes.is_empty());
        let laps =
            if pass.border == Border::Wrap { crate::region::within(1) } else { one_cell(0, 0) };
        let (width, height) = (pass.extent.right(), pass.extent.bottom());
        let positions = strokes.chain(region).flat_map(|(dx, dy)| {
            let (x, y) = (self.cell.0 - dx, self.cell.1 - dy);
            laps.cells().map(move |lap| (lap, x + lap.0 * width, y + lap.1 * height))
        });
        let is_near = |&(lap, x, y): &(_, i32, i32)| {
            lap == (0, 0) || pass.scans(index, one_cell(x, y)).next().is_some()
        };
        (self.rule, self.pending) =
            (index, positions.filter(is_near).map(|(_, x, y)| (y, x)).collect());
    }

    pub(crate) fn first_in_row(&self, columns: Range<i32>, y: i32) -> Option<i32> {
        self.pending.range((y, columns.start)..(y, columns.end)).next().map(|position| position.1)
    }

    /// Judges the positions that the scan did not come to.
    pub(crate) fn end_rule(&mut self, pass: &Pass, canvas: &Canvas) {
        for (y, x) in std::mem::take(&mut self.pending) {
            self.record(pass, self.look(pass, canvas, x, y), false);
        }
    }

    pub(crate) fn look(&self, pass: &Pass, canvas: &Canvas, x: i32, y: i32) -> Look {
        let rule = pass.rule(self.rule);
        let looks = rule
            .alternatives
            .iter()
            .map(|alternative| look(pass, canvas, rule, alternative, (x, y)));
        let hopeless =
            Look { position: (x, y), conditions: 1, failed: 1, first_failure: Some(Miss::NoInput) };
        looks.min_by_key(|look| look.failed).unwrap_or(hopeless)
    }

    pub(crate) fn record(&mut self, pass: &Pass, look: Look, was_applied: bool) {
        let (Look { position: (x, y), conditions, failed, first_failure }, rule) =
            (look, pass.rule(self.rule));
        self.pending.remove(&(y, x));
        let (luck, draw) = pass.dice(self.rule).roll(x, y);
        let scan = pass.scans(self.rule, one_cell(x, y)).next();
        let sticks_out = pass.border == Border::Closed
            && !pass.extent.covers(spread(rule.input_box, one_cell(x, y)));
        let why = match first_failure {
            _ if was_applied => match self.note_writes(pass, rule.choose(draw), x, y) {
                Some(why) => why,
                None => return,
            },
            _ if sticks_out => Miss::OutsideMap,
            Some(failure) => failure,
            None if rule.settings.disabled => Miss::Disabled,
            None if scan.is_none() => Miss::OutsideRegion,
            None if scan.is_some_and(|scan| !scan.tries(x, y)) => Miss::Step,
            None if luck >= rule.settings.chance => Miss::Chance,
            None => Miss::Overlap,
        };
        let rule = pass.rule_map.rule_ref(pass.stage.rule_map, self.rule);
        self.misses.push(NearMiss { rule, position: (x, y), conditions, failed, why });
    }

    /// Notes what an applied match did to the cell, or else says why it did nothing.
    fn note_writes(&mut self, pass: &Pass, choice: usize, x: i32, y: i32) -> Option<Miss> {
        let (rule, mut miss) = (pass.rule(self.rule), Some(Miss::OtherOutput));
        for output in &rule.choices[choice].outputs {
            let here = output
                .tiles
                .iter()
                .filter(|&&(dx, dy, _)| pass.destination_of(x + dx, y + dy) == self.cell);
            let objects = output.objects.iter().filter(|_| rule.strokes.is_empty());
            let layer = || pass.stage.program.targets[output.target].name.clone();
            for cell in
                here.map(|tile| Some(pass.stage.palette[tile.2])).chain(objects.map(|_| None))
            {
                if pass.writable(rule, output.target).is_none() {
                    miss = miss.map(|_| Miss::Locked { layer: layer() });
                    continue;
                }
                miss = None;
                let by = Some(pass.rule_map.rule_ref(pass.stage.rule_map, self.rule));
                self.writes.extend(cell.map(|cell| Write {
                    layer: layer(),
                    cell,
                    rule_map: pass.rule_map.path().to_owned(),
                    rule: by,
                }));
            }
        }
        miss
    }
}

fn look(
    pass: &Pass,
    canvas: &Canvas,
    rule: &Rule,
    alternative: &Alternative,
    (x, y): (i32, i32),
) -> Look {
    let tiles =
        alternative.tiles.iter().filter(|condition| !plain::holds(pass, canvas, condition, x, y));
    let objects = alternative.objects.iter().filter(|test| !canvas.objects.holds(pass, test, x, y));
    let first_tile =
        tiles.clone().min_by_key(|condition| (condition.dy, condition.dx)).map(|condition| {
            let ((slot, accept), cell) =
                (&pass.stage.tests[condition.test], (x + condition.dx, y + condition.dy));
            Miss::Tile {
                layer: pass.stage.program.targets[pass.stage.program.tests[condition.test].target]
                    .name
                    .clone(),
                cell,
                rule_cell: (rule.origin.0 + condition.dx, rule.origin.1 + condition.dy),
                expected: if condition.negated {
                    accept.clone().inverted()
                } else {
                    accept.clone()
                },
                found: pass.read(&canvas.seen()[*slot], cell.0, cell.1),
            }
        });
    Look {
        position: (x, y),
        conditions: alternative.tiles.len() + alternative.objects.len(),
        first_failure: first_tile
            .or_else(|| objects.clone().next().map(|test| object_miss(pass, canvas, test, x, y))),
        failed: tiles.count() + objects.count(),
    }
}

fn object_miss(pass: &Pass, canvas: &Canvas, test: &ObjectTest, x: i32, y: i32) -> Miss {
    let (slot, layer) =
        (pass.stage.slots[test.target], pass.stage.program.targets[test.target].name.clone());
    let is_there = |sought: &&_| canvas.objects.has(slot, sought, x, y);
    let forbidden = test
        .forbidden
        .iter()
        .find(|set| set.iter().all(|one| is_there(&one)))
        .and_then(|set| set.first());
    let sought = forbidden.or_else(|| test.wanted.iter().flatten().find(|one| !is_there(one)));
    let offset =
        sought.map_or((0, 0), |one| (one.offset.0.floor() as i32, one.offset.1.floor() as i32));
    let cell = spread(one_cell(x, y), Rect::new(offset.0, offset.1, 1, 1));
    let name = sought.map_or_else(String::new, |one| {
        if one.name.is_empty() { &one.class } else { &one.name }.clone()
    });
    Miss::Object { layer, cell: (cell.left(), cell.top()), name, is_forbidden: forbidden.is_some() }
}
