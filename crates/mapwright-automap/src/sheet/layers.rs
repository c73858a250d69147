//! The layers of a sheet, which are made as rules need them.

use mapwright_tmx::{Cell, LayerId, LayerKind, Map, Value};
use rustc_hash::FxHashMap;

use crate::compiled::stage::CompiledStage;
use crate::ids::{PropertiesId, TargetId};

/// Input layers that have the same name and properties.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct InputKey {
    pub index: usize,
    pub target: TargetId,
    pub is_negative: bool,
    pub ignores_flips: bool,
}

impl InputKey {
    pub(super) fn plain(index: usize, target: TargetId, is_negative: bool) -> Self {
        Self { index, target, is_negative, ignores_flips: false }
    }
}

/// A weight belongs to an index, so rules share one only for choices of equal weight.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct OutputIndex {
    choice: usize,
    weight_bits: u64,
}

impl OutputIndex {
    pub(super) fn new(choice: usize, weight: f64) -> Self {
        Self { choice, weight_bits: weight.to_bits() }
    }
}

pub(super) struct Layers<'a> {
    pub map: Map,
    stage: &'a CompiledStage,
    inputs: FxHashMap<InputKey, Vec<LayerId>>,
    outputs: FxHashMap<(Option<OutputIndex>, TargetId, Option<PropertiesId>), LayerId>,
    /// What each index is called.
    numbers: FxHashMap<OutputIndex, usize>,
}

impl<'a> Layers<'a> {
    /// Every target gets a layer at once. That keeps the order in which a run makes new layers,
    /// and what `DeleteTiles` looks at and clears.
    pub(super) fn new(stage: &'a CompiledStage, map: Map) -> Self {
        let mut layers = Self {
            map,
            stage,
            inputs: FxHashMap::default(),
            outputs: FxHashMap::default(),
            numbers: FxHashMap::default(),
        };
        for (id, target) in stage.targets.entries() {
            if target.is_input && target.kind == LayerKind::Tiles {
                layers.new_input(InputKey::plain(0, id, false));
            }
        }
        for (id, _) in stage.targets.entries().filter(|(_, target)| target.is_output) {
            layers.output(None, id, None);
        }
        layers
    }

    pub(super) fn named(&mut self, kind: LayerKind, name: &str) -> LayerId {
        self.map.find_layer(name).unwrap_or_else(|| self.map.add_layer(kind, name))
    }

    fn set_property(&mut self, layer: LayerId, name: &str, value: Value) {
        if let Some(layer) = self.map.layer_mut(layer) {
            layer.properties_mut().set(name, value);
        }
    }

    /// Paints a cell on the first layer of its kind that is still blank there.
    pub(super) fn add_input(&mut self, key: InputKey, (x, y): (i32, i32), cell: Cell) {
        let mut existing = self.inputs.get(&key).into_iter().flatten().copied();
        let blank = existing.find(|&layer| self.map.cell(layer, x, y).is_empty());
        let layer = blank.unwrap_or_else(|| self.new_input(key));
        self.map.set_cell(layer, x, y, cell);
    }

    fn new_input(&mut self, key: InputKey) -> LayerId {
        let keyword = if key.is_negative { "inputnot" } else { "input" };
        let index = if key.index == 0 { String::new() } else { (key.index + 1).to_string() };
        let name = format!("{keyword}{index}_{}", self.stage.targets[key.target].name);
        let layer = self.map.add_layer(LayerKind::Tiles, &name);
        if key.ignores_flips {
            for name in ["IgnoreHorizontalFlip", "IgnoreVerticalFlip", "IgnoreDiagonalFlip"] {
                self.set_property(layer, name, true.into());
            }
        }
        self.inputs.entry(key).or_default().push(layer);
        layer
    }

    /// `None` is the index that is always applied.
    pub(super) fn output(
        &mut self,
        index: Option<OutputIndex>,
        target: TargetId,
        properties: Option<PropertiesId>,
    ) -> LayerId {
        if let Some(&layer) = self.outputs.get(&(index, target, properties)) {
            return layer;
        }
        let stage = self.stage;
        let name = self.output_name(index, &stage.targets[target].name);
        let layer = self.map.add_layer(stage.targets[target].kind, &name);
        self.set_weight(layer, index);
        if let (Some(id), Some(layer)) = (properties, self.map.layer_mut(layer)) {
            for property in &stage.properties[id] {
                layer.properties_mut().insert(property);
            }
        }
        self.outputs.insert((index, target, properties), layer);
        layer
    }

    /// An output to a layer that stays empty, and that Tiled therefore never makes.
    pub(super) fn idle_output(&mut self, index: OutputIndex) -> LayerId {
        let name = self.output_name(Some(index), "(nothing)");
        let layer = self.named(LayerKind::Tiles, &name);
        self.set_weight(layer, Some(index));
        layer
    }

    fn output_name(&mut self, index: Option<OutputIndex>, target: &str) -> String {
        let Some(index) = index else { return format!("output_{target}") };
        let next = self.numbers.len() + 1;
        format!("output{}_{target}", self.numbers.entry(index).or_insert(next))
    }

    fn set_weight(&mut self, layer: LayerId, index: Option<OutputIndex>) {
        let weight = index.map_or(1.0, |index| f64::from_bits(index.weight_bits));
        if weight != 1.0 {
            self.set_property(layer, "Probability", weight.into());
        }
    }
}
