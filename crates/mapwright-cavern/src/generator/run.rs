//! Taking a draft through the steps, and starting over when an attempt has to be given up.
//!
//! A run starts over from its last *checkpoint*. That is the blank draft, until the caller
//! supplies, changes or branches something: their work is then kept, and only the later steps are
//! redone with other dice. Stopping between phases makes no checkpoint, which is why phases in a
//! chain give the same bytes as one run.

use std::sync::Arc;

use mapwright_source::{Diagnostic, Error};

use crate::codes;

use crate::dice::mix;
use crate::draft::Draft;
use crate::draft::retry::Retry;
use crate::draft::step::Step;
use crate::generator::Generator;
use crate::generator::change::Change;
use crate::generator::snapshot::Snapshot;

/// Settings that no layout suits in this many tries are taken to be impossible.
const MOST_ATTEMPTS: usize = 60;

#[derive(Clone, Debug)]
pub(super) struct Run {
    generator: Generator,
    pub(super) draft: Box<Draft>,
    /// How many steps the draft has had.
    done: usize,
    checkpoint: Arc<Draft>,
    done_at_checkpoint: usize,
    /// Why each attempt since the checkpoint was given up, and in which step.
    failures: Vec<(Step, Retry)>,
}

impl Run {
    pub(super) fn begin(generator: &Generator, draft: Draft) -> Self {
        Self {
            generator: generator.clone(),
            checkpoint: Arc::new(draft.clone()),
            draft: Box::new(draft),
            done: 0,
            done_at_checkpoint: 0,
            failures: Vec::new(),
        }
    }

    /// Takes up a draft whose last step was done elsewhere.
    pub(super) fn resume(generator: &Generator, draft: Draft) -> Result<Self, Error> {
        let mut run = Self::begin(generator, draft);
        run.done = run.draft.step.number();
        run.call_hooks()?;
        run.keep();
        Ok(run)
    }

    pub(super) fn through(mut self, last: Step) -> Result<Self, Error> {
        self.advance(last, &mut |_| {})?;
        Ok(self)
    }

    /// Does the steps up to and including `last`.
    pub(super) fn advance(
        &mut self,
        last: Step,
        watcher: &mut dyn FnMut(Snapshot<'_>),
    ) -> Result<(), Error> {
        while self.done < last.number() {
            let step = Step::ALL[self.done];
            let outcome = crate::steps::apply(step, &mut self.draft, &self.generator.roster);
            if let Some(refusal) = self.draft.refusal.take() {
                return Err(Error::new(codes::BAD_ARCHITECT, refusal));
            }
            match outcome {
                Ok(()) => {
                    self.done += 1;
                    self.call_hooks()?;
                    watcher(Snapshot { draft: &self.draft });
                }
                Err(retry) => self.start_over(step, retry)?,
            }
        }
        Ok(())
    }

    fn call_hooks(&mut self) -> Result<(), Error> {
        let mut change = Change::new(&mut self.draft);
        for (step, hook) in &self.generator.hooks {
            if *step == change.step() {
                hook(&mut change)?;
            }
        }
        change.finish()
    }

    /// The same draft, whose later steps have other dice.
    pub(super) fn branch(&self, seed: u64) -> Self {
        let mut run = self.clone();
        run.draft.seed = mix(run.draft.seed, seed);
        run.draft.influences.push(format!("branch {seed} after `{}`", run.draft.step));
        run.keep();
        run
    }

    /// Makes a checkpoint.
    pub(super) fn keep(&mut self) {
        self.checkpoint = Arc::new((*self.draft).clone());
        self.done_at_checkpoint = self.done;
        self.failures.clear();
    }

    fn start_over(&mut self, step: Step, retry: Retry) -> Result<(), Error> {
        self.failures.push((step, retry));
        if self.failures.len() == MOST_ATTEMPTS {
            return Err(self.give_up());
        }
        let attempt = self.draft.attempt + 1;
        *self.draft = Draft { attempt, ..(*self.checkpoint).clone() };
        self.done = self.done_at_checkpoint;
        Ok(())
    }

    /// Blames what most attempts were given up for.
    fn give_up(&self) -> Error {
        let count = |(_, retry): &&(Step, Retry)| {
            self.failures.iter().filter(|(_, other)| other.setting == retry.setting).count()
        };
        let (step, retry) =
            self.failures.iter().rev().max_by_key(count).unwrap_or(&self.failures[0]);
        // `size` stands for any lack of room or fault of the level, which a change may well cause.
        if retry.setting == "size" && !self.draft.influences.is_empty() {
            let message = format!(
                "`{step}` cannot go on from {}: {}",
                self.draft.influences.join(" and "),
                retry.reason
            );
            return Error::new(codes::BAD_CHANGE, message);
        }
        let setting = retry.setting;
        let outsiders = self.generator.roster.outsiders().join(", ");
        let mut help = format!(
            "{MOST_ATTEMPTS} layouts were tried; relax `{setting}` or the settings that crowd it"
        );
        if self.done_at_checkpoint > 0 {
            help = format!(
                "{MOST_ATTEMPTS} ways on were tried; relax `{setting}`, or take another layout"
            );
        } else if !outsiders.is_empty() {
            help += &format!(", or look at what these architects do: {outsiders}");
        }
        Diagnostic::error(codes::IMPOSSIBLE_SETTINGS, retry.to_string()).with_help(help).into()
    }
}
