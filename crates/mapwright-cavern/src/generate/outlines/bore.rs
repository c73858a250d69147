//! Bend each path through the spare baseplates that it crosses.

use crate::generate::step::Transform;
use crate::generate::{Draft, Setback, Step};
use crate::generate::{PathKind, line};
use crate::grid::Grid;

pub(in crate::generate) struct Bore;

impl Transform for Bore {
    type After = super::Clip;
    const STEP: Step = Step::Bore;

    fn apply(draft: &mut Draft) -> Result<(), Setback> {
        let mut spare = Grid::new(draft.canvas(), draft.canvas(), None);
        for (index, plate) in draft.plates.iter().enumerate().filter(|(_, plate)| !plate.cave) {
            plate.tiles().for_each(|at| spare[at] = Some(index));
        }
        // The spanning paths choose first, and keep what they take.
        draft.paths.sort_by_key(|path| path.kind != PathKind::Spanning);
        for path in &mut draft.paths {
            let [from, to] = path.ends().map(|end| draft.plates[end].centre());
            let mut last = from;
            for at in line(from.tile(), to.tile()) {
                let Some(index) = spare[at] else { continue };
                let bend = draft.plates[index].centre();
                // A bend must bring the path nearer its end, or the hall would double back.
                if bend.distance(to) + LEAST_PROGRESS < last.distance(to)
                    && bend.distance(to) > LEAST_PROGRESS
                {
                    path.plates.insert(path.plates.len() - 1, index);
                    last = bend;
                    if path.kind == PathKind::Spanning {
                        draft.plates[index].tiles().for_each(|at| spare[at] = None);
                    }
                }
            }
        }
        Ok(())
    }
}

const LEAST_PROGRESS: f64 = 2.0;

#[cfg(test)]
mod tests {
    use super::*;
    use crate::generate::testing::*;

    #[test]
    fn paths_keep_their_ends_and_bend_through_spare_baseplates() {
        after(Step::Bore, |draft| {
            assert!(draft.paths.iter().any(|path| path.plates.len() > 2));
            for path in &draft.paths {
                let is_end = |plate| path.ends().contains(&plate);
                assert!(path.plates.iter().all(|&plate| draft.plates[plate].cave == is_end(plate)));
            }
        });
    }
}
