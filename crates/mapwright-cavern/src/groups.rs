//! Disjoint sets.

pub(crate) struct Groups(Vec<usize>);

impl Groups {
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
    pub(crate) fn join(&mut self, one: usize, two: usize) -> bool {
        let (one, two) = (self.leader(one), self.leader(two));
        self.0[one.max(two)] = one.min(two);
        one != two
    }
}
