//! Taking a draft through the steps, and starting over when a layout has to be given up.

use mapwright_source::{Diagnostic, Error};

use crate::codes;

use crate::architect::Roster;
use crate::draft::Draft;
use crate::draft::context::Context;
use crate::draft::retry::Retry;
use crate::draft::step::Step;
use crate::generator::snapshot::Snapshot;
use crate::settings::table::Settings;

/// Settings that no layout suits in this many tries are taken to be impossible.
const MOST_ATTEMPTS: usize = 60;

pub(super) struct Run {
    roster: Roster,
    pub(super) draft: Draft,
    /// How many steps the draft has had.
    done: usize,
    retries: Vec<Retry>,
}

impl Run {
    pub(super) fn begin(settings: &Settings, roster: &Roster) -> Result<Self, Error> {
        settings.check_ranges(&roster.names())?;
        let draft = Draft::new(Context::resolve(settings, &roster.abouts)?, 0);
        Ok(Self { roster: roster.clone(), draft, done: 0, retries: Vec::new() })
    }

    /// Does the steps up to and including `last`.
    pub(super) fn advance(
        &mut self,
        last: Step,
        watcher: &mut dyn FnMut(Snapshot<'_>),
    ) -> Result<(), Error> {
        while self.done < last.number() {
            let outcome = crate::steps::apply(Step::ALL[self.done], &mut self.draft, &self.roster);
            if let Some(refusal) = self.draft.refusal.take() {
                return Err(Error::new(codes::BAD_ARCHITECT, refusal));
            }
            match outcome {
                Ok(()) => {
                    self.done += 1;
                    watcher(Snapshot { draft: &self.draft });
                }
                Err(retry) => self.start_over(retry)?,
            }
        }
        Ok(())
    }

    fn start_over(&mut self, retry: Retry) -> Result<(), Error> {
        self.retries.push(retry);
        if self.retries.len() == MOST_ATTEMPTS {
            return Err(self.give_up());
        }
        // Mod may have changed the context, so it is worked out afresh.
        let context = Context::resolve(&self.draft.context.settings, &self.roster.abouts)?;
        self.draft = Draft::new(context, self.draft.attempt + 1);
        self.done = 0;
        Ok(())
    }

    /// Blames the setting that most layouts were given up for.
    fn give_up(&self) -> Error {
        let count = |retry: &Retry| {
            self.retries.iter().filter(|other| other.setting == retry.setting).count()
        };
        let mut commonest = &self.retries[0];
        for retry in &self.retries {
            if count(retry) > count(commonest) {
                commonest = retry;
            }
        }
        let setting = commonest.setting;
        let help = format!(
            "{MOST_ATTEMPTS} layouts were tried; relax `{setting}` or the settings that crowd it"
        );
        Diagnostic::error(codes::IMPOSSIBLE_SETTINGS, commonest.to_string()).with_help(help).into()
    }
}
