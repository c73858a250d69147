//! Disjoint sets.

pub(crate) struct UnionFind(Vec<usize>);

impl UnionFind {
    /// Each of the numbers below `count` in a group of its own.
    pub(crate) fn new(count: usize) -> Self {
        Self((0..count).collect())
    }

    /// The member that stands for the group of `member`.
    pub(crate) fn leader(&mut self, mut member: usize) -> usize {
        while self.0[member] != member {
            self.0[member] = self.0[self.0[member]];
            member = self.0[member];
        }
        member
    }

    /// Merges two groups, and says whether they were apart.
    pub(crate) fn join(&mut self, first: usize, second: usize) -> bool {
        let first = self.leader(first);
        let second = self.leader(second);
        self.0[first.max(second)] = first.min(second);
        first != second
    }
}
