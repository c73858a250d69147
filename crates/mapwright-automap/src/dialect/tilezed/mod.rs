//! Rule maps as TileZed's manual describes them.

mod layers;
pub(super) mod properties;

use mapwright_tmx::{Cell, Layer, LayerId, LayerKind, Object};
use rustc_hash::{FxHashMap, FxHashSet};

use super::extensions::Extender;
use super::patterns::{self, Pattern, painted};
use super::reader::RuleMapReader;
use crate::codes;
use crate::compiled::accept::Accept;
use crate::compiled::assemble::Assembler;
use crate::compiled::counterparts::{Counterparts, TileTurn};
use crate::compiled::plain::{
    CellSpec, ChoiceSpec, InputSpec, ObjectPattern, ObjectTest, OutputSpec, RuleSpec, TileSpec,
};
use crate::geometry::{Footprint, Geometry, Measure};
use crate::ids::TargetId;
use crate::region::one_cell;
use layers::{InputIndex, Inputs, Layers, OutputLayer};

/// `None` if the rule map is invalid.
pub(super) fn read(reader: &mut RuleMapReader) -> Option<Assembler> {
    let (policy, settings) = properties::read(reader);
    let mut assembler = Assembler::new(policy);
    let layers = Layers::sort(reader, &mut assembler)?;
    let input_cells = painted(layers.input_extent.as_slice());
    let mut rules =
        patterns::find(reader, &input_cells, &painted(layers.output_extent.as_slice()))?;
    let blind = rules.extract_if(.., |pattern| pattern.input.is_empty());
    reader.warn_of_rules(
        codes::INCOMPLETE_RULE,
        &blind.map(|pattern| pattern.place()).collect::<Vec<_>>(),
        "has no input cells, and is ignored",
        "its cells in RegionsInput and RegionsOutput must share a side",
    );

    let mut turning_layers = FxHashSet::default();
    if !settings.symmetry.is_none() {
        let map = reader.map;
        for layer in map.layers() {
            if properties::turns_tiles(reader, layer).unwrap_or(settings.turns_outputs) {
                turning_layers.insert(layer.id());
            }
        }
    }
    let content = Content::new(reader, turning_layers);
    let mut extender = Extender::new(reader, Measure::Cells);
    let no_counterparts = Counterparts::default();
    for pattern in rules {
        let inputs = |tiles: TileTurn| {
            layers
                .inputs
                .values()
                .filter_map(|index| content.input(&pattern, index, tiles))
                .collect()
        };
        let spec = RuleSpec {
            inputs: inputs(TileTurn::as_drawn(&no_counterparts)),
            choices: layers.outputs.values().map(|index| content.choice(&pattern, index)).collect(),
            input_box: pattern.input_box,
            output_region: pattern.output.clone(),
            settings: settings.clone(),
        };
        extender.push(reader, &mut assembler, pattern.place(), spec, &inputs);
    }
    extender.finish(reader, assembler)
}

/// The tiles and objects of a rule map.
struct Content<'a> {
    reader: &'a RuleMapReader<'a>,
    geometry: Geometry,
    footprints: FxHashMap<LayerId, Vec<Footprint>>,
    /// The layers whose tiles are flipped in the images of a rule.
    turning_layers: FxHashSet<LayerId>,
}

impl<'a> Content<'a> {
    fn new(reader: &'a RuleMapReader<'a>, turning_layers: FxHashSet<LayerId>) -> Self {
        let geometry = Geometry::of(reader.map, Measure::Cells);
        let mut footprints = FxHashMap::default();
        for layer in reader.map.layers() {
            let each = layer.objects().iter().map(|object| geometry.footprint(reader.map, object));
            footprints.insert(layer.id(), each.collect());
        }
        Self { reader, geometry, footprints, turning_layers }
    }

    fn objects<'l>(
        &'l self,
        layer: &'l Layer,
    ) -> impl Iterator<Item = (&'l Object, &'l Footprint)> {
        layer.objects().iter().zip(&self.footprints[&layer.id()])
    }

    /// `None` if it can never hold.
    fn input(&self, pattern: &Pattern, index: &InputIndex, turn: TileTurn) -> Option<InputSpec> {
        let mut input = InputSpec::default();
        for (&target, inputs) in index {
            if inputs.kind == LayerKind::Tiles {
                self.add_cells(pattern, target, inputs, turn, &mut input.cells);
            } else {
                input.objects.push(self.object_test(pattern, target, inputs)?);
            }
        }
        Some(input)
    }

    /// An empty cell never passes, not even where only `InputNot` layers speak.
    fn add_cells(
        &self,
        pattern: &Pattern,
        target: TargetId,
        inputs: &Inputs,
        turn: TileTurn,
        cells: &mut Vec<CellSpec>,
    ) {
        let tiles = |layers: &[&Layer], at| -> Vec<Cell> {
            layers
                .iter()
                .map(|layer| {
                    turn.cell(
                        self.reader.cell(layer, at),
                        self.turning_layers.contains(&layer.id()),
                    )
                })
                .filter(|cell| !cell.is_empty())
                .collect()
        };
        let used = pattern.input.cells().flat_map(|at| tiles(&inputs.positive, at));
        let unused = Accept::none_of(used.chain([Cell::EMPTY]));
        for (x, y) in pattern.input.cells() {
            let wanted = tiles(&inputs.positive, (x, y));
            let refused = tiles(&inputs.negative, (x, y));
            let accept = if !wanted.is_empty() {
                Accept::any_of(wanted.into_iter().filter(|cell| !refused.contains(cell)))
            } else if inputs.negative.is_empty() {
                unused.clone()
            } else {
                Accept::none_of(refused.into_iter().chain([Cell::EMPTY]))
            };
            cells.push(CellSpec { target, x, y, accept });
        }
    }

    /// `None` if it can never hold.
    fn object_test(
        &self,
        pattern: &Pattern,
        target: TargetId,
        inputs: &Inputs,
    ) -> Option<ObjectTest> {
        let sets = |layers: &[&Layer]| -> Vec<Vec<ObjectPattern>> {
            let sets = layers.iter().map(|layer| {
                let inside =
                    self.objects(layer).filter(|(_, footprint)| footprint.touches(&pattern.input));
                inside
                    .map(|(object, _)| ObjectPattern::of(object, &self.geometry))
                    .collect::<Vec<_>>()
            });
            sets.filter(|set| !set.is_empty()).collect()
        };
        let wanted = sets(&inputs.positive);
        if wanted.is_empty() && inputs.negative.is_empty() {
            return None;
        }
        Some(ObjectTest { target, wanted, forbidden: sets(&inputs.negative) })
    }

    fn choice(&self, pattern: &Pattern, layers: &[OutputLayer]) -> ChoiceSpec {
        let outputs = layers.iter().map(|layer| self.output(pattern, layer));
        ChoiceSpec {
            weight: 1.0,
            outputs: outputs.filter(|output| !output.claims.is_empty()).collect(),
        }
    }

    fn output(
        &self,
        pattern: &Pattern,
        &OutputLayer { target, layer }: &OutputLayer,
    ) -> OutputSpec {
        let turns_tiles = Some(self.turning_layers.contains(&layer.id()));
        let mut output = OutputSpec { turns_tiles, ..OutputSpec::to(target) };
        for (x, y) in pattern.output.cells() {
            let cell = self.reader.cell(layer, (x, y));
            if !cell.is_empty() {
                output.tiles.push(TileSpec { x, y, cell });
                output.claims.push(one_cell(x, y));
            }
        }
        for (object, footprint) in self.objects(layer) {
            if footprint.touches(&pattern.output) {
                output.objects.push(object.clone());
                output.claims.extend(pattern.output.parts_in(footprint.cells()));
            }
        }
        output
    }
}
