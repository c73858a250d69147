//! From the input layers of a rule to its conditions.

use indexmap::{IndexMap, IndexSet};
use mapwright_tmx::{Cell, Flips, Layer, LayerKind};
use rustc_hash::FxBuildHasher;
use smallvec::{SmallVec, smallvec};

use super::layers::Layers;
use super::properties::{self, InputOptions};
use crate::compiled::accept::Accept;
use crate::compiled::assemble::Assembler;
use crate::compiled::counterparts::TileTurn;
use crate::compiled::plain::{CellSpec, InputSpec};
use crate::dialect::patterns::Pattern;
use crate::dialect::reader::RuleMapReader;
use crate::dialect::tiles::Meaning;
use crate::geometry::FLIPS;
use crate::ids::TargetId;

struct Input<'a> {
    layer: &'a Layer,
    negative: bool,
    options: InputOptions,
}

/// Reads the tiles of input layers for one image of a rule.
struct ImageReader<'a> {
    reader: &'a RuleMapReader<'a>,
    tiles: TileTurn<'a>,
    /// For layers that do not say.
    turns_tiles: bool,
}

impl ImageReader<'_> {
    /// What the cell means, and the member that it stands for if it is a tile.
    fn read(&self, input: &Input, at: (i32, i32)) -> (Meaning, Member) {
        let cell = self.reader.cell(input.layer, at);
        let may_flip = input.options.turns_tiles.unwrap_or(self.turns_tiles);
        let ignored = if may_flip {
            self.tiles.ignored_flips(input.options.ignored)
        } else {
            input.options.ignored
        };
        (self.reader.meaning(cell), Member { cell: self.tiles.cell(cell, may_flip), ignored })
    }
}

/// A cell that is allowed or forbidden. Tiled takes a forbidden member out of the allowed ones
/// only if both of these fields are equal.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Member {
    cell: Cell,
    /// The flips that are not compared.
    ignored: Flips,
}

type Members = IndexSet<Member, FxBuildHasher>;

const EMPTY: Member = Member { cell: Cell::EMPTY, ignored: Flips::NONE };

pub(super) struct Inputs<'a> {
    /// By index, then by target.
    indexes: IndexMap<&'a str, IndexMap<TargetId, Vec<Input<'a>>>>,
    is_legacy: bool,
}

/// What the layers of one index and target say about one cell.
#[derive(Default)]
struct Verdict {
    allowed: SmallVec<[Member; 8]>,
    forbidden: SmallVec<[Member; 8]>,
    negated: bool,
    ignored: bool,
}

impl<'a> Inputs<'a> {
    pub(super) fn new(
        reader: &mut RuleMapReader,
        layers: &Layers<'a>,
        assembler: &mut Assembler,
    ) -> Self {
        let mut indexes = IndexMap::<_, IndexMap<_, Vec<_>>>::new();
        for named in &layers.inputs {
            let options = properties::of_input(reader, named.layer);
            let input = Input { layer: named.layer, negative: named.negative, options };
            let target = assembler.input(named.target, LayerKind::Tiles);
            indexes.entry(named.index).or_default().entry(target).or_default().push(input);
        }
        Self { indexes, is_legacy: layers.is_legacy() }
    }

    /// One input for each index that says something about the rule. The others never match.
    pub(super) fn of_rule(
        &self,
        reader: &RuleMapReader,
        pattern: &Pattern,
        tiles: TileTurn,
        turns_tiles: bool,
    ) -> Vec<InputSpec> {
        let reader = &ImageReader { reader, tiles, turns_tiles };
        let mut inputs = Vec::new();
        for targets in self.indexes.values() {
            let mut cells = Vec::new();
            let mut says_something = false;
            for (&target, layers) in targets {
                let used = used(reader, pattern, layers);
                for (x, y) in pattern.input.cells() {
                    let verdict = self.verdict(reader, layers, (x, y), &used);
                    says_something |= verdict.ignored
                        || !verdict.allowed.is_empty()
                        || !verdict.forbidden.is_empty();
                    cells.push(CellSpec { target, x, y, accept: verdict.accept() });
                }
            }
            if says_something {
                inputs.push(InputSpec { cells, objects: Vec::new() });
            }
        }
        inputs
    }

    fn verdict(
        &self,
        reader: &ImageReader,
        layers: &[Input],
        at: (i32, i32),
        used: &Members,
    ) -> Verdict {
        let mut verdict = Verdict::default();
        for input in layers {
            let (mut yes, mut no) = (&mut verdict.allowed, &mut verdict.forbidden);
            if input.negative {
                (yes, no) = (no, yes);
            }
            let (meaning, member) = reader.read(input, at);
            match meaning {
                Meaning::Tile => yes.push(member),
                Meaning::Blank if input.options.auto_empty => {
                    yes.push(Member { cell: Cell::EMPTY, ..member })
                }
                Meaning::Blank => {}
                Meaning::Empty => yes.push(EMPTY),
                Meaning::NonEmpty => no.push(EMPTY),
                Meaning::Other => no.extend(used.iter().copied()),
                Meaning::Negate => verdict.negated = true,
                Meaning::Ignore => verdict.ignored = true,
            }
        }
        // Before special tiles, a blank meant any tile that the rule does not use.
        if self.is_legacy
            && verdict.allowed.is_empty()
            && layers.iter().all(|input| !input.negative)
        {
            verdict.forbidden.extend(used.iter().copied().chain([EMPTY]));
        }
        verdict
    }
}

/// What the Other tile is other than.
fn used(reader: &ImageReader, pattern: &Pattern, layers: &[Input]) -> Members {
    let mut used = Members::default();
    for input in layers.iter().filter(|input| !input.negative) {
        used.extend(pattern.input.cells().filter_map(|at| match reader.read(input, at) {
            (Meaning::Tile, member) => Some(member),
            (Meaning::Empty, _) => Some(EMPTY),
            _ => None,
        }));
    }
    used
}

impl Verdict {
    fn accept(self) -> Accept {
        let (allowed, forbidden) = if self.negated {
            (self.forbidden, self.allowed)
        } else {
            (self.allowed, self.forbidden)
        };
        if allowed.is_empty() {
            return Accept::none_of(forbidden.into_iter().flat_map(cells_that_fit));
        }
        Accept::any_of(
            allowed
                .into_iter()
                .filter(|member| !forbidden.contains(member))
                .flat_map(cells_that_fit),
        )
    }
}

fn cells_that_fit(Member { cell, ignored }: Member) -> SmallVec<[Cell; 2]> {
    let mut cells: SmallVec<_> = smallvec![cell.with_flips(cell.flips().without(ignored))];
    for flip in FLIPS.into_iter().filter(|&flip| ignored.contains(flip)) {
        let both = |&cell: &Cell| [cell, cell.with_flips(cell.flips() | flip)];
        cells = cells.iter().flat_map(both).collect();
    }
    cells
}
