//! Finding the separate rules in a rule map.

use mapwright_source::__support::past_limit;
use mapwright_tmx::{Layer, Rect};

use super::reader::RuleMapReader;
use crate::codes;
use crate::compiled::assemble::MAX_SIDE;
use crate::region::Region;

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
}

/// The cells that have a tile on any of `layers`.
pub(super) fn painted(layers: &[&Layer]) -> Region {
    let grids = layers.iter().filter_map(|layer| layer.tiles());
    Region::of_cells(grids.flat_map(|grid| grid.iter().map(|(x, y, _)| (x, y))))
}

/// The connected parts of both sets together, in the order in which they run.
pub(super) fn find(
    reader: &mut RuleMapReader,
    input: &Region,
    output: &Region,
) -> Option<Vec<Pattern>> {
    let all = input.union(output.rects().iter().copied());
    if all.area() > reader.max_rule_cells {
        let message = format!("the rules cover more than {} cells", reader.max_rule_cells);
        reader.report(past_limit("Limits::max_rule_cells", message));
        return None;
    }
    let parts = all.parts(reader.conventions.corners_connect);
    if let Some(huge) =
        parts.iter().map(Region::bounds).find(|place| place.width().max(place.height()) > MAX_SIDE)
    {
        let message = format!(
            "the rule at {},{} is more than {MAX_SIDE} cells across",
            huge.left(),
            huge.top()
        );
        reader.error(codes::LIMIT, &message, "leave a blank row or column between rules");
        return None;
    }
    let patterns = parts.iter().map(|part| {
        let input = part.intersection(input);
        Pattern { input_box: input.bounds(), input, output: part.intersection(output) }
    });
    Some(patterns.collect())
}
