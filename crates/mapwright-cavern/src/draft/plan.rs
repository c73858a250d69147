//! One cave or hall.

use std::fmt;

use crate::about::{Fluid, MOST_RINGS, Role};
use crate::draft::shapes::Baseplate;
use crate::grid::Pos;
use crate::level::tile::Tile;

/// The most crystals, or ore, that a plan can be given. Thousands on one tile stall the game.
pub(crate) const MOST_IN_A_PLAN: u32 = 10_000;

/// An architect's place in the roster of its run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct ArchitectId(pub(crate) usize);

/// The architect that a plan has been given.
#[derive(Clone, Copy)]
pub(crate) struct Assignment {
    pub(crate) id: ArchitectId,
    pub(crate) name: &'static str,
    pub(crate) role: Role,
}

/// The monsters that a cave sends.
#[derive(Clone, Copy)]
pub(crate) struct Waves {
    pub per_minute: f64,
    pub size: u32,
}

/// One cave or hall. Each step fills in more of it; until then a value is 0 or empty.
#[derive(Clone)]
pub struct Plan {
    pub(crate) id: usize,
    pub(crate) cave: bool,
    /// Whether it is a hall that only makes a loop.
    pub(crate) optional: bool,
    /// A hall's first and last are those of its caves.
    pub(crate) plates: Vec<Baseplate>,

    pub(crate) centre: Pos,
    /// How many rings it builds on.
    pub(crate) radius: usize,
    pub(crate) perimeter: f64,
    /// A cave's halls, or a hall's two caves.
    pub(crate) neighbours: Vec<usize>,
    pub(crate) fluid: Option<Fluid>,
    pub(crate) erodes: bool,

    pub(crate) architect: Option<Assignment>,
    pub(crate) hops: u32,
    /// The next plan on the way back to the start.
    pub(crate) parent: Option<usize>,
    /// Its hops, as a share of the most that any plan has.
    pub(crate) remoteness: f64,
    pub(crate) crystals: u32,
    pub(crate) ore: u32,
    pub(crate) waves: Option<Waves>,
    /// Whether its floor is in view at the start.
    pub(crate) shown: bool,
    /// Whether its floor must be out of view at the start.
    pub(crate) secret: bool,
    /// Whether the player is meant to build on it.
    pub(crate) flat: bool,

    /// The line that its rings grow around, in order.
    pub(crate) core: Vec<Pos>,
    /// The `radius` inner rings, then the outer ones.
    pub(crate) rings: Vec<Vec<Pos>>,
    /// The tile that the camera shows, and where units gather.
    pub(crate) focus: Pos,
    /// Tiles that its architect picks in one step and uses in a later one.
    pub(crate) marks: Vec<Pos>,
    /// The holes of a plain cave.
    pub(crate) slug_holes: Vec<Pos>,
    pub(crate) height: i32,
    /// Whether it has won the camera for the moment when it is discovered.
    pub(crate) has_cutscene: bool,
}

impl Plan {
    /// Whether it is a cave rather than a hall.
    pub fn is_cave(&self) -> bool {
        self.cave
    }

    /// The baseplates that it grows from. A hall's first and last are those of its caves.
    pub fn baseplates(&self) -> &[Baseplate] {
        &self.plates
    }

    /// The tile at its middle.
    pub fn centre(&self) -> Pos {
        self.centre
    }

    /// How many rings of tiles it builds on.
    pub fn radius(&self) -> usize {
        self.radius
    }

    /// A cave's halls, or a hall's two caves, as indexes into
    /// [`Snapshot::plans`](crate::Snapshot::plans).
    pub fn neighbours(&self) -> &[usize] {
        &self.neighbours
    }

    /// The water or lava that it holds.
    pub fn fluid(&self) -> Option<Tile> {
        self.fluid.map(Fluid::tile)
    }

    /// Whether lava can erode it.
    pub fn erodes(&self) -> bool {
        self.erodes
    }

    /// The name of its architect, once it has one.
    pub fn architect(&self) -> Option<&'static str> {
        self.architect.map(|architect| architect.name)
    }

    /// How many plans away the start is.
    pub fn hops(&self) -> u32 {
        self.hops
    }

    /// The crystals that are budgeted for its walls.
    pub fn crystals(&self) -> u32 {
        self.crystals
    }

    /// The ore that is budgeted for its walls.
    pub fn ore(&self) -> u32 {
        self.ore
    }

    /// Its pearl, from the core outward: [`radius`](Self::radius) rings that it builds on, and
    /// three beyond.
    pub fn rings(&self) -> &[Vec<Pos>] {
        &self.rings
    }

    /// The height that its floor aims for, in world units.
    pub fn height(&self) -> i32 {
        self.height
    }

    pub(crate) fn new(id: usize, plates: Vec<Baseplate>, cave: bool) -> Self {
        Self {
            id,
            cave,
            optional: false,
            plates,
            centre: Pos::default(),
            radius: 0,
            perimeter: 0.0,
            neighbours: Vec::new(),
            fluid: None,
            erodes: false,
            architect: None,
            hops: 0,
            parent: None,
            remoteness: 0.0,
            crystals: 0,
            ore: 0,
            waves: None,
            shown: false,
            secret: false,
            flat: false,
            core: Vec::new(),
            rings: Vec::new(),
            focus: Pos::default(),
            marks: Vec::new(),
            slug_holes: Vec::new(),
            height: 0,
            has_cutscene: false,
        }
    }

    /// Its place in [`Snapshot::plans`](crate::Snapshot::plans).
    pub fn index(&self) -> usize {
        self.id
    }

    /// Whether it is a hall that only makes a loop.
    pub fn is_optional(&self) -> bool {
        self.optional
    }

    /// Whether it is a cave with one hall.
    pub fn is_dead_end(&self) -> bool {
        self.cave && self.neighbours.len() == 1
    }

    /// Whether it holds neither water nor lava.
    pub fn is_dry(&self) -> bool {
        self.fluid.is_none()
    }

    /// Whether it holds this fluid.
    pub fn holds(&self, fluid: Fluid) -> bool {
        self.fluid == Some(fluid)
    }

    /// Whether it is a dry cave that lava cannot erode.
    pub fn is_firm_cave(&self) -> bool {
        self.cave && self.is_dry() && !self.erodes
    }

    /// Whether its architect is a start or a feature.
    pub fn is_set_piece(&self) -> bool {
        self.architect.is_some_and(|architect| architect.role != Role::Terrain)
    }

    /// The length of its walls in tiles, as estimated before it has a shape.
    pub fn perimeter(&self) -> f64 {
        self.perimeter
    }

    /// Its hops as a share of the most that any plan has: 0 at the start, 1 in the farthest.
    pub fn remoteness(&self) -> f64 {
        self.remoteness
    }

    /// The line that its rings grow around, in order.
    pub fn core(&self) -> &[Pos] {
        &self.core
    }

    /// The tile that the camera shows, and where units gather.
    pub fn focus(&self) -> Pos {
        self.focus
    }

    /// The tiles that its architect has kept from an earlier hook.
    pub fn marks(&self) -> &[Pos] {
        &self.marks
    }

    /// The tiles that it builds on, from the core outward.
    pub fn tiles(&self) -> impl Iterator<Item = Pos> {
        self.rings.iter().take(self.radius).flatten().copied()
    }

    /// The tiles of some of its rings.
    pub fn tiles_in(&self, rings: std::ops::Range<usize>) -> Vec<Pos> {
        let end = rings.end.min(self.rings.len());
        self.rings.get(rings.start..end).unwrap_or_default().concat()
    }

    pub(crate) fn assigned(&self) -> Assignment {
        self.architect.expect("Establish gives every plan an architect")
    }

    pub(crate) fn is_by(&self, id: ArchitectId) -> bool {
        self.architect.is_some_and(|architect| architect.id == id)
    }

    /// Whether it is a set piece's cave, which nothing else may cut into.
    pub(crate) fn is_reserved(&self) -> bool {
        self.cave && self.is_set_piece()
    }

    pub(crate) fn drain(&mut self) {
        self.fluid = None;
        self.erodes = false;
    }

    pub(crate) fn widen(&mut self, rings: usize) {
        self.radius = self.radius.max(rings.min(MOST_RINGS));
    }

    pub(crate) fn set_budget(&mut self, crystals: u32, ore: u32) {
        self.crystals = crystals.min(MOST_IN_A_PLAN);
        self.ore = ore.min(MOST_IN_A_PLAN);
    }
}

impl fmt::Debug for Plan {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct(if self.cave { "Cave" } else { "Hall" })
            .field("centre", &self.centre)
            .field("radius", &self.radius)
            .field("architect", &self.architect())
            .finish_non_exhaustive()
    }
}
