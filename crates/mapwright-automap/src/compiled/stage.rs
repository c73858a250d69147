//! The compiled rules of one rule map.
//!
//! Offsets are from a rule's position: the top left corner of the box around its input. Rules hold
//! only ids, so fitting a stage to a map translates its tables and leaves its rules alone.

use mapwright_tmx::{Cell, LayerKind, Object, Property, Rect};

use super::accept::Accept;
use super::images::ImageOrigin;
use super::plain::ObjectTest;
use super::policy::{Policy, Settings};
use crate::ids::{PaletteId, PropertiesId, PrototypeId, Table, TargetId, TestId};
use crate::random::Digest;
use crate::region::enclosing;
use crate::transform::Transform;

#[derive(Clone, Debug, Default)]
pub(crate) struct CompiledStage {
    pub policy: Policy,
    pub targets: Table<TargetId, Target>,
    pub tests: Table<TestId, Test>,
    /// The cells that rules write.
    pub palette: Table<PaletteId, Cell>,
    /// The objects that rules place, where they are in the rule map.
    pub prototypes: Table<PrototypeId, Object>,
    /// The lists of properties that rules give to layers.
    pub properties: Table<PropertiesId, Vec<Property>>,
    /// The rules as their author sees them. Every public index of a rule is one into this list.
    pub drawn: Vec<DrawnRule>,
    /// The rules that run, in order. Those that come from one drawn rule are adjacent.
    pub rules: Vec<CompiledRule>,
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
    pub target: TargetId,
    pub accept: Accept,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct DrawnRule {
    /// The box around it in its rule map.
    pub place: Rect,
    /// A hash of what it does, whatever its place and neighbours.
    pub identity: Digest,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Condition {
    pub test: TestId,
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

/// One of the things that a match may do.
#[derive(Clone, Debug)]
pub(crate) struct Choice {
    /// It is taken by a draw below this that no earlier choice takes.
    pub below: u64,
    /// The image of the drawn rule that it is from.
    pub transform: Transform,
    pub outputs: Vec<Output>,
}

/// An [`OutputSpec`](super::plain::OutputSpec), in offsets and ids.
#[derive(Clone, Debug)]
pub(crate) struct Output {
    pub target: TargetId,
    pub tiles: Vec<TileWrite>,
    pub objects: Vec<PrototypeId>,
    pub properties: Option<PropertiesId>,
    pub claims: Vec<Rect>,
    pub claim_target: TargetId,
    pub family: usize,
}

/// One cell that one choice writes.
#[derive(Clone, Copy, Debug)]
pub(crate) struct TileWrite {
    pub choice: usize,
    pub target: TargetId,
    pub dx: i32,
    pub dy: i32,
    pub cell: PaletteId,
}

#[derive(Clone, Debug)]
pub(crate) struct CompiledRule {
    /// The index of the drawn rule that it comes from.
    pub source: usize,
    /// How many compiled rules of the same drawn rule come before it. They share their claims.
    pub sibling: usize,
    pub image: ImageOrigin,
    /// The box around the drawn rule in its rule map.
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
    /// The tile writes of all choices, last offset first. Of two matches that write one cell, the
    /// later in scan order does so with the earlier offset. So doing each write for all matches,
    /// in this order, leaves what doing all writes for each match would.
    pub writes: Vec<TileWrite>,
    /// The box around the writes, or else the position.
    pub write_box: Rect,
    /// The offset of the first write. The matcher starts its words of positions so that this
    /// write falls on whole words of a chunk, where it needs one store and not two.
    pub anchor: (i32, i32),
    pub settings: Settings,
    /// It cannot match where there are no tiles.
    pub needs_tile: bool,
    /// Its matches must be applied one at a time, whatever it writes.
    pub is_stepwise: bool,
}

impl Choice {
    #[inline]
    pub(crate) fn places_objects(&self) -> bool {
        self.outputs.iter().any(|output| !output.objects.is_empty())
    }
}

impl CompiledRule {
    pub(crate) fn conditions(&self) -> impl Iterator<Item = &Condition> {
        self.alternatives.iter().flat_map(|alternative| &alternative.tiles)
    }

    pub(crate) fn outputs(&self) -> impl Iterator<Item = &Output> {
        self.choices.iter().flat_map(|choice| &choice.outputs)
    }

    /// The box around the cells that any choice claims.
    pub(crate) fn claim_box(&self) -> Rect {
        enclosing(self.outputs().flat_map(|output| output.claims.iter().copied()))
    }

    pub(crate) fn deals_in_objects(&self) -> bool {
        self.tests_objects() || self.choices.iter().any(Choice::places_objects)
    }

    pub(crate) fn tests_objects(&self) -> bool {
        self.alternatives.iter().any(|alternative| !alternative.objects.is_empty())
    }
}

impl CompiledStage {
    /// Whether some alternative of `rule` asks for nothing impossible.
    pub(crate) fn can_match(&self, rule: &CompiledRule) -> bool {
        let is_possible = |condition: &Condition| {
            condition.negated || !self.tests[condition.test].accept.cells().is_empty()
        };
        rule.alternatives.iter().any(|alternative| alternative.tiles.iter().all(is_possible))
    }

    /// The cells that rules write, or show in the objects that they place.
    pub(crate) fn written_cells(&self) -> impl Iterator<Item = Cell> {
        self.palette.iter().copied().chain(self.prototypes.iter().map(Object::cell))
    }
}
