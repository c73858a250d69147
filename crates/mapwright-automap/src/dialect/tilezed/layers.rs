//! Sorting the layers of a rule map by their names.

use indexmap::IndexMap;
use mapwright_tmx::{Layer, LayerKind};

use crate::codes;
use crate::compiled::assemble::Assembler;
use crate::dialect::names::{Extent, Leveled, Role, naming_help};
use crate::dialect::reader::RuleMapReader;
use crate::ids::TargetId;
use crate::sorting::sort_by_rank;

/// The layers of one index for one target.
pub(super) struct Inputs<'a> {
    pub kind: LayerKind,
    pub positive: Vec<&'a Layer>,
    pub negative: Vec<&'a Layer>,
}

/// The input layers of one index.
pub(super) type InputIndex<'a> = IndexMap<TargetId, Inputs<'a>>;

pub(super) struct OutputLayer<'a> {
    pub target: TargetId,
    pub layer: &'a Layer,
}

#[derive(Default)]
pub(super) struct Layers<'a> {
    pub input_extent: Option<&'a Layer>,
    pub output_extent: Option<&'a Layer>,
    /// By index.
    pub inputs: IndexMap<&'a str, InputIndex<'a>>,
    /// By index.
    pub outputs: IndexMap<&'a str, Vec<OutputLayer<'a>>>,
}

impl<'a> Layers<'a> {
    /// `None` if the rule map is invalid.
    pub(super) fn sort(reader: &mut RuleMapReader<'a>, assembler: &mut Assembler) -> Option<Self> {
        let mut layers = Self::default();
        let mut all = Leveled::all(reader.map);
        sort_by_rank(&mut all, |leveled| (leveled.level.into(), 0, 0));
        for Leveled { name, layer, .. } in all {
            if matches!(layer.kind(), LayerKind::Tiles | LayerKind::Objects) {
                layers.add(reader, assembler, name, layer);
            }
        }
        let help = "add a tile layer Regions, or both RegionsInput and RegionsOutput, and mark each rule with any tile";
        if layers.input_extent.is_none() {
            reader.error(codes::NO_INPUT_REGIONS, "the rule map has no input region layer", help);
        }
        if layers.output_extent.is_none() {
            reader.error(codes::NO_OUTPUT_REGIONS, "the rule map has no output region layer", help);
        }
        if layers.inputs.is_empty() {
            reader.error(
                codes::NO_INPUT_LAYER,
                "the rule map has no input layer",
                "add a layer named Input_<layer>",
            );
        }
        reader.is_valid().then_some(layers)
    }

    fn add(
        &mut self,
        reader: &mut RuleMapReader,
        assembler: &mut Assembler,
        name: &'a str,
        layer: &'a Layer,
    ) {
        let kind = layer.kind();
        match Role::of(name) {
            Role::Regions(_) if kind != LayerKind::Tiles => {
                reader.error(
                    codes::WRONG_LAYER_KIND,
                    &format!("the layer {name:?} must be a tile layer"),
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
                    reader.error(
                        codes::REGIONS_REPEATED,
                        &format!("the layer {name:?} gives a region a second time"),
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
                let target = assembler.output(target, kind);
                self.outputs.entry(index).or_default().push(OutputLayer { target, layer });
            }
            Role::NoUnderscore => reader.error(
                codes::NO_UNDERSCORE,
                &format!("the layer name {name:?} has no underscore"),
                &naming_help(name),
            ),
            Role::Unknown { prefix } => {
                let message = format!("the layer {name:?} has the unknown prefix {prefix:?}");
                reader.error(codes::UNKNOWN_LAYER, &message, &naming_help(name));
            }
        }
    }
}
