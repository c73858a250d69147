//! Holding an architect's changes to the tiles that later steps can work with.

use crate::draft::Draft;
use crate::draft::step::Step;
use crate::grid::Pos;

/// Later steps look this far past a floor without checking for the edge of the canvas.
pub(crate) const EDGE: i32 = 2;

impl Draft {
    /// Notes that the architect of plan `id` has asked for something that cannot be done.
    pub(crate) fn refuse(&mut self, id: usize, fault: String) {
        let name = self.plans[id].assigned().name;
        self.refusal.get_or_insert(format!("the architect {name}, in `{}`: {fault}", self.step));
    }

    /// Whether a tile is far enough from the edge to be changed.
    pub(crate) fn is_inside(&self, at: Pos) -> bool {
        let tiles = &self.level.tiles;
        let edge = if self.step < Step::Fence { EDGE } else { 1 };
        (edge..tiles.rows - edge).contains(&at.row)
            && (edge..tiles.cols - edge).contains(&at.col)
            && self.frame.is_none_or(|frame| frame.encloses(at))
    }

    /// Whether all these tiles are inside the map. If not, the architect is refused.
    pub(crate) fn check_inside(&mut self, id: usize, tiles: &[Pos]) -> bool {
        let outside = tiles.iter().find(|&&at| !self.is_inside(at));
        if let Some(at) = outside {
            self.refuse(id, format!("tile {at} is off the map, or on its edge"));
        }
        outside.is_none()
    }

    /// Whether a tile is in the plan's rings. If not, the architect is refused.
    pub(crate) fn check_own(&mut self, id: usize, at: Pos) -> bool {
        let is_own = self.claims.on(at).any(|(plan, _)| plan == id);
        if !is_own {
            self.refuse(id, format!("tile {at} is not in the rings of its plan"));
        }
        is_own
    }

    pub(crate) fn set_focus(&mut self, id: usize, at: Pos) {
        if self.check_own(id, at) {
            self.plans[id].focus = at;
        }
    }

    pub(crate) fn set_marks(&mut self, id: usize, tiles: Vec<Pos>) {
        if self.check_inside(id, &tiles) {
            self.plans[id].marks = tiles;
        }
    }
}
