//! Bend each path through the spare baseplates that it crosses.

use crate::draft::Draft;
use crate::draft::shapes::PathKind;
use crate::geometry::line;
use crate::grid::Grid;
use crate::sorting::sort_by_key;

pub(crate) fn run(draft: &mut Draft) {
    let mut spare = Grid::new(draft.canvas(), draft.canvas(), None);
    for (index, plate) in draft.plates.iter().enumerate().filter(|(_, plate)| !plate.cave) {
        for at in plate.tiles() {
            spare[at] = Some(index);
        }
    }
    // The spanning paths choose first, and keep what they take.
    sort_by_key(&mut draft.paths, |path| i64::from(path.kind != PathKind::Spanning));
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
                    for at in draft.plates[index].tiles() {
                        spare[at] = None;
                    }
                }
            }
        }
    }
}

const LEAST_PROGRESS: f64 = 2.0;

#[cfg(test)]
mod tests {
    use crate::draft::step::Step;
    use crate::steps::testing::*;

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
