//! Join the caves by a Delaunay mesh of ambiguous paths.

use crate::generate::step::Transform;
use crate::generate::{Draft, Setback, Step};
use crate::generate::{Path, PathKind};
use delaunator::{EMPTY, next_halfedge};

pub(in crate::generate) struct Triangulate;

impl Transform for Triangulate {
    type After = super::Discriminate;
    const STEP: Step = Step::Triangulate;

    fn apply(draft: &mut Draft) -> Result<(), Setback> {
        let centres = draft.plates[..draft.context.caves].iter().map(|plate| plate.centre());
        let points: Vec<_> = centres.map(|it| delaunator::Point { x: it.col, y: it.row }).collect();
        let mesh = delaunator::triangulate(&points);
        let mut join = |from, to, on_rim| {
            draft.paths.push(Path { plates: vec![from, to], kind: PathKind::Ambiguous, on_rim })
        };
        for (edge, &twin) in mesh.halfedges.iter().enumerate().filter(|&(edge, &twin)| edge < twin)
        {
            join(mesh.triangles[edge], mesh.triangles[next_halfedge(edge)], twin == EMPTY);
        }
        // Caves in a straight line have no triangles.
        if mesh.triangles.is_empty() {
            mesh.hull.windows(2).for_each(|pair| join(pair[0], pair[1], true));
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::generate::testing::*;

    use crate::generate::Point;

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
