//! Plastic: what has a place on the map and rests on the finished tiles.

mod discover;
mod fence;
mod populate;
mod strataflux;
mod strataform;

use super::step::{Progress, Run};
use discover::Discover;
use fence::Fence;
pub(super) use populate::Populate;
use strataflux::Strataflux;
use strataform::Strataform;

pub(super) fn run(run: Run<'_, super::masonry::Annex>) -> Progress<'_, Populate> {
    run.then(Fence)?.then(Discover)?.then(Strataform)?.then(Strataflux)?.then(Populate)
}
