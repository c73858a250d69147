//! A finished cavern.

use mapwright_source::Error;

use crate::draft::Draft;
use crate::generator::Generator;
use crate::generator::cave_map::{CaveMap, Landmarks};
use crate::generator::snapshot::Snapshot;
use crate::level::Level;
use crate::settings::table::Settings;

/// A generated level, which has passed the checker without a warning. It is what the last phase,
/// ephemera, gives.
///
/// ```
/// use mapwright_cavern::{Cavern, Settings};
///
/// let cavern = Cavern::generate(&Settings::default().seed(7).force("castaway"))?;
/// assert_eq!(cavern.set_pieces()[0], "castaway");
/// assert!(cavern.level().to_bytes().starts_with(b"comments{"));
/// # Ok::<(), mapwright_cavern::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Cavern {
    level: Level,
    set_pieces: Vec<&'static str>,
    restarts: u32,
    landmarks: Landmarks,
}

impl Cavern {
    /// Generates a cavern. Within a release, equal settings give the same bytes on every platform.
    ///
    /// # Errors
    ///
    /// `bad-setting` for a setting that is out of range, and `impossible-settings` for settings
    /// that contradict each other or leave no room.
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
    ///
    /// # Errors
    ///
    /// As [`generate`](Self::generate).
    pub fn generate_watched(
        settings: &Settings,
        watcher: impl FnMut(Snapshot<'_>),
    ) -> Result<Self, Error> {
        Generator::new().generate_watched(settings, watcher)
    }

    pub(super) fn of(draft: Draft) -> Self {
        Self {
            set_pieces: draft.set_piece_names(),
            restarts: draft.attempt,
            landmarks: Landmarks::of(&draft),
            level: draft.level,
        }
    }

    /// Its materials, start, caves and resources, for any game.
    pub fn map(&self) -> CaveMap {
        CaveMap::new(&self.level, &self.landmarks)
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
