//! All rules of a batch over one window: planes, matches, writes.

use fearless_simd::{Level, Simd, dispatch};
use mapwright_tmx::Rect;

use super::{Band, Work};
use crate::bits::{HEIGHT, ROWS, WIDTH, aligned, columns, fill, ones, rows, span};
use crate::compiled::chooser::Chooser;
use crate::compiled::stage::CompiledRule;
use crate::engine::bits;
use crate::ids::{PlaneId, Table};
use crate::matcher::pass::Scan;
use crate::matcher::planes::Planes;
use crate::matcher::probes::{BlockQueue, Hit, Place, Probes};
use crate::matcher::stats::{Listed, MatchStats};
use crate::region::{dilate, negate, shift};

/// What one thread reuses from window to window.
#[derive(Default)]
pub(super) struct Scratch {
    planes: Planes,
    /// The set bits of each plane.
    counts: Table<PlaneId, u64>,
    probes: Probes,
    queue: BlockQueue,
    /// By choice.
    hits: Vec<Vec<Hit>>,
}

impl Scratch {
    pub(super) fn run(&mut self, work: &Work, band: &mut Band) {
        for window in std::mem::take(&mut band.windows) {
            self.planes.build(
                work.pass,
                &work.layout,
                &work.inputs,
                dilate(window, work.halo),
                false,
            );
            // Counting bits is one instruction only on newer processors.
            self.counts = dispatch!(Level::new(), _simd => self.planes.count_bits());
            self.run_rules(work, band, window);
        }
    }

    /// Only the inner loops are compiled for each kind of processor, and not this one.
    fn run_rules(&mut self, work: &Work, band: &mut Band, window: Rect) {
        let level = Level::new();
        for index in work.layout.rules.clone() {
            let rule = work.pass.rule(index);
            if self.hits.len() < rule.choices.len() {
                self.hits.resize_with(rule.choices.len(), Vec::new);
            }
            for scan in work.pass.scans(index, dilate(window, negate(rule.write_box))) {
                if self.find(level, work, index, &scan) {
                    let stats = dispatch!(level, simd => {
                        self.paint(simd, work, rule, band, window);
                        self.drain(work, rule, window)
                    });
                    band.stats.push((index, stats));
                }
            }
        }
    }

    /// Collects the matches of a scan, and says whether there were any.
    fn find(&mut self, level: Level, work: &Work, index: usize, scan: &Scan) -> bool {
        let rule = work.pass.rule(index);
        let area = scan.area;
        let first = scan.first_word(rule);
        self.probes.aim(&self.planes, &work.layout, rule, (first, area.top()), Some(&self.counts));
        if self.probes.is_hopeless() {
            return false;
        }
        self.queue.places.clear();
        for (column, x) in (first..area.right()).step_by(WIDTH as usize).enumerate() {
            let tried = scan.tried_columns(x);
            let offset = column * self.planes.column_stride;
            let place = |block: usize| Place {
                x,
                y: area.top() + block as i32 * HEIGHT,
                offset: offset + block * ROWS,
                tried,
            };
            self.queue.places.extend((0..(area.height() as usize).div_ceil(ROWS)).map(place));
        }
        self.probes.sift(level, &self.planes, &mut self.queue);
        let found = &mut self.queue.found;
        // Blocks are whole, so some of their rows may not be positions.
        for hit in found
            .iter_mut()
            .filter(|hit| hit.y + HEIGHT > area.bottom() || rule.settings.step.1 > 1)
        {
            for (word, y) in hit.words.iter_mut().zip(hit.y..) {
                *word = if y < area.bottom() && scan.tries_row(y) { *word } else { 0 };
            }
        }
        let has_hits = !found.is_empty();
        let chooser = work.pass.chooser(index);
        if chooser.may_refuse() || rule.choices.len() > 1 {
            for hit in found {
                draw(chooser, hit, &mut self.hits);
            }
        } else {
            std::mem::swap(found, &mut self.hits[0]);
        }
        has_hits
    }

    #[inline(always)]
    fn paint<S: Simd>(
        &self,
        simd: S,
        work: &Work,
        rule: &CompiledRule,
        band: &mut Band,
        window: Rect,
    ) {
        for write in &rule.writes {
            let Some(layer) =
                work.pass.writable(rule, write.target).and_then(|slot| work.outputs[slot])
            else {
                continue;
            };
            let strips = &mut band.strips[layer.index];
            let clip = window.intersection(layer.extent);
            let value = bits(work.pass.stage.palette[write.cell]);
            for hit in &self.hits[write.choice] {
                let (x, top) = (hit.x + write.dx, hit.y + write.dy);
                let inside = span(columns(clip), x);
                // A bit for each row that has something to write, found without a branch.
                let mut filled = 0;
                for (row, word) in hit.words.iter().enumerate() {
                    filled |= u64::from(word & inside != 0) << row;
                }
                for row in ones(filled & span(rows(clip), top)) {
                    let y = top + row;
                    let strip = &mut strips[((y - band.top) / HEIGHT) as usize];
                    let [left, right] = aligned(hit.words[row as usize] & inside, x);
                    fill(simd, strip, left, y, value);
                    fill(simd, strip, right, y, value);
                }
            }
        }
    }

    /// Empties the hits, and counts those that no other window counts.
    #[inline(always)]
    fn drain(&mut self, work: &Work, rule: &CompiledRule, window: Rect) -> MatchStats {
        let (dx, dy) = rule.anchor;
        // A match belongs to the window that has its first write.
        let owned = shift(window, -dx, -dy);
        let mut stats = MatchStats::default();
        for (choice, hits) in self.hits[..rule.choices.len()].iter_mut().enumerate() {
            let mut matches = 0;
            for hit in hits.iter_mut() {
                let (across, down) = (span(columns(owned), hit.x), span(rows(owned), hit.y));
                for (row, word) in hit.words.iter_mut().enumerate() {
                    *word &= if down >> row & 1 == 1 { across } else { 0 };
                    matches += u64::from(word.count_ones());
                }
                if work.pass.listed != Listed::None {
                    list(&mut stats, work.pass.listed, rule, hit);
                }
            }
            hits.clear();
            stats.count(choice, matches);
        }
        stats
    }
}

#[inline(never)]
fn list(stats: &mut MatchStats, listed: Listed, rule: &CompiledRule, hit: &Hit) {
    for (&word, y) in hit.words.iter().zip(hit.y..) {
        stats.list(listed, rule, hit.x, y, word);
    }
}

/// Deals each match to its choice, or to none.
fn draw(chooser: Chooser, &Hit { x, y, ref words }: &Hit, by_choice: &mut [Vec<Hit>]) {
    for (row, &word) in words.iter().enumerate() {
        for bit in ones(word) {
            let Ok(choice) = chooser.choose(x + bit, y + row as i32) else { continue };
            let hits = &mut by_choice[choice];
            let hit = match hits.last_mut() {
                Some(last) if last.x == x && last.y == y => last,
                _ => hits.push_mut(Hit { x, y, words: [0; ROWS] }),
            };
            hit.words[row] |= 1 << bit;
        }
    }
}
