//! Rules whose matches must be taken in scan order: those that see their own writes, keep their
//! outputs apart, or deal in objects.
//!
//! **Invariant.** When the scan comes to a position, the source of matches reflects every write
//! that was made before it. [`on_planes`] updates its planes with each write, and [`on_cells`]
//! reads the cells afresh.
//!
//! Even here, 64 positions are mostly applied at once. That fails only if a match can make or break
//! one further along its own row. The rule "`a` and then `b` becomes `a` and `a`" does:
//!
//! ```text
//! a b b b    one match, at 0
//! a a b b    which has made one at 1, and so on
//! ```
//!
//! So for such a rule [`scan`] applies the lowest match of a word alone, and asks for the rest of
//! the word again. A match behind the scan is never gone back to, as in the editors. All of this
//! runs on one thread, since any match may depend on the one before.

mod effects;
pub(super) mod on_cells;
mod on_planes;
mod scan;

use std::ops::Range;

use mapwright_source::Error;
use mapwright_tmx::Rect;

use super::layout::PlaneLayout;
use super::observer::Unobserved;
use super::pass::Pass;
use super::planes::Planes;
use super::sparse::stored_in;
use super::stats::MatchStats;
use crate::canvas::Canvas;
use crate::region::{dilate, enclosing};

/// The planes that are kept at one time: 64 MiB.
const MOST_WORDS: u64 = 1 << 23;
/// Planes over fewer cells are built before another thread would wake.
const WORTH_THREADS: u64 = 1 << 18;

pub(super) fn run(
    pass: &Pass,
    mut rules: Range<usize>,
    canvas: &mut Canvas,
    stats: &mut [MatchStats],
) -> Result<(), Error> {
    // Planes follow every write, and a rule that scatters must not see its own.
    let scatters = |index| pass.rule(index).settings.scatters;
    while !rules.is_empty() {
        let first_scatters = scatters(rules.start);
        let end =
            rules.clone().find(|&index| scatters(index) != first_scatters).unwrap_or(rules.end);
        if first_scatters {
            on_cells::run(pass, rules.start..end, canvas, stats, &mut Unobserved)?;
        } else {
            run_on_planes_if_dense(pass, rules.start..end, canvas, stats)?;
        }
        rules.start = end;
    }
    Ok(())
}

fn run_on_planes_if_dense(
    pass: &Pass,
    mut rules: Range<usize>,
    canvas: &mut Canvas,
    stats: &mut [MatchStats],
) -> Result<(), Error> {
    let batch = &pass.stage.compiled.rules[rules.clone()];
    let positions = pass.all_positions(rules.clone());
    let window = dilate(positions.bounds(), enclosing(batch.iter().map(|rule| rule.input_box)));
    let mut useful = positions.area();
    if pass.is_infinite() && batch.iter().any(|rule| rule.needs_tile) {
        let stored =
            pass.stage.input_slots().flat_map(|slot| stored_in(&canvas.seen()[slot], window));
        useful = useful.min(stored.map(Rect::area).sum());
    }
    // Planes are about thirty times as quick as cells, but cover all that lies between.
    if window.is_empty() || window.area() / 32 > useful + 1024 {
        return on_cells::run(pass, rules, canvas, stats, &mut Unobserved);
    }
    let most_planes = (MOST_WORDS / Planes::words_per_plane(window)) as usize;
    let mut planes = Planes::default();
    while !rules.is_empty() {
        let layout = PlaneLayout::new(pass.stage, rules.clone(), most_planes);
        if layout.count() > most_planes.max(4) {
            // One rule alone needs more planes than fit.
            on_cells::run(pass, layout.rules.clone(), canvas, stats, &mut Unobserved)?;
        } else {
            planes.build(pass, &layout, canvas.seen(), window, window.area() >= WORTH_THREADS);
            for index in layout.rules.clone() {
                stats[index] = on_planes::run(pass, index, &layout, &mut planes, canvas)?;
            }
        }
        rules.start = layout.rules.end;
    }
    Ok(())
}
