//! Mark the minimum spanning tree of the paths, by Kruskal's method.

use crate::generate::PathKind;
use crate::generate::step::Transform;
use crate::generate::{Draft, Setback, Step};
use crate::groups::Groups;

pub(in crate::generate) struct Span;

impl Transform for Span {
    type After = super::Triangulate;
    const STEP: Step = Step::Span;

    fn apply(draft: &mut Draft) -> Result<(), Setback> {
        let plates = &draft.plates;
        draft.paths.sort_by(|one, two| one.length(plates).total_cmp(&two.length(plates)));
        let mut connected = Groups::new(draft.context.caves);
        for path in &mut draft.paths {
            let [from, to] = path.ends();
            if connected.join(from, to) {
                path.kind = PathKind::Spanning;
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::generate::testing::*;

    #[test]
    fn the_spanning_paths_are_a_tree_of_all_the_caves() {
        after(Step::Span, |draft| {
            let spanning: Vec<_> =
                draft.paths.iter().filter(|path| path.kind == PathKind::Spanning).collect();
            let mut reached = std::collections::BTreeSet::from([0]);
            for path in spanning.iter().cycle().take(spanning.len().pow(2)) {
                if path.ends().iter().any(|end| reached.contains(end)) {
                    reached.extend(path.ends());
                }
            }
            assert_eq!(
                (reached.len(), spanning.len() + 1),
                (draft.context.caves, draft.context.caves)
            );
        });
    }
}
