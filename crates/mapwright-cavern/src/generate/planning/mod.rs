//! Planning: what each cave and hall is to be, before any tile is laid.

mod anchor;
mod establish;
mod flood;
mod measure;
mod mod_step;
mod negotiate;
mod pearl;
mod spine;

use super::step::{Progress, Run};
use anchor::Anchor;
use establish::Establish;
use flood::Flood;
use measure::Measure;
use mod_step::Mod;
use negotiate::Negotiate;
pub(super) use pearl::Pearl;

pub(super) fn run(run: Run<'_, super::outlines::Weave>) -> Progress<'_, Pearl> {
    run.then(Negotiate)?
        .then(Measure)?
        .then(Flood)?
        .then(Anchor)?
        .then(Mod)?
        .then(Establish)?
        .then(Pearl)
}
