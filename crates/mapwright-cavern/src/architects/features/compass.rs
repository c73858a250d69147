//! Telling the player where something is. An arrow on a tile that is not yet in view is a form that
//! no known level uses.

use crate::kit::Pos;

/// Such as "about 20 tiles to the north-east".
pub(super) fn directions(from: Pos, to: Pos) -> String {
    let south = to.row - from.row;
    let east = to.col - from.col;
    // An axis is named unless the other is more than twice as long.
    let mut names = Vec::new();
    if south.abs() * 2 >= east.abs() {
        names.push(if south < 0 { "north" } else { "south" });
    }
    if east.abs() * 2 >= south.abs() {
        names.push(if east < 0 { "west" } else { "east" });
    }
    format!("about {} tiles to the {}", from.distance(to).round().max(2.0), names.join("-"))
}
