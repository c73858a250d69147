//! A caller's own step, and what is checked after it.

use std::ops::RangeInclusive;

use mapwright_source::{Diagnostic, Error};

use crate::codes;

use crate::dice::{Dice, mix};
use crate::draft::Draft;
use crate::draft::step::Step;
use crate::generator::snapshot::Snapshot;

/// The cavern between two steps, with the changes that are still safe there.
///
/// | After | Can change |
/// |---|---|
/// | Partition | [`remove_baseplate`](Self::remove_baseplate) |
/// | Discriminate | [`move_cave`](Self::move_cave) |
/// | Triangulate to Weave | [`add_path`](Self::add_path), [`remove_path`](Self::remove_path) |
/// | Negotiate to Mod | [`set_fluid`](Self::set_fluid) |
/// | Measure to Establish | [`set_radius`](Self::set_radius) |
/// | Establish to Sand | [`set_budget`](Self::set_budget) |
/// | Rough to Annex | [`set_tile`](Self::set_tile) |
/// | Foundation to Populate | [`set_resources`](Self::set_resources) |
/// | Strataflux | [`set_height`](Self::set_height) |
/// | Discover to Preprogram | [`add_unit`](Self::add_unit) |
/// | Populate to Adjure | [`set_landslide`](Self::set_landslide) |
/// | Aerate, Adjure | [`set_air`](Self::set_air) |
/// | Enscribe to Serialize | [`set_name`](Self::set_name), [`set_text`](Self::set_text) |
/// | Fence to Preprogram | [`script`](Self::script) |
/// | Program, Serialize | anything, through [`level_mut`](Self::level_mut) |
///
/// A method that is called at any other time fails with `bad-change`, names the step that it would
/// break, and changes nothing. When the hook returns, the cavern is held against what the later
/// steps need. The checker has the last word: a level with any finding is never let out.
///
/// ```
/// use mapwright_cavern::{Generator, Settings, Step, Tile};
///
/// let softened = Generator::new().after(Step::Sand, |change| {
///     let tiles: Vec<_> = change.snapshot().level().into_iter().flat_map(|l| l.tiles()).collect();
///     for (at, tile) in tiles {
///         if tile == Tile::HARD_ROCK {
///             change.set_tile(at, Tile::LOOSE_ROCK)?;
///         }
///     }
///     Ok(())
/// });
/// let cavern = softened.generate(&Settings::default())?;
/// assert!(cavern.level().tiles().all(|(_, tile)| tile != Tile::HARD_ROCK));
/// # Ok::<(), mapwright_cavern::Error>(())
/// ```
#[derive(Debug)]
pub struct Change<'a> {
    pub(super) draft: &'a mut Draft,
    pub(super) has_changed: bool,
    /// Which plans were within reach before the first tile was changed.
    pub(super) reach_before: Option<Vec<bool>>,
    streams_given: u64,
}

impl<'a> Change<'a> {
    pub(super) fn new(draft: &'a mut Draft) -> Self {
        Self { draft, has_changed: false, reach_before: None, streams_given: 0 }
    }

    /// The step that has just run.
    pub fn step(&self) -> Step {
        self.draft.step
    }

    /// The cavern as it stands.
    pub fn snapshot(&self) -> Snapshot<'_> {
        Snapshot { draft: self.draft }
    }

    /// A new random stream. It follows from the seed, and takes nothing from any step's.
    pub fn dice(&mut self) -> Dice {
        self.streams_given += 1;
        let seed = mix(mix(self.draft.seed, self.draft.attempt.into()), self.streams_given);
        Dice::new(seed, &format!("after {}", self.step()))
    }

    /// Refuses a `method` outside its steps. The step after the last of them has `used` what it
    /// would change.
    pub(super) fn require(
        &self,
        method: &str,
        steps: RangeInclusive<Step>,
        used: &str,
    ) -> Result<(), Error> {
        let now = self.step();
        let (first, last) = steps.into_inner();
        let reason = match Step::ALL.get(last.number()) {
            _ if now < first => format!("it needs `{first}` to have run"),
            Some(next) if now > last => format!("`{next}` has {used}"),
            _ => return Ok(()),
        };
        let problem = Diagnostic::error(
            codes::BAD_CHANGE,
            format!("`{method}` cannot follow `{now}`: {reason}"),
        );
        let help = if first == last {
            format!("call it after `{first}`")
        } else {
            format!("call it after a step from `{first}` to `{last}`")
        };
        Err(problem.with_help(help).into())
    }

    /// The error for an argument that names nothing, or is out of range.
    pub(super) fn refuse<T>(&self, fault: &str) -> Result<T, Error> {
        Err(Error::new(
            codes::BAD_CHANGE,
            format!("in the change after `{}`, {fault}", self.step()),
        ))
    }

    /// The error for a change that takes away what a `later` step needs.
    pub(super) fn breaks<T>(&self, later: Step, need: &str) -> Result<T, Error> {
        Err(Error::new(
            codes::BAD_CHANGE,
            format!("the change after `{}` breaks `{later}`: {need}", self.step()),
        ))
    }

    /// Mends what a change may leave to be mended, and refuses what cannot be.
    pub(super) fn finish(mut self) -> Result<(), Error> {
        if !self.has_changed {
            return Ok(());
        }
        let step = self.step();
        self.draft.influences.push(format!("a change after `{step}`"));
        match step {
            Step::Triangulate => match self.draft.unmeshed_cave() {
                Some(cave) => self.breaks(Step::Span, &format!("no path leads to cave {cave}")),
                None => Ok(()),
            },
            _ if (Step::Span..=Step::Weave).contains(&step) => {
                match self.draft.mend_spanning_tree() {
                    Some(cave) => {
                        self.breaks(Step::Establish, &format!("no hall leads to cave {cave}"))
                    }
                    None => Ok(()),
                }
            }
            Step::Serialize => crate::steps::ephemera::serialize::check(self.draft)
                .or_else(|retry| self.breaks(Step::Serialize, &retry.reason)),
            _ => self.finish_tiles(),
        }
    }
}
