//! Rules that cannot disturb each other, run band by band on all threads.
//!
//! A band owns some rows of every output layer. It finds all matches that write there, which are
//! a few more than start there, so bands need nothing from each other.

mod window;

use std::ops::Range;

use mapwright_tmx::__engine::{Strip, each_mut};
use mapwright_tmx::{Grid, Rect};

use super::bits::{HEIGHT, WIDTH, chunks, columns, rows};
use super::recipe::Recipe;
use super::sparse::stored_in;
use super::{Pass, Tally};
use crate::region::{Region, enclosing, merge_runs, reversed, spread};
use crate::run::Canvas;
use window::Scratch;

const STRIPS: usize = 4;
const BAND_HEIGHT: i32 = STRIPS as i32 * HEIGHT;
/// The planes of one window should fit a core's cache.
const WINDOW_WORDS: usize = 1 << 15;
/// Less than this is done before another thread would wake.
const WORTH_THREADS: u64 = 1 << 17;

/// What all bands share.
struct Work<'a> {
    pass: &'a Pass<'a>,
    recipe: Recipe,
    /// By slot. Only those that are read have cells.
    inputs: Vec<Grid>,
    /// The offsets of all that is read, from a cell that is written.
    halo: Rect,
    /// For each slot that is written: its place in [`Band::strips`], and the cells that exist.
    outputs: Vec<Option<(usize, Rect)>>,
}

struct Band {
    top: i32,
    windows: Vec<Rect>,
    strips: Vec<[Strip; STRIPS]>,
    tallies: Vec<(usize, Tally)>,
}

pub(super) fn run(pass: &Pass, rules: Range<usize>, canvas: &mut Canvas, tallies: &mut [Tally]) {
    let each_rule = || rules.clone().map(|index| pass.rule(index));
    let recipe = Recipe::new(pass.stage, rules.clone(), usize::MAX);
    let mut inputs = vec![Grid::new(Rect::default()); canvas.grids.len()];
    recipe.layers.iter().for_each(|layer| inputs[layer.slot] = canvas.seen()[layer.slot].clone());
    let (mut outputs, mut written) = (vec![None; canvas.grids.len()], Vec::new());
    for slot in each_rule().flat_map(|rule| {
        rule.strokes.iter().filter_map(|stroke| pass.writable(rule, stroke.target))
    }) {
        outputs[slot].get_or_insert_with(|| {
            written.push(slot);
            (written.len() - 1, canvas.grids[slot].extent().intersection(pass.extent))
        });
    }
    let halo = enclosing(each_rule().map(|rule| spread(reversed(rule.stroke_box), rule.input_box)));
    let stroke_box = enclosing(each_rule().map(|rule| rule.stroke_box));
    let mut area = pass.all_positions(rules.clone()).map(|rect| spread(rect, stroke_box));
    if pass.is_infinite() && each_rule().all(|rule| rule.needs_tile) {
        let window = spread(area.bounds(), halo);
        let stored: Region = inputs.iter().flat_map(|grid| stored_in(grid, window)).collect();
        area = area.intersection(&stored.map(|rect| spread(rect, reversed(halo))));
    }

    let column_words =
        recipe.count().max(1) * (BAND_HEIGHT + HEIGHT + halo.height() as i32) as usize;
    let mut bands = cut(&area, (WINDOW_WORDS / column_words).clamp(4, 64) as i32 * WIDTH);
    for band in &mut bands {
        let first = band.top.div_euclid(HEIGHT);
        let take = |&slot: &usize| {
            std::array::from_fn(|row| take_strip(&mut canvas.grids[slot], first + row as i32))
        };
        band.strips = written.iter().map(take).collect();
    }
    let work = Work { pass, recipe, inputs, halo, outputs };
    let is_small = area.area().saturating_mul(rules.len() as u64 + 8) < WORTH_THREADS * 8;
    let mut jobs: Vec<_> = bands.chunks_mut(if is_small { usize::MAX } else { 1 }).collect();
    each_mut(&mut jobs, |scratch: &mut Scratch, bands| {
        bands.iter_mut().for_each(|band| scratch.run(&work, band))
    });

    for band in bands {
        for (&slot, strips) in written.iter().zip(band.strips) {
            for (strip, row) in strips
                .into_iter()
                .zip(band.top.div_euclid(HEIGHT)..)
                .filter(|(strip, _)| !strip.is_empty())
            {
                *canvas.grids[slot].__strips_mut().make_mut(row) = strip;
            }
        }
        band.tallies.into_iter().for_each(|(index, tally)| tallies[index].merge(tally));
    }
}

fn take_strip(grid: &mut Grid, row: i32) -> Strip {
    match grid.__strips().get(row) {
        Some(_) => std::mem::take(grid.__strips_mut().make_mut(row)),
        None => Strip::default(),
    }
}

/// Covers `area` with bands of windows that are at most `width` wide and do not overlap.
fn cut(area: &Region, width: i32) -> Vec<Band> {
    let mut numbers: Vec<_> =
        area.rects().iter().flat_map(|&rect| chunks(rows(rect), BAND_HEIGHT)).collect();
    numbers.sort_unstable();
    numbers.dedup();
    let mut runs = Vec::new();
    let bands = numbers.into_iter().map(|number| {
        let top = number * BAND_HEIGHT;
        let mut parts: Vec<_> =
            area.parts_in(Rect::spanning(i32::MIN..i32::MAX, top..top + BAND_HEIGHT)).collect();
        parts.sort_unstable_by_key(|part| part.left());
        let used_rows = rows(enclosing(parts.iter().copied()));
        merge_runs(parts.into_iter().map(columns), 2 * WIDTH, &mut runs);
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
        Band { top, windows, strips: Vec::new(), tallies: Vec::new() }
    });
    bands.collect()
}
