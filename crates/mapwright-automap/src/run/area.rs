//! Where each stage runs, and how that area grows from stage to stage.
//!
//! A partial run starts with the cells that were edited. Each stage widens them by its radius to
//! its *reach*, and tries its rules wherever their input meets the reach. What it applies there is
//! added to the area, so that later stages see the consequences.
//!
//! **Invariant.** The area changes only between stages, and exactly as in the editor whose
//! [`Sweep`] the stage has, since the phase of `ModX` and the scan order depend on its shape.
//!
//! With an edit at `x`, and a rule that writes the two cells to the right of its input:
//!
//! ```text
//! area of stage 1    . x . . .
//! area of stage 2    . x x x .
//! ```
//!
//! The area never shrinks back to what really changed, and nothing is undone. So a partial run
//! need not give what a whole run would.

use mapwright_tmx::{Map, Rect};

use crate::compiled::policy::{Border, Sweep};
use crate::compiled::stage::{CompiledRule, CompiledStage};
use crate::matcher::pass::Positions;
use crate::matcher::stats::{Listed, MatchStats};
use crate::region::{Region, dilate, enclosing, negate, square};

pub(super) struct Area {
    /// Where the run began.
    pub start: Region,
    current: Region,
    /// The cells of the map.
    extent: Rect,
    /// The most cells that a stage has covered.
    pub widest: u64,
}

/// The area of one stage, with its radius.
pub(super) struct Reach<'a> {
    pub cells: Region,
    stage: &'a CompiledStage,
    extent: Rect,
    /// What the passes so far add to the area.
    gained: Vec<Rect>,
}

impl Area {
    pub(super) fn new(map: &Map, start: Region) -> Self {
        Self { current: start.clone(), start, extent: map.extent(), widest: 0 }
    }

    pub(super) fn reach<'a>(&mut self, stage: &'a CompiledStage) -> Reach<'a> {
        let cells = self.current.map(|rect| dilate(rect, square(stage.policy.radius)));
        self.widest = self.widest.max(cells.area());
        Reach { cells, stage, extent: self.extent, gained: Vec::new() }
    }

    /// The applied positions that can make the area grow. In most runs there are none, which
    /// saves listing millions of matches.
    pub(super) fn growing_positions(&self, stage: &CompiledStage) -> Listed {
        // One rectangle that is part of the area already, as large as can be had cheaply.
        let parts = self.start.rects().iter().map(|rect| rect.intersection(self.extent));
        let core = parts.max_by_key(|rect| rect.area());
        let is_whole_map = core == Some(self.extent);
        match stage.policy.sweep {
            // The area is cut to the map.
            Sweep::RuleByRule if is_whole_map => Listed::None,
            Sweep::RuleByRule => core.map_or(Listed::None, Listed::Leaving),
            // It is not cut here, but matches that need tiles lie inside the map.
            Sweep::RectangleByRectangle
                if is_whole_map && stage.rules.iter().all(|rule| rule.needs_tile) =>
            {
                Listed::None
            }
            Sweep::RectangleByRectangle => Listed::All,
        }
    }

    /// Ends a stage.
    pub(super) fn grow(&mut self, reach: Reach) {
        self.current = match reach.stage.policy.sweep {
            Sweep::RuleByRule => {
                self.current.union(reach.gained).map(|rect| rect.intersection(self.extent))
            }
            Sweep::RectangleByRectangle => reach.cells.union(reach.gained),
        };
    }
}

impl Reach<'_> {
    /// How many times the stage's rules are gone through.
    pub(super) fn pass_count(&self) -> usize {
        match self.stage.policy.sweep {
            Sweep::RuleByRule => 1,
            Sweep::RectangleByRectangle => self.cells.rects().len(),
        }
    }

    /// Where each rule is tried in pass `number`.
    pub(super) fn positions(&self, number: usize, border: Border) -> Positions {
        let extent = self.extent;
        Positions::new(&self.stage.rules, &|input| match self.stage.policy.sweep {
            Sweep::RuleByRule => {
                let inside = Rect::spanning(
                    0..extent.right() - input.right() + 1,
                    0..extent.bottom() - input.bottom() + 1,
                );
                let allowed = if border == Border::Closed { inside } else { Rect::EVERYWHERE };
                self.cells.map(|rect| dilate(rect, negate(input)).intersection(allowed))
            }
            // This goes as far past the right and bottom as before the left and top.
            Sweep::RectangleByRectangle => Region::from_rects(vec![dilate(
                self.cells.rects()[number],
                dilate(input, negate(input)),
            )]),
        })
    }

    /// Notes what one rule did in one pass.
    pub(super) fn gain(&mut self, rule: &CompiledRule, stats: &MatchStats) {
        match self.stage.policy.sweep {
            Sweep::RuleByRule => {
                for &run in &stats.positions {
                    let written = rule.output_region.iter().map(|&part| dilate(run, part));
                    self.gained.extend(written.map(|rect| rect.intersection(self.extent)));
                }
            }
            Sweep::RectangleByRectangle => {
                self.gained
                    .push(dilate(enclosing(stats.positions.iter().copied()), rule.input_box));
            }
        }
    }
}

/// The area of a whole run. Tiled widens the tiles of an infinite map to its own chunks of 16 by 16.
pub(crate) fn whole_map(map: &Map) -> Rect {
    let bounds = map.bounds();
    if !map.is_infinite() {
        return bounds;
    }
    let widened = |from: i32, to: i32| from.div_euclid(16) * 16..(to + 15).div_euclid(16) * 16;
    Rect::spanning(widened(bounds.left(), bounds.right()), widened(bounds.top(), bounds.bottom()))
}
