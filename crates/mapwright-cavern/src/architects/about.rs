//! What an architect says of itself.

use std::fmt;

use crate::Biome;
use crate::generate::Fluid;

/// The part that an architect plays in a level.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Role {
    /// How the level begins. Each level has one.
    Start,
    /// A set piece that the player meets further on.
    Feature,
    /// An ordinary cave or hall.
    Terrain,
}

/// Something that the world must have.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Need {
    Monsters,
    Slugs,
    LimitedAir,
    /// The architect takes a plan that is flooded already.
    Lakes,
    Biome(&'static [Biome]),
    /// The architect brings a fluid of its own, which the user must not have ruled out.
    Fluid(FluidIn),
}

/// A fluid for each biome: rock, ice and lava.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct FluidIn(pub [Fluid; 3]);

impl FluidIn {
    pub(crate) const WATER: Self = Self([Fluid::Water; 3]);
    pub(crate) const LAVA: Self = Self([Fluid::Lava; 3]);

    pub(crate) fn of(self, biome: Biome) -> Fluid {
        self.0[biome as usize]
    }
}

/// A rule of play that a start lays down.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Tag {
    /// The player begins with several buildings.
    Base,
    /// The player begins with no building at all.
    NoBase,
    NoBuilding,
    /// Boats and flyers are banned.
    NoCrossing,
    /// The player begins with a boat that can drill.
    Afloat,
    /// Fallen walls give no ore.
    BarrenRubble,
}

impl Tag {
    /// Whether the player cannot simply build Docks, or buy a boat or flyer.
    pub(crate) fn limits_crossing(self) -> bool {
        matches!(self, Self::NoCrossing | Self::NoBuilding)
    }
}

/// A set piece's words. `{monster}` stands for the biome's monster, and `{place}` for the cavern.
pub(crate) struct Lore {
    /// Nouns for the level's name.
    pub titles: &'static [&'static str],
    /// Ways to tell the player of it.
    pub premises: &'static [&'static str],
    /// Remarks after a win.
    pub triumphs: &'static [&'static str],
    /// Remarks after a loss.
    pub regrets: &'static [&'static str],
}

impl Lore {
    pub(crate) const NONE: Self = Self { titles: &[], premises: &[], triumphs: &[], regrets: &[] };
}

pub(crate) struct About {
    pub name: &'static str,
    pub summary: &'static str,
    pub role: Role,
    /// Whether it is the start that `unusual_starts` weighs the others against.
    pub plain: bool,
    /// How often it is chosen, against the others that bid.
    pub weight: f64,
    /// The fewest rings that its cave needs.
    pub radius: usize,
    /// How many plans of a level may have it.
    pub most: usize,
    pub needs: &'static [Need],
    pub tags: &'static [Tag],
    /// The starts that it cannot share a level with.
    pub shuns: &'static [Tag],
    pub has_goal: bool,
    /// Whether its script decides when ordinary waves may come.
    pub holds_monsters: bool,
    pub lore: Lore,
}

impl About {
    pub(crate) const TERRAIN: Self = Self {
        name: "",
        summary: "",
        role: Role::Terrain,
        plain: false,
        weight: 1.0,
        radius: 0,
        most: 1,
        needs: &[],
        tags: &[],
        shuns: &[],
        has_goal: false,
        holds_monsters: false,
        lore: Lore::NONE,
    };
    pub(crate) const START: Self = Self { role: Role::Start, ..Self::TERRAIN };
    pub(crate) const FEATURE: Self = Self { role: Role::Feature, ..Self::TERRAIN };

    pub(crate) fn clashes_with(&self, other: &Self) -> bool {
        let shuns = |one: &Self, two: &Self| one.shuns.iter().any(|tag| two.tags.contains(tag));
        let rivals =
            self.role == Role::Start && other.role == Role::Start && self.name != other.name;
        rivals || shuns(self, other) || shuns(other, self)
    }
}

/// The description of one architect, from [`architects`](crate::architects).
#[derive(Clone, Copy)]
pub struct ArchitectInfo(pub(super) &'static About);

impl ArchitectInfo {
    /// The name to favour, ban or force it by.
    pub fn name(&self) -> &'static str {
        self.0.name
    }

    /// What the player meets, in a line.
    pub fn summary(&self) -> &'static str {
        self.0.summary
    }

    /// The part that it plays.
    pub fn role(&self) -> Role {
        self.0.role
    }
}

impl fmt::Debug for ArchitectInfo {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ArchitectInfo")
            .field("name", &self.name())
            .field("role", &self.role())
            .finish()
    }
}
