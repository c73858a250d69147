//! Looking at drafts in tests.

use crate::architect::Roster;
use crate::dig::{open_floor, stands};
use crate::draft::Draft;
use crate::draft::context::Context;
use crate::draft::step::Step;
use crate::settings::table::Settings;

const SEEDS: u64 = 24;

/// Shows `look` the draft after `step`, for a run of seeds.
pub(crate) fn after(step: Step, look: impl FnMut(&Draft)) {
    after_with(Settings::default(), step, look);
}

pub(crate) fn after_with(settings: Settings, step: Step, mut look: impl FnMut(&Draft)) {
    watch(settings, step, |draft| {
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
    watch(Settings::default(), step, |draft| {
        if draft.step.number() + 1 == step.number() {
            before = Some(take(draft));
        } else if draft.step == step {
            compare(before.take().unwrap(), draft);
        }
    });
}

/// Runs each seed as far as `last`, and shows `look` the draft after every step.
fn watch(settings: Settings, last: Step, mut look: impl FnMut(&Draft)) {
    let roster = Roster::built_in();
    for seed in 1..=SEEDS {
        let context = Context::resolve(None, &settings.clone().seed(seed), &roster.abouts).unwrap();
        let arrives = |attempt| {
            let mut draft = Draft::new(context.clone(), attempt);
            Step::ALL[..last.number()]
                .iter()
                .all(|&step| super::apply(step, &mut draft, roster).map(|()| look(&draft)).is_ok())
        };
        assert!((0..10).any(arrives), "seed {seed}");
    }
}

pub(crate) fn falling_walls(draft: &Draft) -> usize {
    let in_view = open_floor(&draft.level.tiles, draft.open_flags());
    in_view.positions().filter(|&at| !draft.class(at).is_floor() && !stands(at, &in_view)).count()
}
