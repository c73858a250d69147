//! Ephemera: air, objectives, words and the script.

mod adjure;
mod aerate;
mod enscribe;
mod preprogram;
mod program;
mod serialize;

use super::step::{Progress, Run};
use adjure::Adjure;
use aerate::Aerate;
use enscribe::Enscribe;
use preprogram::Preprogram;
use program::Program;
pub(super) use serialize::Serialize;

pub(super) fn run(run: Run<'_, super::plastic::Populate>) -> Progress<'_, Serialize> {
    run.then(Aerate)?.then(Adjure)?.then(Enscribe)?.then(Preprogram)?.then(Program)?.then(Serialize)
}
