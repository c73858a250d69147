//! The first four phases as values. The fifth gives a [`Cavern`].

use mapwright_source::Error;

use crate::draft::step::Step;
use crate::generator::cave_map::{CaveMap, Landmarks};
use crate::generator::cavern::Cavern;
use crate::generator::change::Change;
use crate::generator::run::Run;
use crate::generator::snapshot::Snapshot;

/// Where the caves are and which are joined: a cavern after the first phase.
///
/// Each phase takes the one before. In a chain they give what
/// [`Generator::generate`](crate::Generator::generate) does, byte for byte. So a phase that finds
/// no room starts over with another layout, as that would: see [`Snapshot::restarts`]. To keep a
/// layout whatever happens, [`branch`](Self::branch) from it.
///
/// ```
/// use mapwright_cavern::{Cavern, Generator, Settings};
///
/// let settings = Settings::default().seed(7);
/// let masonry = Generator::new().outlines(&settings)?.planning()?.masonry()?;
/// let usual = masonry.clone().plastic()?.ephemera()?;
/// let other = masonry.branch(1).plastic()?.ephemera()?;
/// assert_eq!(usual.level(), Cavern::generate(&settings)?.level());
/// assert_eq!(usual.map(), other.map());
/// assert_ne!(usual.level().name(), other.level().name());
/// # Ok::<(), mapwright_cavern::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Outlines(pub(super) Run);

/// What each cave and hall is to be, and its shape: a cavern after the second phase.
#[derive(Clone, Debug)]
pub struct Planning(Run);

/// The tiles, buildings and resources: a cavern after the third phase.
#[derive(Clone, Debug)]
pub struct Masonry(Run);

/// The final map, with its heights, units and hazards: a cavern after the fourth phase.
#[derive(Clone, Debug)]
pub struct Plastic(Run);

/// The methods that every phase has.
macro_rules! phase_methods {
    () => {
        /// Its baseplates, paths, plans and level so far.
        pub fn snapshot(&self) -> Snapshot<'_> {
            Snapshot { draft: &self.0.draft }
        }

        /// A copy whose later phases make other choices for each `seed`, and never give this
        /// layout up.
        #[must_use]
        pub fn branch(&self, seed: u64) -> Self {
            Self(self.0.branch(seed))
        }

        /// Changes it, as a hook after its last step could. Later phases never give the result up.
        ///
        /// # Errors
        ///
        /// Any error of `edit`, or `bad-change` if it breaks what a later step needs.
        pub fn change(
            mut self,
            edit: impl FnOnce(&mut Change<'_>) -> Result<(), Error>,
        ) -> Result<Self, Error> {
            let mut change = Change::new(&mut self.0.draft);
            edit(&mut change)?;
            change.finish()?;
            self.0.keep();
            Ok(self)
        }
    };
}

impl Outlines {
    phase_methods!();

    /// Runs the second phase.
    ///
    /// # Errors
    ///
    /// As [`Generator::generate`](crate::Generator::generate).
    pub fn planning(self) -> Result<Planning, Error> {
        self.0.through(Step::Pearl).map(Planning)
    }
}

impl Planning {
    phase_methods!();

    /// Runs the third phase.
    ///
    /// # Errors
    ///
    /// As [`Generator::generate`](crate::Generator::generate).
    pub fn masonry(self) -> Result<Masonry, Error> {
        self.0.through(Step::Annex).map(Masonry)
    }
}

impl Masonry {
    phase_methods!();

    /// Runs the fourth phase.
    ///
    /// # Errors
    ///
    /// As [`Generator::generate`](crate::Generator::generate).
    pub fn plastic(self) -> Result<Plastic, Error> {
        self.0.through(Step::Populate).map(Plastic)
    }

    /// Its materials, start, caves and resources, cropped as the finished cavern's will be.
    pub fn map(&self) -> CaveMap {
        let mut draft = self.0.draft.clone();
        crate::steps::plastic::fence::run(&mut draft);
        CaveMap::new(&draft.level, &Landmarks::of(&draft))
    }
}

impl Plastic {
    phase_methods!();

    /// Runs the last phase.
    ///
    /// # Errors
    ///
    /// As [`Generator::generate`](crate::Generator::generate).
    pub fn ephemera(self) -> Result<Cavern, Error> {
        self.0.through(Step::Serialize).map(|run| Cavern::of(*run.draft))
    }

    /// Its materials, start, caves and resources.
    pub fn map(&self) -> CaveMap {
        CaveMap::new(&self.0.draft.level, &Landmarks::of(&self.0.draft))
    }
}
