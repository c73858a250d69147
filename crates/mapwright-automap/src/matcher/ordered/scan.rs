//! Applying a word of matches as if one by one.

use mapwright_source::Error;
use mapwright_tmx::Cell;

use super::effects::{Paint, feeds_own_row};
use crate::bits::{HEIGHT, aligned, columns, ones, span};
use crate::canvas::Canvas;
use crate::compiled::policy::Border;
use crate::engine::{band_mut, bits, has_band};
use crate::matcher::applier::Applier;
use crate::matcher::pass::Pass;
use crate::matcher::plain;

/// Where the matches of a word come from.
pub(super) trait Matches {
    /// The positions in the word at (`x`, `y`) whose tiles match, among `tried`.
    fn word(&self, canvas: &Canvas, x: i32, y: i32, tried: u64) -> u64;

    /// Hears of a write to cells of the map. Says whether [`word`](Self::word) may have changed.
    fn written(&mut self, paint: Paint, x: i32, y: i32, word: u64) -> bool;
}

/// Takes the matches of one rule, a word at a time where that gives the same result.
pub(super) struct OrderedScan<'a> {
    pub applier: Applier<'a>,
    /// A match can make or break one further along its own row.
    feeds_own_row: bool,
    /// The matches of a word differ in what they write, or in where.
    is_stepwise: bool,
    tests_objects: bool,
    /// It places objects on a layer that the stage reads, so a match can bring the next about.
    feeds_objects: bool,
}

impl<'a> OrderedScan<'a> {
    pub(super) fn new(pass: &'a Pass<'a>, index: usize, canvas: &mut Canvas) -> Self {
        let rule = pass.rule(index);
        let stage = pass.stage;
        let mut placing = rule.outputs().filter(|output| !output.objects.is_empty());
        Self {
            applier: Applier::new(pass, index, canvas),
            feeds_objects: placing.any(|output| stage.reads(stage.slots[output.target])),
            feeds_own_row: stage.compiled.policy.in_order
                && feeds_own_row(stage, rule, pass.repeats_edges()),
            is_stepwise: rule.is_stepwise || rule.choices.len() > 1 || pass.border == Border::Wrap,
            tests_objects: rule.tests_objects(),
        }
    }

    /// Applies the matches in `word`, and those among `tried` that they bring about.
    #[inline]
    pub(super) fn apply_word(
        &mut self,
        matches: &mut impl Matches,
        canvas: &mut Canvas,
        (x, y): (i32, i32),
        mut word: u64,
        mut tried: u64,
    ) -> Result<(), Error> {
        let Applier { pass, rule, .. } = self.applier;
        if self.tests_objects && !self.feeds_objects && word != 0 {
            tried &= canvas.objects.candidates(pass.stage, rule, x, y);
        }
        word &= tried;
        while word != 0 {
            let lowest = word & word.wrapping_neg();
            let taken = if self.feeds_own_row { lowest } else { word };
            let mut changed = false;
            if self.is_stepwise {
                for bit in ones(taken) {
                    changed |= self.apply_one(matches, canvas, x + bit, y)?;
                }
            } else {
                let applied = self.applier.take_word(x, y, taken);
                for tile in &rule.writes {
                    let Some(slot) = pass.writable(rule, tile.target) else { continue };
                    let paint = Paint { slot, cell: tile.cell };
                    changed |=
                        write(pass, matches, canvas, paint, (x + tile.dx, y + tile.dy), applied);
                }
            }
            if self.feeds_own_row && changed {
                let further = !(taken | (taken - 1));
                word = matches.word(canvas, x, y, tried & further);
            } else {
                word ^= taken;
            }
        }
        Ok(())
    }

    /// Says whether other matches may have changed.
    #[inline]
    fn apply_one(
        &mut self,
        matches: &mut impl Matches,
        canvas: &mut Canvas,
        x: i32,
        y: i32,
    ) -> Result<bool, Error> {
        let Applier { pass, rule, .. } = self.applier;
        // The word knows only that the tiles of some alternative fit.
        if self.tests_objects && !plain::matches(pass, canvas, rule, x, y) {
            return Ok(false);
        }
        let Some(choice) = self.applier.take(canvas, x, y)? else { return Ok(false) };
        let mut changed = false;
        for output in &choice.outputs {
            let Some(slot) = pass.writable(rule, output.target) else { continue };
            for tile in &output.tiles {
                let destination = pass.destination_of(x + tile.dx, y + tile.dy);
                changed |=
                    write(pass, matches, canvas, Paint { slot, cell: tile.cell }, destination, 1);
            }
        }
        Ok(changed)
    }
}

/// Paints each place of a word, as far as those are in the map.
#[inline]
fn write(
    pass: &Pass,
    matches: &mut impl Matches,
    canvas: &mut Canvas,
    paint: Paint,
    (x, y): (i32, i32),
    word: u64,
) -> bool {
    let grid = &mut canvas.grids[paint.slot];
    let extent = grid.extent().intersection(pass.extent);
    let word = word & span(columns(extent), x);
    if word == 0 || y < extent.top() || y >= extent.bottom() {
        return false;
    }
    let cell = pass.stage.palette[paint.cell];
    let row = y.div_euclid(HEIGHT);
    if cell != Cell::EMPTY || has_band(grid, row) {
        let band = band_mut(grid, row);
        let [left, right] = aligned(word, x);
        band.fill(left.column, y, left.word, bits(cell));
        band.fill(right.column, y, right.word, bits(cell));
    }
    matches.written(paint, x, y, word)
}
