//! Scanning in order on planes that follow the writes.
//!
//! A row of blocks is matched at once with vectors. Only the words near a write that changed the
//! planes are then tested again.

use fearless_simd::{Level, dispatch};
use mapwright_source::Error;
use mapwright_tmx::Rect;

use super::effects::Effects;
use super::{Matches, Walker};
use crate::Border;
use crate::matcher::bits::{Block, ROWS, WIDTH, aligned, columns, ones, rows, span};
use crate::matcher::pass::Scan;
use crate::matcher::planes::Planes;
use crate::matcher::probes::{Place, Probes, Sieve};
use crate::matcher::recipe::Recipe;
use crate::matcher::{Pass, Tally};
use crate::run::Canvas;

struct Tracker<'a> {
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
    recipe: &Recipe,
    planes: &mut Planes,
    canvas: &mut Canvas,
) -> Result<Tally, Error> {
    let (rule, mut walker) = (pass.rule(index), Walker::new(pass, index));
    let effects = Effects::new(pass, index, recipe, planes.plane_stride);
    let (probes, first, stale_until) = Default::default();
    let mut tracker = Tracker {
        pass,
        planes,
        probes,
        first,
        input_width: rule.input_box.right(),
        effects,
        stale_until,
    };
    for scan in pass.scans(index, Rect::EVERYWHERE) {
        tracker.first = (scan.first_word(rule), scan.area.top());
        tracker.probes.aim(tracker.planes, recipe, rule, tracker.first, None);
        tracker.scan(&mut walker, canvas, &scan)?;
    }
    Ok(walker.applier.tally)
}

impl Tracker<'_> {
    #[inline]
    fn scan(&mut self, walker: &mut Walker, canvas: &mut Canvas, scan: &Scan) -> Result<(), Error> {
        let starts = (self.first.0..scan.area.right()).step_by(WIDTH as usize);
        let tried: Vec<_> = starts.map(|x| scan.tried_columns(x)).collect();
        let mut blocks: Vec<Block> = vec![[0; ROWS]; tried.len()];
        self.stale_until.resize(tried.len(), 0);
        let mut sieve = Sieve::default();
        for top in rows(scan.area).step_by(ROWS) {
            let places = tried.iter().enumerate().map(|(column, &tried)| {
                let offset = column * self.planes.column_stride + (top - self.first.1) as usize;
                Place { x: column as i32 * WIDTH, y: top, offset, tried }
            });
            sieve.places.clear();
            sieve.places.extend(places);
            dispatch!(Level::new(), _simd => self.probes.sift(self.planes, &mut sieve));
            if sieve.found.is_empty() {
                continue;
            }
            blocks.fill([0; ROWS]);
            sieve.found.iter().for_each(|hit| blocks[(hit.x / WIDTH) as usize] = hit.words);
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
                        walker.walk(self, canvas, (x, y), word, tried[column])?;
                    }
                }
            }
        }
        Ok(())
    }

    /// Updates the planes at these places of the window.
    #[inline]
    fn update(&mut self, key: (usize, usize), x: i32, y: i32, word: u64) -> bool {
        let (window, mut changed) = (self.planes.window, 0);
        let word = word & span(columns(window), x);
        let Some(effects) = self.effects.of(key).filter(|_| word != 0 && rows(window).contains(&y))
        else {
            return false;
        };
        for (column, part) in aligned(word, x).into_iter().filter(|part| part.1 != 0) {
            let index = self.planes.index(column, y);
            for effect in effects {
                let stored = &mut self.planes.words[index + effect.offset];
                let flipped = (*stored ^ effect.fill) & part;
                *stored ^= flipped;
                changed |= if effect.is_read_now { flipped } else { 0 };
            }
        }
        if changed != 0 {
            let (left, right) =
                (x + word.trailing_zeros() as i32 - self.input_width + 1, x + word.ilog2() as i32);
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
    fn update_mirrored(&mut self, key: (usize, usize), x: i32, y: i32) -> bool {
        let (window, extent, border) = (self.planes.window, self.pass.extent, self.pass.border);
        let images = |at: i32, size: i32, seen: std::ops::Range<i32>| match border {
            Border::Wrap => {
                (seen.start + (at - seen.start).rem_euclid(size)..seen.end).step_by(size as usize)
            }
            _ => (if at == 0 { seen.start } else { at }..if at == size - 1 {
                seen.end
            } else {
                at + 1
            })
                .step_by(1),
        };
        let mut changed = false;
        for image_y in images(y, extent.bottom(), rows(window)) {
            for image_x in images(x, extent.right(), columns(window))
                .filter(|&image_x| (image_x, image_y) != (x, y))
            {
                changed |= self.update(key, image_x, image_y, 1);
            }
        }
        changed
    }
}

impl Matches for Tracker<'_> {
    #[inline]
    fn word(&self, _: &Canvas, x: i32, y: i32, tried: u64) -> u64 {
        let offset = ((x - self.first.0) / WIDTH) as usize * self.planes.column_stride
            + (y - self.first.1) as usize;
        self.probes.word(self.planes, offset) & tried
    }

    #[inline]
    fn written(&mut self, slot: usize, cell: usize, x: i32, y: i32, word: u64) -> bool {
        if self.effects.is_empty() {
            return false;
        }
        let mut changed = self.update((slot, cell), x, y, word);
        if self.pass.mirrors() {
            for bit in ones(word) {
                changed |= self.update_mirrored((slot, cell), x + bit, y);
            }
        }
        changed
    }
}
