//! Masonry: the tiles. After this phase no tile changes its material.

mod annex;
mod brace;
mod deposits;
mod fine;
mod foundation;
mod grout;
mod rough;
mod sand;

use super::step::{Progress, Run};
pub(super) use annex::Annex;
use brace::Brace;
use fine::Fine;
use foundation::Foundation;
use grout::Grout;
use rough::Rough;
use sand::Sand;

pub(super) fn run(run: Run<'_, super::planning::Pearl>) -> Progress<'_, Annex> {
    run.then(Foundation)?.then(Rough)?.then(Brace)?.then(Grout)?.then(Sand)?.then(Fine)?.then(Annex)
}
