//! The built-in architects. They are written with [`kit`](crate::kit) alone.

mod features;
mod starts;
mod terrain;

use std::sync::LazyLock;

use crate::about::{About, ArchitectInfo};
use crate::architect::Roster;

static BUILT_IN: LazyLock<Roster> =
    LazyLock::new(|| Roster::new([starts::all(), features::all(), terrain::all()].concat()));

impl Roster {
    /// The starts, then the features, then the terrain.
    pub(crate) fn built_in() -> &'static Self {
        &BUILT_IN
    }
}

/// Every built-in kind of cave and hall: the starts, the features and the plain terrain. Their
/// names go in [`Settings::favour`](crate::Settings::favour), [`ban`](crate::Settings::ban) and
/// [`force`](crate::Settings::force).
pub fn architects() -> impl Iterator<Item = ArchitectInfo> {
    Roster::built_in().abouts.iter().map(About::info)
}
