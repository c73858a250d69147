//! From the output layers of a rule to its choices.

use indexmap::IndexMap;
use mapwright_tmx::{Cell, Layer, LayerKind, Property};

use super::layers::Layers;
use super::properties::number;
use super::tiles::{Meaning, meaning};
use crate::compiled::{Assembler, Output};
use crate::dialect::Reading;
use crate::dialect::patterns::{Pattern, painted};
use crate::geometry::{Footprint, Geometry, Measure};
use crate::region::{Region, one_cell};

struct OutputLayer<'a> {
    layer: &'a Layer,
    /// What all its outputs share.
    blank: Output,
    /// Each object's number in the program, and its footprint.
    objects: Vec<(usize, Footprint)>,
}

struct Index<'a> {
    weight: f64,
    layers: Vec<OutputLayer<'a>>,
}

pub(super) struct Outputs<'a> {
    indexes: IndexMap<&'a str, Index<'a>>,
    is_legacy: bool,
}

impl<'a> Outputs<'a> {
    pub(super) fn new(reading: &Reading, layers: &Layers<'a>, assembler: &mut Assembler) -> Self {
        let geometry = Geometry::of(reading.map, Measure::Pixels);
        let targets: Vec<_> = layers
            .outputs
            .iter()
            .map(|one| assembler.output(one.target, one.layer.kind()))
            .collect();
        let named = || {
            layers
                .outputs
                .iter()
                .zip(&targets)
                .map(|(one, &target)| (one.target, one.layer.kind(), target))
        };
        let tile_targets: IndexMap<_, _> =
            named().filter(|one| one.1 == LayerKind::Tiles).map(|one| (one.0, one.2)).collect();
        let first_object_target = named().find(|one| one.1 == LayerKind::Objects).map(|one| one.2);
        let mut indexes = IndexMap::new();
        for (one, &target) in layers.outputs.iter().zip(&targets) {
            let entry = indexes.entry(one.index);
            let family = entry.index();
            let index = entry.or_insert(Index { weight: 1.0, layers: Vec::new() });
            let weight = |property: &Property| {
                number(&property.value)
                    .filter(|_| property.name.eq_ignore_ascii_case("Probability"))
            };
            let (weights, properties): (Vec<_>, Vec<_>) =
                one.layer.properties().iter().partition(|one| weight(one).is_some());
            index.weight = weights.last().and_then(weight).unwrap_or(index.weight);
            // Object layers share one set of claims, unless a tile layer has their name.
            let claim_target =
                tile_targets.get(one.target).copied().or(first_object_target).unwrap_or(target);
            let properties = (!properties.is_empty()).then(|| assembler.properties(properties));
            let objects =
                one.layer.objects().iter().map(|object| {
                    (assembler.object(object), geometry.footprint(reading.map, object))
                });
            let blank = Output { target, claim_target, properties, family, ..Output::default() };
            index.layers.push(OutputLayer { layer: one.layer, blank, objects: objects.collect() });
        }
        Self { indexes, is_legacy: layers.is_legacy() }
    }

    /// The cells of all output tiles and objects.
    pub(super) fn cells(&self) -> Region {
        let layers = || self.indexes.values().flat_map(|index| &index.layers);
        let footprints =
            layers().flat_map(|one| &one.objects).map(|(_, footprint)| footprint.cells());
        painted(layers().map(|one| one.layer)).union(footprints)
    }

    pub(super) fn choices(
        &self,
        reading: &Reading,
        pattern: &Pattern,
        assembler: &mut Assembler,
    ) -> Vec<(f64, Vec<Output>)> {
        let (mut always, mut drawn) = (Vec::new(), Vec::new());
        for (name, index) in &self.indexes {
            let outputs: Vec<_> = index
                .layers
                .iter()
                .filter_map(|one| one.output(reading, pattern, assembler))
                .collect();
            if !self.is_legacy && name.is_empty() {
                always = outputs;
            } else if index.weight > 0.0 && (self.is_legacy || !outputs.is_empty()) {
                drawn.push((index.weight, outputs));
            }
        }
        if drawn.is_empty() {
            return vec![(1.0, always)];
        }
        drawn
            .into_iter()
            .map(|(weight, outputs)| (weight, [always.clone(), outputs].concat()))
            .collect()
    }
}

impl OutputLayer<'_> {
    /// `None` if the layer is blank for this rule.
    fn output(
        &self,
        reading: &Reading,
        pattern: &Pattern,
        assembler: &mut Assembler,
    ) -> Option<Output> {
        let mut output = self.blank.clone();
        for at in pattern.output.cells().take_while(|_| self.layer.kind() == LayerKind::Tiles) {
            let (cell, (dx, dy)) = (reading.cell(self.layer, at), pattern.offset(at));
            if !cell.is_empty() {
                output.claims.push(one_cell(dx, dy));
            }
            match meaning(reading, cell) {
                Meaning::Tile => output.tiles.push((dx, dy, assembler.tile(cell))),
                Meaning::Empty => output.tiles.push((dx, dy, assembler.tile(Cell::EMPTY))),
                _ => {}
            }
        }
        for (object, footprint) in
            self.objects.iter().filter(|(_, footprint)| footprint.touches(&pattern.output))
        {
            output.objects.push(*object);
            output.claims.push(pattern.offsets(footprint.cells()));
        }
        (!output.claims.is_empty()).then_some(output)
    }
}
