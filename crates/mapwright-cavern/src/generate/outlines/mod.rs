//! Outlines: where the caves are, and which are joined.

mod bore;
mod clip;
mod discriminate;
mod partition;
mod span;
mod triangulate;
mod weave;

use super::step::{Progress, Run};
use bore::Bore;
use clip::Clip;
use discriminate::Discriminate;
use partition::Partition;
use span::Span;
use triangulate::Triangulate;
pub(super) use weave::Weave;

pub(super) fn run(run: Run<'_, ()>) -> Progress<'_, Weave> {
    run.then(Partition)?
        .then(Discriminate)?
        .then(Triangulate)?
        .then(Span)?
        .then(Clip)?
        .then(Bore)?
        .then(Weave)
}
