//! Finding where rules match, and writing what they say.
//!
//! **Invariant.** Whichever way a pass is run, the canvas ends as if each rule in turn had been
//! tried at each of its positions in scan order, and each match applied at once. [`plain`] does
//! literally that, and tests hold everything else equal to it.
//!
//! The speed comes from bit planes. For each test that rules make of a layer, such as "is water",
//! there is a plane with one bit for each cell. A rule's matches are the AND of its planes, each
//! shifted by the offset of its condition. For "water, with no water to its right":
//!
//! ```text
//! cells                   ~ ~ # # ~ #
//! is water                1 1 0 0 1 0
//! not, shifted left       0 1 1 0 1 1
//! matches                 0 1 0 0 1 0
//! ```
//!
//! [`schedule`] cuts a stage's rules into batches. Those that cannot disturb each other go through
//! [`bulk`], band by band on all threads. The others go through [`ordered`], which keeps the planes
//! current as it goes. Both leave the cells to [`paint`]. Planes say nothing of objects, which are
//! looked up one match at a time.

mod applier;
mod bulk;
mod filling;
mod hits;
mod layout;
pub(crate) mod observer;
mod ordered;
mod paint;
pub(crate) mod pass;
pub(crate) mod plain;
mod planes;
mod scatter;
pub(crate) mod schedule;
mod sparse;
pub(crate) mod stats;
mod wrapping;

use mapwright_source::Error;

use crate::canvas::Canvas;
use crate::options::Matcher;
use observer::Observer;
use pass::Pass;
use schedule::Batch;
use stats::MatchStats;

/// Runs every rule of a pass, and tells what each did.
pub(crate) fn run(
    pass: &Pass,
    batches: &[Batch],
    canvas: &mut Canvas,
    matcher: Matcher,
    observer: &mut dyn Observer,
) -> Result<Vec<MatchStats>, Error> {
    let count = pass.stage.compiled.rules.len();
    let mut stats = vec![MatchStats::default(); count];
    let is_watched = observer.watches_positions();
    pass.check_limit(canvas, matcher == Matcher::Plain && !is_watched)?;
    let is_fast = matcher != Matcher::Plain;
    if is_watched || (is_fast && pass.wraps() && !wrapping::is_paintable(pass)) {
        ordered::on_cells::run(pass, 0..count, canvas, &mut stats, observer)?;
    } else if !is_fast {
        plain::run(pass, canvas, &mut stats)?;
    } else {
        for Batch { rules, is_bulk } in batches.iter().cloned() {
            if is_bulk {
                bulk::run(pass, rules, canvas, &mut stats);
            } else {
                ordered::run(pass, rules, canvas, &mut stats)?;
            }
        }
    }
    Ok(stats)
}
