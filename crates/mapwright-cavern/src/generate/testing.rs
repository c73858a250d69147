//! Looking at drafts in tests.

use super::{Draft, Step};
use crate::{Cavern, Settings};

const SEEDS: u64 = 24;

/// Shows `look` the draft after `step`, for a run of seeds.
pub(crate) fn after(step: Step, look: impl FnMut(&Draft)) {
    after_with(Settings::default(), step, look);
}

pub(crate) fn after_with(settings: Settings, step: Step, mut look: impl FnMut(&Draft)) {
    watch(settings, |draft| {
        if draft.step == step {
            look(draft);
        }
    });
}

/// Shows `compare` what `take` saw before `step`, and the draft after it.
pub(crate) fn across<T>(
    step: Step,
    take: impl Fn(&Draft) -> T,
    mut compare: impl FnMut(T, &Draft),
) {
    let mut before = None;
    watch(Settings::default(), |draft| {
        if draft.step.number() + 1 == step.number() {
            before = Some(take(draft));
        } else if draft.step == step {
            compare(before.take().unwrap(), draft);
        }
    });
}

fn watch(settings: Settings, mut look: impl FnMut(&Draft)) {
    for seed in 1..=SEEDS {
        Cavern::generate_watched(&settings.clone().seed(seed), |now| look(now.draft)).unwrap();
    }
}
