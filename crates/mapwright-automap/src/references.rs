//! Properties that name other objects, which must follow when objects are copied together.

use mapwright_tmx::{LayerId, Map, ObjectId, Property, Value};
use rustc_hash::FxHashMap;

/// Points the references of a new object at the copies of what they named.
pub(crate) fn retarget_object(
    map: &mut Map,
    layer: LayerId,
    id: ObjectId,
    file_ids: &FxHashMap<u32, u32>,
) {
    let Some(object) = map[layer].object(id) else { return };
    let properties: Vec<_> = object.properties().iter().collect();
    for mut property in properties {
        if retarget(&mut property, &|old| file_ids.get(&old).copied())
            && let Some(object) = map.layer_mut(layer).and_then(|layer| layer.object_mut(id))
        {
            object.properties_mut().insert(&property);
        }
    }
}

/// Points object references at their new targets, and says whether there were any.
pub(crate) fn retarget(property: &mut Property, target: &dyn Fn(u32) -> Option<u32>) -> bool {
    let mut is_changed = false;
    match &mut property.value {
        Value::Object(id) => {
            if let Some(new) = target(*id) {
                *id = new;
                is_changed = true;
            }
        }
        Value::Class(parts) | Value::List(parts) => {
            for part in parts {
                is_changed |= retarget(part, target);
            }
        }
        _ => {}
    }
    is_changed
}
