//! How near a rule's input comes to matching at one position.

use mapwright_tmx::Rect;

use super::Miss;
use crate::canvas::Canvas;
use crate::compiled::plain::{ObjectPattern, ObjectTest};
use crate::compiled::policy::Border;
use crate::compiled::stage::{Alternative, CompiledRule, Condition};
use crate::matcher::pass::Pass;
use crate::matcher::plain;
use crate::region::shift;

pub(super) struct Evaluation {
    pub position: (i32, i32),
    pub conditions: usize,
    pub failed: usize,
    pub first_failure: Option<Miss>,
    /// If the input sticks out of a map whose border is closed.
    pub overhang: Option<Overhang>,
}

pub(super) enum Overhang {
    FitsWith(Border),
    /// What is inside the map fits, but no border would give what it wants outside.
    NoBorderHelps,
    /// It fails inside the map as well, so the border is beside the point.
    FailsInside,
}

/// Judges the alternative that comes closest.
pub(super) fn evaluate(
    pass: &Pass,
    canvas: &Canvas,
    rule: &CompiledRule,
    x: i32,
    y: i32,
) -> Evaluation {
    let sticks_out =
        pass.border == Border::Closed && !pass.extent.covers(shift(rule.input_box, x, y));
    let of_alternative = |alternative: &Alternative| {
        let tiles = alternative
            .tiles
            .iter()
            .filter(|condition| !plain::holds(pass, canvas, condition, x, y));
        let mut objects =
            alternative.objects.iter().filter(|test| !canvas.objects.holds(pass.stage, test, x, y));
        let failed = tiles.clone().count() + objects.clone().count();
        let is_outside = |condition: &Condition| {
            sticks_out && !pass.extent.contains(x + condition.dx, y + condition.dy)
        };
        let fails_inside = tiles.clone().any(|condition| !is_outside(condition));
        let overhang = sticks_out.then(|| match failed {
            0 => Overhang::FitsWith(Border::Empty),
            _ if fails_inside => Overhang::FailsInside,
            _ if fits_with_overflow(pass, canvas, alternative, x, y) => {
                Overhang::FitsWith(Border::Overflow)
            }
            _ => Overhang::NoBorderHelps,
        });
        let first_failure = match tiles
            .min_by_key(|condition| (is_outside(condition), condition.dy, condition.dx))
        {
            Some(condition) => Some(tile_miss(pass, canvas, rule, condition, (x, y))),
            None => objects.next().map(|test| object_miss(pass, canvas, test, x, y)),
        };
        let conditions = alternative.tiles.len() + alternative.objects.len();
        Evaluation { position: (x, y), conditions, failed, first_failure, overhang }
    };
    let closest =
        rule.alternatives.iter().map(of_alternative).min_by_key(|evaluation| evaluation.failed);
    closest.unwrap_or(Evaluation {
        position: (x, y),
        conditions: 1,
        failed: 1,
        first_failure: Some(Miss::NoInput),
        overhang: None,
    })
}

fn fits_with_overflow(
    pass: &Pass,
    canvas: &Canvas,
    alternative: &Alternative,
    x: i32,
    y: i32,
) -> bool {
    alternative.tiles.iter().all(|condition| {
        let test = &pass.stage.tests[condition.test];
        let x = (x + condition.dx).min(pass.extent.right() - 1).max(0);
        let y = (y + condition.dy).min(pass.extent.bottom() - 1).max(0);
        test.accept.contains(canvas.seen()[test.slot].get(x, y)) != condition.negated
    })
}

fn tile_miss(
    pass: &Pass,
    canvas: &Canvas,
    rule: &CompiledRule,
    condition: &Condition,
    (x, y): (i32, i32),
) -> Miss {
    let compiled = &pass.stage.compiled;
    let test = &pass.stage.tests[condition.test];
    let accept = test.accept.clone();
    let cell = (x + condition.dx, y + condition.dy);
    Miss::Tile {
        layer: compiled.targets[compiled.tests[condition.test].target].name.clone(),
        cell,
        rule_cell: rule
            .image
            .drawn_cell(rule.place, (rule.origin.0 + condition.dx, rule.origin.1 + condition.dy)),
        expected: if condition.negated { accept.inverted() } else { accept },
        found: pass.read(&canvas.seen()[test.slot], cell.0, cell.1),
    }
}

fn object_miss(pass: &Pass, canvas: &Canvas, test: &ObjectTest, x: i32, y: i32) -> Miss {
    let is_there =
        |pattern: &ObjectPattern| canvas.objects.has(pass.stage.slots[test.target], pattern, x, y);
    let forbidden =
        test.forbidden.iter().find(|set| set.iter().all(is_there)).and_then(|set| set.first());
    let lacking = || test.wanted.iter().flatten().find(|pattern| !is_there(pattern));
    // With neither, it is the layer itself that the map lacks.
    let mut cell = (x, y);
    let mut name = String::new();
    if let Some(pattern) = forbidden.or_else(lacking) {
        let (dx, dy) = pattern.position;
        let place = shift(Rect::new(dx.floor() as i32, dy.floor() as i32, 1, 1), x, y);
        cell = (place.left(), place.top());
        name.clone_from(if pattern.name.is_empty() { &pattern.class } else { &pattern.name });
    }
    let layer = pass.stage.compiled.targets[test.target].name.clone();
    Miss::Object { layer, cell, name, is_forbidden: forbidden.is_some() }
}
