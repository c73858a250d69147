//! Where on the sheet each rule goes.

use mapwright_source::{Diagnostic, Error};
use mapwright_tmx::{Map, Rect};

use crate::codes;
use crate::compiled::assemble::MAX_SIDE;
use crate::compiled::stage::{CompiledRule, CompiledStage};
use crate::geometry::{Geometry, Measure};
use crate::region::{Region, shift};
use crate::stagger::Stagger;

pub(super) struct Placed<'a> {
    pub rule: &'a CompiledRule,
    /// Its position on the sheet.
    pub x: i32,
    pub y: i32,
    /// The offsets of its output cells.
    pub output: Region,
    /// The offsets of the box around all of it.
    pub bounds: Rect,
}

/// Lays the rules out in rows, in the order in which Tiled will run them. Also gives the size of
/// the sheet.
pub(super) fn pack<'a>(
    stage: &'a CompiledStage,
    model: &Map,
) -> Result<(Vec<Placed<'a>>, (u32, u32)), Error> {
    let does_something = |rule: &&CompiledRule| {
        rule.outputs().next().is_some()
            && rule.alternatives.iter().any(|alternative| alternative.objects.is_empty())
    };
    let mut rules: Vec<_> =
        stage.rules.iter().filter(does_something).map(|rule| measure(stage, rule, model)).collect();
    // An object can be far larger than the regions layer says that its rule is.
    if let Some(huge) =
        rules.iter().find(|placed| placed.bounds.width().max(placed.bounds.height()) > MAX_SIDE)
    {
        let place = huge.rule.place;
        let message = format!(
            "with its objects, the rule at {},{} is more than {MAX_SIDE} cells across",
            place.left(),
            place.top()
        );
        return Err(Diagnostic::error(codes::CANNOT_EXPAND, message)
            .with_file(model.path())
            .into());
    }
    let cells: u64 = rules
        .iter()
        .map(|placed| u64::from(placed.bounds.width() + 1) * u64::from(placed.bounds.height() + 1))
        .sum();
    let stagger = Stagger::of(model);
    // Keeping a rule on its kind of line may move it down, which in a row would change its turn.
    let row_width = if stagger.is_some() { 0 } else { cells.isqrt().max(24) as i32 };

    let mut left = 1;
    let mut top = 1;
    let mut right = 1;
    let mut bottom = 1;
    for placed in &mut rules {
        if left > 1 && left + placed.bounds.width() as i32 > row_width {
            left = 1;
            top = bottom;
        }
        placed.x = left - placed.bounds.left();
        placed.y = top - placed.bounds.top();
        if stagger.is_some() {
            placed.x += (placed.x - placed.rule.origin.0) & 1;
            placed.y += (placed.y - placed.rule.origin.1) & 1;
        }
        left = placed.x + placed.bounds.right() + 1;
        right = right.max(left);
        bottom = bottom.max(placed.y + placed.bounds.bottom() + 1);
    }
    Ok((rules, (right as u32, bottom as u32)))
}

fn measure<'a>(stage: &CompiledStage, rule: &'a CompiledRule, model: &Map) -> Placed<'a> {
    // An object belongs to each rule that it touches, so it must lie within its own.
    let geometry = Geometry::of(model, Measure::Pixels);
    let objects = rule.outputs().flat_map(|output| &output.objects);
    let footprints = objects.map(|&id| geometry.footprint(model, &stage.prototypes[id]).cells());
    let footprints = footprints.map(|cells| shift(cells, -rule.origin.0, -rule.origin.1));
    let mut output = Region::from_rects(rule.output_region.clone()).union(footprints);
    let bounds = rule.input_box.enclosing(output.bounds());
    if output.union([rule.input_box]).parts(true).len() > 1 {
        output = Region::from_rects(vec![bounds]);
    }
    Placed { rule, x: 0, y: 0, output, bounds }
}
