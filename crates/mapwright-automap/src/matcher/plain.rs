//! The matcher as the editors' manuals describe it: every position, one cell at a time.

use mapwright_source::Error;
use mapwright_tmx::Rect;

use super::applier::Applier;
use super::{Pass, Tally};
use crate::compiled::{Condition, Rule};
use crate::run::Canvas;

pub(crate) fn run(pass: &Pass, canvas: &mut Canvas, tallies: &mut [Tally]) -> Result<(), Error> {
    for (index, tally) in tallies.iter_mut().enumerate() {
        let (rule, mut applier) = (pass.rule(index), Applier::new(pass, index));
        for scan in pass.scans(index, Rect::EVERYWHERE) {
            for (x, y) in scan.area.cells() {
                if !scan.tries(x, y) || !matches(pass, canvas, rule, x, y) {
                    continue;
                }
                for output in applier.take(canvas, x, y)?.iter().flat_map(|choice| &choice.outputs)
                {
                    let Some(slot) = pass.writable(rule, output.target) else { continue };
                    for &(dx, dy, cell) in &output.tiles {
                        let (x, y) = pass.destination_of(x + dx, y + dy);
                        if pass.extent.contains(x, y) {
                            canvas.grids[slot].set(x, y, pass.stage.palette[cell]);
                        }
                    }
                }
            }
        }
        *tally = applier.tally;
    }
    Ok(())
}

pub(crate) fn matches(pass: &Pass, canvas: &Canvas, rule: &Rule, x: i32, y: i32) -> bool {
    rule.alternatives.iter().any(|alternative| {
        alternative.objects.iter().all(|test| canvas.objects.holds(pass, test, x, y))
            && alternative.tiles.iter().all(|condition| holds(pass, canvas, condition, x, y))
    })
}

#[inline]
pub(crate) fn holds(pass: &Pass, canvas: &Canvas, condition: &Condition, x: i32, y: i32) -> bool {
    let (slot, accept) = &pass.stage.tests[condition.test];
    accept.contains(pass.read(&canvas.seen()[*slot], x + condition.dx, y + condition.dy))
        != condition.negated
}
