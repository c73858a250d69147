//! Sorting the layers of a rule map by their names.

use mapwright_tmx::{Layer, LayerKind};
use rustc_hash::FxHashMap;

use crate::codes;
use crate::dialect::names::{Extent, Role, naming_help};
use crate::dialect::reader::RuleMapReader;

#[derive(Clone, Copy)]
pub(super) struct RuleLayer<'a> {
    pub layer: &'a Layer,
    pub index: &'a str,
    pub target: &'a str,
    /// It is an `inputnot` layer.
    pub negative: bool,
}

#[derive(Default)]
pub(super) struct Layers<'a> {
    pub regions: FxHashMap<Extent, &'a Layer>,
    pub options: Vec<&'a Layer>,
    pub inputs: Vec<RuleLayer<'a>>,
    pub outputs: Vec<RuleLayer<'a>>,
}

impl<'a> Layers<'a> {
    /// `None` if the rule map is invalid.
    pub(super) fn sort(reader: &mut RuleMapReader<'a>) -> Option<Self> {
        let mut layers = Self::default();
        let counts = |layer: &&Layer| matches!(layer.kind(), LayerKind::Tiles | LayerKind::Objects);
        for layer in
            reader.map.layers().filter(counts).filter(|layer| !layer.name().starts_with("//"))
        {
            layers.add(reader, layer);
        }
        if layers.inputs.is_empty() {
            reader.error(
                codes::NO_INPUT_LAYER,
                "the rule map has no input layer",
                "add a tile layer named input_<layer>",
            );
        }
        if layers.outputs.is_empty() {
            reader.error(
                codes::NO_OUTPUT_LAYER,
                "the rule map has no output layer",
                "add a layer named output_<layer>",
            );
        }
        reader.is_valid().then_some(layers)
    }

    pub(super) fn is_legacy(&self) -> bool {
        self.regions.contains_key(&Extent::Both) || self.regions.contains_key(&Extent::Input)
    }

    fn add(&mut self, reader: &mut RuleMapReader, layer: &'a Layer) {
        let name = layer.name();
        let has_tiles = layer.kind() == LayerKind::Tiles;
        let mut wrong_kind = |kind: &str, help: &str| {
            reader.error(
                codes::WRONG_LAYER_KIND,
                &format!("the layer {name:?} must be {kind} layer"),
                help,
            );
        };
        match Role::of(name) {
            _ if name.eq_ignore_ascii_case("rule_options") && has_tiles => {
                wrong_kind("an object", "options are properties of rectangles drawn around rules");
            }
            _ if name.eq_ignore_ascii_case("rule_options") => self.options.push(layer),
            Role::Regions(_) if !has_tiles => wrong_kind("a tile", "mark regions with any tile"),
            Role::Input { .. } if !has_tiles => {
                wrong_kind("a tile", "only the TileZed dialect matches objects")
            }
            Role::Regions(extent) => {
                if self.regions.insert(extent, layer).is_some() {
                    reader.error(
                        codes::REGIONS_REPEATED,
                        &format!("the layer {name:?} is there twice"),
                        "merge the two",
                    );
                }
            }
            Role::Input { negative, index, target } => {
                self.inputs.push(RuleLayer { layer, index, target, negative })
            }
            Role::Output { index, target } => {
                self.outputs.push(RuleLayer { layer, index, target, negative: false })
            }
            Role::NoUnderscore => {
                let help = format!(
                    "{} A name that starts with // is ignored.",
                    sentence(naming_help(name))
                );
                reader.error(
                    codes::NO_UNDERSCORE,
                    &format!("the layer name {name:?} has no underscore"),
                    &help,
                );
            }
            Role::OtherRegions => {
                let help = "the region layers are regions, regions_input and regions_output";
                reader.warn(codes::UNKNOWN_LAYER, &format!("the layer {name:?} is ignored"), help);
            }
            Role::Unknown { .. } => reader.warn(
                codes::UNKNOWN_LAYER,
                &format!("the layer {name:?} is ignored"),
                &naming_help(name),
            ),
        }
    }
}

fn sentence(text: String) -> String {
    if text.ends_with('?') { text } else { text + "." }
}
