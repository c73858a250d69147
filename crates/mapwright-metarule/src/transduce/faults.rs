//! What can be wrong with a well-formed rule, and how to say it.

use mapwright_source::Diagnostic;

use super::origin::Language;
use crate::codes;
use crate::tile::{IdTile, Piece, Segment, Tile};

#[derive(Clone, Debug, PartialEq, Eq, Hash, thiserror::Error)]
pub(super) enum RuleFault {
    #[error("no id is known for {0}")]
    Unresolved(Tile),
    #[error("{0} is marked already, but its network is handed")]
    MarkedHand(Segment),
    #[error(
        "unreachable rotation: the game never stores {} beside {}; {}",
        .0[0].tile.piece(), .0[1].tile.piece(), least_orientations(.0)
    )]
    Unreachable([OldTile; 2]),
}

/// One of the two tiles that a rule matches.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct OldTile {
    pub tile: IdTile,
    pub is_written_by_id: bool,
}

impl RuleFault {
    /// `resolver` is the language in which tiles get their ids.
    pub(super) fn describe(&self, resolver: Language) -> Diagnostic {
        let error = |code| Diagnostic::error(code, self.to_string());
        match self {
            Self::Unresolved(tile) => error(codes::UNRESOLVED_TILE).with_help(match resolver {
                Language::Meta => format!("give it one, as in `tile {tile} = 0x…,0,0`"),
                Language::Rust => resolver.spell(&format!(
                    "the resolver must know it: for a `TileTable`, \
                     `tiles.insert(meta!({tile}), (0x…, R0F0))`"
                )),
            }),
            Self::MarkedHand(_) => error(codes::BAD_MODIFIER)
                .with_help("leave the mark out: a handed network is marked both ways for you"),
            Self::Unreachable(_) => error(codes::UNREACHABLE_ROTATION)
                .with_help("of the orientations that look the same, the game stores the least"),
        }
    }
}

pub(crate) fn unresolved(tile: &Tile) -> Diagnostic {
    RuleFault::Unresolved(tile.clone()).describe(Language::Meta)
}

/// What to change so that both tiles have the least orientation that looks right.
fn least_orientations(tiles: &[OldTile; 2]) -> String {
    let mut fixes = Vec::new();
    for &OldTile { tile, is_written_by_id } in tiles {
        let piece = tile.piece();
        let least = Piece::new(piece.id(), tile.symmetries().representative(piece.orientation()));
        if least == piece {
            continue;
        }
        fixes.push(match is_written_by_id {
            true => format!("write {least} for {piece}"),
            false => format!("resolve the tile to {least}, not to {piece}"),
        });
    }
    fixes.join(" and ")
}

/// The warning for a rule that gives nothing with the sets of flags that are `silent`.
pub(super) fn no_lines(silent: &[bool], language: Language) -> Diagnostic {
    let with = match silent {
        [true, false] => " with its first set of flags",
        [false, true] => " with its second set of flags",
        _ => "",
    };
    let entries = match language {
        Language::Meta => "`orientations`",
        Language::Rust => "entries in the `OrientationTable`",
    };
    let help = language.spell(&format!(
        "its four tiles can never be stored together: check their `mirroredOnly` and \
         `nonMirroredOnly` restrictions and their {entries}"
    ));
    Diagnostic::warning(codes::NO_LINES, format!("this rule gives no RUL2 line{with}"))
        .with_help(help)
}
