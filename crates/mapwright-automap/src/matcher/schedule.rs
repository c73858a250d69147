//! Cutting a stage's rules into batches, and deciding which batches may run in bulk.
//!
//! **Invariant.** In a bulk batch no rule can see what a rule of that batch writes, itself
//! included. So all its matches can be found on the layers as the batch finds them, in any order
//! and on any thread.
//!
//! A stage that does not match in order never sees its own writes, so there only rules that must
//! be applied one match at a time end a batch. For a stage that does:
//!
//! | Rule | Reads | Writes | Batch |
//! |---|---|---|---|
//! | 0 | Sketch | Ground | bulk |
//! | 1 | Sketch | Walls | the same |
//! | 2 | Ground | Details | a new one, since it must see what rule 0 wrote |
//! | 3 | Walls | Walls | ordered, since it sees its own writes |
//!
//! The decision goes by whole layers. A rule that writes a layer which it reads is ordered even if
//! no tile that it writes could change its matches; `ordered::effects` finds that out later.

use std::ops::Range;

use crate::bind::stage::BoundStage;
use crate::ids::SlotId;
use smallvec::SmallVec;

/// For fewer rules than this, building planes of their own costs more than threads gain.
const WORTH_PLANES: usize = 4;

/// Consecutive rules that share their planes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Batch {
    pub(super) rules: Range<usize>,
    pub(super) is_bulk: bool,
}

type Slots = SmallVec<[SlotId; 4]>;

/// What scheduling needs to know of a rule.
#[derive(Default)]
struct Access {
    /// The layers in which it sees the writes of its own stage.
    reads: Slots,
    writes: Slots,
    /// Its matches must be taken in scan order, whatever it reads.
    needs_order: bool,
}

pub(super) fn schedule(stage: &BoundStage) -> Vec<Batch> {
    let policy = &stage.compiled.policy;
    let feeds_back = policy.in_order && stage.reads_own_output();
    let mut accesses = stage.compiled.rules.iter().map(|rule| {
        let mut access = Access { needs_order: rule.is_stepwise, ..Access::default() };
        if feeds_back {
            for condition in rule.conditions() {
                include(&mut access.reads, stage.tests[condition.test].slot);
            }
            for write in &rule.writes {
                include(&mut access.writes, stage.slots[write.target]);
            }
        }
        access
    });
    join_small(cut(&mut accesses))
}

fn include(slots: &mut Slots, slot: SlotId) {
    if !slots.contains(&slot) {
        slots.push(slot);
    }
}

fn cut(accesses: &mut dyn Iterator<Item = Access>) -> Vec<Batch> {
    let mut batches = Vec::<Batch>::new();
    // What the last batch writes, if it is a bulk one. An ordered batch sees its own writes anyway.
    let mut unseen = Slots::new();
    for (index, access) in accesses.enumerate() {
        let reads_any = |slots: &Slots| access.reads.iter().any(|slot| slots.contains(slot));
        let is_bulk = !access.needs_order && !reads_any(&access.writes);
        match batches.last_mut() {
            Some(last) if last.is_bulk == is_bulk && !reads_any(&unseen) => last.rules.end += 1,
            _ => {
                batches.push(Batch { rules: index..index + 1, is_bulk });
                unseen.clear();
            }
        }
        if is_bulk {
            for &slot in &access.writes {
                include(&mut unseen, slot);
            }
        }
    }
    batches
}

/// Makes small bulk batches ordered, so that they share the planes of their neighbours.
fn join_small(batches: Vec<Batch>) -> Vec<Batch> {
    if batches.len() <= 1 {
        return batches;
    }
    let mut joined = Vec::<Batch>::new();
    for Batch { rules, is_bulk } in batches {
        let is_bulk = is_bulk && rules.len() >= WORTH_PLANES;
        match joined.last_mut() {
            Some(last) if !last.is_bulk && !is_bulk => last.rules.end = rules.end,
            _ => joined.push(Batch { rules, is_bulk }),
        }
    }
    joined
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ids::Id;

    /// `ab>c` reads the layers a and b, and writes c. `!` in front needs order.
    fn batches(rules: &str) -> Vec<Batch> {
        let slots =
            |letters: &str| letters.bytes().map(|letter| SlotId::new(letter.into())).collect();
        cut(&mut rules.split(' ').map(|rule| {
            let (reads, writes) = rule.trim_start_matches('!').split_once('>').unwrap();
            Access {
                reads: slots(reads),
                writes: slots(writes),
                needs_order: rule.starts_with('!'),
            }
        }))
    }

    /// A `b` for each rule that runs in bulk and an `o` for each other, with a space between batches.
    fn letters(batches: &[Batch]) -> String {
        let word = |batch: &Batch| if batch.is_bulk { "b" } else { "o" }.repeat(batch.rules.len());
        batches.iter().map(word).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn no_rule_of_a_bulk_batch_reads_what_the_batch_has_written() {
        for (rules, expected) in [
            ("a>b a>c a>b", "bbb"),
            ("a>b b>c", "b b"),
            ("b>c a>b", "bb"),
            ("a>b a>c b>d", "bb b"),
            ("a>b b>c b>d c>e", "b bb b"),
            ("a>a", "o"),
            ("a>b ab>b b>b b>c", "b oo b"),
            ("a>b !a>c b>d b>e", "b o bb"),
            ("!a>b !b>c", "oo"),
        ] {
            assert_eq!(letters(&batches(rules)), expected, "{rules}");
        }
    }

    #[test]
    fn small_bulk_batches_join_their_ordered_neighbours() {
        for (rules, expected) in [
            ("a>b", "b"),
            ("a>b b>c", "oo"),
            ("a>a a>b a>b a>b a>a", "ooooo"),
            ("a>a a>b a>b a>b a>b a>a", "o bbbb o"),
        ] {
            assert_eq!(letters(&join_small(batches(rules))), expected, "{rules}");
        }
    }
}
