//! Adding the objects that a run placed to the map.

use mapwright_tmx::{LayerId, Map, Object, ObjectId};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::canvas::objects::Placed;
use crate::dialect::conventions::Conventions;
use crate::engine::number_new_objects;
use crate::geometry::{bucket, reshape};
use crate::ids::{SlotId, Table};
use crate::references::{retarget, retarget_object};

/// In pixels.
const BUCKET_SIZE: f64 = 16.0;

/// Editors save positions with six digits, so they come back off by up to this much.
fn tolerance(coordinate: f64) -> f64 {
    0.01_f64.max(coordinate.abs() * 1e-5)
}

/// Objects by layer and rough position.
#[derive(Default)]
pub(super) struct TwinIndex(FxHashMap<(LayerId, i32, i32), Vec<ObjectId>>);

impl TwinIndex {
    pub(super) fn file(&mut self, layer: LayerId, (x, y): (f64, f64), id: ObjectId) {
        self.0.entry((layer, bucket(x, BUCKET_SIZE), bucket(y, BUCKET_SIZE))).or_default().push(id);
    }

    /// The objects of the layer that are equal to `object`.
    pub(super) fn twins<'a>(
        &'a self,
        map: &'a Map,
        layer: LayerId,
        object: &'a Object,
    ) -> impl Iterator<Item = &'a Object> {
        // Its own bucket, and a neighbouring one if it lies near their border.
        let buckets = |at: f64| {
            let [own, before, after] =
                [at, at - tolerance(at), at + tolerance(at)].map(|at| bucket(at, BUCKET_SIZE));
            std::iter::once(own)
                .chain([before, after].into_iter().filter(move |&other| other != own))
        };
        let (x, y) = object.position();
        let keys =
            buckets(x).flat_map(move |column| buckets(y).map(move |row| (layer, column, row)));
        let nearby = keys.filter_map(|key| self.0.get(&key)).flatten();
        nearby.filter_map(move |&id| map[layer].object(id)).filter(|other| is_twin(object, other))
    }
}

pub(crate) struct Placer {
    conventions: &'static Conventions,
    /// An object that the map has already is left out. One that was erased only to be placed again
    /// is then spared.
    skips_existing: bool,
    twins: TwinIndex,
    /// The objects that are still to be removed.
    erased: FxHashSet<ObjectId>,
    /// How many of the placed objects the map had already.
    pub repeats: usize,
}

impl Placer {
    pub(crate) fn new(
        conventions: &'static Conventions,
        erased: FxHashSet<ObjectId>,
        skips_existing: bool,
    ) -> Self {
        Self { conventions, skips_existing, twins: TwinIndex::default(), erased, repeats: 0 }
    }

    /// Adds the objects in order, each to the layer of its slot.
    pub(crate) fn add_all(
        &mut self,
        map: &mut Map,
        placed: &[Placed],
        layers: &Table<SlotId, Option<LayerId>>,
    ) {
        for (slot, &layer) in layers.entries() {
            if let Some(layer) = layer
                && !map[layer].objects().is_empty()
                && placed.iter().any(|placed| placed.slot == slot)
            {
                for object in map[layer].objects() {
                    self.twins.file(layer, object.position(), object.id());
                }
            }
        }
        for family in placed.chunk_by(|a, b| a.family == b.family) {
            self.add_family(map, family, layers);
        }
    }

    /// Ends the work.
    pub(crate) fn remove_erased(&self, map: &mut Map, layers: &Table<SlotId, Option<LayerId>>) {
        for &layer in layers.iter().flatten() {
            remove_objects(map, layer, &self.erased);
        }
    }

    fn add_family(
        &mut self,
        map: &mut Map,
        family: &[Placed],
        layers: &Table<SlotId, Option<LayerId>>,
    ) {
        // From the ids in the rule map to those of the copies.
        let mut file_ids = FxHashMap::default();
        let mut added = Vec::new();
        for placed in family {
            let Some(layer) = layers[placed.slot] else { continue };
            let object = finished_copy(map, self.conventions, placed);
            let mut id = self.stand_in(map, layer, &object);
            if id.is_none() {
                id = self.add(map, layer, object);
                added.extend(id.map(|id| (layer, id)));
            }
            let new_file_id = id.and_then(|id| map[layer].object(id)?.file_id());
            file_ids.extend(placed.object.file_id().zip(new_file_id));
        }
        if !file_ids.is_empty() {
            for (layer, id) in added {
                retarget_object(map, layer, id, &file_ids);
            }
        }
    }

    /// The existing object that takes the place of `object`, if there is to be one.
    fn stand_in(&mut self, map: &Map, layer: LayerId, object: &Object) -> Option<ObjectId> {
        let twin = self.twins.twins(map, layer, object).next()?.id();
        if !self.erased.contains(&twin) {
            self.repeats += 1;
        }
        if !self.skips_existing {
            return None;
        }
        self.erased.remove(&twin);
        Some(twin)
    }

    fn add(&mut self, map: &mut Map, layer: LayerId, object: Object) -> Option<ObjectId> {
        let position = object.position();
        let id = map.add_object(layer, object)?;
        if self.skips_existing {
            self.twins.file(layer, position, id);
        }
        Some(id)
    }
}

/// The object as the editor would add it to `map`, which is made ready to number it.
pub(super) fn finished_copy(map: &mut Map, conventions: &Conventions, placed: &Placed) -> Object {
    let mut object = placed.object.clone();
    if conventions.rounds_objects {
        // Adding zero turns -0 into 0.
        reshape(&mut object, &|(x, y)| (x.round() + 0.0, y.round() + 0.0));
    }
    if conventions.numbers_objects {
        number_new_objects(map);
    }
    object
}

pub(crate) fn remove_objects(map: &mut Map, layer: LayerId, erased: &FxHashSet<ObjectId>) {
    let is_erased = |object: &Object| erased.contains(&object.id());
    if !erased.is_empty()
        && map[layer].objects().iter().any(is_erased)
        && let Some(layer) = map.layer_mut(layer)
    {
        layer.retain_objects(|object| !is_erased(object));
    }
}

/// Equal in all but ids, which differ between copies.
fn is_twin(a: &Object, b: &Object) -> bool {
    let is_near = |a: f64, b: f64| (a - b).abs() <= tolerance(a);
    let are_near = |a: (f64, f64), b: (f64, f64)| is_near(a.0, b.0) && is_near(a.1, b.1);
    let properties = |object: &Object| {
        let mut by_name = FxHashMap::default();
        for mut property in object.properties().iter() {
            retarget(&mut property, &|_| Some(0));
            by_name.insert(property.name.clone(), property);
        }
        by_name
    };
    are_near(a.position(), b.position())
        && a.cell() == b.cell()
        && are_near(a.size(), b.size())
        && a.name() == b.name()
        && a.class() == b.class()
        && a.rotation() == b.rotation()
        && a.shape() == b.shape()
        && properties(a) == properties(b)
}
