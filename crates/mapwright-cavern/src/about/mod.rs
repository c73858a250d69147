//! What an architect says of itself, and the goals that it can set. This is data only.

pub(crate) mod goal;
pub(crate) mod words;

use crate::about::words::Lore;
use crate::level::catalog::Biome;
use crate::level::tile::Tile;

/// The most rings that a plan can be given. A larger cave would swallow its neighbours.
pub(crate) const MOST_RINGS: usize = 20;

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

/// What a lake or river is made of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Fluid {
    /// Water, which boats and flyers cross.
    Water,
    /// Lava, which only flyers cross.
    Lava,
}

impl Fluid {
    pub(crate) fn tile(self) -> Tile {
        match self {
            Self::Water => Tile::WATER,
            Self::Lava => Tile::LAVA,
        }
    }
}

/// Something that the world must have. Forcing an architect turns it on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Need {
    /// Monsters.
    Monsters,
    /// Slugs.
    Slugs,
    /// Air that can run out.
    LimitedAir,
    /// Plans that are flooded already.
    Lakes,
}

/// A rule of play that a start lays down. Other architects, the air and the briefing heed it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Tag {
    /// The player begins with several buildings.
    Base,
    /// The player begins with no building at all.
    NoBase,
    /// Building is banned.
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

/// An architect's name, odds, needs and words.
#[derive(Clone, Debug, PartialEq)]
pub struct About {
    pub(crate) name: &'static str,
    pub(crate) summary: &'static str,
    pub(crate) role: Role,
    pub(crate) plain: bool,
    pub(crate) weight: f64,
    pub(crate) radius: usize,
    pub(crate) most: usize,
    pub(crate) needs: Vec<Need>,
    pub(crate) biomes: Vec<Biome>,
    /// The fluid that it brings with it, by biome.
    pub(crate) fluids: [Option<Fluid>; Biome::ALL.len()],
    pub(crate) tags: Vec<Tag>,
    pub(crate) shuns: Vec<Tag>,
    pub(crate) has_goal: bool,
    pub(crate) holds_monsters: bool,
    pub(crate) lore: Lore,
    pub(crate) lore_for_several: Option<Lore>,
}

impl About {
    /// An architect that settings know by `name`, which is made of lower-case letters, digits and
    /// hyphens. `summary` says in a line what the player meets.
    pub fn new(role: Role, name: &'static str, summary: &'static str) -> Self {
        Self {
            name,
            summary,
            role,
            plain: false,
            weight: 1.0,
            radius: 0,
            most: 1,
            needs: Vec::new(),
            biomes: Biome::ALL.to_vec(),
            fluids: [None; Biome::ALL.len()],
            tags: Vec::new(),
            shuns: Vec::new(),
            has_goal: false,
            holds_monsters: false,
            lore: Lore::default(),
            lore_for_several: None,
        }
    }

    /// How often it is chosen, against the others that bid. The default is 1. The built-in starts
    /// add up to about 125, and the terrain of a dry cave to between 1 and 3.
    #[must_use]
    pub fn weight(self, weight: f64) -> Self {
        Self { weight, ..self }
    }

    /// Makes it a start that the setting `unusual_starts` leaves alone.
    #[must_use]
    pub fn plain(self) -> Self {
        Self { plain: true, ..self }
    }

    /// The fewest rings that its cave needs, up to 20. A smaller cave is enlarged.
    #[must_use]
    pub fn radius(self, rings: usize) -> Self {
        Self { radius: rings.min(MOST_RINGS), ..self }
    }

    /// How many plans of a level a feature may have. The default is 1. One without a goal may have
    /// that many for each 30 caves.
    #[must_use]
    pub fn at_most(self, plans: usize) -> Self {
        Self { most: plans, ..self }
    }

    /// Adds something that the world must have.
    #[must_use]
    pub fn needs(mut self, need: Need) -> Self {
        self.needs.push(need);
        self
    }

    /// Keeps it to these biomes.
    #[must_use]
    pub fn only_in(self, biomes: &[Biome]) -> Self {
        Self { biomes: biomes.to_vec(), ..self }
    }

    /// Says that it makes `fluid` in these biomes, so that it stays out of a level whose settings
    /// ask for none.
    #[must_use]
    pub fn brings(mut self, fluid: Fluid, biomes: &[Biome]) -> Self {
        for &biome in biomes {
            self.fluids[biome as usize] = Some(fluid);
        }
        self
    }

    /// Adds a rule that a start lays down.
    #[must_use]
    pub fn tagged(mut self, tag: Tag) -> Self {
        self.tags.push(tag);
        self
    }

    /// Keeps it out of levels whose start has this rule.
    #[must_use]
    pub fn shuns(mut self, tag: Tag) -> Self {
        self.shuns.push(tag);
        self
    }

    /// Says that it sets an objective, so that the briefing always tells of it.
    #[must_use]
    pub fn with_goal(self) -> Self {
        Self { has_goal: true, ..self }
    }

    /// Says that a start's script decides when ordinary waves may come.
    #[must_use]
    pub fn holding_monsters(self) -> Self {
        Self { holds_monsters: true, ..self }
    }

    /// Its words.
    #[must_use]
    pub fn lore(self, lore: Lore) -> Self {
        Self { lore, ..self }
    }

    /// Its words for a level that has it more than once, if those differ.
    #[must_use]
    pub fn lore_for_several(self, lore: Lore) -> Self {
        Self { lore_for_several: Some(lore), ..self }
    }

    /// What makes it unfit for a roster, if anything.
    pub(crate) fn flaw(&self) -> Option<&'static str> {
        let is_plain = |letter| matches!(letter, 'a'..='z' | '0'..='9' | '-');
        if self.name.is_empty() || !self.name.chars().all(is_plain) {
            Some("its name must be lower-case letters, digits and hyphens")
        } else if !(0.0..=1e9).contains(&self.weight) {
            Some("its weight must be a number from 0 to 1,000,000,000")
        } else if !self.lore.fits_a_level() || !self.lore_for_several.iter().all(Lore::fits_a_level)
        {
            Some("its lore can hold no line break, and no curly brace but {monster} and {place}")
        } else {
            None
        }
    }

    pub(crate) fn clashes_with(&self, other: &Self) -> bool {
        let are_rivals =
            self.role == Role::Start && other.role == Role::Start && self.name != other.name;
        are_rivals || self.avoids(other) || other.avoids(self)
    }

    fn avoids(&self, other: &Self) -> bool {
        self.shuns.iter().any(|tag| other.tags.contains(tag))
    }

    pub(crate) fn info(&self) -> ArchitectInfo {
        ArchitectInfo { name: self.name, summary: self.summary, role: self.role }
    }
}

/// The description of one architect, from [`architects`](crate::architects).
#[derive(Clone, Copy, Debug)]
pub struct ArchitectInfo {
    name: &'static str,
    summary: &'static str,
    role: Role,
}

impl ArchitectInfo {
    /// The name to favour, ban or force it by.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// What the player meets, in a line.
    pub fn summary(&self) -> &'static str {
        self.summary
    }

    /// The part that it plays.
    pub fn role(&self) -> Role {
        self.role
    }
}
