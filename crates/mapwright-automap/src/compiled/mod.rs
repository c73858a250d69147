//! Rules in the form that the matcher runs, whichever dialect they were drawn in.
//!
//! Offsets are relative to a rule's position: the top left corner of the box around its input.

mod accept;
mod assemble;

use mapwright_tmx::{Cell, LayerKind, Object, Property, Rect, Shape};

pub use accept::Accept;
pub(crate) use assemble::{Assembler, Draft, can_match};

use crate::geometry::Measure;
use crate::random::{CERTAIN, Digest};

/// What rules see beyond the edge of a finite map.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Border {
    /// Nothing: a rule's input must lie wholly inside the map.
    #[default]
    Closed,
    /// Empty cells. Tiled calls it `MatchOutsideMap`.
    Empty,
    /// The nearest cell of the map. Tiled calls it `OverflowBorder`.
    Overflow,
    /// The other side of the map, where writes go too. Tiled calls it `WrapBorder`.
    Wrap,
}

/// The order in which a stage covers its area, and how the area grows for the next stage.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Sweep {
    /// Each rule covers the whole area. The area gains what was written.
    #[default]
    RuleByRule,
    /// All rules cover one rectangle after another. The area keeps the radius, and gains the box
    /// around each rule's matches.
    RectangleByRectangle,
}

/// How the rules of one stage are run.
#[derive(Clone, Debug, Default)]
pub(crate) struct Policy {
    pub border: Border,
    /// Matching sees the stage's own writes.
    pub in_order: bool,
    pub radius: i32,
    pub erases: bool,
    pub sweep: Sweep,
    pub measure: Measure,
    /// Erasing also removes the objects that this run has placed.
    pub erases_new_objects: bool,
    /// After an edit, a layer that the stage writes counts as edited for later stages.
    pub passes_edits_on: bool,
}

/// The compiled form of one rule map.
#[derive(Clone, Debug, Default)]
pub(crate) struct Program {
    pub policy: Policy,
    pub targets: Vec<Target>,
    pub tests: Vec<Test>,
    /// The cells that rules write.
    pub palette: Vec<Cell>,
    /// The objects that rules place, where they are in the rule map.
    pub objects: Vec<Object>,
    /// The lists of properties that rules give to layers.
    pub properties: Vec<Vec<Property>>,
    pub rules: Vec<Rule>,
}

/// A layer of the map being changed, by name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Target {
    pub name: String,
    pub kind: LayerKind,
    pub is_input: bool,
    pub is_output: bool,
}

/// A question about one cell of a layer, shared by all the rules that ask it or its opposite.
/// The empty cell never passes, so that its bit plane is zero wherever there are no tiles.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Test {
    pub target: usize,
    pub accept: Accept,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Condition {
    pub test: usize,
    pub negated: bool,
    pub dx: i32,
    pub dy: i32,
}

/// One way for a rule to match: all of this holds.
#[derive(Clone, Debug, Default)]
pub(crate) struct Alternative {
    pub tiles: Vec<Condition>,
    pub objects: Vec<ObjectTest>,
}

/// Holds if the layer exists, no `forbidden` set is whole, and one `wanted` set is, if any.
#[derive(Clone, Debug)]
pub(crate) struct ObjectTest {
    pub target: usize,
    pub wanted: Vec<Vec<Sought>>,
    pub forbidden: Vec<Vec<Sought>>,
}

/// An object to look for, measured in cells.
#[derive(Clone, Debug)]
pub(crate) struct Sought {
    pub offset: (f64, f64),
    pub size: (f64, f64),
    pub shape: Shape,
    pub name: String,
    pub class: String,
    pub properties: Vec<(String, String)>,
}

/// What one layer of a rule map does when its rule is applied.
#[derive(Clone, Debug, Default)]
pub(crate) struct Output {
    pub target: usize,
    /// (dx, dy, index into the palette).
    pub tiles: Vec<(i32, i32, usize)>,
    pub objects: Vec<usize>,
    pub properties: Option<usize>,
    /// What no other match of the rule may also claim, on the target `claim_target`.
    pub claims: Vec<Rect>,
    pub claim_target: usize,
    /// Objects of outputs with the same family refer to each other's copies.
    pub family: usize,
}

/// One of the things that a match may do.
#[derive(Clone, Debug)]
pub(crate) struct Choice {
    /// It is taken by a draw below this that no earlier choice takes.
    pub below: u64,
    pub outputs: Vec<Output>,
}

/// One cell that one choice writes.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stroke {
    pub choice: usize,
    pub target: usize,
    pub dx: i32,
    pub dy: i32,
    pub cell: usize,
}

#[derive(Clone, Debug)]
pub(crate) struct Settings {
    pub step: (i32, i32),
    pub offset: (i32, i32),
    /// Out of [`CERTAIN`].
    pub chance: u64,
    pub disabled: bool,
    pub no_overlap: bool,
    pub ignores_locks: bool,
}

impl Default for Settings {
    fn default() -> Self {
        let (disabled, no_overlap, ignores_locks) = Default::default();
        Self { step: (1, 1), offset: (0, 0), chance: CERTAIN, disabled, no_overlap, ignores_locks }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Rule {
    /// The box around the whole rule in its rule map.
    pub place: Rect,
    /// Where its position is in the rule map.
    pub origin: (i32, i32),
    /// The offsets of the box around its input.
    pub input_box: Rect,
    pub alternatives: Vec<Alternative>,
    /// Never empty.
    pub choices: Vec<Choice>,
    pub output_region: Vec<Rect>,
    pub output_box: Rect,
    /// The tile writes of all choices, last offset first. Doing each for all matches in this order
    /// leaves what doing all for each match in scan order would.
    pub strokes: Vec<Stroke>,
    /// The box around the strokes, or else the position.
    pub stroke_box: Rect,
    /// The offset of the first stroke. Words of positions are aligned so that it is.
    pub anchor: (i32, i32),
    pub settings: Settings,
    /// It cannot match where there are no tiles.
    pub needs_tile: bool,
    /// Its matches must be applied one at a time, whatever it writes.
    pub is_stepwise: bool,
    /// A hash of what it does, whatever its place and neighbours.
    pub identity: Digest,
}

impl Rule {
    pub(crate) fn choose(&self, draw: u64) -> usize {
        self.choices.partition_point(|choice| choice.below <= draw).min(self.choices.len() - 1)
    }

    pub(crate) fn conditions(&self) -> impl Iterator<Item = &Condition> {
        self.alternatives.iter().flat_map(|alternative| &alternative.tiles)
    }
}
