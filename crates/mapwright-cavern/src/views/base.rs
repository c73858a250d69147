//! Laying out buildings that are joined by power paths.

use crate::dice::Dice;
use crate::draft::retry::NoRoom;
use crate::grid::{Grid, Pos};
use crate::level::catalog::Building;
use crate::level::tile::Class;
use crate::level::unit::{Unit, UnitKind, footprint};
use crate::views::site::Site;

/// Buildings and paths that fit a cave, but are not yet in the level.
#[derive(Clone, Debug, Default)]
pub struct Base {
    pub(crate) buildings: Vec<Unit>,
    pub(crate) paths: Vec<Pos>,
}

impl Base {
    /// Tool Store, Teleport Pad, Power Station and Support Station, each at the level that the next
    /// one needs.
    pub const CORE: [(Building, u32); 4] = [
        (Building::ToolStore, 2),
        (Building::TeleportPad, 2),
        (Building::PowerStation, 2),
        (Building::SupportStation, 1),
    ];

    /// Makes the loss of any of these buildings lose the level.
    #[must_use]
    pub fn essential(mut self, kinds: &[Building]) -> Self {
        self.set_field(kinds, "Essential", "true");
        self
    }

    /// Takes a building out, and returns it.
    pub fn remove(&mut self, kind: Building) -> Option<Unit> {
        let index = self.buildings.iter().position(|unit| unit.kind == UnitKind::Building(kind))?;
        Some(self.buildings.remove(index))
    }

    /// Takes each tile of path out with the given chance, and returns those.
    pub fn break_paths(&mut self, chance: f64, dice: &mut Dice) -> Vec<Pos> {
        self.paths.extract_if(.., |_| dice.chance(chance)).collect()
    }

    pub(crate) fn set_field(&mut self, kinds: &[Building], key: &str, value: &str) {
        for unit in &mut self.buildings {
            if matches!(unit.kind, UnitKind::Building(kind) if kinds.contains(&kind)) {
                *unit = unit.clone().with_field(key, value);
            }
        }
    }
}

impl Site<'_> {
    /// Fits each building, at its level, into the [`floor`](Self::floor). Docks are left out if no
    /// shore suits.
    ///
    /// # Errors
    ///
    /// If any other building does not fit.
    pub fn fit_base(self, wanted: &[(Building, u32)], dice: &mut Dice) -> Result<Base, NoRoom> {
        let floor = self.floor();
        for roomy in [true, false] {
            let mut yard = Yard::new(self, &floor, roomy);
            if wanted.iter().all(|&(kind, level)| yard.add(kind, level, dice)) {
                return Ok(yard.base);
            }
        }
        Err(NoRoom::new("a base"))
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Use {
    Unusable,
    Free,
    /// Under a building, but not its porch.
    Body,
    /// A porch or a path. They all join by their sides.
    Network,
}

/// A floor that is being filled with buildings.
struct Yard<'a> {
    site: Site<'a>,
    floor: &'a [Pos],
    /// Whether to leave a tile between buildings.
    roomy: bool,
    uses: Grid<Use>,
    base: Base,
}

impl<'a> Yard<'a> {
    fn new(site: Site<'a>, floor: &'a [Pos], roomy: bool) -> Self {
        let mut uses = site.draft.level.tiles.like(Use::Unusable);
        for &at in floor {
            uses[at] = Use::Free;
        }
        Self { site, floor, roomy, uses, base: Base::default() }
    }

    fn use_of(&self, at: Pos) -> Use {
        self.uses.get(at).copied().unwrap_or(Use::Unusable)
    }

    /// Places a building as near the focus as it fits. Returns whether the base can go on.
    fn add(&mut self, kind: Building, level: u32, dice: &mut Dice) -> bool {
        let first_turn = dice.whole(0, 3) as usize;
        for &at in self.floor {
            for quarters in (first_turn..first_turn + 4).map(|turns| turns % 4) {
                let behind = self.site.tile(at.sides()[(quarters + 2) % 4]);
                if kind == Building::Docks && behind.class() != Class::Water {
                    continue;
                }
                if self.claim(&footprint(kind, at, quarters).collect::<Vec<_>>()) {
                    let unit = Unit::building(kind, at).facing(90.0 * quarters as f64);
                    let unit = if level > 1 { unit.with_field("Level", level) } else { unit };
                    self.base.buildings.push(unit);
                    return true;
                }
            }
        }
        kind == Building::Docks
    }

    /// Takes a footprint if it is free, and its porch can be joined to the others.
    fn claim(&mut self, tiles: &[Pos]) -> bool {
        // A building of one tile is its own porch.
        let porch = *tiles.get(1).unwrap_or(&tiles[0]);
        let is_crowded = |&at: &Pos| {
            at != porch && at.around().iter().any(|&near| self.use_of(near) == Use::Body)
        };
        if tiles.iter().any(|&at| self.use_of(at) != Use::Free)
            || self.roomy && tiles.iter().any(is_crowded)
        {
            return false;
        }
        let Some(paths) = self.route(porch, tiles) else { return false };
        for &at in tiles {
            self.uses[at] = Use::Body;
        }
        for &at in paths.iter().chain([&porch]) {
            self.uses[at] = Use::Network;
        }
        self.base.paths.extend(paths);
        true
    }

    /// The shortest path from the network to a new porch, around the new building's `tiles`.
    fn route(&self, porch: Pos, tiles: &[Pos]) -> Option<Vec<Pos>> {
        let is_open =
            |at: Pos| matches!(self.use_of(at), Use::Free | Use::Network) && !tiles.contains(&at);
        // Miners must be able to step off the porch.
        if porch.sides().into_iter().filter(|&side| is_open(side)).count() < 2 {
            return None;
        }
        if self.base.buildings.is_empty() {
            return Some(Vec::new());
        }
        // Breadth first. Each tile is listed with the index of the one that it was reached from.
        let mut seen = vec![(porch, 0)];
        let mut next = 0;
        loop {
            let (at, _) = *seen.get(next)?;
            if at.sides().iter().any(|&side| self.use_of(side) == Use::Network) {
                break;
            }
            for side in at.sides() {
                if is_open(side) && seen.iter().all(|&(tile, _)| tile != side) {
                    seen.push((side, next));
                }
            }
            next += 1;
        }
        let mut path = Vec::new();
        while next != 0 {
            let (at, earlier) = seen[next];
            path.push(at);
            next = earlier;
        }
        Some(path)
    }
}
