//! Join the caves by a Delaunay mesh of ambiguous paths.

use delaunator::{EMPTY, next_halfedge};

use crate::draft::Draft;
use crate::draft::shapes::{Path, PathKind};

pub(crate) fn run(draft: &mut Draft) {
    let centres = draft.plates[..draft.context.caves].iter().map(|plate| plate.centre());
    let points: Vec<_> =
        centres.map(|centre| delaunator::Point { x: centre.col, y: centre.row }).collect();
    let mesh = delaunator::triangulate(&points);
    let mut join = |from, to, on_rim| {
        draft.paths.push(Path { plates: vec![from, to], kind: PathKind::Ambiguous, on_rim })
    };
    for (edge, &twin) in mesh.halfedges.iter().enumerate().filter(|&(edge, &twin)| edge < twin) {
        join(mesh.triangles[edge], mesh.triangles[next_halfedge(edge)], twin == EMPTY);
    }
    // Caves in a straight line have no triangles.
    if mesh.triangles.is_empty() {
        for pair in mesh.hull.windows(2) {
            join(pair[0], pair[1], true);
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::draft::step::Step;
    use crate::geometry::Point;
    use crate::steps::testing::*;

    #[test]
    fn paths_reach_every_cave_and_do_not_cross() {
        let turn = |a: Point, b: Point, c: Point| {
            (b.row - a.row) * (c.col - a.col) - (b.col - a.col) * (c.row - a.row)
        };
        let straddles =
            |[a, b]: [Point; 2], [c, d]: [Point; 2]| turn(a, b, c) * turn(a, b, d) < 0.0;
        after(Step::Triangulate, |draft| {
            let lines: Vec<_> = draft
                .paths
                .iter()
                .map(|path| path.ends().map(|end| draft.plates[end].centre()))
                .collect();
            assert!(lines.iter().all(|&one| {
                lines.iter().all(|&two| !(straddles(one, two) && straddles(two, one)))
            }));
            assert!(
                (0..draft.context.caves)
                    .all(|cave| draft.paths.iter().any(|path| path.plates.contains(&cave)))
            );
        });
    }
}
