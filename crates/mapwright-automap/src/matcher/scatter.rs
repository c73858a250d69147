//! `Scatter`: keeping a rule's outputs apart without regard to the order of the scan.
//!
//! Each match draws a rank, and loses if its output overlaps that of any match of higher rank,
//! even one that loses itself. So its fate depends on its neighbours alone. The winners are settled
//! before the rule writes anything, and the usual scan then applies just those.

use super::pass::Pass;
use crate::canvas::claims::Claims;
use crate::canvas::{Canvas, Match};
use crate::compiled::stage::Choice;
use crate::random::Dice;

/// Tells the function that it is given of each position at which a compiled rule matches.
type Finder<'a> = &'a mut dyn FnMut(&Canvas, usize, &mut dyn FnMut(i32, i32));

struct Contender<'a> {
    rank: u64,
    found: Match,
    choice: &'a Choice,
}

/// Settles the winners, if a drawn rule that scatters begins with the compiled rule `first`.
pub(super) fn before_rule(pass: &Pass, first: usize, canvas: &mut Canvas, find: Finder) {
    let rule = pass.rule(first);
    if !rule.settings.scatters || rule.sibling > 0 {
        return;
    }
    let mut contenders = Vec::new();
    let siblings = pass.stage.compiled.rules[first..].iter();
    for (index, sibling) in (first..).zip(siblings.take_while(|other| other.source == rule.source))
    {
        let chooser = pass.chooser(index);
        // Stored results depend on this hash, so it never changes.
        let key = pass.seed.with(pass.stage.keys[index].0).with_text("rank");
        let dice = Dice { key, origin: pass.origin };
        find(canvas, index, &mut |x, y| {
            if let Ok(number) = chooser.choose(x, y) {
                contenders.push(Contender {
                    rank: key.with_pair(dice.in_world(x, y)).0,
                    found: Match { sibling: sibling.sibling, x, y },
                    choice: &sibling.choices[number],
                });
            }
        });
    }
    contenders.sort_unstable_by_key(|contender| (contender.rank, contender.found));
    let mut claims = Claims::default();
    canvas.winners.clear();
    for &Contender { found, choice, .. } in contenders.iter().rev() {
        if claims.is_free(pass.stage, choice, found.x, found.y) {
            canvas.winners.insert(found);
        }
        claims.claim(pass.stage, choice, found.x, found.y);
    }
    // Otherwise one winner could write over what another has matched.
    if pass.stage.compiled.policy.in_order {
        canvas.freeze(pass.stage);
    }
}

/// Shows later rules what was written, if a drawn rule that scatters ends with the rule `index`.
pub(super) fn after_rule(pass: &Pass, index: usize, canvas: &mut Canvas) {
    let stage = &pass.stage.compiled;
    let is_last = stage.rules.get(index + 1).is_none_or(|next| next.sibling == 0);
    if stage.rules[index].settings.scatters && is_last && stage.policy.in_order {
        canvas.thaw();
    }
}
