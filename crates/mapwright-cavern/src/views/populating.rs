//! The view of Populate, for units and hazards.

use crate::dice::Dice;
use crate::draft::Draft;
use crate::grid::Pos;
use crate::level::catalog::Vehicle;
use crate::level::unit::{Unit, UnitKind};
use crate::views::site::Site;

/// What an architect may add once tiles and heights are final: miners, vehicles, creatures and
/// landslides.
#[derive(Debug)]
pub struct Populating<'a> {
    pub(crate) draft: &'a mut Draft,
    pub(crate) id: usize,
}

impl Populating<'_> {
    /// The cave or hall.
    pub fn site(&self) -> Site<'_> {
        Site::at(self.draft, self.id)
    }

    /// Keeps tiles for a later hook, as [`Plan::marks`](crate::Plan::marks).
    pub fn set_marks(&mut self, tiles: Vec<Pos>) {
        self.draft.set_marks(self.id, tiles);
    }

    /// Up to `count` tiles near its focus that no unit stands on.
    pub fn spots(&self, count: usize, dice: &mut Dice) -> Vec<Pos> {
        let site = self.site();
        let mut floor = site.floor();
        floor.retain(|&at| site.units().iter().all(|unit| unit.pos() != at));
        floor.truncate(count.saturating_mul(3));
        dice.some(floor, count)
    }

    /// Adds a miner, vehicle or creature, turned any way. Buildings belong to
    /// [`Furnishing`](crate::kit::Furnishing).
    pub fn add(&mut self, unit: Unit, dice: &mut Dice) {
        self.place(unit.facing(dice.whole(0, 359).into()));
    }

    /// Returns the unit's id.
    fn place(&mut self, unit: Unit) -> Option<u32> {
        if let UnitKind::Building(kind) = unit.kind {
            self.draft.refuse(self.id, format!("the {kind} cannot be added after `fine`"));
            return None;
        }
        match self.draft.level.add_unit(unit) {
            Ok(unit) => unit.id(),
            Err(error) => {
                self.draft.refuse(self.id, error.primary().message().to_owned());
                None
            }
        }
    }

    /// Adds miners with drills, who each have a second tool or a skill.
    pub fn miners(&mut self, count: usize, dice: &mut Dice) {
        for at in self.spots(count, dice) {
            let extra = dice.one_of([
                "Shovel",
                "Shovel",
                "Hammer",
                "Spanner",
                "JobGeologist",
                "JobEngineer",
            ]);
            self.add(Unit::miner(at, &["Drill", extra]), dice);
        }
    }

    /// Adds a vehicle with a trained miner aboard, and perhaps an upgrade such as `UpAddDrill`.
    pub fn driven(&mut self, kind: Vehicle, at: Pos, upgrade: Option<&str>, dice: &mut Dice) {
        let bearing = dice.whole(0, 359).into();
        let miner = Unit::miner(at, &["Drill", kind.medium().job()]).facing(bearing);
        let Some(driver) = self.place(miner) else { return };
        let mut vehicle = Unit::vehicle(kind, at).facing(bearing).with_field("driver", driver);
        if let Some(upgrade) = upgrade {
            vehicle = vehicle.with_field("upgrades", format_args!("{upgrade}/"));
        }
        self.place(vehicle);
    }

    /// Adds monsters that sleep until they are disturbed.
    pub fn sleepers(&mut self, count: usize, dice: &mut Dice) {
        let monster = self.site().biome().monster();
        for at in self.spots(count, dice) {
            self.add(Unit::creature(monster, at).with_field("Sleep", true), dice);
        }
    }

    /// Makes a wall slide every so many seconds.
    pub fn landslide(&mut self, wall: Pos, seconds: u32) {
        match self.draft.level.set_landslide(wall, Some(seconds.into())) {
            Ok(()) => self.draft.sliding[wall] = true,
            Err(error) => self.draft.refuse(self.id, error.primary().message().to_owned()),
        }
    }
}
