//! Sorting the layers of a rule map by their names.

use indexmap::IndexMap;
use mapwright_tmx::{Layer, LayerKind};

use crate::compiled::Assembler;
use crate::dialect::Reading;
use crate::dialect::names::{Extent, Leveled, Role, naming_help};

/// The layers of one index for one target.
pub(super) struct Inputs<'a> {
    pub kind: LayerKind,
    pub positive: Vec<&'a Layer>,
    pub negative: Vec<&'a Layer>,
}

#[derive(Default)]
pub(super) struct Layers<'a> {
    pub input_extent: Option<&'a Layer>,
    pub output_extent: Option<&'a Layer>,
    /// By index, then by target.
    pub inputs: IndexMap<&'a str, IndexMap<usize, Inputs<'a>>>,
    /// By index, each with its target.
    pub outputs: IndexMap<&'a str, Vec<(usize, &'a Layer)>>,
}

impl<'a> Layers<'a> {
    /// `None` if the rule map is invalid.
    pub(super) fn sort(reading: &mut Reading<'a>, assembler: &mut Assembler) -> Option<Self> {
        let (mut layers, mut all) = (Self::default(), Leveled::all(reading.map));
        all.sort_by_key(|one| one.level);
        for one in all
            .iter()
            .filter(|one| matches!(one.layer.kind(), LayerKind::Tiles | LayerKind::Objects))
        {
            layers.add(reading, assembler, one.name, one.layer);
        }
        let help = "add a tile layer Regions, or both RegionsInput and RegionsOutput, and mark each rule with any tile";
        if layers.input_extent.is_none() {
            reading.error("no-input-regions", "the rule map has no input region layer", help);
        }
        if layers.output_extent.is_none() {
            reading.error("no-output-regions", "the rule map has no output region layer", help);
        }
        if layers.inputs.is_empty() {
            reading.error(
                "no-input-layer",
                "the rule map has no input layer",
                "add a layer named Input_<layer>",
            );
        }
        reading.is_valid().then_some(layers)
    }

    fn add(
        &mut self,
        reading: &mut Reading,
        assembler: &mut Assembler,
        name: &'a str,
        layer: &'a Layer,
    ) {
        let kind = layer.kind();
        match Role::of(name) {
            Role::Regions(_) if kind != LayerKind::Tiles => {
                reading.error(
                    "wrong-layer-kind",
                    format!("the layer {name:?} must be a tile layer"),
                    "mark regions with any tile",
                );
            }
            Role::Regions(extent) => {
                let input_twice =
                    extent != Extent::Output && self.input_extent.replace(layer).is_some();
                let output_twice =
                    extent != Extent::Input && self.output_extent.replace(layer).is_some();
                if input_twice || output_twice {
                    let help = "use either Regions, or RegionsInput and RegionsOutput, once";
                    reading.error(
                        "regions-repeated",
                        format!("the layer {name:?} gives a region a second time"),
                        help,
                    );
                }
            }
            Role::OtherRegions => {}
            Role::Input { negative, index, target } => {
                let targets = self.inputs.entry(index).or_default();
                let inputs = targets.entry(assembler.input(target, kind));
                let inputs =
                    inputs.or_insert(Inputs { kind, positive: Vec::new(), negative: Vec::new() });
                if negative { inputs.negative.push(layer) } else { inputs.positive.push(layer) }
            }
            Role::Output { index, target } => {
                self.outputs.entry(index).or_default().push((assembler.output(target, kind), layer))
            }
            Role::NoUnderscore => reading.error(
                "no-underscore",
                format!("the layer name {name:?} has no underscore"),
                naming_help(name),
            ),
            Role::Unknown { prefix } => {
                let message = format!("the layer {name:?} has the unknown prefix {prefix:?}");
                reading.error("unknown-layer", message, naming_help(name));
            }
        }
    }
}
