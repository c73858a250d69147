//! Mark the minimum spanning tree of the paths, by Kruskal's method.

use crate::draft::Draft;
use crate::draft::shapes::PathKind;
use crate::sorting::{length_key, sort_by_key};
use crate::union_find::UnionFind;

pub(crate) fn run(draft: &mut Draft) {
    let plates = &draft.plates;
    sort_by_key(&mut draft.paths, |path| length_key(path.length(plates)));
    let mut connected = UnionFind::new(draft.context.caves);
    for path in &mut draft.paths {
        let [from, to] = path.ends();
        if connected.join(from, to) {
            path.kind = PathKind::Spanning;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::draft::step::Step;
    use crate::steps::testing::*;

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
