//! What can be wrong with a well-formed rule, and how to say it.

use crate::{Diagnostic, IdTile, Piece, Segment, Tile};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Fault {
    Unresolved(Tile),
    /// A segment of a handed network that has a mark already.
    MarkedHand(Segment),
    /// The first two tiles, each with whether it is written as an id tile.
    Unreachable([(IdTile, bool); 2]),
}

impl Fault {
    pub(super) fn describe(&self) -> Diagnostic {
        match self {
            Self::Unresolved(tile) => unresolved(tile),
            Self::MarkedHand(segment) => {
                let message = format!("{segment} is marked already, but its network is handed");
                Diagnostic::error("bad-modifier", message)
                    .with_help("leave the mark out: a handed network is marked both ways for you")
            }
            Self::Unreachable(tiles) => unreachable_rotation(tiles),
        }
    }
}

pub(crate) fn unresolved(tile: &Tile) -> Diagnostic {
    Diagnostic::error("unresolved-tile", format!("no id is known for {tile}"))
        .with_help(format!("give it one, as in `tile {tile} = 0x…,0,0`"))
}

fn unreachable_rotation(tiles: &[(IdTile, bool); 2]) -> Diagnostic {
    let fixes = tiles.iter().filter_map(|&(tile, written_by_id)| {
        let piece = tile.piece();
        let least = Piece::new(piece.id(), tile.symmetries().representative(piece.orientation()));
        (least != piece).then(|| match written_by_id {
            true => format!("write {least} for {piece}"),
            false => format!("resolve the tile to {least}, not to {piece}"),
        })
    });
    let [first, second] = tiles.map(|(tile, _)| tile.piece());
    let message = format!(
        "unreachable rotation: the game never stores {first} beside {second}; {}",
        fixes.collect::<Vec<_>>().join(" and ")
    );
    Diagnostic::error("unreachable-rotation", message)
        .with_help("of the orientations that look the same, the game stores the least")
}

/// The warning for a rule that gives nothing with the sets of flags that are `silent`.
pub(super) fn no_lines(silent: &[bool]) -> Diagnostic {
    let with = match silent {
        [true, false] => " with its first set of flags",
        [false, true] => " with its second set of flags",
        _ => "",
    };
    Diagnostic::warning("no-lines", format!("this rule gives no RUL2 line{with}")).with_help(
        "its four tiles can never be stored together: check their `mirroredOnly` and \
         `nonMirroredOnly` restrictions and their `orientations`",
    )
}
