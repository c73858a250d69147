//! Rules that an earlier rule keeps from taking effect.

use mapwright_source::Diagnostic;

use super::collection::Rul2;
use super::file::RuleLine;
use super::line::Drive;
use super::pair::SeenPairs;
use crate::codes;
use crate::maps::Map;

/// What a modder writes in the comment of a line, to accept its conflict.
pub(super) const TAG: &str = "conflicting-override";

/// A rule that matches the same tiles as an earlier one, with another result.
#[derive(Clone, Copy, Debug)]
pub struct Conflict<'a> {
    line: RuleLine<'a>,
    earlier: RuleLine<'a>,
    only_on: Option<Drive>,
}

impl<'a> Conflict<'a> {
    /// The later rule, which does not take effect.
    pub fn later(self) -> RuleLine<'a> {
        self.line
    }

    /// The rule that it disagrees with: the one for right-hand drive, if there are two.
    pub fn earlier(self) -> RuleLine<'a> {
        self.earlier
    }

    /// The tag that the line should carry: `conflicting-override`, with `_rhd` or `_lhd` if the
    /// rule holds for both sides and conflicts on one.
    pub fn tag(self) -> &'static str {
        match self.only_on {
            None => TAG,
            Some(Drive::Right) => "conflicting-override_rhd",
            Some(Drive::Left) => "conflicting-override_lhd",
        }
    }

    /// Whether the line carries a tag, which is how a conflict is accepted.
    pub fn is_known(self) -> bool {
        self.line.text().contains(TAG)
    }

    /// A `conflict` at the later line: a warning if it is known, or else an error.
    pub fn to_diagnostic(self) -> Diagnostic {
        let side = self.only_on.map_or(String::new(), |side| format!(" for {side}"));
        let message = format!("this rule conflicts{side} with {}", self.earlier);
        self.line.locate(if self.is_known() {
            Diagnostic::warning(codes::CONFLICT, message)
        } else {
            let help = format!("the earlier rule wins: change one, or add `; {}` here", self.tag());
            Diagnostic::error(codes::CONFLICT, message).with_help(help)
        })
    }
}

/// The rules that later ones are compared with, for one pair of tiles.
#[derive(Default)]
struct Remembered<'a> {
    both: Option<RuleLine<'a>>,
    /// For right-hand and left-hand drive.
    one_sided: [Option<RuleLine<'a>>; 2],
}

impl<'a> Remembered<'a> {
    fn meet(&mut self, line: RuleLine<'a>) -> Option<Conflict<'a>> {
        let disagrees = |earlier: &RuleLine| earlier.rule().disagrees_with(line.rule());
        if let Some(earlier) = self.both {
            return disagrees(&earlier).then_some(Conflict { line, earlier, only_on: None });
        }
        let sides = Drive::BOTH.into_iter().filter(|&side| line.holds_for(side));
        let mut opposed = sides.filter_map(|side| self.one_sided[side as usize]).filter(disagrees);
        if let Some(earlier) = opposed.next() {
            let is_partial = line.drive().is_none() && opposed.next().is_none();
            return Some(Conflict {
                line,
                earlier,
                only_on: if is_partial { earlier.drive() } else { None },
            });
        }
        let slot = match line.drive() {
            None => &mut self.both,
            Some(side) => &mut self.one_sided[side as usize],
        };
        slot.get_or_insert(line);
        None
    }
}

impl Rul2 {
    /// The conflicts, in reading order, whether or not they are [known](Conflict::is_known).
    ///
    /// Equivalent rules do not conflict, and neither do two prevents. A conflicting rule is itself
    /// never the earlier rule of a conflict.
    pub fn conflicts(&self) -> Vec<Conflict<'_>> {
        // Few pairs occur twice, and a set of pairs is much smaller than a map of rules.
        let mut seen = SeenPairs::default();
        seen.reserve(self.rule_count());
        let mut repeated: Map<_, Remembered> = Map::default();
        // `for_each` runs the nested iterators as nested loops, which `for` would not.
        self.lines().map(|line| line.rule().before().key()).for_each(|key| {
            if !seen.insert(key) {
                repeated.entry(key).or_default();
            }
        });
        if repeated.is_empty() {
            return Vec::new();
        }
        let mut conflicts = Vec::new();
        self.lines().for_each(|line| {
            if let Some(remembered) = repeated.get_mut(&line.rule().before().key()) {
                conflicts.extend(remembered.meet(line));
            }
        });
        conflicts
    }
}
