//! The view of Fine, for buildings and resources.

use crate::dice::Dice;
use crate::dig::Abilities;
use crate::draft::Draft;
use crate::draft::plan::MOST_IN_A_PLAN;
use crate::draft::retry::NoRoom;
use crate::grid::Pos;
use crate::level::catalog::Building;
use crate::level::tile::Tile;
use crate::views::base::Base;
use crate::views::site::Site;

/// What an architect may change once the walls are settled. A wall stays a wall, solid rock stays
/// solid, and a floor stays ground, water or lava as it is.
#[derive(Debug)]
pub struct Furnishing<'a> {
    pub(crate) draft: &'a mut Draft,
    pub(crate) id: usize,
}

impl Furnishing<'_> {
    /// The cave or hall.
    pub fn site(&self) -> Site<'_> {
        Site::at(self.draft, self.id)
    }

    /// Replaces a tile by one of its own sort: a drillable wall by a seam or softer rock, say, or
    /// ground by rubble.
    pub fn set_tile(&mut self, at: Pos, tile: Tile) {
        if !self.draft.check_inside(self.id, &[at]) {
            return;
        }
        let old = self.draft.level.tiles[at];
        if old.can_become(tile) {
            self.draft.level.tiles[at] = tile;
        } else {
            let (old, new) = (old.id(), tile.id());
            let fault = format!("tile {at} cannot turn from id {old} to {new} after `brace`");
            self.draft.refuse(self.id, fault);
        }
    }

    /// Moves the plan's focus to another tile of its rings.
    pub fn set_focus(&mut self, at: Pos) {
        self.draft.set_focus(self.id, at);
    }

    /// Keeps tiles for a later hook, as [`Plan::marks`](crate::Plan::marks).
    pub fn set_marks(&mut self, tiles: Vec<Pos>) {
        self.draft.set_marks(self.id, tiles);
    }

    /// Puts up to 10,000 more crystals on or in a tile.
    pub fn add_crystals(&mut self, at: Pos, count: u32) {
        if self.draft.check_inside(self.id, &[at]) {
            self.draft.level.crystals[at] += count.min(MOST_IN_A_PLAN);
        }
    }

    /// Piles up to 10,000 crystals on some tiles, most on the first.
    pub fn heap(&mut self, tiles: &[Pos], crystals: u32, dice: &mut Dice) {
        if tiles.is_empty() || !self.draft.check_inside(self.id, tiles) {
            return;
        }
        for _ in 0..crystals.min(MOST_IN_A_PLAN) {
            let index = dice.unit() * dice.unit().sqrt() * tiles.len() as f64;
            self.draft.level.crystals[tiles[index as usize]] += 1;
        }
    }

    /// Digs up to `count` slug holes in its ground, and returns them.
    pub fn dig_slug_holes(&mut self, count: usize, dice: &mut Dice) -> Vec<Pos> {
        let mut floor = self.site().floor();
        floor.retain(|&at| !self.draft.is_reserved_from(self.id, at));
        dice.shuffle(&mut floor);
        let mut holes: Vec<Pos> = Vec::new();
        for at in floor {
            if holes.len() < count && holes.iter().all(|hole| hole.distance(at) > 1.5) {
                self.draft.level.tiles[at] = Tile::SLUG_HOLE;
                holes.push(at);
            }
        }
        holes
    }

    /// Puts a base that [`Site::fit_base`] has laid out into the level.
    pub fn build(&mut self, base: Base) {
        for at in base.paths {
            self.set_tile(at, Tile::PATH);
        }
        for unit in base.buildings {
            if self.draft.check_inside(self.id, &unit.footprint()) {
                self.draft.level.put_unit(unit);
            }
        }
    }

    /// Builds a lone Tool Store, which teleports in as the level begins.
    ///
    /// # Errors
    ///
    /// If it does not fit.
    pub fn tool_store(&mut self, dice: &mut Dice) -> Result<(), NoRoom> {
        let mut base = self.site().fit_base(&[(Building::ToolStore, 1)], dice)?;
        base.set_field(&[Building::ToolStore], "Teleport", "True");
        self.build(base);
        Ok(())
    }

    /// Gives the player crystals at the start, to keep buildings running, and a little ore.
    pub fn stock(&mut self, crystals: u32) {
        self.draft.level.put_info("initialcrystals", &crystals.min(MOST_IN_A_PLAN));
        self.draft.level.put_info("initialore", &10);
    }

    /// Announces solid rock that its script will drill, so that the map leaves room for it.
    pub fn will_open(&mut self, tiles: &[Pos]) {
        if self.draft.check_inside(self.id, tiles) {
            self.draft.breaches.extend(tiles);
        }
    }

    /// Announces tiles that its script will turn to water or lava, so that they are laid level.
    pub fn will_flood(&mut self, tiles: &[Pos]) {
        if self.draft.check_inside(self.id, tiles) {
            self.draft.floods.extend(tiles);
        }
    }

    /// Makes this the base that the player must find before building, if a hand drill can get here.
    /// The air and the briefing then allow for the search. The ban itself is the script's to make.
    pub fn await_discovery(&mut self) {
        let by_hand = self.draft.dig(Abilities::HAND_DRILL);
        if by_hand.reached[self.site().plan.focus] {
            self.draft.awaited_base = Some(self.id);
        }
    }
}
