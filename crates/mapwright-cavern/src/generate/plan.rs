//! One cave or hall.

use std::fmt;

use super::Baseplate;
use crate::architects::{Architect, Role, UNASSIGNED};
use crate::{Pos, Tile};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fluid {
    Water,
    Lava,
}

impl Fluid {
    pub(crate) fn tile(self) -> Tile {
        if self == Self::Water { Tile::WATER } else { Tile::LAVA }
    }
}

/// The monsters that a cave sends.
#[derive(Clone, Copy)]
pub(crate) struct Waves {
    pub per_minute: f64,
    pub size: u32,
}

/// One cave or hall. Each step fills in more of it; until then a value is 0 or empty.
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

    pub(crate) architect: &'static dyn Architect,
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
    /// Tiles that its architect picks in one step and uses in a later one. In plain
    /// terrain, its slug holes.
    pub(crate) marks: Vec<Pos>,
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
        Some(self.architect.about().name).filter(|name| !name.is_empty())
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
            architect: &UNASSIGNED,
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
            height: 0,
            has_cutscene: false,
        }
    }

    /// The tiles that it builds on, from the core outward.
    pub(crate) fn inner(&self) -> impl Iterator<Item = Pos> {
        self.rings[..self.radius].iter().flatten().copied()
    }

    pub(crate) fn is_set_piece(&self) -> bool {
        self.architect.about().role != Role::Terrain
    }

    /// Whether it is a set piece's cave, which nothing else may cut into.
    pub(crate) fn is_reserved(&self) -> bool {
        self.cave && self.is_set_piece()
    }

    pub(crate) fn is_dead_end(&self) -> bool {
        self.cave && self.neighbours.len() == 1
    }

    pub(crate) fn is_by(&self, architect: &dyn Architect) -> bool {
        self.architect.about().name == architect.about().name
    }

    pub(crate) fn drain(&mut self) {
        (self.fluid, self.erodes) = (None, false);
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
