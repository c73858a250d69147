//! Keeping the paths sound when a caller adds or removes some.

use crate::draft::Draft;
use crate::draft::shapes::{Path, PathKind};
use crate::union_find::UnionFind;

/// Why a path cannot be added.
#[derive(Debug, thiserror::Error)]
pub(crate) enum BadPath {
    #[error("there is no cave {0}")]
    NoCave(usize),
    #[error("a hall cannot join cave {0} to itself")]
    ToItself(usize),
    #[error("caves {0} and {1} are joined already")]
    Repeated(usize, usize),
}

impl Draft {
    pub(crate) fn add_path(
        &mut self,
        [from, to]: [usize; 2],
        kind: PathKind,
    ) -> Result<(), BadPath> {
        if from.max(to) >= self.context.caves {
            return Err(BadPath::NoCave(from.max(to)));
        } else if from == to {
            return Err(BadPath::ToItself(from));
        } else if self
            .paths
            .iter()
            .any(|path| path.ends() == [from, to] || path.ends() == [to, from])
        {
            return Err(BadPath::Repeated(from, to));
        }
        self.paths.push(Path { plates: vec![from, to], kind, on_rim: false });
        Ok(())
    }

    /// Makes spanning paths of the loops that are needed to connect the caves. Returns a cave that
    /// is still cut off from the first, if there is one.
    pub(crate) fn mend_spanning_tree(&mut self) -> Option<usize> {
        let mut connected = UnionFind::new(self.context.caves);
        for kind in [PathKind::Spanning, PathKind::Auxiliary] {
            for path in self.paths.iter_mut().filter(|path| path.kind == kind) {
                let [from, to] = path.ends();
                if connected.join(from, to) {
                    path.kind = PathKind::Spanning;
                }
            }
        }
        (0..self.context.caves).find(|&cave| connected.leader(cave) != 0)
    }

    /// A cave that no chain of paths, of any kind, joins to the first.
    pub(crate) fn unmeshed_cave(&self) -> Option<usize> {
        let mut connected = UnionFind::new(self.context.caves);
        for [from, to] in self.paths.iter().map(Path::ends) {
            connected.join(from, to);
        }
        (0..self.context.caves).find(|&cave| connected.leader(cave) != 0)
    }
}
