//! Turn baseplates and paths into plans. Two caves that abut well become one.

use crate::draft::Draft;
use crate::draft::plan::Plan;
use crate::draft::shapes::{Baseplate, PathKind};

pub(crate) fn run(draft: &mut Draft) {
    let mut taken = vec![false; draft.context.caves];
    let (mut caves, mut halls) = (Vec::new(), Vec::new());
    for path in &draft.paths {
        let plates: Vec<Baseplate> = path.plates.iter().map(|&index| draft.plates[index]).collect();
        let free = path.kind == PathKind::Spanning && path.ends().iter().all(|&end| !taken[end]);
        // A level needs a start and somewhere to go, so the last three caves stay apart.
        let spare = draft.context.caves - caves.len() > 3;
        if free && spare && matches!(&plates[..], [first, second] if abut_well(first, second)) {
            for end in path.ends() {
                taken[end] = true;
            }
            caves.push(plates);
        } else {
            halls.push((plates, path.kind == PathKind::Auxiliary));
        }
    }
    caves.extend(
        draft.plates.iter().zip(taken).filter(|(_, taken)| !taken).map(|(&plate, _)| vec![plate]),
    );
    for plates in caves {
        draft.plans.push(Plan::new(draft.plans.len(), plates, true));
    }
    for (plates, optional) in halls {
        draft.plans.push(Plan { optional, ..Plan::new(draft.plans.len(), plates, false) });
    }
}

/// Whether two baseplates face each other, across the one tile that slicing left, along nearly all
/// of the longer side.
fn abut_well(first: &Baseplate, second: &Baseplate) -> bool {
    match first.overlap(second) {
        (shared, -1) => shared * 8 >= first.rows.max(second.rows) * 7,
        (-1, shared) => shared * 8 >= first.cols.max(second.cols) * 7,
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::draft::step::Step;
    use crate::steps::testing::*;

    #[test]
    fn every_cave_baseplate_is_in_one_cave_and_abutting_pairs_merge() {
        let mut merged = 0;
        after(Step::Negotiate, |draft| {
            let caves = || draft.plans.iter().filter(|plan| plan.cave);
            for plate in draft.plates.iter().filter(|plate| plate.cave) {
                assert_eq!(caves().filter(|plan| plan.plates.contains(plate)).count(), 1);
            }
            let pairs: Vec<_> = caves().filter(|plan| plan.plates.len() == 2).collect();
            assert!(pairs.iter().all(|plan| abut_well(&plan.plates[0], &plan.plates[1])));
            assert_eq!(draft.plans.len() - caves().count() + pairs.len(), draft.paths.len());
            merged += pairs.len();
        });
        assert!(merged > 10);
    }
}
