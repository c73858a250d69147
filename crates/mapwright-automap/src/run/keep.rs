//! Replacing the objects of an earlier run, so that those which are placed again stay who they are.

use mapwright_tmx::{LayerId, Map, Object, ObjectId};
use rustc_hash::{FxHashMap, FxHashSet};

use super::place::{TwinIndex, finished_copy};
use crate::canvas::objects::Placed;
use crate::dialect::conventions::Conventions;
use crate::ids::{SlotId, Table};
use crate::references::retarget;

/// What tells objects apart, besides all that makes them twins.
const ATTRIBUTES: [&str; 3] = ["visible", "opacity", "template"];

/// Lets each object that was offered stand in for at most one equal object that is placed.
pub(crate) struct Keeper {
    conventions: &'static Conventions,
    offered: TwinIndex,
    pub kept: FxHashSet<ObjectId>,
    /// The layers whose objects must end up in the order of placing, with the last one so far.
    ordered: FxHashMap<LayerId, Option<ObjectId>>,
}

impl Keeper {
    pub(crate) fn new(conventions: &'static Conventions) -> Self {
        Self {
            conventions,
            offered: TwinIndex::default(),
            kept: FxHashSet::default(),
            ordered: FxHashMap::default(),
        }
    }

    pub(crate) fn offer(&mut self, layer: LayerId, object: &Object) {
        self.offered.file(layer, object.position(), object.id());
    }

    /// New objects go to the end of a layer, so none that is placed after one of them is kept.
    pub(crate) fn keep_order(&mut self, layer: LayerId) {
        self.ordered.insert(layer, None);
    }

    /// Gives the handle of each object, kept or new. An object whose slot has no layer is left out.
    pub(crate) fn place(
        &mut self,
        map: &mut Map,
        placed: &[Placed],
        layers: &Table<SlotId, Option<LayerId>>,
    ) -> Vec<Option<ObjectId>> {
        let mut handles = Vec::with_capacity(placed.len());
        for family in placed.chunk_by(|a, b| a.family == b.family) {
            // From the ids in the rule map to those of the copies.
            let mut file_ids = FxHashMap::default();
            let first = handles.len();
            for placed in family {
                let layer = layers[placed.slot];
                let id = layer.and_then(|layer| self.keep_or_add(map, layer, placed));
                let new_file_id =
                    layer.zip(id).and_then(|(layer, id)| map[layer].object(id)?.file_id());
                file_ids.extend(placed.object.file_id().zip(new_file_id));
                handles.push(id);
            }
            for (placed, &id) in family.iter().zip(&handles[first..]) {
                if let Some((layer, id)) = layers[placed.slot].zip(id) {
                    mend_references(map, layer, id, &placed.object, &file_ids);
                }
            }
        }
        handles
    }

    fn keep_or_add(&mut self, map: &mut Map, layer: LayerId, placed: &Placed) -> Option<ObjectId> {
        let object = finished_copy(map, self.conventions, placed);
        let previous = self.ordered.get(&layer).copied().flatten();
        let twins = self.offered.twins(map, layer, &object).filter(|twin| {
            Some(twin.id()) > previous
                && !self.kept.contains(&twin.id())
                && ATTRIBUTES.iter().all(|name| twin.attribute(name) == object.attribute(name))
        });
        let twin = twins.map(Object::id).min();
        self.kept.extend(twin);
        let id = twin.or_else(|| map.add_object(layer, object));
        if let Some(last) = self.ordered.get_mut(&layer) {
            *last = id;
        }
        id
    }
}

/// Gives an object the references of its prototype, pointed at the copies. One that was kept may
/// have lost the object that it named.
fn mend_references(
    map: &mut Map,
    layer: LayerId,
    id: ObjectId,
    prototype: &Object,
    file_ids: &FxHashMap<u32, u32>,
) {
    for mut property in prototype.properties().iter() {
        if !retarget(&mut property, &|old| Some(file_ids.get(&old).copied().unwrap_or(old))) {
            continue;
        }
        let current =
            map[layer].object(id).and_then(|object| object.properties().get(&property.name));
        if current.as_ref() != Some(&property.value)
            && let Some(object) = map.layer_mut(layer).and_then(|layer| layer.object_mut(id))
        {
            object.properties_mut().insert(&property);
        }
    }
}
