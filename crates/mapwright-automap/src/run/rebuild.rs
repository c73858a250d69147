//! Making the generated layers afresh.
//!
//! The rules run on a copy in which those layers are empty, and their result goes into the map
//! itself. So whatever comes out as it was is not touched, and is saved as it was read.

use mapwright_source::__support::did_you_mean;
use mapwright_source::{Diagnostic, Error};
use mapwright_tmx::{Grid, LayerId, LayerKind, Map, Object, ObjectId};
use rustc_hash::FxHashSet;

use super::area::whole_map;
use super::keep::Keeper;
use super::place::remove_objects;
use super::{Prepared, Run};
use crate::bind::layers::Slot;
use crate::canvas::objects::Placed;
use crate::codes;
use crate::dialect::conventions::Conventions;
use crate::ids::{SlotId, Table};
use crate::matcher::observer::Observer;
use crate::options::Options;
use crate::outcome::Outcome;
use crate::region::Region;

/// A map with what an earlier run has left in it.
pub(crate) struct Stale<'a> {
    pub map: &'a Map,
    /// The generated layers that it has.
    pub layers: Vec<LayerId>,
    /// Those of them that no rule writes, which only the caller can have named.
    unwritten: Vec<LayerId>,
}

impl Prepared {
    pub(super) fn rebuild(
        &self,
        map: &Map,
        options: &Options,
        observer: &mut dyn Observer,
    ) -> Result<Outcome, Error> {
        let options = &options.whole();
        let stale = self.stale(map, &self.binding.slots, options);
        let painted = stale.painted();
        let start = Region::from_rects(vec![whole_map(&painted)]);
        let mut run = Run::new(self, &painted, options, start, None);
        run.stale = Some(&stale);
        let mut outcome = run.finish(observer)?;
        outcome.warnings.splice(0..0, self.binding.warnings.iter().cloned());
        outcome.warnings.extend(self.unknown_roles(map, options));
        outcome.generated = self.generated_names(&stale, &self.binding.slots, options);
        Ok(outcome)
    }

    /// `slots` says what the binding's slots are in `map`.
    pub(crate) fn stale<'a>(
        &self,
        map: &'a Map,
        slots: &Table<SlotId, Slot>,
        options: &Options,
    ) -> Stale<'a> {
        let mut stale = Stale { map, layers: Vec::new(), unwritten: Vec::new() };
        for layer in map
            .layers()
            .filter(|layer| matches!(layer.kind(), LayerKind::Tiles | LayerKind::Objects))
        {
            let slot = slots.entries().find(|(_, slot)| slot.layer == Some(layer.id()));
            let is_generated = match slot {
                Some((id, slot)) => self.is_generated(id, slot, options),
                None => asked_role(options, &|name| name == layer.name()) == Some(true),
            };
            if is_generated {
                stale.layers.push(layer.id());
                if slot.is_none_or(|(id, _)| !self.binding.slots[id].is_output) {
                    stale.unwritten.push(layer.id());
                }
            }
        }
        stale
    }

    fn is_generated(&self, id: SlotId, slot: &Slot, options: &Options) -> bool {
        asked_role(options, &|name| slot.answers_to(name)).unwrap_or_else(|| {
            let first =
                self.binding.stages.iter().find(|stage| stage.reads(id) || stage.writes(id));
            first.is_some_and(|stage| !stage.reads(id)) && self.can_write(id, slot)
        })
    }

    /// Whether the layer's lock, if it has one, lets some rule through.
    pub(crate) fn can_write(&self, id: SlotId, slot: &Slot) -> bool {
        !slot.is_locked
            || self.binding.stages.iter().any(|stage| {
                let rules = stage.compiled.rules.iter().filter(|rule| rule.settings.ignores_locks);
                rules.flat_map(|rule| rule.outputs()).any(|output| stage.slots[output.target] == id)
            })
    }

    /// The generated layers that the map has, and then those that it lacks.
    pub(crate) fn generated_names(
        &self,
        stale: &Stale,
        slots: &Table<SlotId, Slot>,
        options: &Options,
    ) -> Vec<String> {
        let present = stale.layers.iter().map(|&layer| stale.map[layer].name().to_owned());
        let absent = slots
            .entries()
            .filter(|&(id, slot)| slot.layer.is_none() && self.is_generated(id, slot, options));
        present.chain(absent.map(|(_, slot)| slot.name.clone())).collect()
    }

    /// A misspelt `painted` would let a rebuild empty the layer that it was meant to spare.
    pub(crate) fn unknown_roles(&self, map: &Map, options: &Options) -> Vec<Diagnostic> {
        let mut warnings = Vec::new();
        for (name, is_generated) in &options.roles {
            if map.find_layer(name).is_some()
                || self.binding.slots.iter().any(|slot| slot.answers_to(name))
            {
                continue;
            }
            let role = if *is_generated { "generated" } else { "painted" };
            let message = format!("the {role} layer {name:?} is in neither the map nor the rules");
            let help = match did_you_mean(name, map.layers().map(|layer| layer.name())) {
                Some(near) => format!("did you mean {near:?}?"),
                None => "name a layer of the map".to_owned(),
            };
            warnings.push(
                Diagnostic::warning(codes::UNKNOWN_ROLE_LAYER, message)
                    .with_file(map.path())
                    .with_help(help),
            );
        }
        warnings
    }
}

/// Whether the caller has called a layer generated, or painted.
fn asked_role(options: &Options, is_its_name: &dyn Fn(&str) -> bool) -> Option<bool> {
    options.roles.iter().rfind(|(name, _)| is_its_name(name)).map(|&(_, is_generated)| is_generated)
}

impl Stale<'_> {
    /// The map with its generated layers empty.
    pub(crate) fn painted(&self) -> Map {
        emptied(self.map, &self.layers)
    }

    /// The map that the rules' result is written into.
    pub(crate) fn base(&self) -> Map {
        emptied(self.map, &self.unwritten)
    }

    /// Leaves on the generated layers just the objects that were placed, in their order. On painted
    /// layers, only those go that were `erased` and not placed again.
    pub(crate) fn replace_objects(
        &self,
        map: &mut Map,
        conventions: &'static Conventions,
        placed: &[Placed],
        layers: &Table<SlotId, Option<LayerId>>,
        mut erased: FxHashSet<ObjectId>,
    ) {
        let mut keeper = Keeper::new(conventions);
        for &layer in layers.iter().flatten() {
            for object in map[layer].objects() {
                keeper.offer(layer, object);
            }
            if self.layers.contains(&layer) {
                keeper.keep_order(layer);
                erased.extend(map[layer].objects().iter().map(Object::id));
            }
        }
        keeper.place(map, placed, layers);
        erased.retain(|id| !keeper.kept.contains(id));
        for &layer in layers.iter().flatten() {
            remove_objects(map, layer, &erased);
        }
    }
}

/// A copy of `map` with no tiles or objects on these layers.
pub(crate) fn emptied(map: &Map, layers: &[LayerId]) -> Map {
    let mut copy = map.clone();
    for &id in layers {
        if map[id].tiles().is_some_and(|tiles| !tiles.is_empty())
            && let Some(tiles) = copy.tiles_mut(id)
        {
            *tiles = Grid::new(tiles.extent());
        }
        if !map[id].objects().is_empty() {
            copy[id].retain_objects(|_| false);
        }
    }
    copy
}
