//! The generator: five phases of steps that turn settings into a level.

mod choices;
mod claims;
mod context;
mod draft;
mod ephemera;
mod masonry;
mod outlines;
mod plan;
mod planning;
mod plastic;
mod shapes;
mod snapshot;
mod step;
#[cfg(test)]
pub(crate) mod testing;

use mapwright_source::{Diagnostic, Error};

use crate::{Level, Settings};
pub(crate) use context::Context;
pub(crate) use draft::{Aim, Draft, Goal, Setback};
pub use plan::Plan;
pub(crate) use plan::{Fluid, Waves};
pub use shapes::{Baseplate, Path, PathKind};
pub(crate) use shapes::{Point, line};
pub use snapshot::Snapshot;
use step::Run;
pub use step::Step;

/// Settings that no layout suits in this many tries are taken to be impossible.
const MOST_ATTEMPTS: u32 = 60;

/// A generated level, which has passed the checker without a warning.
#[derive(Clone, Debug)]
pub struct Cavern {
    level: Level,
    set_pieces: Vec<&'static str>,
    restarts: u32,
}

impl Cavern {
    /// Generates a cavern. Within a release, equal settings give the same bytes on every platform.
    ///
    /// A setting that is out of range fails with the code `bad-setting`, and settings that
    /// contradict each other or leave no room with `impossible-settings`.
    pub fn generate(settings: &Settings) -> Result<Self, Error> {
        Self::generate_watched(settings, |_| {})
    }

    /// Generates a cavern, and shows the work to `watcher` after each step.
    ///
    /// If a layout has to be given up, the steps begin again with a higher
    /// [`Snapshot::restarts`].
    ///
    /// ```
    /// use mapwright_cavern::{Cavern, Settings, Step};
    ///
    /// Cavern::generate_watched(&Settings::default().seed(7), |now| {
    ///     if now.step() == Step::Establish {
    ///         for plan in now.plans() {
    ///             println!("{:?} at {}", plan.architect(), plan.centre());
    ///         }
    ///     }
    /// })?;
    /// # Ok::<(), mapwright_cavern::Error>(())
    /// ```
    pub fn generate_watched(
        settings: &Settings,
        mut watcher: impl FnMut(Snapshot<'_>),
    ) -> Result<Self, Error> {
        settings.check_ranges()?;
        let context = Context::resolve(settings)?;
        let mut setbacks = Vec::new();
        for attempt in 0..MOST_ATTEMPTS {
            match transform(Run::begin(Draft::new(context.clone(), attempt), &mut watcher)) {
                Ok(draft) => {
                    let set_pieces = draft.set_pieces().iter().map(|it| it.about().name).collect();
                    return Ok(Self { level: draft.level, set_pieces, restarts: attempt });
                }
                Err(setback) => setbacks.push(setback),
            }
        }
        let count =
            |setback: &Setback| setbacks.iter().filter(|it| it.setting == setback.setting).count();
        let Setback { setting, reason } = setbacks.iter().fold(&setbacks[0], |commonest, it| {
            if count(it) > count(commonest) { it } else { commonest }
        });
        let problem = Diagnostic::error(
            "impossible-settings",
            format!("`{setting}` cannot be met: {reason}"),
        );
        let help = format!(
            "{MOST_ATTEMPTS} layouts were tried; relax `{setting}` or the settings that crowd it"
        );
        Err(problem.with_help(help).into())
    }

    /// The level.
    pub fn level(&self) -> &Level {
        &self.level
    }

    /// The level, to keep or edit.
    pub fn into_level(self) -> Level {
        self.level
    }

    /// The names of its start and then of its features, as [`architects`](crate::architects) has
    /// them.
    pub fn set_pieces(&self) -> &[&'static str] {
        &self.set_pieces
    }

    /// How many layouts were given up before this one. With default settings it is nearly always 0.
    pub fn restarts(&self) -> u32 {
        self.restarts
    }
}

fn transform(run: Run<'_, ()>) -> Result<Draft, Setback> {
    let run = outlines::run(run)?;
    let run = planning::run(run)?;
    let run = masonry::run(run)?;
    let run = plastic::run(run)?;
    Ok(ephemera::run(run)?.finish())
}
