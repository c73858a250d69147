//! The objects of a run: those that the map had, less those erased, plus those placed.

use mapwright_tmx::{Layer, LayerKind, Map, Object, ObjectId, Shape};
use rustc_hash::FxHashSet;

use super::object_index::{ObjectIndex, TOLERANCE};
use crate::bind::layers::Slot;
use crate::bind::stage::BoundStage;
use crate::compiled::plain::{ObjectPattern, ObjectTest};
use crate::compiled::policy::Policy;
use crate::compiled::stage::{Choice, CompiledRule};
use crate::geometry::{Footprint, Geometry, Measure};
use crate::ids::{SlotId, Table};

pub(crate) struct Placed {
    pub slot: SlotId,
    pub object: Object,
    pub family: Family,
    /// Of the match that placed it.
    pub position: (i32, i32),
}

/// Objects of one family were copied together, and refer to each other's copies.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Family {
    /// Counts the matches that placed objects.
    application: usize,
    /// The index of their output layers.
    output_index: usize,
}

pub(crate) struct Objects<'a> {
    map: &'a Map,
    slots: &'a Table<SlotId, Slot>,
    in_pixels: Geometry,
    in_cells: Geometry,
    pub erased: FxHashSet<ObjectId>,
    pub placed: Vec<Placed>,
    applications: usize,
    /// The objects of the slots in `indexed`.
    index: ObjectIndex,
    /// The object layers that the stage reads.
    indexed: Vec<SlotId>,
}

impl<'a> Objects<'a> {
    pub(super) fn new(map: &'a Map, slots: &'a Table<SlotId, Slot>) -> Self {
        Self {
            map,
            slots,
            in_pixels: Geometry::of(map, Measure::Pixels),
            in_cells: Geometry::of(map, Measure::Cells),
            erased: FxHashSet::default(),
            placed: Vec::new(),
            applications: 0,
            index: ObjectIndex::default(),
            indexed: Vec::new(),
        }
    }

    fn geometry(&self, measure: Measure) -> Geometry {
        match measure {
            Measure::Pixels => self.in_pixels,
            Measure::Cells => self.in_cells,
        }
    }

    fn original(&self, slot: SlotId) -> &'a [Object] {
        self.slots[slot].layer.and_then(|id| self.map.layer(id)).map_or(&[], Layer::objects)
    }

    fn current(&self, slot: SlotId) -> impl Iterator<Item = &Object> {
        let kept = self.original(slot).iter().filter(|object| !self.erased.contains(&object.id()));
        let placed =
            if self.slots[slot].kind == LayerKind::Objects { &self.placed[..] } else { &[] };
        kept.chain(
            placed.iter().filter(move |placed| placed.slot == slot).map(|placed| &placed.object),
        )
    }

    pub(crate) fn footprints(
        &self,
        slot: SlotId,
        measure: Measure,
    ) -> impl Iterator<Item = Footprint> {
        let geometry = self.geometry(measure);
        self.current(slot).map(move |object| geometry.footprint(self.map, object))
    }

    /// Removes the objects of a slot whose footprints `picks` says yes to.
    pub(crate) fn remove(
        &mut self,
        slot: SlotId,
        policy: &Policy,
        picks: &mut dyn FnMut(Footprint) -> bool,
    ) {
        let map = self.map;
        let geometry = self.geometry(policy.measure);
        let mut is_picked = |object: &Object| picks(geometry.footprint(map, object));
        self.erased
            .extend(self.original(slot).iter().filter(|object| is_picked(object)).map(Object::id));
        if policy.erases_new_objects {
            self.placed.retain(|placed| placed.slot != slot || !is_picked(&placed.object));
        }
    }

    /// Gets ready for the object tests of a stage.
    pub(super) fn index(&mut self, stage: &BoundStage) {
        self.indexed = stage
            .input_slots()
            .filter(|&slot| self.slots[slot].kind == LayerKind::Objects)
            .collect();
        let mut index = ObjectIndex::default();
        for &slot in &self.indexed {
            for object in self.current(slot) {
                index.file(slot, object, self.in_cells.in_cells(object.position()));
            }
        }
        self.index = index;
    }

    /// Copies the objects of a choice for the match at (`x`, `y`).
    pub(crate) fn place(
        &mut self,
        stage: &BoundStage,
        rule: &CompiledRule,
        choice: &Choice,
        x: i32,
        y: i32,
    ) {
        // On a staggered map the distance depends on the cell that it is measured at. Tiled takes
        // the corner of the output.
        let geometry = self.geometry(stage.compiled.policy.measure);
        let corner = rule.output_box;
        let from = geometry.origin(rule.origin.0 + corner.left(), rule.origin.1 + corner.top());
        let to = geometry.origin(x + corner.left(), y + corner.top());
        self.applications += 1;
        for output in &choice.outputs {
            let Some(slot) = stage.writable(self.slots, rule, output.target) else { continue };
            let family = Family { application: self.applications, output_index: output.family };
            for &prototype in &output.objects {
                let mut object = stage.prototypes[prototype].clone();
                let (left, top) = object.position();
                object.set_position(left + (to.0 - from.0), top + (to.1 - from.1));
                if self.indexed.contains(&slot) {
                    self.index.file(slot, &object, self.in_cells.in_cells(object.position()));
                }
                self.placed.push(Placed { slot, object, family, position: (x, y) });
            }
        }
    }

    /// The positions in the word at (`x`, `y`) that have objects where the rule wants some.
    pub(crate) fn candidates(
        &self,
        stage: &BoundStage,
        rule: &CompiledRule,
        x: i32,
        y: i32,
    ) -> u64 {
        let of_test = |test: &ObjectTest| {
            let firsts = test.wanted.iter().filter_map(|set| set.first());
            let words = firsts.map(|first| self.index.word(stage.slots[test.target], first, x, y));
            words.reduce(|all, word| all | word).unwrap_or(u64::MAX)
        };
        let mut candidates = 0;
        for alternative in &rule.alternatives {
            candidates |=
                alternative.objects.iter().fold(u64::MAX, |all, test| all & of_test(test));
        }
        candidates
    }

    pub(crate) fn holds(&self, stage: &BoundStage, test: &ObjectTest, x: i32, y: i32) -> bool {
        let slot = stage.slots[test.target];
        let is_whole =
            |set: &Vec<ObjectPattern>| set.iter().all(|pattern| self.has(slot, pattern, x, y));
        (self.slots[slot].layer.is_some() || self.slots[slot].is_output)
            && (test.wanted.is_empty() || test.wanted.iter().any(is_whole))
            && !test.forbidden.iter().any(is_whole)
    }

    /// Whether the slot has an object that fits `pattern`, for the rule at (`x`, `y`).
    pub(crate) fn has(&self, slot: SlotId, pattern: &ObjectPattern, x: i32, y: i32) -> bool {
        let place = (f64::from(x) + pattern.position.0, f64::from(y) + pattern.position.1);
        let is_near = |cells: (f64, f64), pixels| {
            let other = self.in_cells.in_cells(pixels);
            (cells.0 - other.0).abs() <= TOLERANCE && (cells.1 - other.1).abs() <= TOLERANCE
        };
        let has_shape = |object: &Object| match (&pattern.shape, object.shape()) {
            (Shape::Polygon(a), Shape::Polygon(b)) | (Shape::Polyline(a), Shape::Polyline(b)) => {
                a.len() == b.len() && a.iter().zip(b).all(|(&a, b)| is_near(a, b))
            }
            (wanted, found) => {
                *wanted == Shape::Rectangle
                    && !matches!(found, Shape::Polygon(_) | Shape::Polyline(_))
            }
        };
        self.index.near(slot, place).any(|object| {
            is_near(place, object.position())
                && is_near(pattern.size, object.size())
                && (pattern.name.is_empty() || object.name() == pattern.name)
                && (pattern.class.is_empty() || object.class() == pattern.class)
                && has_shape(object)
                && pattern.properties.iter().all(|(name, value)| has_property(object, name, value))
        })
    }
}

/// `*` stands for any value, and the empty value accepts an object without the property.
fn has_property(object: &Object, name: &str, wanted: &str) -> bool {
    match object.properties().get(name) {
        Some(value) => wanted == "*" || wanted == value.to_string(),
        None => wanted.is_empty(),
    }
}
