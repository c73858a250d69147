//! Finding the separate rules in a rule map.

use mapwright_tmx::{Layer, Rect};

use super::Reading;
use crate::region::Region;

/// The longest side of one rule. The matcher looks this far around what it writes.
pub(crate) const MAX_SIDE: u32 = 1024;

/// The cells of one rule, in the rule map.
pub(super) struct Pattern {
    pub input: Region,
    pub output: Region,
    pub input_box: Rect,
}

impl Pattern {
    pub(super) fn place(&self) -> Rect {
        self.input_box.enclosing(self.output.bounds())
    }

    /// A cell of the rule map as an offset from the rule's position.
    pub(super) fn offset(&self, (x, y): (i32, i32)) -> (i32, i32) {
        (x - self.input_box.left(), y - self.input_box.top())
    }

    pub(super) fn offsets(&self, rect: Rect) -> Rect {
        let (left, top) = self.offset((rect.left(), rect.top()));
        Rect::new(left, top, rect.width(), rect.height())
    }
}

/// The cells that have a tile on any of `layers`.
pub(super) fn painted<'a>(layers: impl IntoIterator<Item = &'a Layer>) -> Region {
    let grids = layers.into_iter().filter_map(Layer::tiles);
    Region::of_cells(grids.flat_map(|grid| grid.iter().map(|(x, y, _)| (x, y))))
}

/// The connected parts of both sets together, in the order in which they run.
pub(super) fn find(
    reading: &mut Reading,
    input: &Region,
    output: &Region,
    corners: bool,
) -> Option<Vec<Pattern>> {
    let all = input.union(output.rects().iter().copied());
    if all.area() > reading.max_rule_cells {
        let message = format!("the rules cover more than {} cells", reading.max_rule_cells);
        reading.error("limit", message, "`Limits::max_rule_cells` raises the limit");
        return None;
    }
    let parts = all.parts(corners);
    if let Some(huge) =
        parts.iter().map(Region::bounds).find(|place| place.width().max(place.height()) > MAX_SIDE)
    {
        let message = format!(
            "the rule at {},{} is more than {MAX_SIDE} cells across",
            huge.left(),
            huge.top()
        );
        reading.error("limit", message, "leave a blank row or column between rules");
        return None;
    }
    let patterns = parts.iter().map(|part| {
        let input = part.intersection(input);
        Pattern { input_box: input.bounds(), input, output: part.intersection(output) }
    });
    Some(patterns.collect())
}
