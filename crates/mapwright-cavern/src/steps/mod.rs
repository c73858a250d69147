//! The 32 steps: a folder for each phase, and a file for each step.

pub(crate) mod ephemera;
pub(crate) mod masonry;
mod outlines;
mod planning;
pub(crate) mod plastic;
#[cfg(test)]
mod testing;

use crate::architect::Roster;
use crate::draft::Draft;
use crate::draft::retry::Retry;
use crate::draft::step::Step;

/// Does one step to a draft that has had all those before it.
pub(crate) fn apply(step: Step, draft: &mut Draft, roster: &Roster) -> Result<(), Retry> {
    draft.step = step;
    draft.retouched.clear();
    match step {
        Step::Partition => outlines::partition::run(draft),
        Step::Discriminate => outlines::discriminate::run(draft)?,
        Step::Triangulate => outlines::triangulate::run(draft),
        Step::Span => outlines::span::run(draft),
        Step::Clip => outlines::clip::run(draft),
        Step::Bore => outlines::bore::run(draft),
        Step::Weave => outlines::weave::run(draft),

        Step::Negotiate => planning::negotiate::run(draft),
        Step::Measure => planning::measure::run(draft),
        Step::Flood => planning::flood::run(draft),
        Step::Anchor => planning::anchor::run(draft, roster)?,
        Step::Mod => planning::modify::run(draft, roster),
        Step::Establish => planning::establish::run(draft, roster)?,
        Step::Pearl => planning::pearl::run(draft),

        Step::Foundation => masonry::foundation::run(draft),
        Step::Rough => masonry::rough::run(draft, roster)?,
        Step::Brace => masonry::brace::run(draft)?,
        Step::Grout => masonry::grout::run(draft)?,
        Step::Sand => masonry::sand::run(draft),
        Step::Fine => masonry::fine::run(draft, roster)?,
        Step::Annex => masonry::annex::run(draft),

        Step::Fence => plastic::fence::run(draft),
        Step::Discover => plastic::discover::run(draft),
        Step::Strataform => plastic::strataform::run(draft),
        Step::Strataflux => plastic::strataflux::run(draft),
        Step::Populate => plastic::populate::run(draft, roster),

        Step::Aerate => ephemera::aerate::run(draft, roster),
        Step::Adjure => ephemera::adjure::run(draft, roster),
        Step::Enscribe => ephemera::enscribe::run(draft),
        Step::Preprogram => ephemera::preprogram::run(draft, roster),
        Step::Program => ephemera::program::run(draft, roster),
        Step::Serialize => ephemera::serialize::run(draft, roster)?,
    }
    Ok(())
}
