//! Scanning in order with one set of planes over all positions.

use std::ops::Range;

use mapwright_source::Error;
use mapwright_tmx::{Grid, Rect};

use super::effects::Effects;
use super::on_planes::{Access, Scanner};
use super::replay::{self, Stroke};
use super::{MOST_WORDS, on_cells};
use crate::canvas::Canvas;
use crate::engine::map_each;
use crate::ids::{SlotId, Table};
use crate::matcher::layout::PlaneLayout;
use crate::matcher::observer::Unobserved;
use crate::matcher::paint::Painter;
use crate::matcher::pass::Pass;
use crate::matcher::planes::Planes;
use crate::matcher::stats::MatchStats;

/// Work on fewer cells is done before another thread would wake.
const WORTH_THREADS: u64 = 1 << 18;
/// Strokes are painted when they have this many blocks, while they are still in the cache.
const WAITING_BLOCKS: usize = 1 << 11;
/// More rules in one wave would only take more memory.
const WAVE_RULES: usize = 16;

/// Runs `rules`, which read only in `window`.
pub(super) fn run(
    pass: &Pass,
    mut rules: Range<usize>,
    window: Rect,
    canvas: &mut Canvas,
    stats: &mut [MatchStats],
) -> Result<(), Error> {
    let most_planes = (MOST_WORDS / Planes::words_per_plane(window)) as usize;
    let shares_work = window.area() >= WORTH_THREADS;
    let mut planes = Planes::default();
    while !rules.is_empty() {
        let layout = PlaneLayout::new(pass.stage, rules.clone(), most_planes);
        rules.start = layout.rules.end;
        if layout.count() > 2 * most_planes.max(2) {
            // One rule alone needs more planes than fit.
            on_cells::run(pass, layout.rules, canvas, stats, &mut Unobserved)?;
            continue;
        }
        planes.resize(window, layout.count());
        planes.fill(pass, &layout, canvas.seen(), shares_work);
        let effects: Vec<_> =
            layout.rules.clone().map(|index| Effects::new(pass, index, &layout, canvas)).collect();
        let work = Work {
            pass,
            layout: &layout,
            effects: &effects,
            painter: Painter::new(pass, layout.rules.clone(), &canvas.grids),
        };
        // So many choices can each have a block of matches everywhere, and all wait to be painted.
        let most_choices = most_planes;
        let mut rules = layout.rules.clone().map(|index| pass.rule(index));
        let may_wait = shares_work && rules.all(|rule| rule.choices.len() <= most_choices);
        if may_wait && let Some(waves) = work.waves(most_choices) {
            work.side_by_side(&waves, &planes, canvas, stats)?;
            continue;
        }
        let Canvas { grids, objects, .. } = canvas;
        let scanner = Scanner::new(pass, &layout, Access::Following(&mut planes), Some(objects));
        if may_wait {
            work.painting_behind(scanner, grids, stats)?;
        } else {
            work.in_turns(scanner, grids, stats)?;
        }
    }
    Ok(())
}

struct Work<'a> {
    pass: &'a Pass<'a>,
    layout: &'a PlaneLayout,
    /// For each rule of the layout.
    effects: &'a [Effects],
    painter: Painter<'a>,
}

/// The compiled rules of some drawn rules, each of which can have a thread of its own.
type Wave = Vec<Range<usize>>;

impl Work<'_> {
    fn effects(&self, index: usize) -> &Effects {
        &self.effects[index - self.layout.rules.start]
    }

    /// Runs one rule at all its positions.
    fn scan(
        &self,
        scanner: &mut Scanner,
        index: usize,
        take: &mut dyn FnMut(Stroke),
    ) -> Result<MatchStats, Error> {
        scanner.run(index, self.effects(index), Rect::EVERYWHERE, take)
    }

    /// Scans and paints in turns, so that few matches ever wait.
    fn in_turns(
        &self,
        mut scanner: Scanner,
        grids: &mut Table<SlotId, Grid>,
        stats: &mut [MatchStats],
    ) -> Result<(), Error> {
        let mut strokes = Vec::new();
        let mut waiting = 0;
        let mut take = |stroke: Stroke| {
            waiting += stroke.block_count();
            strokes.push(stroke);
            if waiting >= WAITING_BLOCKS {
                replay::paint(self.pass, &self.painter, &strokes, grids, None);
                strokes.clear();
                waiting = 0;
            }
        };
        for index in self.layout.rules.clone() {
            stats[index] = self.scan(&mut scanner, index, &mut take)?;
        }
        replay::paint(self.pass, &self.painter, &strokes, grids, None);
        Ok(())
    }

    /// Scans on one thread, while the others paint what the rules before have applied.
    fn painting_behind(
        &self,
        mut scanner: Scanner,
        grids: &mut Table<SlotId, Grid>,
        stats: &mut [MatchStats],
    ) -> Result<(), Error> {
        let mut rules = self.layout.rules.clone();
        let mut strokes = Vec::new();
        while !rules.is_empty() || !strokes.is_empty() {
            let behind = std::mem::take(&mut strokes);
            let mut result = Ok(());
            let mut scan = || {
                let mut waiting = 0;
                while result.is_ok()
                    && waiting < WAITING_BLOCKS
                    && let Some(index) = rules.next()
                {
                    let mut take = |stroke: Stroke| {
                        waiting += stroke.block_count();
                        strokes.push(stroke);
                    };
                    let own = self.scan(&mut scanner, index, &mut take);
                    result = own.map(|own| stats[index] = own);
                }
            };
            replay::paint(self.pass, &self.painter, &behind, grids, Some(&mut scan));
            result?;
        }
        Ok(())
    }

    /// Cuts the rules into waves, if no drawn rule can affect where another matches.
    fn waves(&self, most_choices: usize) -> Option<Vec<Wave>> {
        let rules = &self.pass.stage.compiled.rules;
        let is_alone =
            |index: usize| self.effects(index).is_empty() && !rules[index].deals_in_objects();
        if !self.layout.rules.clone().all(is_alone) {
            return None;
        }
        let mut waves = Vec::<Wave>::new();
        let mut choices = 0;
        for drawn in self.pass.drawn_rules(self.layout.rules.clone()) {
            let own = self.pass.choice_count(drawn.clone());
            if own > most_choices {
                return None;
            }
            choices += own;
            match waves.last_mut() {
                Some(wave) if choices <= most_choices && wave.len() < WAVE_RULES => {
                    wave.push(drawn)
                }
                _ => {
                    waves.push(vec![drawn]);
                    choices = own;
                }
            }
        }
        Some(waves)
    }

    /// Scans the drawn rules of each wave on all threads, and then paints them.
    fn side_by_side(
        &self,
        waves: &[Wave],
        planes: &Planes,
        canvas: &mut Canvas,
        stats: &mut [MatchStats],
    ) -> Result<(), Error> {
        let scan = |drawn: Range<usize>| {
            let mut scanner = Scanner::new(self.pass, self.layout, Access::Fixed(planes), None);
            let mut strokes = Vec::new();
            let mut take = |stroke| strokes.push(stroke);
            let run = |index| self.scan(&mut scanner, index, &mut take);
            let stats: Result<Vec<_>, _> = drawn.map(run).collect();
            (strokes, stats)
        };
        for wave in waves {
            let mut all = Vec::new();
            for (drawn, (strokes, own)) in wave.iter().zip(map_each(wave.clone(), scan)) {
                all.extend(strokes);
                stats[drawn.clone()].swap_with_slice(&mut own?);
            }
            replay::paint(self.pass, &self.painter, &all, &mut canvas.grids, None);
        }
        Ok(())
    }
}
