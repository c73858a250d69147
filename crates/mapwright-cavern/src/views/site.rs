//! The read-only view of a plan, and of the cavern around it.

use std::fmt;

use crate::about::Tag;
use crate::about::goal::{Aim, Goal};
use crate::draft::Draft;
use crate::draft::plan::Plan;
use crate::draft::retry::NoRoom;
use crate::grid::Pos;
use crate::level::catalog::{Biome, Building};
use crate::level::tile::Tile;
use crate::level::unit::{Unit, UnitKind};
use crate::sorting::{length_key, sort_by_key};

/// One cave or hall, in the cavern as it stands. It changes nothing.
///
/// What a later step decides reads as empty: before Rough every tile is solid rock, and before Fine
/// nothing can be reached. Positions move at Fence, so keep them only as a plan's focus and marks.
#[derive(Clone, Copy)]
pub struct Site<'a> {
    pub(crate) draft: &'a Draft,
    pub(crate) plan: &'a Plan,
}

impl<'a> Site<'a> {
    pub(crate) fn new(draft: &'a Draft, plan: &'a Plan) -> Self {
        Self { draft, plan }
    }

    pub(crate) fn at(draft: &'a Draft, id: usize) -> Self {
        Self::new(draft, &draft.plans[id])
    }

    /// Its plan.
    pub fn plan(self) -> &'a Plan {
        self.plan
    }

    /// Every cave and hall of the cavern.
    pub fn all(self) -> impl Iterator<Item = Self> {
        self.draft.plans.iter().map(move |plan| Self::new(self.draft, plan))
    }

    /// Those that have the architect with this name, so far.
    pub fn all_by(self, architect: &str) -> impl Iterator<Item = Self> {
        self.all().filter(move |site| site.plan.architect() == Some(architect))
    }

    /// A cave's halls, or a hall's two caves.
    pub fn neighbours(self) -> impl Iterator<Item = Self> {
        self.plan.neighbours.iter().map(move |&id| Self::at(self.draft, id))
    }

    /// The halls and caves on the way back to the start, nearest to this one first.
    pub fn way_home(self) -> impl Iterator<Item = Self> {
        self.draft.way_home(self.plan.id).map(move |plan| Self::new(self.draft, plan))
    }

    /// The cave where the player begins.
    pub fn start(self) -> Self {
        Self::at(self.draft, self.draft.start)
    }

    /// Whether the player begins here.
    pub fn is_start(self) -> bool {
        self.plan.id == self.draft.start
    }

    /// The level's biome.
    pub fn biome(self) -> Biome {
        self.draft.context.biome
    }

    /// Whether the level has monsters.
    pub fn has_monsters(self) -> bool {
        self.draft.context.monsters
    }

    /// The monsters in a wave at the start.
    pub fn first_wave_size(self) -> u32 {
        self.draft.context.wave_size.near as u32
    }

    /// The most monsters that waves may bring out at once.
    pub fn most_monsters(self) -> u32 {
        self.draft.context.most_monsters
    }

    /// The share of what can be gathered that the player should be asked for.
    pub fn goal_share(self) -> f64 {
        self.draft.context.goal_share
    }

    /// Whether the level's start lays down this rule.
    pub fn has(self, tag: Tag) -> bool {
        self.draft.has(tag)
    }

    /// A bid for a start: best for a single cave of about `radius` rings that is dry along with its
    /// halls. Any cave will do at a pinch, since a start can drain and enlarge it.
    pub fn bid_for_home(self, radius: usize) -> f64 {
        let plan = self.plan;
        let is_dry = plan.is_dry() && self.neighbours().all(|hall| hall.plan.is_dry());
        let misfit = radius.saturating_sub(plan.radius) as f64
            + plan.radius.saturating_sub(radius) as f64 / 2.0;
        let shape = if plan.plates.len() == 1 { 1.0 } else { 0.001 };
        shape * if is_dry { 1.0 } else { 0.02 } / (1.0 + misfit * misfit * misfit)
    }

    /// Whether it is a dead end. When many layouts have had too few for the features that the user
    /// forces, any cave counts.
    pub fn is_secluded(self) -> bool {
        const PATIENCE: u32 = 15;
        self.plan.is_dead_end() || self.plan.cave && self.draft.attempt >= PATIENCE
    }

    /// The tile at any position. Off the map it is solid rock.
    pub fn tile(self, at: Pos) -> Tile {
        self.draft.level.tile(at).unwrap_or(Tile::SOLID_ROCK)
    }

    /// The tiles of the whole map that pass `test`, in reading order.
    pub fn find_tiles(self, test: impl Fn(Tile) -> bool) -> Vec<Pos> {
        self.draft.level.tiles.find_all(|&tile| test(tile))
    }

    /// The walls of the whole map that can come down, from Annex on.
    pub fn walls_in_play(self) -> Vec<Pos> {
        let mut walls = self.draft.playable.marked();
        walls.retain(|&at| !self.tile(at).is_floor());
        walls
    }

    /// Whether the player can come to stand on a tile, by drilling, sailing or flying.
    pub fn can_reach(self, at: Pos) -> bool {
        self.draft.reachable.has(at)
    }

    /// Whether the cave of any set piece builds on a tile.
    pub fn is_reserved(self, at: Pos) -> bool {
        self.draft.builders(at).any(Plan::is_reserved)
    }

    /// Its bare ground that the player can reach, nearest to its focus first.
    pub fn floor(self) -> Vec<Pos> {
        let is_bare = |at: Pos| self.tile(at).with_hidden(false) == Tile::GROUND;
        let mut floor: Vec<Pos> =
            self.plan.tiles().filter(|&at| is_bare(at) && self.can_reach(at)).collect();
        sort_by_key(&mut floor, |at| length_key(at.distance(self.plan.focus)));
        floor
    }

    /// Its [`floor`](Self::floor), if that is large enough.
    ///
    /// # Errors
    ///
    /// If the floor has fewer than so many `tiles`, or lacks the focus.
    pub fn require_floor(self, tiles: usize) -> Result<Vec<Pos>, NoRoom> {
        let floor = self.floor();
        if floor.len() >= tiles && floor.first() == Some(&self.plan.focus) {
            Ok(floor)
        } else {
            Err(NoRoom::new(self.plan.architect().unwrap_or("a floor")))
        }
    }

    /// The crystals that a tile gives, a seam's own included.
    pub fn crystals_at(self, at: Pos) -> u32 {
        self.draft.level.crystals(at) + self.tile(at).own_crystals()
    }

    /// The crystals of the whole map that the player can gather, without the starting stock.
    pub fn crystals_in_reach(self) -> u32 {
        self.draft.wealth().crystals
    }

    /// The ore of the whole map that the player can gather, rubble included.
    pub fn ore_in_reach(self) -> u32 {
        self.draft.wealth().ore
    }

    /// The level's buildings, miners, vehicles and creatures so far.
    pub fn units(self) -> &'a [Unit] {
        &self.draft.level.units
    }

    /// Where the level's first building of this kind stands.
    pub fn building(self, kind: Building) -> Option<Pos> {
        self.units().iter().find(|unit| unit.kind == UnitKind::Building(kind)).map(Unit::pos)
    }

    /// The base that the player must find before building, if there is one.
    pub fn awaited_base(self) -> Option<Self> {
        self.draft.awaited_base.map(|id| Self::at(self.draft, id))
    }

    /// The level's goals so far.
    pub fn goals(self) -> &'a [Goal] {
        &self.draft.goals
    }

    /// The crystals that the player must collect, if there is such a goal yet.
    pub fn wanted_crystals(self) -> Option<u32> {
        self.draft.crystal_goal()
    }

    /// A goal of the usual share of the crystals, and `more`. It is above what the player has at
    /// the start, and leaves enough within reach to build with.
    pub fn crystal_goal(self, more: u32) -> Goal {
        const FOR_BUILDING: u32 = 10;
        let stock = self.draft.level.info_count("initialcrystals");
        let in_reach = self.crystals_in_reach();
        let wanted = f64::from(in_reach) * self.goal_share() + f64::from(more);
        let most_fives = (stock + in_reach).saturating_sub(FOR_BUILDING) / 5;
        let fives = ((wanted / 5.0).round() as u32).min(most_fives).max(stock / 5 + 1);
        let count = fives * 5;
        Goal::new(
            Aim::Crystals(count),
            &format!("collect {count} Energy Crystals"),
            &format!("collected {count} Energy Crystals"),
        )
    }
}

impl fmt::Debug for Site<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.plan.fmt(f)
    }
}
