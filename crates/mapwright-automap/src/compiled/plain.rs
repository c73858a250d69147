//! A rule as plain values, before its tests and cells are numbered.
//!
//! Everything is where it was drawn, in the cells of the rule map, and nothing is shared with
//! another rule. So a rule in this form can be moved, turned or compared.

use mapwright_tmx::{Cell, Object, Rect, Shape};

use super::accept::Accept;
use super::policy::Settings;
use crate::geometry::Geometry;
use crate::ids::{PropertiesId, TargetId};
use crate::region::Region;

#[derive(Clone, Debug)]
pub(crate) struct RuleSpec {
    /// The box around the input. Its top left corner is the rule's position.
    pub input_box: Rect,
    pub output_region: Region,
    /// The rule matches where any one of these does.
    pub inputs: Vec<InputSpec>,
    /// A match does one of these.
    pub choices: Vec<ChoiceSpec>,
    pub settings: Settings,
}

impl RuleSpec {
    /// The box around the whole rule.
    pub(crate) fn place(&self) -> Rect {
        self.input_box.enclosing(self.output_region.bounds())
    }

    /// Each cell that it names.
    pub(crate) fn cells(&self) -> impl Iterator<Item = Cell> {
        let tests = self.inputs.iter().flat_map(|input| &input.cells);
        let outputs = self.choices.iter().flat_map(|choice| &choice.outputs);
        let written = outputs.flat_map(|output| {
            output.tiles.iter().map(|tile| tile.cell).chain(output.objects.iter().map(Object::cell))
        });
        tests.flat_map(|test| test.accept.cells()).copied().chain(written)
    }

    pub(crate) fn patterns_mut(&mut self) -> impl Iterator<Item = &mut ObjectPattern> {
        self.inputs
            .iter_mut()
            .flat_map(|input| &mut input.objects)
            .flat_map(ObjectTest::patterns_mut)
    }

    pub(crate) fn outputs_mut(&mut self) -> impl Iterator<Item = &mut OutputSpec> {
        self.choices.iter_mut().flat_map(|choice| &mut choice.outputs)
    }
}

/// One way for a rule to match: all of this holds.
#[derive(Clone, Debug, Default)]
pub(crate) struct InputSpec {
    pub cells: Vec<CellSpec>,
    pub objects: Vec<ObjectTest>,
}

/// What one cell of a layer must be.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct CellSpec {
    pub target: TargetId,
    pub x: i32,
    pub y: i32,
    pub accept: Accept,
}

/// Holds if the layer exists, no `forbidden` set is whole, and one `wanted` set is, if any.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct ObjectTest {
    pub target: TargetId,
    pub wanted: Vec<Vec<ObjectPattern>>,
    pub forbidden: Vec<Vec<ObjectPattern>>,
}

impl ObjectTest {
    pub(crate) fn patterns_mut(&mut self) -> impl Iterator<Item = &mut ObjectPattern> {
        self.wanted.iter_mut().chain(&mut self.forbidden).flatten()
    }
}

/// An object to look for, measured in cells. An empty name or class stands for any.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct ObjectPattern {
    /// In a compiled rule, this is measured from the rule's position.
    pub position: (f64, f64),
    pub size: (f64, f64),
    pub shape: Shape,
    pub name: String,
    pub class: String,
    pub properties: Vec<(String, String)>,
}

impl ObjectPattern {
    /// The pattern that objects like this one fit. Ellipses and points count as rectangles.
    pub(crate) fn of(object: &Object, geometry: &Geometry) -> Self {
        let in_cells = |pixels| geometry.in_cells(pixels);
        let shape = match object.shape() {
            Shape::Polygon(points) => Shape::Polygon(points.into_iter().map(in_cells).collect()),
            Shape::Polyline(points) => Shape::Polyline(points.into_iter().map(in_cells).collect()),
            _ => Shape::Rectangle,
        };
        let properties = object.properties().iter();
        Self {
            position: in_cells(object.position()),
            size: in_cells(object.size()),
            shape,
            name: object.name().into_owned(),
            class: object.class().into_owned(),
            properties: properties
                .map(|property| (property.name, property.value.to_string()))
                .collect(),
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct ChoiceSpec {
    /// A choice whose weight is not positive is never taken.
    pub weight: f64,
    pub outputs: Vec<OutputSpec>,
}

/// What one layer of a rule map does when its rule is applied.
#[derive(Clone, Debug)]
pub(crate) struct OutputSpec {
    pub target: TargetId,
    pub tiles: Vec<TileSpec>,
    /// In the pixels of the rule map.
    pub objects: Vec<Object>,
    pub properties: Option<PropertiesId>,
    /// What no other match of the rule may also claim, on the layer `claim_target`.
    pub claims: Vec<Rect>,
    pub claim_target: TargetId,
    /// Objects of outputs with the same family refer to each other's copies.
    pub family: usize,
    /// Whether images flip its tiles, if the layer says.
    pub turns_tiles: Option<bool>,
}

impl OutputSpec {
    /// An output that does nothing yet.
    pub(crate) fn to(target: TargetId) -> Self {
        Self {
            target,
            tiles: Vec::new(),
            objects: Vec::new(),
            properties: None,
            claims: Vec::new(),
            claim_target: target,
            family: 0,
            turns_tiles: None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct TileSpec {
    pub x: i32,
    pub y: i32,
    pub cell: Cell,
}
