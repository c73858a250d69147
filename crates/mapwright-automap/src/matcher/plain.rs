//! The matcher as the editors' manuals describe it: every position, one cell at a time.

use mapwright_source::Error;
use mapwright_tmx::Rect;

use super::applier::Applier;
use super::pass::Pass;
use super::scatter;
use super::stats::MatchStats;
use crate::canvas::Canvas;
use crate::canvas::claims::Claims;
use crate::compiled::stage::{Choice, CompiledRule, Condition};

pub(super) fn run(pass: &Pass, canvas: &mut Canvas, stats: &mut [MatchStats]) -> Result<(), Error> {
    let mut claims = Claims::default();
    for (index, stats) in stats.iter_mut().enumerate() {
        let rule = pass.rule(index);
        scatter::before_rule(pass, index, canvas, &mut |canvas, index, found| {
            for scan in pass.scans(index, Rect::EVERYWHERE) {
                for (x, y) in scan.area.cells() {
                    if scan.tries(x, y) && matches(pass, canvas, pass.rule(index), x, y) {
                        found(x, y);
                    }
                }
            }
        });
        let mut applier = Applier::new(pass, index, &mut claims);
        for scan in pass.scans(index, Rect::EVERYWHERE) {
            for (x, y) in scan.area.cells() {
                if scan.tries(x, y)
                    && matches(pass, canvas, rule, x, y)
                    && applier.chooser.choose(x, y).is_ok()
                    && canvas.lets_through(rule, x, y)
                    && let Some(number) = applier.take(x, y)
                {
                    if rule.choices[number].places_objects() {
                        applier.place(&mut canvas.objects, number, x, y)?;
                    }
                    write(pass, canvas, rule, &rule.choices[number], (x, y));
                }
            }
        }
        scatter::after_rule(pass, index, canvas);
        *stats = applier.stats;
    }
    Ok(())
}

/// Writes the tiles of one match.
pub(super) fn write(
    pass: &Pass,
    canvas: &mut Canvas,
    rule: &CompiledRule,
    choice: &Choice,
    (x, y): (i32, i32),
) {
    for output in &choice.outputs {
        let Some(slot) = pass.writable(rule, output.target) else { continue };
        for tile in &output.tiles {
            let (x, y) = pass.destination_of(x + tile.dx, y + tile.dy);
            if pass.extent.contains(x, y) {
                canvas.grids[slot].set(x, y, pass.stage.palette[tile.cell]);
            }
        }
    }
}

pub(crate) fn matches(pass: &Pass, canvas: &Canvas, rule: &CompiledRule, x: i32, y: i32) -> bool {
    rule.alternatives.iter().any(|alternative| {
        alternative.objects.iter().all(|test| canvas.objects.holds(pass.stage, test, x, y))
            && alternative.tiles.iter().all(|condition| holds(pass, canvas, condition, x, y))
    })
}

#[inline]
pub(crate) fn holds(pass: &Pass, canvas: &Canvas, condition: &Condition, x: i32, y: i32) -> bool {
    let test = &pass.stage.tests[condition.test];
    test.accept.contains(pass.read(&canvas.seen()[test.slot], x + condition.dx, y + condition.dy))
        != condition.negated
}
