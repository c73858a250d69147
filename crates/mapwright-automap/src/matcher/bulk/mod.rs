//! Rules that cannot disturb each other, run band by band on all threads.
//!
//! **Invariant.** Each cell of an output layer belongs to one *window* of one *band*, and only
//! that window writes it. It finds all the matches that write there, which are a few more than
//! start there, so bands need nothing from each other and take no locks.
//!
//! Take a rule that writes its own cell and the one below, with a match in the last row of a band:
//!
//! ```text
//! band 0    row 63    match, write    found by both bands, counted by one
//! band 1    row 64           write
//! ```
//!
//! Both find the same match and draw the same output, since that depends on the position alone.
//! Within a window the rules run in order, so the last writer of a cell is the same as in a scan.
//!
//! This cannot serve a rule whose matches depend on each other: see [`schedule`](super::schedule).

mod window;

use std::ops::Range;

use mapwright_tmx::{Grid, Rect};

use super::layout::PlaneLayout;
use super::pass::Pass;
use super::sparse::stored_in;
use super::stats::MatchStats;
use crate::bits::{HEIGHT, WIDTH, rows};
use crate::canvas::Canvas;
use crate::engine::{self, chunk_numbers, each_mut, put_band, take_band};
use crate::ids::{SlotId, Table};
use crate::region::{Region, dilate, enclosing, merge_runs, negate};
use crate::sorting::sort_by_rank;
use window::Scratch;

/// The rows of chunks in one band.
const STRIPS: usize = 4;
const BAND_HEIGHT: i32 = STRIPS as i32 * HEIGHT;
/// The planes of one window should fit a core's cache.
const WINDOW_WORDS: usize = 1 << 15;
/// Less than this is done before another thread would wake.
const WORTH_THREADS: u64 = 1 << 17;

/// What all bands share.
struct Work<'a> {
    pass: &'a Pass<'a>,
    layout: PlaneLayout,
    /// Only the slots that are read have cells.
    inputs: Table<SlotId, Grid>,
    /// The offsets of all that is read, from a cell that is written.
    halo: Rect,
    /// For each slot that is written.
    outputs: Table<SlotId, Option<OutputLayer>>,
}

#[derive(Clone, Copy)]
struct OutputLayer {
    /// Its place in [`Band::strips`].
    index: usize,
    /// The cells that exist.
    extent: Rect,
}

/// Some rows of the map, which one thread works on.
struct Band {
    top: i32,
    windows: Vec<Rect>,
    /// Its rows of chunks of each output layer, taken out of the canvas.
    strips: Vec<[engine::Band; STRIPS]>,
    /// Each with the index of its rule.
    stats: Vec<(usize, MatchStats)>,
}

pub(super) fn run(pass: &Pass, rules: Range<usize>, canvas: &mut Canvas, stats: &mut [MatchStats]) {
    let (work, written) = Work::new(pass, rules.clone(), canvas);
    let area = work.area();
    let column_words =
        work.layout.count().max(1) * (BAND_HEIGHT + HEIGHT + work.halo.height() as i32) as usize;
    let mut bands = cut(&area, (WINDOW_WORDS / column_words).clamp(4, 64) as i32 * WIDTH);
    for band in &mut bands {
        let first = band.top.div_euclid(HEIGHT);
        for &slot in &written {
            band.strips.push(std::array::from_fn(|row| {
                take_band(&mut canvas.grids[slot], first + row as i32)
            }));
        }
    }

    // Building the planes costs about as much as eight rules.
    let is_small = area.area().saturating_mul(rules.len() as u64 + 8) < WORTH_THREADS * 8;
    let mut jobs: Vec<_> = bands.chunks_mut(if is_small { usize::MAX } else { 1 }).collect();
    each_mut(&mut jobs, |scratch: &mut Scratch, bands| {
        for band in bands.iter_mut() {
            scratch.run(&work, band);
        }
    });

    for band in bands {
        for (&slot, strips) in written.iter().zip(band.strips) {
            for (strip, row) in strips.into_iter().zip(band.top.div_euclid(HEIGHT)..) {
                put_band(&mut canvas.grids[slot], row, strip);
            }
        }
        for (index, part) in band.stats {
            stats[index].merge(part);
        }
    }
}

impl<'a> Work<'a> {
    /// Also gives the slots that are written, in the order of [`Band::strips`].
    fn new(pass: &'a Pass<'a>, rules: Range<usize>, canvas: &Canvas) -> (Self, Vec<SlotId>) {
        let batch = &pass.stage.compiled.rules[rules.clone()];
        let layout = PlaneLayout::new(pass.stage, rules, usize::MAX);
        let mut inputs = canvas.blank_grids();
        for layer in &layout.layers {
            inputs[layer.slot] = canvas.seen()[layer.slot].clone();
        }
        let mut outputs = Table::filled(canvas.grids.len(), None);
        let mut written = Vec::new();
        for rule in batch {
            for slot in rule.writes.iter().filter_map(|write| pass.writable(rule, write.target)) {
                if outputs[slot].is_none() {
                    let extent = canvas.grids[slot].extent().intersection(pass.extent);
                    outputs[slot] = Some(OutputLayer { index: written.len(), extent });
                    written.push(slot);
                }
            }
        }
        let halo =
            enclosing(batch.iter().map(|rule| dilate(negate(rule.write_box), rule.input_box)));
        (Self { pass, layout, inputs, halo, outputs }, written)
    }

    /// The cells that may be written.
    fn area(&self) -> Region {
        let batch = &self.pass.stage.compiled.rules[self.layout.rules.clone()];
        let write_box = enclosing(batch.iter().map(|rule| rule.write_box));
        let area =
            self.pass.all_positions(self.layout.rules.clone()).map(|rect| dilate(rect, write_box));
        if !self.pass.is_infinite() || !batch.iter().all(|rule| rule.needs_tile) {
            return area;
        }
        let window = dilate(area.bounds(), self.halo);
        let stored = self.inputs.iter().flat_map(|grid| stored_in(grid, window));
        area.intersection(&stored.map(|rect| dilate(rect, negate(self.halo))).collect())
    }
}

/// Covers `area` with bands of windows that are at most `width` wide and do not overlap.
fn cut(area: &Region, width: i32) -> Vec<Band> {
    let mut numbers: Vec<_> =
        area.rects().iter().flat_map(|&rect| chunk_numbers(rows(rect), BAND_HEIGHT)).collect();
    numbers.sort_unstable();
    numbers.dedup();
    let mut runs = Vec::new();
    let bands = numbers.into_iter().map(|number| {
        let top = number * BAND_HEIGHT;
        let mut parts: Vec<_> =
            area.parts_in(Rect::spanning(i32::MIN..i32::MAX, top..top + BAND_HEIGHT)).collect();
        sort_by_rank(&mut parts, |part| (part.left().into(), 0, 0));
        let used_rows = rows(enclosing(parts.iter().copied()));
        merge_runs(&parts, 2 * WIDTH, &mut runs);
        let mut windows = Vec::new();
        for run in &runs {
            // Equal parts that end at chunk borders, so that none is a sliver.
            let count = (run.len() as i32 + width / 2).div_euclid(width).max(1);
            let border = |part: i32| match run.start + run.len() as i32 / count * part {
                _ if part == count => run.end,
                x => run.start.max(x - x.rem_euclid(WIDTH)),
            };
            windows.extend(
                (0..count)
                    .map(|part| Rect::spanning(border(part)..border(part + 1), used_rows.clone())),
            );
        }
        Band { top, windows, strips: Vec::new(), stats: Vec::new() }
    });
    bands.collect()
}
