//! From the input layers of a rule to its conditions.

use indexmap::{IndexMap, IndexSet};
use mapwright_tmx::{Cell, Flips, Layer, LayerKind};

use super::layers::Layers;
use super::properties::{self, InputOptions};
use crate::compiled::accept::Accept;
use crate::compiled::assemble::Assembler;
use crate::compiled::plain::{CellSpec, InputSpec};
use crate::dialect::patterns::Pattern;
use crate::dialect::reader::RuleMapReader;
use crate::dialect::tiles::Meaning;
use crate::geometry::FLIPS;
use crate::ids::TargetId;

struct Input<'a> {
    layer: &'a Layer,
    negative: bool,
    auto_empty: bool,
    ignored: Flips,
}

/// A cell that is allowed or forbidden. Tiled takes a forbidden member out of the allowed ones
/// only if both of these fields are equal.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Member {
    cell: Cell,
    /// The flips that are not compared.
    ignored: Flips,
}

const EMPTY: Member = Member { cell: Cell::EMPTY, ignored: Flips::NONE };

pub(super) struct Inputs<'a> {
    /// By index, then by target.
    indexes: IndexMap<&'a str, IndexMap<TargetId, Vec<Input<'a>>>>,
    is_legacy: bool,
}

/// What the layers of one index and target say about one cell.
#[derive(Default)]
struct Verdict {
    allowed: Vec<Member>,
    forbidden: Vec<Member>,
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
            let InputOptions { auto_empty, ignored } = properties::of_input(reader, named.layer);
            let input = Input { layer: named.layer, negative: named.negative, auto_empty, ignored };
            let target = assembler.input(named.target, LayerKind::Tiles);
            indexes.entry(named.index).or_default().entry(target).or_default().push(input);
        }
        Self { indexes, is_legacy: layers.is_legacy() }
    }

    /// One input for each index that says something about the rule. The others never match.
    pub(super) fn of_rule(&self, reader: &RuleMapReader, pattern: &Pattern) -> Vec<InputSpec> {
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
        reader: &RuleMapReader,
        layers: &[Input],
        at: (i32, i32),
        used: &IndexSet<Member>,
    ) -> Verdict {
        let mut verdict = Verdict::default();
        for input in layers {
            let (mut yes, mut no) = (&mut verdict.allowed, &mut verdict.forbidden);
            if input.negative {
                (yes, no) = (no, yes);
            }
            let cell = reader.cell(input.layer, at);
            match reader.meaning(cell) {
                Meaning::Tile => yes.push(Member { cell, ignored: input.ignored }),
                Meaning::Blank if input.auto_empty => {
                    yes.push(Member { ignored: input.ignored, ..EMPTY })
                }
                Meaning::Blank => {}
                Meaning::Empty => yes.push(EMPTY),
                Meaning::NonEmpty => no.push(EMPTY),
                Meaning::Other => no.extend(used),
                Meaning::Negate => verdict.negated = true,
                Meaning::Ignore => verdict.ignored = true,
            }
        }
        // Before special tiles, a blank meant any tile that the rule does not use.
        if self.is_legacy
            && verdict.allowed.is_empty()
            && layers.iter().all(|input| !input.negative)
        {
            verdict.forbidden.extend(used.iter().chain([&EMPTY]));
        }
        verdict
    }
}

/// What the Other tile is other than.
fn used(reader: &RuleMapReader, pattern: &Pattern, layers: &[Input]) -> IndexSet<Member> {
    let cells = layers.iter().filter(|input| !input.negative).flat_map(|input| {
        pattern.input.cells().map(|at| (reader.cell(input.layer, at), input.ignored))
    });
    let members = cells.filter_map(|(cell, ignored)| match reader.meaning(cell) {
        Meaning::Tile => Some(Member { cell, ignored }),
        Meaning::Empty => Some(EMPTY),
        _ => None,
    });
    members.collect()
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

fn cells_that_fit(Member { cell, ignored }: Member) -> Vec<Cell> {
    let mut cells = vec![cell.with_flips(cell.flips().without(ignored))];
    for flip in FLIPS {
        if ignored.contains(flip) {
            cells = cells
                .into_iter()
                .flat_map(|cell| [cell, cell.with_flips(cell.flips() | flip)])
                .collect();
        }
    }
    cells
}
