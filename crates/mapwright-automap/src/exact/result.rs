//! The result of the rules, derived from the painted map and from the result before.
//!
//! Each new result starts as a clone of the painted map, takes over the old result's written layers,
//! and changes in them only what differs. So two results share nearly all their memory, and
//! comparing them is quick.

use std::sync::Arc;

use mapwright_source::Error;
use mapwright_tmx::{Changes, Grid, LayerId, LayerKind, Map, ObjectId, Rect};
use rustc_hash::{FxHashMap, FxHashSet};

use super::scope::Plan;
use crate::canvas::objects::Placed;
use crate::engine::{Transfer, copy_cells, restore_objects};
use crate::options::Options;
use crate::outcome::StageCounts;
use crate::run::area::whole_map;
use crate::run::draft::Focus;
use crate::run::keep::Keeper;
use crate::run::place::remove_objects;
use crate::run::rebuild::Stale;

/// An object that a rule has placed.
#[derive(Clone, Copy, Debug)]
struct Generated {
    layer: LayerId,
    id: ObjectId,
    /// Of the match.
    position: (i32, i32),
}

#[derive(Debug)]
pub(super) struct Derived {
    pub map: Map,
    generated: Arc<Vec<Generated>>,
    /// The area of the whole run, where the rules depend on it.
    area: Rect,
    /// The run changed something that a part of the map cannot tell about: the properties of a
    /// layer, or perhaps a painted object.
    is_entangled: bool,
}

/// A result, and the matches that it took.
type Remade = (Derived, Vec<StageCounts>);

impl Derived {
    /// What an earlier run has left in a map. It is good only for being [remade](Self::remade).
    pub(super) fn left_in(stale: &Stale) -> Self {
        let mut generated = Vec::new();
        for &layer in &stale.layers {
            let objects = stale.map[layer].objects().iter();
            generated.extend(objects.map(|object| Generated {
                layer,
                id: object.id(),
                position: (0, 0),
            }));
        }
        Self {
            map: stale.map.clone(),
            generated: Arc::new(generated),
            area: Rect::default(),
            is_entangled: true,
        }
    }

    /// Runs the rules on all of `painted`.
    pub(super) fn remade(
        &self,
        plan: &Plan,
        painted: &Map,
        options: &Options,
    ) -> Result<Remade, Error> {
        let area = whole_map(painted);
        let draft = plan.prepared.draft(painted, options, area, None)?;
        let mut map = painted.clone();
        for (id, slot) in plan.prepared.binding.slots.entries().filter(|(_, slot)| slot.is_output) {
            let Some(layer) = slot.layer else { continue };
            if let Some(tiles) = map.tiles_mut(layer) {
                let new = &draft.grids[id];
                *tiles = match self.tiles(layer) {
                    Some(old) if old.extent() == new.extent() && !old.is_empty() => {
                        let mut grid = old.clone();
                        copy_cells(
                            new,
                            &mut grid,
                            Transfer { area: Rect::EVERYWHERE, shift: (0, 0) },
                            None,
                        );
                        grid
                    }
                    _ => new.clone(),
                };
            } else {
                remove_objects(&mut map, layer, &draft.erased);
                self.restore_generated(&mut map, layer);
            }
            for property in draft.properties[id].iter().flat_map(|all| all.values()) {
                map[layer].properties_mut().insert(property);
            }
        }
        let generated = self.replace_objects(plan, &mut map, &draft.placed, &|_| true);
        let is_entangled =
            draft.properties.iter().any(Option::is_some) || plan.erases_objects_of(painted);
        Ok((Self { map, generated, area, is_entangled }, draft.matches))
    }

    /// Runs the rules only where an edit of cells and objects can matter. `None` if that would not
    /// be enough.
    pub(super) fn remade_near(
        &self,
        plan: &Plan,
        edit: &Changes,
        options: &Options,
    ) -> Result<Option<Remade>, Error> {
        let painted = edit.after();
        let Some(influence) = &plan.influence else { return Ok(None) };
        if self.is_entangled
            || plan.erases_objects_of(painted)
            || (!plan.ignores_area && whole_map(painted) != self.area)
        {
            return Ok(None);
        }
        let slots = &plan.prepared.binding.slots;
        let outputs = || {
            slots
                .entries()
                .filter(|(_, slot)| slot.is_output)
                .filter_map(|(id, slot)| Some((id, slot.layer?)))
        };
        let mut map = painted.clone();
        for (_, layer) in outputs() {
            if edit.objects().any(|(edited, ..)| edited == layer) {
                self.restore_generated(&mut map, layer);
            } else {
                map[layer] = self.map[layer].clone();
            }
        }

        let parts = plan.affected(influence, edit);
        let mut placed = Vec::new();
        let mut matches = Vec::new();
        for (index, &cells) in parts.iter().enumerate() {
            let focus = Focus { cells, influence, is_endless: false };
            let area = if plan.ignores_area { focus.span() } else { self.area };
            if painted.is_infinite() && !area.covers(focus.span()) {
                return Ok(None);
            }
            let draft = plan.prepared.draft(painted, options, area, Some(focus))?;
            if draft.properties.iter().any(Option::is_some) {
                return Ok(None);
            }
            for (slot, layer) in outputs() {
                if let Some(tiles) = map.tiles_mut(layer) {
                    copy_cells(
                        &draft.grids[slot],
                        tiles,
                        Transfer { area: cells, shift: (0, 0) },
                        None,
                    );
                }
            }
            placed.extend(
                draft
                    .placed
                    .into_iter()
                    .filter(|placed| part_of(&parts, placed.position) == Some(index)),
            );
            add_counts(&mut matches, draft.matches);
        }
        let generated = self.replace_objects(plan, &mut map, &placed, &|position| {
            part_of(&parts, position).is_some()
        });
        // Only a whole run can say which rule map passes the limit.
        if generated.len() > plan.prepared.rules.options.limits.objects {
            return Ok(None);
        }
        Ok(Some((Self { map, generated, area: self.area, is_entangled: false }, matches)))
    }

    fn tiles(&self, layer: LayerId) -> Option<&Grid> {
        self.map.layer(layer)?.tiles()
    }

    /// Puts the objects that rules had placed on a layer back among its painted ones.
    fn restore_generated(&self, map: &mut Map, layer: LayerId) {
        let Some(old) = self.map.layer(layer) else { return };
        if map[layer].kind() == LayerKind::Objects {
            let own = self.generated.iter().filter(|object| object.layer == layer);
            restore_objects(
                map,
                layer,
                own.filter_map(|object| old.object(object.id)).cloned().collect(),
            );
        }
    }

    /// Puts `placed` in the place of the objects of the matches that were tried again.
    fn replace_objects(
        &self,
        plan: &Plan,
        map: &mut Map,
        placed: &[Placed],
        was_tried: &dyn Fn((i32, i32)) -> bool,
    ) -> Arc<Vec<Generated>> {
        if placed.is_empty() && !self.generated.iter().any(|object| was_tried(object.position)) {
            return self.generated.clone();
        }
        let (old, mut generated): (Vec<Generated>, Vec<_>) =
            self.generated.iter().partition(|object| was_tried(object.position));
        let mut keeper = Keeper::new(plan.prepared.rules.environment.conventions());
        for &Generated { layer, id, .. } in &old {
            if let Some(object) = map.layer(layer).and_then(|layer| layer.object(id)) {
                keeper.offer(layer, object);
            }
        }
        let layers = plan.prepared.binding.slots.map(|slot| slot.layer);
        for (placed, id) in placed.iter().zip(keeper.place(map, placed, &layers)) {
            if let Some((layer, id)) = layers[placed.slot].zip(id) {
                generated.push(Generated { layer, id, position: placed.position });
            }
        }
        let mut gone = FxHashMap::<_, FxHashSet<_>>::default();
        for object in old.iter().filter(|object| !keeper.kept.contains(&object.id)) {
            gone.entry(object.layer).or_default().insert(object.id);
        }
        for (layer, ids) in gone {
            if map.layer(layer).is_some() {
                remove_objects(map, layer, &ids);
            }
        }
        Arc::new(generated)
    }
}

/// The first of `parts` that holds a position, and so answers for its match.
fn part_of(parts: &[Rect], (x, y): (i32, i32)) -> Option<usize> {
    parts.iter().position(|part| part.contains(x, y))
}

fn add_counts(total: &mut Vec<StageCounts>, more: Vec<StageCounts>) {
    if total.is_empty() {
        *total = more;
        return;
    }
    for (stage, more) in total.iter_mut().zip(more) {
        for (count, more) in stage.counts.iter_mut().zip(more.counts) {
            *count += more;
        }
    }
}
