//! The cells of the result that an edit can affect.

use mapwright_source::Error;
use mapwright_tmx::{Changes, Map, Rect};
use rustc_hash::FxHashMap;

use crate::compiled::policy::Sweep;
use crate::influence::objects::involved_cells;
use crate::influence::{Influence, is_active};
use crate::region::{Region, dilate, enclosing, negate, one_cell};
use crate::rule_set::RuleSet;
use crate::run::Prepared;

/// Changed cells are gathered by squares with this side, so that a large edit makes few rectangles.
const SQUARE: i32 = 64;
/// With more separate parts than this, one run over all of them is taken.
const MOST_PARTS: usize = 256;

/// The rules, bound to one structure of the painted map.
#[derive(Debug)]
pub(super) struct Plan {
    pub prepared: Prepared,
    /// `None` if every edit needs a whole run.
    pub influence: Option<Influence>,
    /// On an infinite map the area of a run follows the tiles. This says that it makes no difference.
    pub ignores_area: bool,
}

impl Plan {
    /// Furnishes `painted`.
    pub(super) fn new(rules: &RuleSet, painted: &mut Map) -> Result<Self, Error> {
        let prepared = Prepared::furnishing(&rules.0, painted)?;
        let mut influence = prepared.influence(painted, 0).ok();
        influence.take_if(|influence| {
            if painted.is_infinite() {
                !has_steady_interior(&prepared, influence)
            } else {
                !prepared.has_fixed_areas()
            }
        });
        let ignores_area = painted.is_infinite() && ignores_area(&prepared);
        Ok(Self { prepared, influence, ignores_area })
    }

    /// Whether erasing can meet a painted object, whose size has no bound.
    pub(super) fn erases_objects_of(&self, painted: &Map) -> bool {
        let slots = &self.prepared.binding.slots;
        let mut layers = self.prepared.erased_object_slots().filter_map(|slot| slots[slot].layer);
        layers.any(|layer| !painted[layer].objects().is_empty())
    }

    /// Rectangles outside which the result stays as it is. They may overlap.
    pub(super) fn affected(&self, influence: &Influence, edit: &Changes) -> Vec<Rect> {
        let slots = &self.prepared.binding.slots;
        let slot_of =
            |layer| slots.entries().find(|(_, slot)| slot.layer == Some(layer)).map(|(id, _)| id);
        let mut squares = FxHashMap::<_, Rect>::default();
        for cell in edit.cells() {
            let square = squares
                .entry((cell.layer, cell.x.div_euclid(SQUARE), cell.y.div_euclid(SQUARE)))
                .or_default();
            *square = square.enclosing(one_cell(cell.x, cell.y));
        }
        let mut changed: Vec<_> =
            squares.into_iter().map(|((layer, ..), cells)| (layer, cells)).collect();
        for (layer, id, _) in edit.objects() {
            for map in [edit.before(), edit.after()] {
                if let Some(object) = map[layer].object(id) {
                    changed.push((layer, involved_cells(map, self.prepared.measure(), object)));
                }
            }
        }
        let spread = changed.into_iter().filter_map(|(layer, cells)| {
            Some(dilate(cells, negate(influence.inputs[slot_of(layer)?])))
        });
        let mut parts: Vec<_> = spread.collect();
        if parts.len() > 1 {
            parts = Region::from_rects(parts).parts(true).iter().map(Region::bounds).collect();
        }
        if parts.len() > MOST_PARTS {
            parts = vec![enclosing(parts)];
        }
        parts.into_iter().map(|part| past_edges(part, edit.after().extent())).collect()
    }
}

/// Extends a rectangle outwards wherever it touches an edge of the map. With `OverflowBorder`, a match
/// at any distance outside reads the cells of the edge, and may place objects.
fn past_edges(cells: Rect, extent: Rect) -> Rect {
    let far = Rect::EVERYWHERE;
    let left = if cells.left() <= extent.left() { far.left() } else { cells.left() };
    let top = if cells.top() <= extent.top() { far.top() } else { cells.top() };
    let right = if cells.right() >= extent.right() { far.right() } else { cells.right() };
    let bottom = if cells.bottom() >= extent.bottom() { far.bottom() } else { cells.bottom() };
    Rect::spanning(left..right, top..bottom)
}

/// Whether the inside of an infinite map is independent of how its area grows from stage to stage,
/// and an edit there leaves that growth alone.
fn has_steady_interior(prepared: &Prepared, influence: &Influence) -> bool {
    prepared.binding.stages.iter().zip(&influence.stages).enumerate().all(
        |(index, (stage, influence))| {
            let mut rules = stage
                .compiled
                .rules
                .iter()
                .zip(&influence.positions)
                .filter(|(rule, _)| is_active(rule));
            // `ModX` and `ModY` count from the corners of the area. A rule that writes nothing can
            // still widen it.
            stage.compiled.policy.sweep == Sweep::RuleByRule
                && rules.all(|(rule, positions)| {
                    (index == 0 || rule.settings.step == (1, 1)) && !positions.is_empty()
                })
        },
    )
}

/// Whether any area that covers the tiles gives the same result: no match lies in empty space or on
/// what its own stage wrote, and none depends on the phase or the order of the scan.
fn ignores_area(prepared: &Prepared) -> bool {
    prepared.binding.stages.iter().all(|stage| {
        let mut rules = stage.compiled.rules.iter().filter(|rule| is_active(rule));
        !(stage.compiled.policy.in_order && stage.reads_own_output())
            && rules.all(|rule| {
                rule.needs_tile
                    && rule.settings.step == (1, 1)
                    && (rule.write_box.area() == 1 || rule.settings.scatters)
            })
    })
}
