//! Which layer of the target each name in the rules means.

use mapwright_tmx::{LayerId, LayerKind, Map};

use crate::Dialect;
use crate::dialect::{Leveled, split_level};

/// A layer that rules name, whether or not the target has it.
#[derive(Clone, Debug)]
pub(crate) struct Slot {
    /// As the first rule map to name it spells it.
    pub name: String,
    pub kind: LayerKind,
    pub layer: Option<LayerId>,
    /// The level and bare name, in the dialect that has levels.
    pub level: Option<(i32, String)>,
    pub is_locked: bool,
    pub is_output: bool,
    /// Another layer answers to the same name.
    pub has_namesake: bool,
}

pub(super) struct Slots<'a> {
    map: &'a Map,
    has_levels: bool,
    layers: Vec<Leveled<'a>>,
    pub slots: Vec<Slot>,
}

impl<'a> Slots<'a> {
    pub(super) fn new(map: &'a Map, dialect: Dialect) -> Self {
        let has_levels = dialect == Dialect::TileZed;
        let plain =
            || map.layers().map(|layer| Leveled { level: 0, name: layer.name(), layer }).collect();
        Self {
            map,
            has_levels,
            layers: if has_levels { Leveled::all(map) } else { plain() },
            slots: Vec::new(),
        }
    }

    /// The slot for a name. Outputs must be resolved before inputs, which may mean new layers.
    pub(super) fn resolve(&mut self, name: &str, kind: LayerKind, is_output: bool) -> usize {
        let (level, bare) = parse(name, self.has_levels);
        let fits = |one: &&Leveled| {
            one.name == bare
                && one.layer.kind() == kind
                && level.is_none_or(|level| level == one.level)
        };
        let found = self.layers.iter().filter(fits).min_by_key(|one| one.level);
        let known = self.slots.iter().position(|slot| match found {
            Some(one) => slot.layer == Some(one.layer.id()),
            None => slot.kind == kind && slot.layer.is_none() && slot.answers_to(name),
        });
        let index = known.unwrap_or_else(|| {
            // A locked group protects the object layers in it, but not the tile layers.
            let owners = std::iter::successors(found.map(|one| one.layer), |layer| {
                self.map.layer(layer.parent()?)
            });
            let is_locked = owners
                .take(if kind == LayerKind::Tiles { 1 } else { usize::MAX })
                .any(|layer| layer.is_locked());
            let level = found.map(|one| one.level).or(level).unwrap_or(0);
            self.slots.push(Slot {
                name: name.to_owned(),
                kind,
                layer: found.map(|one| one.layer.id()),
                level: self.has_levels.then(|| (level, bare.to_owned())),
                is_locked,
                is_output: false,
                has_namesake: self
                    .layers
                    .iter()
                    .filter(fits)
                    .filter(|one| one.level == level)
                    .count()
                    > 1,
            });
            self.slots.len() - 1
        });
        self.slots[index].is_output |= is_output;
        index
    }
}

fn parse(name: &str, has_levels: bool) -> (Option<i32>, &str) {
    split_level(name)
        .filter(|_| has_levels)
        .map_or((None, name), |(level, bare)| (Some(level), bare))
}

impl Slot {
    /// Whether `name` can mean this layer.
    pub(crate) fn answers_to(&self, name: &str) -> bool {
        match (&self.level, parse(name, self.level.is_some())) {
            (Some((own_level, own_name)), (level, bare)) => {
                own_name == bare && level.is_none_or(|level| level == *own_level)
            }
            (None, _) => self.name == name,
        }
    }
}
