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
mod schedule;
mod sparse;
pub(crate) mod stats;
mod wrapping;

use std::fmt;
use std::sync::OnceLock;

use mapwright_source::Error;

use crate::bind::stage::BoundStage;
use crate::canvas::Canvas;
use crate::options::Matcher;
use bulk::Recipe;
use observer::Observer;
use pass::Pass;
use schedule::Batch;
use stats::MatchStats;

/// The batches of one stage. A bulk one gets its recipe when it first runs.
pub(crate) struct Schedule(Vec<(Batch, OnceLock<Recipe>)>);

impl Schedule {
    pub(crate) fn new(stage: &BoundStage) -> Self {
        Self(schedule::schedule(stage).into_iter().map(|batch| (batch, OnceLock::new())).collect())
    }
}

impl fmt::Debug for Schedule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.0.iter().map(|(batch, _)| batch)).finish()
    }
}

/// Runs every rule of a pass, and tells what each did.
pub(crate) fn run(
    pass: &Pass,
    schedule: &Schedule,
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
        for (Batch { rules, is_bulk }, recipe) in &schedule.0 {
            if *is_bulk {
                let recipe = recipe.get_or_init(|| Recipe::new(pass.stage, rules.clone()));
                bulk::run(pass, recipe, canvas, &mut stats);
            } else {
                ordered::run(pass, rules.clone(), canvas, &mut stats)?;
            }
        }
    }
    Ok(stats)
}
