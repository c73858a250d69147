//! All rules of a batch over one window: planes, matches, writes.

use fearless_simd::{Level, dispatch};
use mapwright_tmx::Rect;
use smallvec::SmallVec;

use super::Work;
use super::sieve::Sieve;
use crate::matcher::hits::Hit;
use crate::matcher::paint::Band;
use crate::matcher::pass::Scan;
use crate::matcher::stats::MatchStats;
use crate::matcher::wrapping;
use crate::region::{dilate, enclosing, negate, shift};

/// What one thread reuses from window to window.
#[derive(Default)]
pub(super) struct Scratch {
    /// For each view.
    sieves: Vec<Sieve>,
    found: Vec<Hit>,
    /// By choice.
    hits: Vec<Vec<Hit>>,
    /// What the rules have done, each with its index.
    pub stats: Vec<(usize, MatchStats)>,
}

impl Scratch {
    pub(super) fn run(&mut self, work: &Work, band: &mut Band, window: Rect) {
        // The places whose writes land in the window: itself, and where the map wraps, its copies.
        let copies = wrapping::copies(work.pass, window, work.written);
        let mut views = SmallVec::<[Rect; 4]>::from_slice(&[window]);
        for &(dx, dy) in &copies[1..] {
            let cells = window.intersection(work.pass.extent);
            views.push(shift(cells, dx, dy).intersection(work.written));
        }
        if self.sieves.len() < views.len() {
            self.sieves.resize_with(views.len(), Sieve::default);
        }
        for (sieve, &view) in self.sieves.iter_mut().zip(&views) {
            sieve.build(work, dilate(view, work.halo));
        }

        let all_views = enclosing(views.iter().copied());
        for index in work.layout.rules.clone() {
            let rule = work.pass.rule(index);
            if self.hits.len() < rule.choices.len() {
                self.hits.resize_with(rule.choices.len(), Vec::new);
            }
            let writers = |cells: Rect| dilate(cells, negate(rule.write_box));
            for scan in work.pass.scans(index, writers(all_views)) {
                let mut has_hits = false;
                for (number, &view) in views.iter().enumerate() {
                    if let Some(scan) = scan.within(writers(view))
                        && self.find(work, index, number, &scan)
                    {
                        has_hits = true;
                        if number == 0 {
                            let stats = self.tally(work, index, window);
                            self.stats.push((index, stats));
                        }
                    }
                }
                if has_hits {
                    let writes = wrapping::writes(rule, &copies);
                    dispatch!(Level::new(), simd => {
                        for write in writes.iter() {
                            let hits = &self.hits[write.choice];
                            work.painter.paint(simd, band, window, rule, write, hits);
                        }
                    });
                    for hits in &mut self.hits[..rule.choices.len()] {
                        hits.clear();
                    }
                }
            }
        }
    }

    /// Adds the matches of a scan of one view to the hits, and says whether there were any.
    fn find(&mut self, work: &Work, index: usize, view: usize, scan: &Scan) -> bool {
        self.sieves[view].find(work, index, scan, &mut self.found);
        if self.found.is_empty() {
            return false;
        }
        let chooser = work.pass.chooser(index);
        if chooser.may_refuse() || chooser.has_choices() {
            for hit in self.found.drain(..) {
                hit.deal(&chooser, &mut self.hits);
            }
        } else if self.hits[0].is_empty() {
            std::mem::swap(&mut self.found, &mut self.hits[0]);
        } else {
            self.hits[0].append(&mut self.found);
        }
        true
    }

    /// Counts the hits that no other window counts: those that have their first write here.
    fn tally(&self, work: &Work, index: usize, window: Rect) -> MatchStats {
        let rule = work.pass.rule(index);
        let owned = shift(window, -rule.anchor.0, -rule.anchor.1);
        let owns_all = rule.write_box.area() == 1;
        let mut stats = MatchStats::default();
        dispatch!(Level::new(), _simd => {
            for (choice, hits) in self.hits[..rule.choices.len()].iter().enumerate() {
                for mut hit in hits.iter().copied() {
                    if !owns_all {
                        hit.keep_within(owned);
                    }
                    hit.tally(&mut stats, work.pass.listed, rule, choice);
                }
            }
        });
        stats
    }
}
