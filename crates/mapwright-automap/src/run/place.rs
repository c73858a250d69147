//! Adding the objects that a run placed to the map.

use mapwright_tmx::{LayerId, Map, Object, ObjectId, Property, Value};
use rustc_hash::{FxHashMap, FxHashSet};

use super::objects::Placed;
use crate::bind::reshape;
use crate::geometry::Measure;

/// Objects by layer and rough position.
type Index = FxHashMap<(LayerId, i64, i64), Vec<ObjectId>>;

/// Editors save positions with six digits, so they come back slightly off.
fn near(a: f64, b: f64) -> bool {
    (a - b).abs() <= 0.01_f64.max(a.abs() * 1e-5)
}

/// The places in the index where an object equal to `object` may be, its own first.
fn keys(layer: LayerId, object: &Object) -> impl Iterator<Item = (LayerId, i64, i64)> + use<> {
    // Borders between places avoid the round numbers that most positions are.
    let place = |at: f64| ((at + 0.37) / 16.0).floor() as i64;
    let around =
        |at: f64| [0.0, -1.0, 1.0].map(|side| place(at + side * 0.01_f64.max(at.abs() * 1e-5)));
    let (columns, rows) = (around(object.position().0), around(object.position().1));
    let distinct = |all: [i64; 3]| {
        all.into_iter()
            .enumerate()
            .filter(move |&(at, one)| at == 0 || one != all[0])
            .map(|one| one.1)
    };
    distinct(columns).flat_map(move |column| distinct(rows).map(move |row| (layer, column, row)))
}

/// Adds the objects in order, each to the layer of its slot. Returns how many of them the map had
/// already. With `skips_existing` those are left out, and one that was `erased` only to be placed
/// again is spared.
pub(super) fn add_all(
    map: &mut Map,
    placed: &[Placed],
    layers: &[Option<LayerId>],
    erased: &mut FxHashSet<ObjectId>,
    skips_existing: bool,
) -> usize {
    let mut receivers: Vec<_> = placed.iter().filter_map(|one| layers[one.slot]).collect();
    receivers.sort_unstable();
    receivers.dedup();
    let mut index = Index::default();
    for (layer, object) in receivers
        .iter()
        .flat_map(|&layer| map[layer].objects().iter().map(move |object| (layer, object)))
    {
        keys(layer, object).take(1).for_each(|key| index.entry(key).or_default().push(object.id()));
    }
    let mut repeats = 0;
    for family in placed.chunk_by(|a, b| a.family == b.family) {
        // From the ids in the rule map to those of the copies.
        let (mut ids, mut added) = (FxHashMap::default(), Vec::new());
        for (one, layer) in family.iter().filter_map(|one| Some((one, layers[one.slot]?))) {
            let mut object = one.object.clone();
            match one.measure {
                Measure::Cells => reshape(&mut object, |(x, y)| (x.round() + 0.0, y.round() + 0.0)),
                Measure::Pixels => map.__number_new_objects(),
            }
            let mut nearby = keys(layer, &object).filter_map(|key| index.get(&key)).flatten();
            let twin = nearby
                .find(|&&id| map[layer].object(id).is_some_and(|other| is_twin(&object, other)))
                .copied();
            let was_erased = twin.is_some_and(|id| {
                if skips_existing { erased.remove(&id) } else { erased.contains(&id) }
            });
            repeats += usize::from(twin.is_some() && !was_erased);
            let id = twin.filter(|_| skips_existing).or_else(|| {
                let key = keys(layer, &object).next();
                let id = map.add_object(layer, object)?;
                key.filter(|_| skips_existing)
                    .into_iter()
                    .for_each(|key| index.entry(key).or_default().push(id));
                added.push((layer, id));
                Some(id)
            });
            ids.extend(
                one.object.file_id().zip(id.and_then(|id| map[layer].object(id)?.file_id())),
            );
        }
        for (layer, id) in added.into_iter().filter(|_| !ids.is_empty()) {
            let properties =
                map[layer].object(id).into_iter().flat_map(|object| object.properties().iter());
            let changed = properties.filter_map(|mut one| {
                retarget(&mut one, &|id| ids.get(&id).copied()).then_some(one)
            });
            for property in changed.collect::<Vec<_>>() {
                if let Some(object) = map.layer_mut(layer).and_then(|layer| layer.object_mut(id)) {
                    object.properties_mut().insert(&property);
                }
            }
        }
    }
    repeats
}

/// Points object references at their new targets, and says whether there were any.
fn retarget(property: &mut Property, target: &impl Fn(u32) -> Option<u32>) -> bool {
    match &mut property.value {
        Value::Object(id) => target(*id).map(|new| *id = new).is_some(),
        Value::Class(parts) | Value::List(parts) => {
            parts.iter_mut().fold(false, |any, part| retarget(part, target) | any)
        }
        _ => false,
    }
}

/// Equal in all but ids, which differ between copies.
fn is_twin(a: &Object, b: &Object) -> bool {
    let close = |a: (f64, f64), b: (f64, f64)| near(a.0, b.0) && near(a.1, b.1);
    let properties = |object: &Object| {
        let mut all: Vec<_> = object.properties().iter().collect();
        all.iter_mut().for_each(|property| _ = retarget(property, &|_| Some(0)));
        all.sort_by(|a, b| a.name.cmp(&b.name));
        all
    };
    close(a.position(), b.position())
        && a.cell() == b.cell()
        && close(a.size(), b.size())
        && (a.name(), a.class(), a.rotation(), a.shape())
            == (b.name(), b.class(), b.rotation(), b.shape())
        && properties(a) == properties(b)
}
