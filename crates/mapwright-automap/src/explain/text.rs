//! An explanation in words.

use std::fmt;

use mapwright_tmx::{Cell, Flips, Map, TilesetId};
use rustc_hash::FxHashMap;

use super::{Explanation, Miss, NearMiss};
use crate::bind::Binding;
use crate::compiled::accept::Accept;
use crate::compiled::policy::Border;
use crate::rule_map::RuleRef;
use crate::transform::Transform;

/// The names of a map's tilesets, and of those that rules would bring.
#[derive(Clone, Debug)]
pub(super) struct TileNames(FxHashMap<TilesetId, String>);

impl TileNames {
    pub(super) fn new(map: &Map, binding: &Binding) -> Self {
        let new = binding.new_tilesets.iter().map(|(id, tileset)| (*id, tileset));
        Self(
            map.tilesets()
                .chain(new)
                .map(|(id, tileset)| (id, tileset.name().to_owned()))
                .collect(),
        )
    }

    fn of_tileset(&self, tileset: TilesetId) -> String {
        self.0
            .get(&tileset)
            .map_or_else(|| format!("tileset {}", tileset.index()), |name| format!("{name:?}"))
    }

    pub(super) fn describe(&self, cell: Cell) -> String {
        let Some((tileset, id)) = cell.tile() else { return "no tile".to_owned() };
        let owner = self.of_tileset(tileset);
        match cell.flips() {
            Flips::NONE => format!("tile {id} of {owner}"),
            flips => format!("tile {id} of {owner} (flipped {flips:?})"),
        }
    }

    /// A cell in a few letters: its id, with its tileset unless that is the one of `beside`.
    pub(super) fn short(&self, cell: Cell, beside: Cell) -> String {
        let Some((tileset, id)) = cell.tile() else { return ".".to_owned() };
        let flipped = if cell.flips() == Flips::NONE { "" } else { "*" };
        if beside.tile().is_some_and(|(other, _)| other == tileset) {
            format!("{id}{flipped}")
        } else {
            format!("{}:{id}{flipped}", self.of_tileset(tileset))
        }
    }
}

impl Explanation {
    /// Names a cell of this explanation, as in `tile 3 of "terrain"`. It may be of a tileset that
    /// only a rule map has.
    pub fn describe_cell(&self, cell: Cell) -> String {
        self.names.describe(cell)
    }

    fn describe_accept(&self, accept: &Accept) -> String {
        const MOST: usize = 4;
        let takes_empty = accept.contains(Cell::EMPTY);
        let cells = accept.cells().iter().filter(|cell| !accept.is_exclusion() || !cell.is_empty());
        let mut names: Vec<_> =
            cells.clone().take(MOST).map(|&cell| self.describe_cell(cell)).collect();
        names.extend(cells.count().checked_sub(MOST + 1).map(|more| format!("{} more", more + 1)));
        match (accept.is_exclusion(), names.is_empty()) {
            (false, true) => "what no cell can be".to_owned(),
            (false, false) => names.join(" or "),
            (true, true) => "any tile".to_owned(),
            (true, false) => format!(
                "{} but {}",
                if takes_empty { "anything" } else { "any tile" },
                names.join(" or ")
            ),
        }
    }

    /// Puts the cause of a near miss in words, with the cure if there is one.
    pub fn describe_near_miss(&self, miss: &NearMiss) -> String {
        let cure = match miss.fitting_border {
            Some(Border::Overflow) => "; with OverflowBorder it would fit",
            Some(_) => "; with MatchOutsideMap it would fit",
            None => "",
        };
        self.describe_miss(&miss.why) + cure
    }

    /// Puts the cause of a miss in words.
    pub fn describe_miss(&self, miss: &Miss) -> String {
        match miss {
            Miss::Tile { layer, cell: (x, y), rule_cell: (left, top), expected, found } => format!(
                "at {x},{y} on {layer:?} it wants {}, and found {} (cell {left},{top} of the rule map)",
                self.describe_accept(expected),
                self.describe_cell(*found)
            ),
            Miss::Object { layer, cell: (x, y), name, is_forbidden: true } => {
                format!("at {x},{y} on {layer:?} is the forbidden object {name:?}")
            }
            Miss::Object { layer, cell: (x, y), name, .. } => {
                format!(
                    "at {x},{y} on {layer:?} it wants the object {name:?}, with the same place, size, shape and properties"
                )
            }
            Miss::Locked { layer } => format!("it matched, but the layer {layer:?} is locked"),
            Miss::NoInput => "its input says nothing, so it never matches".to_owned(),
            Miss::OutsideMap => "its input sticks out of the map".to_owned(),
            Miss::OutsideRegion => "it fits, but the position is outside the region".to_owned(),
            Miss::Disabled => "it fits, but it is Disabled".to_owned(),
            Miss::Step => "it fits, but ModX or ModY skips this position".to_owned(),
            Miss::Chance => "it fits, but lost the draw for its Probability".to_owned(),
            Miss::Noise => "it fits, but the noise here is outside NoiseMin to NoiseMax".to_owned(),
            Miss::Overlap => "it fits, but would overlap its own earlier output".to_owned(),
            Miss::OtherOutput => {
                "it matched, and drew an output that leaves this cell alone".to_owned()
            }
        }
    }
}

/// Names a rule, and its image unless that is the drawn one.
pub(super) fn with_image(rule: &RuleRef, image: Transform) -> String {
    if image == Transform::AsDrawn { rule.to_string() } else { format!("{rule} ({image})") }
}

impl fmt::Display for Explanation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (x, y) = self.cell;
        if self.writes.is_empty() {
            writeln!(f, "No rule writes cell {x},{y}.")?;
        } else {
            writeln!(f, "Cell {x},{y}:")?;
        }
        for (index, write) in self.writes.iter().enumerate() {
            let by = write.rule.as_ref().map_or_else(
                || format!("DeleteTiles of {}", write.rule_map.display()),
                |rule| with_image(rule, write.image),
            );
            let is_replaced =
                self.writes[index + 1..].iter().any(|later| later.layer == write.layer);
            let note = if is_replaced { " (replaced later)" } else { "" };
            writeln!(
                f,
                "  {:?} gets {} from {by}{note}",
                write.layer,
                self.describe_cell(write.cell)
            )?;
        }
        for (index, miss) in self.misses.iter().take(f.precision().unwrap_or(5)).enumerate() {
            if index == 0 {
                writeln!(f, "The rules that came closest:")?;
            }
            let (x, y) = miss.position;
            let passed = miss.conditions - miss.failed;
            writeln!(
                f,
                "  {}, tried at {x},{y}: {passed} of {} conditions hold",
                with_image(&miss.rule, miss.image),
                miss.conditions
            )?;
            writeln!(f, "    {}", self.describe_near_miss(miss))?;
        }
        Ok(())
    }
}
