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

mod lookup;
mod plan;
mod sieve;
mod window;

use std::ops::Range;
use std::sync::{Mutex, OnceLock, PoisonError};

use mapwright_tmx::{Grid, Rect};

use super::layout::PlaneLayout;
use super::paint::{BAND_HEIGHT, Painter};
use super::pass::Pass;
use super::sparse::stored_in;
use super::stats::MatchStats;
use super::wrapping;
use crate::bind::stage::BoundStage;
use crate::bits::{HEIGHT, WIDTH, rows};
use crate::canvas::Canvas;
use crate::engine::{chunk_numbers, each_mut};
use crate::ids::{SlotId, Table};
use crate::region::{Region, dilate, enclosing, merge_runs, negate, shift};
use crate::sorting::sort_by_rank;
use lookup::Tables;
use plan::Plan;
use window::Scratch;

/// The planes of one window should fit a core's cache.
const WINDOW_WORDS: usize = 1 << 16;
/// Less than this is done before another thread would wake.
const WORTH_THREADS: u64 = 1 << 17;

/// Over fewer cells, tables take longer to prepare than they save.
const WORTH_TABLES: u64 = 1 << 14;

/// What follows from the rules of a batch alone. Edits and windows run them again and again.
pub(super) struct Recipe {
    layout: PlaneLayout,
    plan: Plan,
    tables: OnceLock<Option<Tables>>,
    /// The offsets of all that is read, from a cell that is written.
    halo: Rect,
    /// The offsets of all that is written, from a position.
    write_box: Rect,
}

impl Recipe {
    pub(super) fn new(stage: &BoundStage, rules: Range<usize>) -> Self {
        let batch = &stage.compiled.rules[rules.clone()];
        let layout = PlaneLayout::new(stage, rules, usize::MAX);
        let halos = batch.iter().map(|rule| dilate(negate(rule.write_box), rule.input_box));
        Self {
            plan: Plan::new(&layout, batch),
            layout,
            tables: OnceLock::new(),
            halo: enclosing(halos),
            write_box: enclosing(batch.iter().map(|rule| rule.write_box)),
        }
    }
}

/// What all bands share.
struct Work<'a> {
    pass: &'a Pass<'a>,
    layout: &'a PlaneLayout,
    plan: &'a Plan,
    /// Where they are quicker than the plan.
    tables: Option<&'a Tables>,
    /// Only the slots that are read have cells.
    inputs: Table<SlotId, Grid>,
    /// As in the [`Recipe`].
    halo: Rect,
    /// The box around the places that are written, before they wrap.
    written: Rect,
    painter: Painter<'a>,
}

pub(super) fn run(pass: &Pass, recipe: &Recipe, canvas: &mut Canvas, stats: &mut [MatchStats]) {
    let (work, area) = Work::new(pass, recipe, canvas);
    let planes = (work.layout.count() + work.plan.shifted.len()).max(1);
    let column_words = planes * (BAND_HEIGHT + HEIGHT + work.halo.height() as i32) as usize;
    let mut jobs = Vec::new();
    for (number, windows) in cut(&area, (WINDOW_WORDS / column_words).clamp(4, 32) as i32 * WIDTH) {
        let band = work.painter.take(&mut canvas.grids, number);
        jobs.push((band, windows));
    }

    // Building the planes costs about as much as eight rules.
    let is_small =
        area.area().saturating_mul(work.layout.rules.len() as u64 + 8) < WORTH_THREADS * 8;
    let mut shares: Vec<_> = jobs.chunks_mut(if is_small { usize::MAX } else { 1 }).collect();
    let stats = Mutex::new(stats);
    each_mut(&mut shares, |scratch: &mut Scratch, jobs| {
        for (band, windows) in jobs.iter_mut() {
            for &window in &*windows {
                scratch.run(&work, band, window);
            }
            let mut stats = stats.lock().unwrap_or_else(PoisonError::into_inner);
            for (index, part) in scratch.stats.drain(..) {
                stats[index].merge(part);
            }
        }
    });
    for (band, _) in jobs {
        work.painter.put_back(&mut canvas.grids, band);
    }
}

impl<'a> Work<'a> {
    /// Also gives the places that may be written, before and after they wrap.
    fn new(pass: &'a Pass<'a>, recipe: &'a Recipe, canvas: &Canvas) -> (Self, Region) {
        let &Recipe { ref layout, ref plan, ref tables, halo, write_box } = recipe;
        let rules = layout.rules.clone();
        let batch = &pass.stage.compiled.rules[rules.clone()];
        let mut inputs = canvas.blank_grids();
        for layer in &layout.layers {
            inputs[layer.slot] = canvas.seen()[layer.slot].clone();
        }
        let mut area = pass.all_positions(rules.clone()).map(|rect| dilate(rect, write_box));
        let written = area.bounds();
        if pass.is_infinite() && batch.iter().all(|rule| rule.needs_tile) {
            let stored = inputs.iter().flat_map(|grid| stored_in(grid, dilate(written, halo)));
            area = area.intersection(&stored.map(|rect| dilate(rect, negate(halo))).collect());
        }
        for &(dx, dy) in &wrapping::copies(pass, pass.extent, written)[1..] {
            let wrapped = area.parts_in(shift(pass.extent, dx, dy).intersection(written));
            area = area.union(wrapped.map(|part| shift(part, -dx, -dy)));
        }
        let painter = Painter::new(pass, rules, &canvas.grids);
        let tables = if area.area() < WORTH_TABLES {
            None
        } else {
            tables.get_or_init(|| Tables::new(pass.stage, batch, layout, plan)).as_ref()
        };
        (Self { pass, layout, plan, tables, inputs, halo, written, painter }, area)
    }
}

/// Covers `area` with windows that are about `width` wide and do not overlap, by number of band.
fn cut(area: &Region, width: i32) -> Vec<(i32, Vec<Rect>)> {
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
        (number, windows)
    });
    bands.collect()
}
