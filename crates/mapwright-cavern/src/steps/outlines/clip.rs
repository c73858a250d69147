//! Drop the optional paths that would make long, straight halls.

use crate::draft::Draft;
use crate::draft::shapes::PathKind;

pub(crate) fn run(draft: &mut Draft) {
    let plates = &draft.plates;
    let spanning = draft.paths.iter().filter(|path| path.kind == PathKind::Spanning);
    let usual =
        spanning.map(|path| path.length(plates)).sum::<f64>() / (draft.context.caves - 1) as f64;
    draft.paths.retain(|path| {
        path.kind != PathKind::Ambiguous || !path.on_rim && path.length(plates) <= usual * LONGEST
    });
}

/// As a multiple of the usual hall. Longer paths belong to the slivers just inside the rim.
const LONGEST: f64 = 2.3;

#[cfg(test)]
mod tests {
    use super::*;
    use crate::draft::step::Step;
    use crate::steps::testing::*;

    #[test]
    fn no_optional_path_runs_along_the_rim() {
        let on_rim = |draft: &Draft| {
            draft
                .paths
                .iter()
                .filter(|path| path.on_rim && path.kind == PathKind::Ambiguous)
                .count()
        };
        across(Step::Clip, on_rim, |before, draft| {
            assert!(before > 0);
            assert_eq!(on_rim(draft), 0);
            assert!(draft.paths.len() >= draft.context.caves);
        });
    }
}
