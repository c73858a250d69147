//! All rules of a batch over one window: planes, matches, writes.

use fearless_simd::{Level, Simd, dispatch};
use mapwright_tmx::Rect;

use super::{Band, Work};
use crate::compiled::Rule;
use crate::matcher::Tally;
use crate::matcher::bits::{HEIGHT, ROWS, WIDTH, aligned, columns, fill, ones, rows, span};
use crate::matcher::pass::Scan;
use crate::matcher::planes::Planes;
use crate::matcher::probes::{Hit, Place, Probes, Sieve};
use crate::random::{CERTAIN, Dice};
use crate::region::{one_cell, reversed, spread};

/// What one thread reuses from window to window.
#[derive(Default)]
pub(super) struct Scratch {
    planes: Planes,
    counts: Vec<u64>,
    probes: Probes,
    sieve: Sieve,
    /// By choice.
    hits: Vec<Vec<Hit>>,
}

impl Scratch {
    pub(super) fn run(&mut self, work: &Work, band: &mut Band) {
        for window in std::mem::take(&mut band.windows) {
            self.planes.build(
                work.pass,
                &work.recipe,
                &work.inputs,
                spread(window, work.halo),
                false,
            );
            dispatch!(Level::new(), simd => self.run_rules(simd, work, band, window));
        }
    }

    #[inline(always)]
    fn run_rules<S: Simd>(&mut self, simd: S, work: &Work, band: &mut Band, window: Rect) {
        self.planes.count_bits(&mut self.counts);
        for index in work.recipe.rules.clone() {
            let rule = work.pass.rule(index);
            if self.hits.len() < rule.choices.len() {
                self.hits.resize_with(rule.choices.len(), Vec::new);
            }
            for scan in work.pass.scans(index, spread(window, reversed(rule.stroke_box))) {
                if self.find(work, index, &scan) {
                    self.paint(simd, work, rule, band, window);
                    band.tallies.push((index, self.drain(work, rule, window)));
                }
            }
        }
    }

    /// Collects the matches of a scan, and says whether there were any.
    #[inline(always)]
    fn find(&mut self, work: &Work, index: usize, scan: &Scan) -> bool {
        let (rule, area) = (work.pass.rule(index), scan.area);
        let first = scan.first_word(rule);
        self.probes.aim(&self.planes, &work.recipe, rule, (first, area.top()), Some(&self.counts));
        if self.probes.is_hopeless() {
            return false;
        }
        self.sieve.places.clear();
        for (column, x) in (first..area.right()).step_by(WIDTH as usize).enumerate() {
            let (tried, offset) = (scan.tried_columns(x), column * self.planes.column_stride);
            let place = |block: usize| Place {
                x,
                y: area.top() + block as i32 * HEIGHT,
                offset: offset + block * ROWS,
                tried,
            };
            self.sieve.places.extend((0..(area.height() as usize).div_ceil(ROWS)).map(place));
        }
        self.probes.sift(&self.planes, &mut self.sieve);
        let found = &mut self.sieve.found;
        for hit in found
            .iter_mut()
            .filter(|hit| hit.y + HEIGHT > area.bottom() || rule.settings.step.1 > 1)
        {
            for (word, y) in hit.words.iter_mut().zip(hit.y..) {
                *word = if y < area.bottom() && scan.tries_row(y) { *word } else { 0 };
            }
        }
        let has_hits = !found.is_empty();
        if rule.settings.chance < CERTAIN || rule.choices.len() > 1 {
            found.iter().for_each(|hit| draw(rule, work.pass.dice(index), hit, &mut self.hits));
        } else {
            std::mem::swap(found, &mut self.hits[0]);
        }
        has_hits
    }

    #[inline(always)]
    fn paint<S: Simd>(&self, simd: S, work: &Work, rule: &Rule, band: &mut Band, window: Rect) {
        for stroke in &rule.strokes {
            let Some((sheet, extent)) =
                work.pass.writable(rule, stroke.target).and_then(|slot| work.outputs[slot])
            else {
                continue;
            };
            let (strips, clip) = (&mut band.strips[sheet], window.intersection(extent));
            let value = work.pass.stage.palette[stroke.cell].__bits();
            for hit in &self.hits[stroke.choice] {
                let (x, top) = (hit.x + stroke.dx, hit.y + stroke.dy);
                let (inside, mut filled) = (span(columns(clip), x), 0);
                for (row, word) in hit.words.iter().enumerate() {
                    filled |= u64::from(word & inside != 0) << row;
                }
                for row in ones(filled & span(rows(clip), top)) {
                    let y = top + row;
                    let strip = &mut strips[((y - band.top) / HEIGHT) as usize];
                    let [left, right] = aligned(hit.words[row as usize] & inside, x);
                    fill(simd, strip, left.0, y, left.1, value);
                    fill(simd, strip, right.0, y, right.1, value);
                }
            }
        }
    }

    /// Empties the hits, and counts those that no other window counts.
    #[inline(always)]
    fn drain(&mut self, work: &Work, rule: &Rule, window: Rect) -> Tally {
        let (dx, dy) = rule.anchor;
        let (owned, mut tally) = (spread(window, one_cell(-dx, -dy)), Tally::default());
        for (choice, hits) in self.hits[..rule.choices.len()].iter_mut().enumerate() {
            let mut matches = 0;
            for hit in hits.iter_mut() {
                let (across, down) = (span(columns(owned), hit.x), span(rows(owned), hit.y));
                for (row, word) in hit.words.iter_mut().enumerate() {
                    *word &= if down >> row & 1 == 1 { across } else { 0 };
                    matches += u64::from(word.count_ones());
                }
                if work.pass.settled.is_some() {
                    hit.words
                        .iter()
                        .zip(hit.y..)
                        .for_each(|(&word, y)| tally.reach(work.pass, rule, hit.x, y, word));
                }
            }
            hits.clear();
            tally.count(choice, matches);
        }
        tally
    }
}

/// Deals each match to its choice, or to none.
fn draw(rule: &Rule, dice: Dice, &Hit { x, y, ref words }: &Hit, by_choice: &mut [Vec<Hit>]) {
    for (row, &word) in words.iter().enumerate() {
        for bit in ones(word) {
            let (luck, draw) = dice.roll(x + bit, y + row as i32);
            if luck < rule.settings.chance {
                let hits = &mut by_choice[rule.choose(draw)];
                let hit = match hits.last_mut().filter(|hit| (hit.x, hit.y) == (x, y)) {
                    Some(hit) => hit,
                    None => hits.push_mut(Hit { x, y, words: [0; ROWS] }),
                };
                hit.words[row] |= 1 << bit;
            }
        }
    }
}
