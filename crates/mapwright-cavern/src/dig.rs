//! The rules of digging: what stands, what is discovered and where a player can get to.
//! The checker and the generator share them.

use crate::grid::Grid;
use crate::grid::Pos;
use crate::level::tile::Class;
use crate::level::tile::Tile;

/// A wall stands while it is part of a 2x2 block with no visible floor.
#[inline]
pub(crate) fn stands(at: Pos, visible: &Grid<bool>) -> bool {
    if !visible.is_interior(at) {
        return true;
    }
    let (index, cols) = (visible.index_of(at), visible.cols as usize);
    let [north, level, south] =
        [index - cols, index, index + cols].map(|middle| &visible.cells[middle - 1..middle + 2]);
    let holds = |row: &[bool]| !row[1] && (!row[0] && !level[0] || !row[2] && !level[2]);
    holds(north) || holds(south)
}

/// The floor that is revealed together with `seeds`. Diagonal contact connects.
pub(crate) fn open_floor(tiles: &Grid<Tile>, seeds: impl IntoIterator<Item = Pos>) -> Grid<bool> {
    let mut open = tiles.like(false);
    open.flood(seeds, Pos::around, |_, to| tiles[to].is_floor());
    open
}

/// The connected regions of floor, each of which is discovered as one.
#[derive(Clone, Default)]
pub(crate) struct Zones {
    pub of: Grid<Option<u32>>,
    /// The tiles of each zone.
    pub tiles: Vec<Vec<Pos>>,
}

impl Zones {
    pub(crate) fn find(tiles: &Grid<Tile>) -> Self {
        let mut of = tiles.like(None);
        let mut seen = tiles.like(false);
        let mut zones = Vec::new();
        for seed in tiles.find_all(|tile| tile.is_floor()) {
            if !seen[seed] {
                let zone = seen.flood([seed], Pos::around, |_, to| tiles[to].is_floor());
                for &at in &zone {
                    of[at] = Some(zones.len() as u32);
                }
                zones.push(zone);
            }
        }
        Self { of, tiles: zones }
    }
}

/// What a player can do about obstacles.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Abilities {
    pub drills: bool,
    pub blasts: bool,
    pub sails: bool,
    pub flies: bool,
    pub drills_afloat: bool,
}

impl Abilities {
    pub(crate) const HAND_DRILL: Self =
        Self { drills: true, blasts: false, sails: false, flies: false, drills_afloat: false };
    pub(crate) const ON_FOOT: Self = Self { blasts: true, ..Self::HAND_DRILL };
    pub(crate) const ALL: Self =
        Self { sails: true, flies: true, drills_afloat: true, ..Self::ON_FOOT };

    /// Whether a wall can be felled from a tile beside it.
    pub(crate) fn breaks(self, from: Class, wall: Class) -> bool {
        match (wall, from.is_fluid()) {
            (Class::Soft, false) => self.drills,
            (Class::Soft, true) => self.drills_afloat,
            (Class::Hard, false) => self.blasts,
            _ => false,
        }
    }

    /// Whether a floor can be entered. Whoever is on water already has a boat.
    pub(crate) fn enters(self, from: Class, floor: Class) -> bool {
        match floor {
            Class::Ground => true,
            Class::Water => self.sails || from == Class::Water,
            Class::Lava => self.flies,
            _ => false,
        }
    }
}

/// A map that is being dug out.
#[derive(Clone)]
pub(crate) struct Dig {
    pub class: Grid<Class>,
    pub visible: Grid<bool>,
    pub reached: Grid<bool>,
    /// The reached tiles, nearest first.
    pub route: Vec<Pos>,
    /// Grows whenever a tile changes.
    pub changes: usize,
}

impl Dig {
    pub(crate) fn new(tiles: &Grid<Tile>, visible: Grid<bool>) -> Self {
        let class = tiles.map(|tile| tile.class());
        let reached = tiles.like(false);
        Self { class, visible, reached, route: Vec::new(), changes: 0 }
    }

    /// Goes everywhere that `abilities` allow, from `sources` and from all that is reached already.
    pub(crate) fn explore(&mut self, sources: impl IntoIterator<Item = Pos>, abilities: Abilities) {
        for source in sources {
            if self.class[source].is_floor() && self.reached.mark(source) {
                self.route.push(source);
            }
        }
        let mut next = 0;
        while let Some(&from) = self.route.get(next) {
            next += 1;
            let here = self.class[from];
            for to in from.sides() {
                if self.reached.get(to) != Some(&false) {
                    continue;
                }
                if abilities.breaks(here, self.class[to]) {
                    self.fell(to, Class::Ground);
                }
                if abilities.enters(here, self.class[to]) {
                    self.reached[to] = true;
                    self.route.push(to);
                }
            }
        }
    }

    /// Turns a wall into `floor`, reveals what it hid and drops what it held up.
    pub(crate) fn fell(&mut self, wall: Pos, floor: Class) {
        if !self.class.is_interior(wall) {
            return;
        }
        self.class[wall] = floor;
        self.visible[wall] = true;
        self.changes += 1;
        let mut pending = Vec::new();
        let mut next = Some(wall);
        while let Some(opened) = next {
            for at in opened.around() {
                if self.visible.get(at) != Some(&false) {
                    continue;
                }
                if !self.class[at].is_floor() {
                    if self.class[at] == Class::Cliff || stands(at, &self.visible) {
                        continue;
                    }
                    self.class[at] = Class::Ground;
                }
                self.visible[at] = true;
                pending.push(at);
            }
            next = pending.pop();
        }
    }

    /// Whether the tile, if it is floor, or else a face of it, is in view.
    pub(crate) fn sees(&self, at: Pos) -> bool {
        self.visible[at]
            || !self.class[at].is_floor() && at.around().iter().any(|&near| self.visible.has(near))
    }

    /// Whether the player can get to the tile or to one of its sides.
    pub(crate) fn touches(&self, at: Pos) -> bool {
        self.reached[at] || at.sides().iter().any(|&side| self.reached.has(side))
    }
}
