//! Rules whose matches must be taken in scan order: those that see their own writes, keep their
//! outputs apart, or deal in objects.

mod effects;
mod on_cells;
mod on_planes;

use std::ops::Range;

use mapwright_source::Error;
use mapwright_tmx::{Cell, Rect};
use rustc_hash::FxHashMap;

pub(super) use on_cells::run_on_cells;

use super::applier::Applier;
use super::bits::{HEIGHT, aligned, columns, fill_runs, ones, span};
use super::planes::Planes;
use super::recipe::Recipe;
use super::sparse::stored_in;
use super::{Pass, Tally, plain};
use crate::Border;
use crate::compiled::Rule;
use crate::region::{enclosing, spread};
use crate::run::Canvas;

/// The planes that are kept at one time: 64 MiB.
const MOST_WORDS: u64 = 1 << 23;

pub(super) fn run(
    pass: &Pass,
    mut rules: Range<usize>,
    canvas: &mut Canvas,
    tallies: &mut [Tally],
) -> Result<(), Error> {
    let each_rule = || rules.clone().map(|index| pass.rule(index));
    let positions = pass.all_positions(rules.clone());
    let window = spread(positions.bounds(), enclosing(each_rule().map(|rule| rule.input_box)));
    let mut useful = positions.area();
    if pass.is_infinite() && each_rule().any(|rule| rule.needs_tile) {
        let stored =
            pass.stage.input_slots().flat_map(|slot| stored_in(&canvas.seen()[slot], window));
        useful = useful.min(stored.map(Rect::area).sum());
    }
    // Planes are about thirty times as quick as cells, but cover all that lies between.
    if window.is_empty() || window.area() / 32 > useful + 1024 {
        return run_on_cells(pass, rules, canvas, tallies, None);
    }
    let most_planes = (MOST_WORDS / Planes::words_per_plane(window)) as usize;
    let mut planes = Planes::default();
    while !rules.is_empty() {
        let recipe = Recipe::new(pass.stage, rules.clone(), most_planes);
        if recipe.count() > most_planes.max(4) {
            run_on_cells(pass, recipe.rules.clone(), canvas, tallies, None)?;
        } else {
            planes.build(pass, &recipe, canvas.seen(), window, window.area() >= 1 << 18);
            for index in recipe.rules.clone() {
                tallies[index] = on_planes::run(pass, index, &recipe, &mut planes, canvas)?;
            }
        }
        rules.start = recipe.rules.end;
    }
    Ok(())
}

/// Where the matches of a word come from.
trait Matches {
    /// The positions in the word at (`x`, `y`) whose tiles match, among `tried`.
    fn word(&self, canvas: &Canvas, x: i32, y: i32, tried: u64) -> u64;

    /// Hears of a write to cells of the map. Says whether [`word`](Self::word) may have changed.
    fn written(&mut self, slot: usize, cell: usize, x: i32, y: i32, word: u64) -> bool;
}

/// Takes the matches of one rule, a word at a time where that gives the same result.
struct Walker<'a> {
    applier: Applier<'a>,
    /// A match can make or break one further along its own row.
    feeds_own_row: bool,
    is_stepwise: bool,
    tests_objects: bool,
    /// It places objects on a layer that the stage reads, so a match can bring the next about.
    feeds_objects: bool,
}

impl<'a> Walker<'a> {
    fn new(pass: &'a Pass<'a>, index: usize) -> Self {
        let (rule, stage) = (pass.rule(index), pass.stage);
        let mut placing = rule
            .choices
            .iter()
            .flat_map(|choice| &choice.outputs)
            .filter(|output| !output.objects.is_empty());
        Self {
            applier: Applier::new(pass, index),
            feeds_objects: placing
                .any(|output| stage.input_slots().any(|slot| slot == stage.slots[output.target])),
            feeds_own_row: pass.stage.program.policy.in_order && feeds_own_row(pass, rule),
            is_stepwise: rule.is_stepwise || rule.choices.len() > 1 || pass.border == Border::Wrap,
            tests_objects: rule
                .alternatives
                .iter()
                .any(|alternative| !alternative.objects.is_empty()),
        }
    }

    /// Applies the matches in `word`, and those among `tried` that they bring about.
    #[inline]
    fn walk(
        &mut self,
        matches: &mut impl Matches,
        canvas: &mut Canvas,
        (x, y): (i32, i32),
        mut word: u64,
        tried: u64,
    ) -> Result<(), Error> {
        let (pass, rule) = (self.applier.pass, self.applier.rule);
        let tried = match self.tests_objects && !self.feeds_objects && word != 0 {
            true => tried & canvas.objects.candidates(pass, rule, x, y),
            false => tried,
        };
        word &= tried;
        while word != 0 {
            let taken = if self.feeds_own_row { word & word.wrapping_neg() } else { word };
            let mut changed = false;
            if self.is_stepwise {
                for x in ones(taken).map(|bit| x + bit) {
                    changed |= self.step(matches, canvas, x, y)?;
                }
            } else {
                let applied = self.applier.take_word(x, y, taken);
                for stroke in &rule.strokes {
                    let Some(slot) = pass.writable(rule, stroke.target) else { continue };
                    changed |= write(
                        pass,
                        matches,
                        canvas,
                        (slot, stroke.cell),
                        (x + stroke.dx, y + stroke.dy),
                        applied,
                    );
                }
            }
            word = match self.feeds_own_row && changed {
                true => matches.word(canvas, x, y, tried & !(taken | (taken - 1))),
                false => word ^ taken,
            };
        }
        Ok(())
    }

    #[inline]
    fn step(
        &mut self,
        matches: &mut impl Matches,
        canvas: &mut Canvas,
        x: i32,
        y: i32,
    ) -> Result<bool, Error> {
        let (pass, rule, mut changed) = (self.applier.pass, self.applier.rule, false);
        if self.tests_objects && !plain::matches(pass, canvas, rule, x, y) {
            return Ok(false);
        }
        let Some(choice) = self.applier.take(canvas, x, y)? else { return Ok(false) };
        for output in &choice.outputs {
            let Some(slot) = pass.writable(rule, output.target) else { continue };
            for &(dx, dy, cell) in &output.tiles {
                changed |= write(
                    pass,
                    matches,
                    canvas,
                    (slot, cell),
                    pass.destination_of(x + dx, y + dy),
                    1,
                );
            }
        }
        Ok(changed)
    }
}

/// Puts a cell of the palette at each place of a word, as far as those are in the map.
#[inline]
fn write(
    pass: &Pass,
    matches: &mut impl Matches,
    canvas: &mut Canvas,
    (slot, cell): (usize, usize),
    (x, y): (i32, i32),
    word: u64,
) -> bool {
    let grid = &mut canvas.grids[slot];
    let extent = grid.extent().intersection(pass.extent);
    let word = word & span(columns(extent), x);
    if word == 0 || y < extent.top() || y >= extent.bottom() {
        return false;
    }
    let (value, row) = (pass.stage.palette[cell], y.div_euclid(HEIGHT));
    if value != Cell::EMPTY || grid.__strips().get(row).is_some() {
        let (strip, [left, right]) = (grid.__strips_mut().make_mut(row), aligned(word, x));
        fill_runs(strip, left.0, y, left.1, value.__bits());
        fill_runs(strip, right.0, y, right.1, value.__bits());
    }
    matches.written(slot, cell, x, y, word)
}

/// Whether the rule writes, in some row of a layer, to the right of a cell that it reads there.
/// Beyond a mirroring border, any two cells may be the same.
fn feeds_own_row(pass: &Pass, rule: &Rule) -> bool {
    let row = |dy| if pass.mirrors() { 0 } else { dy };
    let mut leftmost = FxHashMap::default();
    for condition in rule.conditions() {
        let dx = leftmost
            .entry((pass.stage.tests[condition.test].0, row(condition.dy)))
            .or_insert(condition.dx);
        *dx = condition.dx.min(*dx);
    }
    rule.strokes.iter().any(|stroke| {
        let read = leftmost.get(&(pass.stage.slots[stroke.target], row(stroke.dy)));
        read.is_some_and(|&dx| pass.mirrors() || dx < stroke.dx)
    })
}
