//! Rules whose matches must be taken in scan order: those that see their own writes, keep their
//! outputs apart, or deal in objects.
//!
//! **Invariant.** When the scan comes to a position, the source of matches reflects every write
//! that was made before it. [`on_planes`] updates its planes with each write, and [`replay`]
//! paints the cells afterwards. [`on_cells`] reads and writes the cells themselves.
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
//! the word again. A match behind the scan is never gone back to, as in the editors.
//!
//! Any match may depend on the one before, so a scan has one thread. But painting has them all, and
//! so have rules that cannot affect each other (see [`dense`]), and the far-apart [`clusters`] of an
//! infinite map.

mod clusters;
mod dense;
mod effects;
mod feedback;
mod follow;
pub(super) mod on_cells;
mod on_planes;
mod probes;
mod replay;
mod scan;

use std::ops::Range;

use mapwright_source::Error;
use mapwright_tmx::Rect;

use super::observer::Unobserved;
use super::pass::Pass;
use super::sparse::stored_in;
use super::stats::MatchStats;
use crate::bits::{HEIGHT, WIDTH};
use crate::canvas::Canvas;
use crate::region::{dilate, enclosing};

/// The planes that are kept at one time, and the matches that wait to be painted: 64 MiB of each.
const MOST_WORDS: u64 = 1 << 23;

/// How some rules are scanned.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Way {
    Dense,
    Clusters,
    Cells,
}

pub(super) fn run(
    pass: &Pass,
    rules: Range<usize>,
    canvas: &mut Canvas,
    stats: &mut [MatchStats],
) -> Result<(), Error> {
    let spread = Spread::of(pass, rules.clone(), canvas);
    let mut groups = Vec::<(Way, Range<usize>)>::new();
    let mut choices = 0;
    for drawn in pass.drawn_rules(rules) {
        let way = spread.way(pass, drawn.clone());
        let own = pass.choice_count(drawn.clone()) as u64;
        choices += own;
        // The matches of all clusters wait until the last one has succeeded.
        let is_full = way == Way::Clusters && choices * spread.useful / WIDTH as u64 > MOST_WORDS;
        match groups.last_mut() {
            Some((last, rules)) if *last == way && !is_full => rules.end = drawn.end,
            _ => {
                groups.push((way, drawn));
                choices = own;
            }
        }
    }
    for (way, rules) in groups {
        let window = Spread::window(pass, rules.clone());
        if way == Way::Clusters && clusters::run(pass, rules.clone(), window, canvas, stats) {
            continue;
        }
        if way == Way::Cells || spread.is_thin() || window.is_empty() {
            on_cells::run(pass, rules, canvas, stats, &mut Unobserved)?;
        } else {
            dense::run(pass, rules, window, canvas, stats)?;
        }
    }
    Ok(())
}

/// How far apart the work of some rules lies.
struct Spread {
    /// The cells in the box around all that they read.
    covered: u64,
    /// About how many of those matter.
    useful: u64,
}

impl Spread {
    fn of(pass: &Pass, rules: Range<usize>, canvas: &Canvas) -> Self {
        let window = Self::window(pass, rules.clone());
        let mut useful = pass.all_positions(rules.clone()).area();
        if pass.is_infinite() && rules.clone().any(|index| pass.rule(index).needs_tile) {
            let stored =
                pass.stage.input_slots().flat_map(|slot| stored_in(&canvas.seen()[slot], window));
            useful = useful.min(stored.map(Rect::area).sum());
        }
        Self { covered: window.area(), useful }
    }

    /// The box around all that the rules read.
    fn window(pass: &Pass, rules: Range<usize>) -> Rect {
        let read = enclosing(rules.clone().map(|index| pass.rule(index).input_box));
        dilate(pass.all_positions(rules).bounds(), read)
    }

    /// Planes are about thirty times as quick as cells, but cover all that lies between.
    fn is_thin(&self) -> bool {
        self.covered / 32 > self.useful + (WIDTH * HEIGHT) as u64
    }

    /// The way for the compiled rules of one drawn rule.
    fn way(&self, pass: &Pass, mut drawn: Range<usize>) -> Way {
        let is_patchy = pass.is_infinite() && self.covered / 4 > self.useful;
        // Planes follow every write, and a rule that scatters must not see its own.
        if pass.rule(drawn.start).settings.scatters {
            Way::Cells
        } else if is_patchy && drawn.all(|index| clusters::suits(pass.rule(index))) {
            Way::Clusters
        } else {
            Way::Dense
        }
    }
}

/// What the tests of its modules share.
#[cfg(test)]
mod tests {
    use mapwright_tmx::{Cell, Map, TilesetId};

    use crate::bind::Binding;
    use crate::bind::stage::BoundStage;
    use crate::{Rule, RuleSet, Stage};

    pub(super) fn tile(id: u32) -> Cell {
        Cell::new(TilesetId::new(0).unwrap(), id)
    }

    pub(super) fn bound(rules: Vec<Rule>) -> BoundStage {
        let rules =
            RuleSet::from_stages([Stage::new("").match_in_order(true).rules(rules)]).unwrap();
        Binding::new(&rules.0, &Map::new((9, 9), (1, 1))).unwrap().stages.remove(0)
    }
}
