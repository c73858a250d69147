//! Scanning in order on planes that follow the writes.
//!
//! A row of blocks is matched at once with vectors. Only the words near a write that changed the
//! planes are then tested again.

use std::ops::Range;

use fearless_simd::Level;
use mapwright_source::Error;
use mapwright_tmx::Rect;

use super::effects::{Effects, Paint};
use super::scan::{Matches, OrderedScan};
use crate::bits::{Block, ROWS, WIDTH, aligned, columns, ones, rows, span};
use crate::canvas::Canvas;
use crate::compiled::policy::Border;
use crate::matcher::layout::PlaneLayout;
use crate::matcher::pass::{Pass, Scan};
use crate::matcher::planes::Planes;
use crate::matcher::probes::{BlockQueue, Place, Probes};
use crate::matcher::stats::MatchStats;

struct PlaneMatches<'a> {
    pass: &'a Pass<'a>,
    planes: &'a mut Planes,
    probes: Probes,
    /// The word that the probes are aimed at.
    first: (i32, i32),
    input_width: i32,
    effects: Effects,
    /// For each word of a row, the last row in which a write may have changed its matches.
    stale_until: Vec<i32>,
}

pub(super) fn run(
    pass: &Pass,
    index: usize,
    layout: &PlaneLayout,
    planes: &mut Planes,
    canvas: &mut Canvas,
) -> Result<MatchStats, Error> {
    let rule = pass.rule(index);
    let mut ordered = OrderedScan::new(pass, index, canvas);
    let mut matches = PlaneMatches {
        pass,
        effects: Effects::new(pass.stage, index, layout, planes.plane_stride, pass.repeats_edges()),
        planes,
        probes: Probes::default(),
        first: (0, 0),
        input_width: rule.input_box.right(),
        stale_until: Vec::new(),
    };
    for scan in pass.scans(index, Rect::EVERYWHERE) {
        matches.first = (scan.first_word(rule), scan.area.top());
        matches.probes.aim(matches.planes, layout, rule, matches.first, None);
        matches.scan(&mut ordered, canvas, &scan)?;
    }
    Ok(ordered.applier.stats)
}

impl PlaneMatches<'_> {
    #[inline]
    fn scan(
        &mut self,
        ordered: &mut OrderedScan,
        canvas: &mut Canvas,
        scan: &Scan,
    ) -> Result<(), Error> {
        let starts = (self.first.0..scan.area.right()).step_by(WIDTH as usize);
        let tried: Vec<_> = starts.map(|x| scan.tried_columns(x)).collect();
        let mut blocks: Vec<Block> = vec![[0; ROWS]; tried.len()];
        self.stale_until.resize(tried.len(), 0);
        let mut queue = BlockQueue::default();
        for top in rows(scan.area).step_by(ROWS) {
            let places = tried.iter().enumerate().map(|(column, &tried)| {
                let offset = column * self.planes.column_stride + (top - self.first.1) as usize;
                Place { x: column as i32 * WIDTH, y: top, offset, tried }
            });
            queue.places.clear();
            queue.places.extend(places);
            self.probes.sift(Level::new(), self.planes, &mut queue);
            if queue.found.is_empty() {
                continue;
            }
            blocks.fill([0; ROWS]);
            for hit in &queue.found {
                blocks[(hit.x / WIDTH) as usize] = hit.words;
            }
            self.stale_until.fill(i32::MIN);
            for (row, y) in
                (top..scan.area.bottom()).take(ROWS).enumerate().filter(|&(_, y)| scan.tries_row(y))
            {
                for (column, block) in blocks.iter().enumerate() {
                    let is_stale = y <= self.stale_until[column];
                    if is_stale || block[row] != 0 {
                        let x = self.first.0 + column as i32 * WIDTH;
                        let word = if is_stale {
                            self.word(canvas, x, y, tried[column])
                        } else {
                            block[row]
                        };
                        ordered.apply_word(self, canvas, (x, y), word, tried[column])?;
                    }
                }
            }
        }
        Ok(())
    }

    /// Updates the planes at these places of the window.
    #[inline]
    fn update(&mut self, paint: Paint, x: i32, y: i32, word: u64) -> bool {
        let window = self.planes.window;
        let word = word & span(columns(window), x);
        if word == 0 || !rows(window).contains(&y) {
            return false;
        }
        let Some(effects) = self.effects.of(paint) else { return false };
        let mut changed = 0;
        for part in aligned(word, x).into_iter().filter(|part| part.word != 0) {
            let index = self.planes.index(part.column, y);
            for effect in effects {
                let stored = &mut self.planes.words[index + effect.offset];
                let flipped = (*stored ^ effect.fill) & part.word;
                *stored ^= flipped;
                changed |= if effect.is_read_now { flipped } else { 0 };
            }
        }
        if changed != 0 {
            // The positions from which the rule sees one of these cells.
            let left = x + word.trailing_zeros() as i32 - self.input_width + 1;
            let right = x + word.ilog2() as i32;
            let [from, to] = [left, right].map(|x| (x - self.first.0).div_euclid(WIDTH));
            for until in self
                .stale_until
                .iter_mut()
                .take((to + 1).max(0) as usize)
                .skip(from.max(0) as usize)
            {
                *until = y.max(*until);
            }
        }
        changed != 0
    }

    /// Updates the places beyond the border that stand for the cell (`x`, `y`).
    fn update_repeats(&mut self, paint: Paint, x: i32, y: i32) -> bool {
        let window = self.planes.window;
        let Pass { extent, border, .. } = *self.pass;
        let mut changed = false;
        for other_y in repeats(border, y, extent.bottom(), rows(window)) {
            for other_x in repeats(border, x, extent.right(), columns(window)) {
                if (other_x, other_y) != (x, y) {
                    changed |= self.update(paint, other_x, other_y, 1);
                }
            }
        }
        changed
    }
}

/// The coordinates that stand for `at`, as far as they are `seen`, on an axis of this size.
fn repeats(border: Border, at: i32, size: i32, seen: Range<i32>) -> impl Iterator<Item = i32> {
    if border == Border::Wrap {
        return (seen.start + (at - seen.start).rem_euclid(size)..seen.end).step_by(size as usize);
    }
    let start = if at == 0 { seen.start } else { at };
    let end = if at == size - 1 { seen.end } else { at + 1 };
    (start..end).step_by(1)
}

impl Matches for PlaneMatches<'_> {
    #[inline]
    fn word(&self, _: &Canvas, x: i32, y: i32, tried: u64) -> u64 {
        let offset = ((x - self.first.0) / WIDTH) as usize * self.planes.column_stride
            + (y - self.first.1) as usize;
        self.probes.word(self.planes, offset) & tried
    }

    #[inline]
    fn written(&mut self, paint: Paint, x: i32, y: i32, word: u64) -> bool {
        if self.effects.is_empty() {
            return false;
        }
        let mut changed = self.update(paint, x, y, word);
        if self.pass.repeats_edges() {
            for bit in ones(word) {
                changed |= self.update_repeats(paint, x + bit, y);
            }
        }
        changed
    }
}
