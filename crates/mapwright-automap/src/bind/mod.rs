//! Fitting a rule set to one map: its layers, its tilesets and its folder.

mod advice;
pub(crate) mod bitmap;
pub(crate) mod layers;
mod layout;
pub(crate) mod stage;
mod translate;

use mapwright_source::{Diagnostic, Error};
use mapwright_tmx::{LayerKind, Map, Tileset, TilesetId};

use crate::ids::{SlotId, Table};
use crate::loaded::LoadedRules;
use crate::tileset_pool::TilesetPool;
use layers::{Slot, SlotFinder};
use stage::BoundStage;

/// A rule set in the terms of one map. It holds until the map's layers or tilesets change.
#[derive(Debug)]
pub(crate) struct Binding {
    pub slots: Table<SlotId, Slot>,
    /// For each rule map whose filter lets the map through.
    pub stages: Vec<BoundStage>,
    /// The tilesets that the map lacks, with the handles that they would get.
    pub new_tilesets: Vec<(TilesetId, Tileset)>,
    pub warnings: Vec<Diagnostic>,
}

impl Binding {
    pub(crate) fn new(rules: &LoadedRules, map: &Map) -> Result<Self, Error> {
        let mut admitted: Vec<_> = rules.rule_maps.iter().enumerate().collect();
        admitted.retain(|(_, rule_map)| rule_map.admits(map));
        // Outputs get their slots first, since new layers are made in the order of the slots.
        let mut finder = SlotFinder::new(map, rules.environment.conventions().has_levels);
        for (_, rule_map) in &admitted {
            for kind in [LayerKind::Tiles, LayerKind::Objects] {
                for target in rule_map.stage.targets.iter() {
                    if target.is_output && target.kind == kind {
                        finder.resolve(&target.name, kind, true);
                    }
                }
            }
        }
        let mut pool = TilesetPool::new(&rules.environment, Some(map));
        let mut stages = Vec::new();
        for (index, rule_map) in admitted {
            let stage =
                stages.push_mut(translate::translate(rules, index, map, &mut pool, &mut finder)?);
            layout::fit(stage, rule_map, map)?;
        }
        let new = pool.members.iter().filter(|member| member.is_new);
        let new_tilesets =
            new.filter_map(|member| Some((member.id?, member.tileset.clone()))).collect();
        let mut binding = Self { slots: finder.slots, stages, new_tilesets, warnings: Vec::new() };
        binding.warnings = advice::check(&binding, rules, map);
        Ok(binding)
    }
}
