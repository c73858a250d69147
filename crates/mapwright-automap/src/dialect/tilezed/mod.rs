//! Rule maps as TileZed's manual describes them.

mod layers;
mod properties;

use mapwright_tmx::{Cell, Layer, LayerKind, Object, Shape};

pub(super) use properties::PROPERTIES;

use super::Reading;
use super::patterns::{self, Pattern, painted};
use crate::compiled::{
    Accept, Alternative, Assembler, Condition, Draft, ObjectTest, Output, Program, Sought,
};
use crate::geometry::{Footprint, Geometry, Measure};
use crate::region::one_cell;
use layers::{Inputs, Layers};

pub(super) fn compile(reading: &mut Reading) -> Option<Program> {
    let (policy, settings) = properties::read(reading);
    let mut assembler = Assembler::new(policy, Some(reading.map));
    let layers = Layers::sort(reading, &mut assembler)?;
    let found = patterns::find(
        reading,
        &painted(layers.input_extent),
        &painted(layers.output_extent),
        false,
    )?;
    let (rules, blind): (Vec<_>, Vec<_>) =
        found.into_iter().partition(|pattern| !pattern.input.is_empty());
    reading.warn_of_rules(
        "incomplete-rule",
        blind.iter().map(Pattern::place),
        "has no input cells, and is ignored",
        "its cells in RegionsInput and RegionsOutput must share a side",
    );

    let geometry = Geometry::of(reading.map, Measure::Cells);
    let footprints = reading.map.layers().map(|layer| {
        (
            layer.id(),
            layer.objects().iter().map(|object| geometry.footprint(reading.map, object)).collect(),
        )
    });
    let compiler = Compiler { reading, geometry, footprints: footprints.collect() };
    for pattern in rules {
        let alternatives = layers.inputs.values().filter_map(|targets| {
            let mut alternative = Alternative::default();
            for (&target, inputs) in targets {
                match inputs.kind {
                    LayerKind::Tiles => alternative.tiles.extend(compiler.tile_test(
                        &pattern,
                        target,
                        inputs,
                        &mut assembler,
                    )),
                    _ => alternative.objects.push(compiler.object_test(&pattern, target, inputs)?),
                }
            }
            Some(alternative)
        });
        let alternatives = alternatives.collect();
        let choices = layers.outputs.values().map(|index| {
            let outputs = index
                .iter()
                .map(|&(target, layer)| compiler.output(&pattern, target, layer, &mut assembler));
            (1.0, outputs.filter(|output| !output.claims.is_empty()).collect())
        });
        let (choices, settings) = (choices.collect(), settings.clone());
        assembler.push(Draft {
            input_box: pattern.input_box,
            output_region: pattern.output,
            alternatives,
            choices,
            settings,
        });
    }
    let program = assembler.finish();
    reading.check_intent(&program);
    Some(program)
}

struct Compiler<'a> {
    reading: &'a Reading<'a>,
    geometry: Geometry,
    footprints: rustc_hash::FxHashMap<mapwright_tmx::LayerId, Vec<Footprint>>,
}

impl Compiler<'_> {
    fn objects<'l>(
        &'l self,
        layer: &'l Layer,
    ) -> impl Iterator<Item = (&'l Object, &'l Footprint)> {
        layer.objects().iter().zip(&self.footprints[&layer.id()])
    }

    fn tile_test(
        &self,
        pattern: &Pattern,
        target: usize,
        inputs: &Inputs,
        assembler: &mut Assembler,
    ) -> Vec<Condition> {
        let tiles = |layers: &[&Layer], at| -> Vec<Cell> {
            layers
                .iter()
                .map(|layer| self.reading.cell(layer, at))
                .filter(|cell| !cell.is_empty())
                .collect()
        };
        let used = pattern.input.cells().flat_map(|at| tiles(&inputs.positive, at));
        let unused = Accept::none_of(used.chain([Cell::EMPTY]));
        let conditions = pattern.input.cells().filter_map(|at| {
            let (wanted, refused) = (tiles(&inputs.positive, at), tiles(&inputs.negative, at));
            let accept = if !wanted.is_empty() {
                Accept::any_of(wanted.into_iter().filter(|cell| !refused.contains(cell)))
            } else if inputs.negative.is_empty() {
                unused.clone()
            } else {
                Accept::none_of(refused.into_iter().chain([Cell::EMPTY]))
            };
            assembler.condition(target, pattern.offset(at), accept)
        });
        conditions.collect()
    }

    /// `None` if it can never hold.
    fn object_test(&self, pattern: &Pattern, target: usize, inputs: &Inputs) -> Option<ObjectTest> {
        let sets = |layers: &[&Layer]| -> Vec<Vec<Sought>> {
            let sets = layers.iter().map(|layer| {
                let inside =
                    self.objects(layer).filter(|(_, footprint)| footprint.touches(&pattern.input));
                inside.map(|(object, _)| self.sought(pattern, object)).collect::<Vec<_>>()
            });
            sets.filter(|set| !set.is_empty()).collect()
        };
        let (wanted, forbidden) = (sets(&inputs.positive), sets(&inputs.negative));
        (!wanted.is_empty() || !inputs.negative.is_empty()).then_some(ObjectTest {
            target,
            wanted,
            forbidden,
        })
    }

    fn sought(&self, pattern: &Pattern, object: &Object) -> Sought {
        let in_cells = |(x, y): (f64, f64)| (x / self.geometry.unit.0, y / self.geometry.unit.1);
        let (x, y) = in_cells(object.position());
        let shape = match object.shape() {
            Shape::Polygon(points) => Shape::Polygon(points.into_iter().map(in_cells).collect()),
            Shape::Polyline(points) => Shape::Polyline(points.into_iter().map(in_cells).collect()),
            _ => Shape::Rectangle,
        };
        Sought {
            offset: (
                x - f64::from(pattern.input_box.left()),
                y - f64::from(pattern.input_box.top()),
            ),
            size: in_cells(object.size()),
            shape,
            name: object.name().into_owned(),
            class: object.class().into_owned(),
            properties: object
                .properties()
                .iter()
                .map(|one| (one.name, one.value.to_string()))
                .collect(),
        }
    }

    fn output(
        &self,
        pattern: &Pattern,
        target: usize,
        layer: &Layer,
        assembler: &mut Assembler,
    ) -> Output {
        let mut output = Output { target, claim_target: target, ..Output::default() };
        for at in pattern.output.cells() {
            let (cell, (dx, dy)) = (self.reading.cell(layer, at), pattern.offset(at));
            if !cell.is_empty() {
                output.tiles.push((dx, dy, assembler.tile(cell)));
                output.claims.push(one_cell(dx, dy));
            }
        }
        for (object, footprint) in
            self.objects(layer).filter(|(_, footprint)| footprint.touches(&pattern.output))
        {
            output.objects.push(assembler.object(object));
            output.claims.extend(
                pattern.output.parts_in(footprint.cells()).map(|part| pattern.offsets(part)),
            );
        }
        output
    }
}
