//! Which layer of the map each name in the rules means.

use mapwright_tmx::{Layer, LayerId, LayerKind, Map};

use crate::dialect::names::Leveled;
use crate::engine::split_level;
use crate::ids::{SlotId, Table};

/// A layer that rules name, whether or not the map has it.
#[derive(Clone, Debug)]
pub(crate) struct Slot {
    /// As the first rule map to name it spells it.
    pub name: String,
    pub kind: LayerKind,
    pub layer: Option<LayerId>,
    /// `None` where layers have no levels.
    pub level: Option<LevelName>,
    pub is_locked: bool,
    pub is_output: bool,
    /// Another layer answers to the same name.
    pub has_namesake: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct LevelName {
    pub level: i32,
    /// The name without the level.
    pub bare: String,
}

impl Slot {
    /// Whether `name` can mean this layer.
    pub(crate) fn answers_to(&self, name: &str) -> bool {
        match &self.level {
            Some(own) => WantedName::new(name, true).fits(own.level, &own.bare),
            None => self.name == name,
        }
    }
}

/// A layer's name as a rule gives it.
struct WantedName<'a> {
    /// `None` for any level.
    level: Option<i32>,
    bare: &'a str,
}

impl<'a> WantedName<'a> {
    fn new(name: &'a str, has_levels: bool) -> Self {
        match split_level(name) {
            Some((level, bare)) if has_levels => Self { level: Some(level), bare },
            _ => Self { level: None, bare: name },
        }
    }

    fn fits(&self, level: i32, bare: &str) -> bool {
        self.bare == bare && self.level.is_none_or(|wanted| wanted == level)
    }
}

pub(crate) struct SlotFinder<'a> {
    map: &'a Map,
    has_levels: bool,
    layers: Vec<Leveled<'a>>,
    pub slots: Table<SlotId, Slot>,
}

impl<'a> SlotFinder<'a> {
    pub(crate) fn new(map: &'a Map, has_levels: bool) -> Self {
        let layers = if has_levels {
            Leveled::all(map)
        } else {
            map.layers().map(|layer| Leveled { level: 0, name: layer.name(), layer }).collect()
        };
        Self { map, has_levels, layers, slots: Table::default() }
    }

    /// The slot for a name. Outputs must be resolved before inputs, which may mean new layers.
    pub(crate) fn resolve(&mut self, name: &str, kind: LayerKind, is_output: bool) -> SlotId {
        let wanted = WantedName::new(name, self.has_levels);
        let fitting = || {
            let of_kind = self.layers.iter().filter(|other| other.layer.kind() == kind);
            of_kind.filter(|other| wanted.fits(other.level, other.name))
        };
        let found = fitting().min_by_key(|other| other.level);
        let known = self.slots.entries().find(|(_, slot)| match found {
            Some(found) => slot.layer == Some(found.layer.id()),
            None => slot.kind == kind && slot.layer.is_none() && slot.answers_to(name),
        });
        if let Some(id) = known.map(|(id, _)| id) {
            self.slots[id].is_output |= is_output;
            return id;
        }
        let level = found.map(|found| found.level).or(wanted.level).unwrap_or(0);
        let slot = Slot {
            name: name.to_owned(),
            kind,
            layer: found.map(|found| found.layer.id()),
            level: self.has_levels.then(|| LevelName { level, bare: wanted.bare.to_owned() }),
            is_locked: found.is_some_and(|found| self.is_locked(found.layer)),
            is_output,
            has_namesake: fitting().filter(|other| other.level == level).count() > 1,
        };
        self.slots.push(slot)
    }

    /// As in Tiled, a locked group protects the object layers in it, but not the tile layers.
    fn is_locked(&self, layer: &Layer) -> bool {
        if layer.kind() == LayerKind::Tiles {
            return layer.is_locked();
        }
        std::iter::successors(Some(layer), |layer| self.map.layer(layer.parent()?))
            .any(Layer::is_locked)
    }
}
