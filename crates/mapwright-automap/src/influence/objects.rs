//! The cells that objects count as lying in.

use mapwright_tmx::{Map, Object, Orientation, Rect};

use super::StageView;
use crate::compiled::plain::ObjectTest;
use crate::compiled::stage::CompiledRule;
use crate::geometry::{Geometry, Measure};
use crate::region::{dilate, enclosing, one_cell, square};

/// Less than any distance that an editor saves, in pixels.
const HAIR: f64 = 1e-4;

fn is_staggered(map: &Map, measure: Measure) -> bool {
    measure == Measure::Pixels
        && matches!(map.orientation(), Orientation::Staggered | Orientation::Hexagonal)
}

fn cell_at((x, y): (f64, f64)) -> Rect {
    let inside = |at: f64| {
        at.floor().clamp(Rect::EVERYWHERE.left().into(), (Rect::EVERYWHERE.right() - 1).into())
    };
    one_cell(inside(x) as i32, inside(y) as i32)
}

/// The cell that holds an object's corner, and so the map or window that the object belongs to.
/// The corner of a tile object is at its foot, and belongs to the cell that it stands in.
pub(crate) fn corner_cell(map: &Map, measure: Measure, object: &Object) -> Rect {
    let (mut x, mut y) = object.position();
    if !object.cell().is_empty() {
        y -= HAIR;
        if map.orientation() == Orientation::Isometric {
            x -= HAIR;
        }
    }
    if is_staggered(map, measure) {
        let (column, row) = map.projection().object_to_cell((x, y));
        return one_cell(column, row);
    }
    cell_at(Geometry::of(map, Measure::Cells).in_cells((x, y)))
}

/// All the cells through which rules can find an object or erase it. The margin allows for rounding,
/// and for the two kinds of row of a staggered map.
pub(crate) fn involved_cells(map: &Map, measure: Measure, object: &Object) -> Rect {
    let cells = corner_cell(map, measure, object)
        .enclosing(Geometry::of(map, measure).footprint(map, object).cells());
    dilate(cells, square(if is_staggered(map, measure) { 2 } else { 1 }))
}

/// The offsets of all objects that a rule places, and its position. Empty if it places none.
pub(super) fn placed_box(stage: &StageView, rule: &CompiledRule) -> Rect {
    let mut prototypes = rule.outputs().flat_map(|output| &output.objects).peekable();
    if prototypes.peek().is_none() {
        return Rect::default();
    }
    let Some(map) = stage.map else { return rule.output_box.enclosing(one_cell(0, 0)) };
    let measure = stage.compiled.policy.measure;
    let geometry = Geometry::of(map, measure);
    let corner = rule.output_box;
    let from = geometry.origin(rule.origin.0 + corner.left(), rule.origin.1 + corner.top());
    let to = geometry.origin(corner.left(), corner.top());
    let boxes = prototypes.map(|&prototype| {
        let mut object = stage.prototypes[prototype].clone();
        let (left, top) = object.position();
        object.set_position(left + (to.0 - from.0), top + (to.1 - from.1));
        involved_cells(map, measure, &object)
    });
    enclosing(boxes).enclosing(one_cell(0, 0))
}

/// The offsets of the corners of the objects that a test looks for.
pub(super) fn tested_box(test: &ObjectTest) -> Rect {
    enclosing(
        test.wanted
            .iter()
            .chain(&test.forbidden)
            .flatten()
            .map(|pattern| cell_at(pattern.position)),
    )
}
