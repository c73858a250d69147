//! The generator as callers see it: whole, phase by phase, or with changes between its steps.

pub(crate) mod cave_map;
pub(crate) mod cavern;
pub(crate) mod change;
mod change_layout;
mod change_level;
pub(crate) mod outline;
pub(crate) mod phases;
mod run;
mod settings;
pub(crate) mod snapshot;

use std::fmt;
use std::sync::Arc;

use mapwright_source::{Error, Source};

use crate::about::{About, ArchitectInfo};
use crate::architect::{Architect, Roster};
use crate::draft::Draft;
use crate::draft::choices::Area;
use crate::draft::context::Context;
use crate::draft::step::Step;
use crate::generator::cavern::Cavern;
use crate::generator::change::Change;
use crate::generator::outline::Outline;
use crate::generator::phases::Outlines;
use crate::generator::run::Run;
use crate::generator::snapshot::Snapshot;
use crate::level::Level;
use crate::limits::Limits;
use crate::settings::table::Settings;

type Hook = dyn Fn(&mut Change<'_>) -> Result<(), Error> + Send + Sync;

/// The generator, with architects and steps of your own. It is cheap to clone, and to share between
/// threads. With nothing added, it makes what [`Cavern::generate`] does.
///
/// ```
/// use mapwright_cavern::{Generator, Settings, Step, Text};
///
/// let generator = Generator::new()
///     .after(Step::Enscribe, |change| change.set_text(Text::Briefing, "Dig, CADET."));
/// let cavern = generator.generate(&Settings::default().seed(7))?;
/// assert_eq!(cavern.level().text(Text::Briefing), "Dig, CADET.");
/// # Ok::<(), mapwright_cavern::Error>(())
/// ```
#[derive(Clone)]
pub struct Generator {
    roster: Roster,
    hooks: Vec<(Step, Arc<Hook>)>,
}

impl Default for Generator {
    fn default() -> Self {
        Self::new()
    }
}

impl Generator {
    /// The built-in architects and the 32 steps.
    pub fn new() -> Self {
        Self { roster: Roster::built_in().clone(), hooks: Vec::new() }
    }

    /// Adds an architect, which settings can then favour, ban or force by its name. Every level
    /// records that it was there.
    #[must_use]
    pub fn architect(mut self, architect: impl Architect + 'static) -> Self {
        self.roster.add(Arc::new(architect));
        self
    }

    /// Runs `hook` after `step`, and after the hooks that were added for it before. It runs again
    /// whenever a layout is given up and the step is redone. An error from it ends the run.
    #[must_use]
    pub fn after(
        mut self,
        step: Step,
        hook: impl Fn(&mut Change<'_>) -> Result<(), Error> + Send + Sync + 'static,
    ) -> Self {
        self.hooks.push((step, Arc::new(hook)));
        self
    }

    /// Its architects: the built-in ones, and then yours.
    pub fn architects(&self) -> impl Iterator<Item = ArchitectInfo> {
        self.roster.abouts.iter().map(About::info)
    }

    /// Generates a cavern.
    ///
    /// # Errors
    ///
    /// As [`Cavern::generate`]; `bad-architect` or `bad-change` if something of yours asks for what
    /// cannot be done; and any error of a hook.
    pub fn generate(&self, settings: &Settings) -> Result<Cavern, Error> {
        self.watch(settings, &mut |_| {})
    }

    /// Generates a cavern, and shows the work to `watcher` after each step and its hooks.
    ///
    /// # Errors
    ///
    /// As [`generate`](Self::generate).
    pub fn generate_watched(
        &self,
        settings: &Settings,
        mut watcher: impl FnMut(Snapshot<'_>),
    ) -> Result<Cavern, Error> {
        self.watch(settings, &mut watcher)
    }

    fn watch(
        &self,
        settings: &Settings,
        watcher: &mut dyn FnMut(Snapshot<'_>),
    ) -> Result<Cavern, Error> {
        let mut run = Run::begin(self, self.draft(settings, None)?);
        run.advance(Step::Serialize, watcher)?;
        Ok(Cavern::of(*run.draft))
    }

    /// Runs the first phase, from which the others follow.
    ///
    /// # Errors
    ///
    /// As [`generate`](Self::generate).
    pub fn outlines(&self, settings: &Settings) -> Result<Outlines, Error> {
        Run::begin(self, self.draft(settings, None)?).through(Step::Weave).map(Outlines)
    }

    /// Takes an outline of your own in place of the first phase. Of the hooks for its steps, only
    /// those after Weave run. The settings for the size, the number of caves and the loops are
    /// passed over.
    ///
    /// # Errors
    ///
    /// `bad-outline` if a cave does not fit or cannot be reached, and otherwise as
    /// [`generate`](Self::generate).
    pub fn outlines_from(&self, outline: &Outline, settings: &Settings) -> Result<Outlines, Error> {
        let mut draft = self.draft(settings, Some(outline.area()?))?;
        outline.draw(&mut draft)?;
        Run::resume(self, draft).map(Outlines)
    }

    /// As [`Settings::parse_with`], but the text may name your architects.
    ///
    /// # Errors
    ///
    /// As [`Settings::parse_with`].
    pub fn parse_settings(
        &self,
        source: impl Into<Source>,
        limits: &Limits,
    ) -> Result<Settings, Error> {
        Settings::read(source.into(), limits, &self.roster.names())
    }

    /// As [`Settings::recorded_in`], for a level that was made with your architects.
    ///
    /// # Errors
    ///
    /// As [`Settings::recorded_in`]. `missing-architect` names those that this generator lacks.
    pub fn settings_recorded_in(&self, level: &Level) -> Result<Settings, Error> {
        Settings::read_record(level, &self.roster.names())
    }

    /// A draft that has had no step.
    fn draft(&self, settings: &Settings, area: Option<Area>) -> Result<Draft, Error> {
        self.roster.check()?;
        settings.check_ranges(&self.roster.names())?;
        Ok(Draft::new(Context::resolve(area, settings, &self.roster.abouts)?, 0))
    }
}

impl fmt::Debug for Generator {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Generator")
            .field("outsiders", &self.roster.outsiders())
            .field("hooks", &self.hooks.len())
            .finish()
    }
}
