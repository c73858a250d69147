//! From the input layers of a rule to its conditions.

use indexmap::{IndexMap, IndexSet};
use mapwright_tmx::{Cell, Flips, Layer, LayerKind};

use super::layers::Layers;
use super::properties;
use super::tiles::{Meaning, meaning};
use crate::compiled::{Accept, Alternative, Assembler};
use crate::dialect::Reading;
use crate::dialect::patterns::Pattern;

struct Input<'a> {
    layer: &'a Layer,
    negative: bool,
    auto_empty: bool,
    ignored: Flips,
}

/// A cell that is allowed or forbidden, with the flips that are not compared.
type Member = (Cell, Flips);

const EMPTY: Member = (Cell::EMPTY, Flips::NONE);

pub(super) struct Inputs<'a> {
    /// By index, then by target.
    indexes: IndexMap<&'a str, IndexMap<usize, Vec<Input<'a>>>>,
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
        reading: &mut Reading,
        layers: &Layers<'a>,
        assembler: &mut Assembler,
    ) -> Self {
        let mut indexes = IndexMap::<_, IndexMap<_, Vec<_>>>::new();
        for one in &layers.inputs {
            let (auto_empty, ignored) = properties::of_input(reading, one.layer);
            let input = Input { layer: one.layer, negative: one.negative, auto_empty, ignored };
            let target = assembler.input(one.target, LayerKind::Tiles);
            indexes.entry(one.index).or_default().entry(target).or_default().push(input);
        }
        Self { indexes, is_legacy: layers.is_legacy() }
    }

    pub(super) fn alternatives(
        &self,
        reading: &Reading,
        pattern: &Pattern,
        assembler: &mut Assembler,
    ) -> Vec<Alternative> {
        let mut alternatives = Vec::new();
        for targets in self.indexes.values() {
            let (mut tiles, mut says_something) = (Vec::new(), false);
            for (&target, layers) in targets {
                let used = used(reading, pattern, layers);
                for cell in pattern.input.cells() {
                    let verdict = self.verdict(reading, layers, cell, &used);
                    says_something |= verdict.ignored
                        || !verdict.allowed.is_empty()
                        || !verdict.forbidden.is_empty();
                    tiles.extend(assembler.condition(
                        target,
                        pattern.offset(cell),
                        verdict.accept(),
                    ));
                }
            }
            if says_something {
                alternatives.push(Alternative { tiles, objects: Vec::new() });
            }
        }
        alternatives
    }

    fn verdict(
        &self,
        reading: &Reading,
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
            let cell = reading.cell(input.layer, at);
            match meaning(reading, cell) {
                Meaning::Tile => yes.push((cell, input.ignored)),
                Meaning::Blank if input.auto_empty => yes.push((Cell::EMPTY, input.ignored)),
                Meaning::Blank => {}
                Meaning::Empty => yes.push(EMPTY),
                Meaning::NonEmpty => no.push(EMPTY),
                Meaning::Other => no.extend(used),
                Meaning::Negate => verdict.negated = true,
                Meaning::Ignore => verdict.ignored = true,
            }
        }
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
fn used(reading: &Reading, pattern: &Pattern, layers: &[Input]) -> IndexSet<Member> {
    let cells = layers.iter().filter(|input| !input.negative).flat_map(|input| {
        pattern.input.cells().map(|at| (reading.cell(input.layer, at), input.ignored))
    });
    let members = cells.filter_map(|(cell, ignored)| match meaning(reading, cell) {
        Meaning::Tile => Some((cell, ignored)),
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

fn cells_that_fit((cell, ignored): Member) -> Vec<Cell> {
    let mut cells = vec![cell.with_flips(cell.flips().without(ignored))];
    for flip in [Flips::HORIZONTAL, Flips::VERTICAL, Flips::DIAGONAL, Flips::HEX_120] {
        if ignored.contains(flip) {
            cells = cells
                .into_iter()
                .flat_map(|cell| [cell, cell.with_flips(cell.flips() | flip)])
                .collect();
        }
    }
    cells
}
