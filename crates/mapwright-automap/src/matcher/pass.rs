//! One sweep of a stage's rules: where each is tried, and what it sees there.

use std::ops::Range;

use mapwright_source::__support::past_limit;
use mapwright_source::Error;
use mapwright_tmx::{Cell, Grid, Rect};
use rustc_hash::FxHashMap;

use super::sparse::stored_cells;
use super::stats::Listed;
use crate::bind::layers::Slot;
use crate::bind::stage::BoundStage;
use crate::bits::{WIDTH, columns, rows, span};
use crate::canvas::Canvas;
use crate::compiled::chooser::Chooser;
use crate::compiled::policy::{Border, Settings};
use crate::compiled::stage::CompiledRule;
use crate::ids::{SlotId, Table, TargetId};
use crate::limits::Limits;
use crate::random::Digest;
use crate::region::{Region, dilate, negate};
use crate::rule_map::RuleMap;

/// The positions of each rule. Rules of one size share theirs.
pub(crate) struct Positions {
    regions: Vec<Region>,
    of_rule: Vec<usize>,
}

impl Positions {
    /// `for_box` gives the positions for an input box.
    pub(crate) fn new(rules: &[CompiledRule], for_box: &dyn Fn(Rect) -> Region) -> Self {
        // Region 0 is for the rules that are tried nowhere.
        let mut regions = vec![Region::default()];
        let mut numbers = FxHashMap::default();
        let of_rule = rules.iter().map(|rule| {
            if rule.settings.disabled || rule.alternatives.is_empty() {
                return 0;
            }
            *numbers.entry(rule.input_box).or_insert_with(|| {
                regions.push(for_box(rule.input_box));
                regions.len() - 1
            })
        });
        Self { of_rule: of_rule.collect(), regions }
    }
}

/// A rectangle of positions, of which every n-th column and row is tried.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Scan {
    pub area: Rect,
    /// A column and a row that are tried.
    phase: (i64, i64),
    step: (i32, i32),
}

impl Scan {
    /// The part of it that lies in `area`, if any does.
    #[inline(always)]
    pub(crate) fn within(self, area: Rect) -> Option<Self> {
        let area = self.area.intersection(area);
        (!area.is_empty()).then_some(Self { area, ..self })
    }

    #[inline(always)]
    pub(crate) fn skips_rows(&self) -> bool {
        self.step.1 > 1
    }

    #[inline(always)]
    pub(crate) fn tries_row(&self, y: i32) -> bool {
        self.step.1 == 1 || (i64::from(y) - self.phase.1) % i64::from(self.step.1) == 0
    }

    /// The columns that are tried in the word at `x`.
    #[inline(always)]
    pub(crate) fn tried_columns(&self, x: i32) -> u64 {
        let inside = span(columns(self.area), x);
        if self.step.0 == 1 {
            return inside;
        }
        let first = (self.phase.0 - i64::from(x)).rem_euclid(self.step.0.into());
        inside & (first..64).step_by(self.step.0 as usize).fold(0, |word, bit| word | 1 << bit)
    }

    pub(crate) fn tries(&self, x: i32, y: i32) -> bool {
        self.area.contains(x, y)
            && self.tries_row(y)
            && (i64::from(x) - self.phase.0) % i64::from(self.step.0) == 0
    }

    /// The first word to test, placed so that the rule's first write is aligned with chunks.
    #[inline(always)]
    pub(crate) fn first_word(&self, rule: &CompiledRule) -> i32 {
        self.area.left() - (self.area.left() + rule.anchor.0).rem_euclid(WIDTH)
    }
}

pub(crate) struct Pass<'a> {
    pub stage: &'a BoundStage,
    pub rule_map: &'a RuleMap,
    pub slots: &'a Table<SlotId, Slot>,
    pub limits: &'a Limits,
    pub positions: Positions,
    /// The cells of the map.
    pub extent: Rect,
    pub border: Border,
    pub seed: Digest,
    /// Where the map's cell (0, 0) lies in the world.
    pub origin: (i32, i32),
    pub listed: Listed,
    pub narrowing: Option<Narrowing<'a>>,
}

/// Leaves out the positions that cannot affect some cells. The others are tried as in a whole run.
#[derive(Clone, Copy)]
pub(crate) struct Narrowing<'a> {
    pub cells: Rect,
    /// For each rule, the offsets from a cell of the positions that can affect it.
    pub offsets: &'a [Rect],
    /// The area is a piece of an endless world, so its corner says nothing of `ModX` and `ModY`.
    pub is_endless: bool,
}

impl<'a> Pass<'a> {
    #[inline]
    pub(crate) fn rule(&self, index: usize) -> &'a CompiledRule {
        &self.stage.compiled.rules[index]
    }

    pub(crate) fn chooser(&self, index: usize) -> Chooser<'a> {
        self.stage.chooser(index, self.seed, self.origin)
    }

    pub(crate) fn is_infinite(&self) -> bool {
        self.extent == Rect::EVERYWHERE
    }

    /// Whether cells outside the map repeat cells inside it.
    #[inline]
    pub(crate) fn repeats_edges(&self) -> bool {
        matches!(self.border, Border::Overflow | Border::Wrap) && !self.extent.is_empty()
    }

    /// Whether writes outside the map land inside it.
    #[inline]
    pub(crate) fn wraps(&self) -> bool {
        self.border == Border::Wrap && !self.extent.is_empty()
    }

    /// Cuts `rules` wherever another drawn rule begins.
    pub(crate) fn drawn_rules(&self, rules: Range<usize>) -> impl Iterator<Item = Range<usize>> {
        let mut start = rules.start;
        let drawn = self.stage.compiled.rules[rules].chunk_by(|_, next| next.sibling > 0);
        drawn.map(move |siblings| {
            start += siblings.len();
            start - siblings.len()..start
        })
    }

    /// How many choices `rules` have together.
    pub(crate) fn choice_count(&self, rules: Range<usize>) -> usize {
        rules.map(|index| self.rule(index).choices.len()).sum()
    }

    /// The positions that are worth trying at all.
    #[inline]
    fn clip(&self, index: usize) -> Rect {
        let rule = self.rule(index);
        let possible = if rule.needs_tile && !self.repeats_edges() {
            dilate(self.extent, negate(rule.input_box))
        } else {
            Rect::EVERYWHERE
        };
        match &self.narrowing {
            Some(narrowing) => {
                possible.intersection(dilate(narrowing.cells, narrowing.offsets[index]))
            }
            None => possible,
        }
    }

    /// The corner from which `ModX` and `ModY` count in a rectangle of positions. An endless world
    /// counts as a finite map at its cell (0, 0) would.
    #[inline]
    fn first_position(&self, rule: &CompiledRule, positions: Rect) -> (i32, i32) {
        if !self.narrowing.is_some_and(|narrowing| narrowing.is_endless) {
            return (positions.left(), positions.top());
        }
        let policy = &self.stage.compiled.policy;
        if policy.border == Border::Closed {
            return (0, 0);
        }
        (1 - rule.input_box.right() - policy.radius, 1 - rule.input_box.bottom() - policy.radius)
    }

    /// A rule's scans, in order, cut to `window`.
    #[inline]
    pub(crate) fn scans(&self, index: usize, window: Rect) -> impl Iterator<Item = Scan> {
        let rule = self.rule(index);
        let window = window.intersection(self.clip(index));
        let Settings { step, offset, .. } = rule.settings;
        // Tiled counts from the rectangle's corner, in unsigned arithmetic.
        let phase = |start: i32, offset: i32, step: i32, origin: i32| match step {
            1 => 0,
            _ => {
                let skipped = start.wrapping_add(offset) as u32 % step as u32;
                i64::from(start) + i64::from(skipped) - i64::from(origin)
            }
        };
        let rects = self.positions.regions[self.positions.of_rule[index]]
            .crossing(columns(window), rows(window));
        let scans = rects.map(move |rect| {
            let (left, top) = self.first_position(rule, rect);
            Scan {
                area: rect.intersection(window),
                phase: (
                    phase(left, offset.0, step.0, self.origin.0),
                    phase(top, offset.1, step.1, self.origin.1),
                ),
                step,
            }
        });
        scans.filter(|scan| !scan.area.is_empty())
    }

    /// All the positions of some rules, and perhaps a few more.
    pub(crate) fn all_positions(&self, rules: Range<usize>) -> Region {
        let mut clips = vec![Rect::default(); self.positions.regions.len()];
        for index in rules {
            let clip = &mut clips[self.positions.of_rule[index]];
            *clip = clip.enclosing(self.clip(index));
        }
        self.positions
            .regions
            .iter()
            .zip(clips)
            .flat_map(|(region, clip)| region.parts_in(clip))
            .collect()
    }

    /// The cell of the map that (`x`, `y`) stands for.
    #[inline]
    pub(crate) fn source_of(&self, x: i32, y: i32) -> (i32, i32) {
        let (width, height) = (self.extent.right(), self.extent.bottom());
        match self.border {
            _ if !self.repeats_edges() || self.extent.contains(x, y) => (x, y),
            Border::Wrap => (x.rem_euclid(width), y.rem_euclid(height)),
            _ => (x.clamp(0, width - 1), y.clamp(0, height - 1)),
        }
    }

    /// Where a write to (`x`, `y`) goes.
    #[inline]
    pub(crate) fn destination_of(&self, x: i32, y: i32) -> (i32, i32) {
        if self.border == Border::Wrap { self.source_of(x, y) } else { (x, y) }
    }

    #[inline]
    pub(crate) fn read(&self, grid: &Grid, x: i32, y: i32) -> Cell {
        let (x, y) = self.source_of(x, y);
        grid.get(x, y)
    }

    /// The slot that a rule writes for `target`, unless a lock stops it.
    #[inline]
    pub(crate) fn writable(&self, rule: &CompiledRule, target: TargetId) -> Option<SlotId> {
        self.stage.writable(self.slots, rule, target)
    }

    /// How many positions one rule may be tried at.
    pub(crate) fn budget(&self, canvas: &Canvas) -> u64 {
        // A tile is seen from several positions, and chunks are rarely full.
        let own = if self.is_infinite() {
            4 * canvas.grids.iter().map(stored_cells).sum::<u64>()
        } else {
            self.extent.area()
        };
        own.saturating_add(self.limits.empty_positions)
    }

    /// Refuses rules that would have to visit too much empty space.
    pub(crate) fn check_limit(&self, canvas: &Canvas, visits_all: bool) -> Result<(), Error> {
        let areas: Vec<_> = self.positions.regions.iter().map(Region::area).collect();
        if areas.iter().all(|&area| area <= self.limits.empty_positions) {
            return Ok(());
        }
        let budget = self.budget(canvas);
        let too_many = |&index: &usize| {
            let visits = visits_all || self.repeats_edges() || !self.rule(index).needs_tile;
            visits
                && self.scans(index, Rect::EVERYWHERE).map(|scan| scan.area.area()).sum::<u64>()
                    > budget
        };
        (0..self.positions.of_rule.len())
            .find(too_many)
            .map_or(Ok(()), |index| Err(self.too_much_space(index)))
    }

    pub(crate) fn too_much_space(&self, index: usize) -> Error {
        let place = self.rule(index).place;
        let limit = self.limits.empty_positions;
        let message = format!(
            "the rule at {},{} would be tried at more than {limit} positions in empty space",
            place.left(),
            place.top()
        );
        let help = "give it a tile to match, or run it on a region; `Limits::max_empty_positions` raises the limit";
        past_limit("Limits::max_empty_positions", message)
            .with_file(self.rule_map.path())
            .with_help(help)
            .into()
    }
}
