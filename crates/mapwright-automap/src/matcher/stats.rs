//! What one rule did in one pass.

use mapwright_tmx::Rect;
use smallvec::SmallVec;

use crate::bits::{runs, span};
use crate::compiled::stage::CompiledRule;

/// Which of its applied positions a rule lists. A list costs far more than a count.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Listed {
    None,
    /// Those whose output does not lie wholly in this rectangle.
    Leaving(Rect),
    All,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct MatchStats {
    pub applied: u64,
    /// For each choice, the value of `applied` when it was last taken, or 0.
    pub last_use: SmallVec<[u64; 2]>,
    /// The [`Listed`] positions, as runs within rows, in no particular order.
    pub positions: Vec<Rect>,
}

impl MatchStats {
    #[inline]
    pub(super) fn count(&mut self, choice: usize, matches: u64) {
        if matches > 0 {
            self.applied += matches;
            if self.last_use.len() <= choice {
                self.last_use.resize(choice + 1, 0);
            }
            self.last_use[choice] = self.applied;
        }
    }

    /// Notes the word of applied positions at (`x`, `y`).
    #[inline]
    pub(super) fn list(&mut self, listed: Listed, rule: &CompiledRule, x: i32, y: i32, word: u64) {
        if listed != Listed::None && word != 0 {
            self.add_positions(listed, rule.output_box, x, y, word);
        }
    }

    fn add_positions(&mut self, listed: Listed, output: Rect, x: i32, y: i32, mut word: u64) {
        if let Listed::Leaving(inner) = listed
            && !inner.is_empty()
            && y + output.top() >= inner.top()
            && y + output.bottom() <= inner.bottom()
        {
            word &= !span(inner.left() - output.left()..inner.right() - output.right() + 1, x);
        }
        self.positions.extend(runs(word, x, y));
    }

    pub(super) fn merge(&mut self, other: Self) {
        self.applied += other.applied;
        self.last_use.resize(self.last_use.len().max(other.last_use.len()), 0);
        for (ours, theirs) in self.last_use.iter_mut().zip(other.last_use) {
            *ours = theirs.max(*ours);
        }
        self.positions.extend(other.positions);
    }
}
