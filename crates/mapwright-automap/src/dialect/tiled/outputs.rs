//! From the output layers of a rule to its choices.

use indexmap::IndexMap;
use mapwright_tmx::{Cell, Layer, LayerKind};

use super::layers::Layers;
use super::properties::{flag, number};
use crate::compiled::assemble::Assembler;
use crate::compiled::plain::{ChoiceSpec, OutputSpec, TileSpec};
use crate::dialect::extensions::{TURN_TILES, check_spelling};
use crate::dialect::patterns::{Pattern, painted};
use crate::dialect::reader::RuleMapReader;
use crate::dialect::tiles::Meaning;
use crate::geometry::{Footprint, Geometry, Measure};
use crate::region::{Region, one_cell};

struct OutputLayer<'a> {
    layer: &'a Layer,
    /// What all its outputs share.
    blank: OutputSpec,
    /// Of each of its objects.
    footprints: Vec<Footprint>,
}

/// The layers that have one index, and are applied together.
struct OutputIndex<'a> {
    weight: f64,
    layers: Vec<OutputLayer<'a>>,
}

pub(super) struct Outputs<'a> {
    indexes: IndexMap<&'a str, OutputIndex<'a>>,
    is_legacy: bool,
}

impl<'a> Outputs<'a> {
    pub(super) fn new(
        reader: &mut RuleMapReader,
        layers: &Layers<'a>,
        assembler: &mut Assembler,
        has_symmetry: bool,
    ) -> Self {
        let geometry = Geometry::of(reader.map, Measure::Pixels);
        let mut targets = Vec::new();
        let mut tile_targets = IndexMap::new();
        let mut first_object_target = None;
        for output in &layers.outputs {
            let target = *targets.push_mut(assembler.output(output.target, output.layer.kind()));
            if output.layer.kind() == LayerKind::Tiles {
                tile_targets.insert(output.target, target);
            } else {
                first_object_target.get_or_insert(target);
            }
        }
        let mut indexes = IndexMap::new();
        for (output, target) in layers.outputs.iter().zip(targets) {
            let entry = indexes.entry(output.index);
            let mut blank = OutputSpec { family: entry.index(), ..OutputSpec::to(target) };
            let index = entry.or_insert(OutputIndex { weight: 1.0, layers: Vec::new() });
            let mut properties = Vec::new();
            for property in output.layer.properties().iter() {
                match number(&property.value) {
                    Some(weight) if property.name.eq_ignore_ascii_case("Probability") => {
                        index.weight = weight
                    }
                    // Without symmetry it is a property like any other, which the editor copies.
                    _ if has_symmetry && property.name.eq_ignore_ascii_case(TURN_TILES) => {
                        blank.turns_tiles = Some(flag(&property.value));
                    }
                    _ => properties.push(property),
                }
            }
            if has_symmetry {
                check_spelling(reader, output.layer);
            }
            if !properties.is_empty() {
                blank.properties = Some(assembler.properties(properties));
            }
            // Object layers share one set of claims, unless a tile layer has their name.
            blank.claim_target =
                tile_targets.get(output.target).copied().or(first_object_target).unwrap_or(target);
            let objects = output.layer.objects().iter();
            let footprints = objects.map(|object| geometry.footprint(reader.map, object)).collect();
            index.layers.push(OutputLayer { layer: output.layer, blank, footprints });
        }
        Self { indexes, is_legacy: layers.is_legacy() }
    }

    /// The cells of all output tiles and objects.
    pub(super) fn cells(&self) -> Region {
        let outputs = || self.indexes.values().flat_map(|index| &index.layers);
        let layers: Vec<_> = outputs().map(|output| output.layer).collect();
        painted(&layers)
            .union(outputs().flat_map(|output| &output.footprints).map(Footprint::cells))
    }

    pub(super) fn of_rule(&self, reader: &RuleMapReader, pattern: &Pattern) -> Vec<ChoiceSpec> {
        let mut always = Vec::new();
        let mut choices = Vec::new();
        for (name, index) in &self.indexes {
            let outputs: Vec<_> =
                index.layers.iter().filter_map(|layer| layer.of_rule(reader, pattern)).collect();
            if !self.is_legacy && name.is_empty() {
                always = outputs;
            } else if index.weight > 0.0 && (self.is_legacy || !outputs.is_empty()) {
                choices.push(ChoiceSpec { weight: index.weight, outputs });
            }
        }
        if choices.is_empty() && !always.is_empty() {
            return vec![ChoiceSpec { weight: 1.0, outputs: always }];
        }
        for choice in &mut choices {
            choice.outputs.splice(0..0, always.iter().cloned());
        }
        choices
    }
}

impl OutputLayer<'_> {
    /// `None` if the layer is blank for this rule.
    fn of_rule(&self, reader: &RuleMapReader, pattern: &Pattern) -> Option<OutputSpec> {
        let mut output = self.blank.clone();
        if self.layer.kind() == LayerKind::Tiles {
            for (x, y) in pattern.output.cells() {
                let cell = reader.cell(self.layer, (x, y));
                // Special tiles that write nothing still claim their cell.
                if !cell.is_empty() {
                    output.claims.push(one_cell(x, y));
                }
                match reader.meaning(cell) {
                    Meaning::Tile => output.tiles.push(TileSpec { x, y, cell }),
                    Meaning::Empty => output.tiles.push(TileSpec { x, y, cell: Cell::EMPTY }),
                    _ => {}
                }
            }
        }
        for (object, footprint) in self.layer.objects().iter().zip(&self.footprints) {
            if footprint.touches(&pattern.output) {
                output.objects.push(object.clone());
                output.claims.push(footprint.cells());
            }
        }
        (!output.claims.is_empty()).then_some(output)
    }
}
