//! How near a rule's input comes to matching at one position.

use mapwright_tmx::Rect;

use super::Miss;
use crate::canvas::Canvas;
use crate::compiled::plain::{ObjectPattern, ObjectTest};
use crate::compiled::stage::{Alternative, CompiledRule, Condition};
use crate::matcher::pass::Pass;
use crate::matcher::plain;
use crate::region::shift;

pub(super) struct Evaluation {
    pub position: (i32, i32),
    pub conditions: usize,
    pub failed: usize,
    pub first_failure: Option<Miss>,
}

/// Judges the alternative that comes closest.
pub(super) fn evaluate(
    pass: &Pass,
    canvas: &Canvas,
    rule: &CompiledRule,
    x: i32,
    y: i32,
) -> Evaluation {
    let of_alternative = |alternative: &Alternative| {
        let tiles = alternative
            .tiles
            .iter()
            .filter(|condition| !plain::holds(pass, canvas, condition, x, y));
        let mut objects =
            alternative.objects.iter().filter(|test| !canvas.objects.holds(pass.stage, test, x, y));
        let failed = tiles.clone().count() + objects.clone().count();
        let first_failure = match tiles.min_by_key(|condition| (condition.dy, condition.dx)) {
            Some(condition) => Some(tile_miss(pass, canvas, rule, condition, (x, y))),
            None => objects.next().map(|test| object_miss(pass, canvas, test, x, y)),
        };
        let conditions = alternative.tiles.len() + alternative.objects.len();
        Evaluation { position: (x, y), conditions, failed, first_failure }
    };
    let closest =
        rule.alternatives.iter().map(of_alternative).min_by_key(|evaluation| evaluation.failed);
    closest.unwrap_or(Evaluation {
        position: (x, y),
        conditions: 1,
        failed: 1,
        first_failure: Some(Miss::NoInput),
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
        rule_cell: (rule.origin.0 + condition.dx, rule.origin.1 + condition.dy),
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
