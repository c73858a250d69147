//! The objects of a run: those that the map had, less those erased, plus those placed.

use mapwright_tmx::{Layer, LayerKind, Map, Object, ObjectId, Shape};
use rustc_hash::FxHashSet;

use super::object_index::{Index, TOLERANCE};

use crate::bind::{BoundStage, Slot};
use crate::compiled::{Choice, ObjectTest, Policy, Rule, Sought};
use crate::geometry::{Footprint, Geometry, Measure};
use crate::matcher::Pass;

pub(crate) struct Placed {
    pub slot: usize,
    pub object: Object,
    /// Objects with the same number were copied together, and refer to each other's copies.
    pub family: (usize, usize),
    pub measure: Measure,
}

pub(crate) struct Objects<'a> {
    map: &'a Map,
    slots: &'a [Slot],
    /// By [`Measure`].
    geometries: [Geometry; 2],
    pub erased: FxHashSet<ObjectId>,
    pub placed: Vec<Placed>,
    applications: usize,
    /// The objects of the slots that the stage reads.
    index: Index,
    indexed: Vec<usize>,
}

impl<'a> Objects<'a> {
    pub(crate) fn new(map: &'a Map, slots: &'a [Slot]) -> Self {
        let geometries =
            [Measure::Pixels, Measure::Cells].map(|measure| Geometry::of(map, measure));
        let (erased, placed, index, indexed) = Default::default();
        Self { map, slots, geometries, erased, placed, applications: 0, index, indexed }
    }

    fn original(&self, slot: usize) -> &'a [Object] {
        self.slots[slot].layer.and_then(|id| self.map.layer(id)).map_or(&[], Layer::objects)
    }

    fn current(&self, slot: usize) -> impl Iterator<Item = &Object> {
        let kept = self.original(slot).iter().filter(|object| !self.erased.contains(&object.id()));
        let placed =
            if self.slots[slot].kind == LayerKind::Objects { &self.placed[..] } else { &[] };
        kept.chain(
            placed.iter().filter(move |placed| placed.slot == slot).map(|placed| &placed.object),
        )
    }

    pub(crate) fn footprints(
        &self,
        slot: usize,
        measure: Measure,
    ) -> impl Iterator<Item = Footprint> {
        self.current(slot)
            .map(move |object| self.geometries[measure as usize].footprint(self.map, object))
    }

    /// Removes the objects of a slot whose footprints `doomed` picks.
    pub(crate) fn remove(
        &mut self,
        slot: usize,
        policy: &Policy,
        mut doomed: impl FnMut(Footprint) -> bool,
    ) {
        let (map, geometry) = (self.map, self.geometries[policy.measure as usize]);
        let mut is_doomed = |object: &Object| doomed(geometry.footprint(map, object));
        self.erased
            .extend(self.original(slot).iter().filter(|object| is_doomed(object)).map(Object::id));
        if policy.erases_new_objects {
            self.placed.retain(|placed| placed.slot != slot || !is_doomed(&placed.object));
        }
    }

    /// Gets ready for the object tests of a stage.
    pub(crate) fn index(&mut self, stage: &BoundStage) {
        self.indexed = stage
            .input_slots()
            .filter(|&slot| self.slots[slot].kind == LayerKind::Objects)
            .collect();
        let mut index = Index::default();
        for &slot in &self.indexed {
            self.current(slot)
                .for_each(|object| index.file(slot, object, self.in_cells(object.position())));
        }
        self.index = index;
    }

    fn in_cells(&self, (x, y): (f64, f64)) -> (f64, f64) {
        let unit = self.geometries[Measure::Cells as usize].unit;
        (x / unit.0, y / unit.1)
    }

    /// Copies the objects of a choice for the match at (`x`, `y`).
    pub(crate) fn place(&mut self, pass: &Pass, rule: &Rule, choice: &Choice, x: i32, y: i32) {
        let measure = pass.stage.program.policy.measure;
        let (geometry, corner) = (self.geometries[measure as usize], rule.output_box);
        let from = geometry.origin(rule.origin.0 + corner.left(), rule.origin.1 + corner.top());
        let to = geometry.origin(x + corner.left(), y + corner.top());
        self.applications += 1;
        for output in &choice.outputs {
            let Some(slot) = pass.writable(rule, output.target) else { continue };
            for mut object in
                output.objects.iter().map(|&object| pass.stage.objects[object].clone())
            {
                let (left, top) = object.position();
                object.set_position(left + (to.0 - from.0), top + (to.1 - from.1));
                if self.indexed.contains(&slot) {
                    let position = self.in_cells(object.position());
                    self.index.file(slot, &object, position);
                }
                self.placed.push(Placed {
                    slot,
                    object,
                    family: (self.applications, output.family),
                    measure,
                });
            }
        }
    }

    /// The positions in the word at (`x`, `y`) that have objects where the rule wants some.
    pub(crate) fn candidates(&self, pass: &Pass, rule: &Rule, x: i32, y: i32) -> u64 {
        let of_test = |test: &ObjectTest| {
            let firsts = test.wanted.iter().filter_map(|set| set.first());
            let words =
                firsts.map(|first| self.index.word(pass.stage.slots[test.target], first, x, y));
            words.reduce(|all, word| all | word).unwrap_or(u64::MAX)
        };
        let each = rule
            .alternatives
            .iter()
            .map(|one| one.objects.iter().fold(u64::MAX, |all, test| all & of_test(test)));
        each.fold(0, |all, word| all | word)
    }

    pub(crate) fn holds(&self, pass: &Pass, test: &ObjectTest, x: i32, y: i32) -> bool {
        let slot = pass.stage.slots[test.target];
        let is_whole = |set: &Vec<Sought>| set.iter().all(|sought| self.has(slot, sought, x, y));
        (self.slots[slot].layer.is_some() || self.slots[slot].is_output)
            && (test.wanted.is_empty() || test.wanted.iter().any(is_whole))
            && !test.forbidden.iter().any(is_whole)
    }

    /// Whether the slot has an object equal to `sought`, for the rule at (`x`, `y`).
    pub(crate) fn has(&self, slot: usize, sought: &Sought, x: i32, y: i32) -> bool {
        let place = (f64::from(x) + sought.offset.0, f64::from(y) + sought.offset.1);
        let near = |a: (f64, f64), pixels| {
            let b = self.in_cells(pixels);
            (a.0 - b.0).abs() <= TOLERANCE && (a.1 - b.1).abs() <= TOLERANCE
        };
        let same_shape = |object: &Object| match (&sought.shape, object.shape()) {
            (Shape::Polygon(a), Shape::Polygon(b)) | (Shape::Polyline(a), Shape::Polyline(b)) => {
                a.len() == b.len() && a.iter().zip(b).all(|(&a, b)| near(a, b))
            }
            (wanted, found) => {
                *wanted == Shape::Rectangle
                    && !matches!(found, Shape::Polygon(_) | Shape::Polyline(_))
            }
        };
        let has_property = |object: &Object, (name, wanted): &(String, String)| match object
            .properties()
            .get(name)
        {
            Some(value) => wanted == "*" || *wanted == value.to_string(),
            None => wanted.is_empty(),
        };
        self.index.near(slot, place).any(|object| {
            near(place, object.position())
                && near(sought.size, object.size())
                && (sought.name.is_empty() || object.name() == sought.name)
                && (sought.class.is_empty() || object.class() == sought.class)
                && same_shape(object)
                && sought.properties.iter().all(|property| has_property(object, property))
        })
    }
}
