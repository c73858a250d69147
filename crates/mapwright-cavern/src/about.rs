//! What an architect says of itself, and the goals that it can set. This is data only.

use crate::level::catalog::{Biome, Building};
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
pub(crate) enum Fluid {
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
pub(crate) enum Need {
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
pub(crate) enum Tag {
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

/// A set piece's words, from which the level's texts take one of each kind.
///
/// `{monster}` stands for the biome's monster, and `{place}` for the cavern. The game allows no
/// other curly brace.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Lore {
    pub(crate) titles: Vec<String>,
    pub(crate) premises: Vec<String>,
    pub(crate) triumphs: Vec<String>,
    pub(crate) regrets: Vec<String>,
}

fn owned(texts: &[&str]) -> Vec<String> {
    texts.iter().map(|&text| text.to_owned()).collect()
}

impl Lore {
    /// Nouns for the level's name, such as "Vault".
    #[must_use]
    pub(crate) fn titles(self, titles: &[&str]) -> Self {
        Self { titles: owned(titles), ..self }
    }

    /// Ways for the briefing to tell of it, in whole sentences.
    #[must_use]
    pub(crate) fn premises(self, premises: &[&str]) -> Self {
        Self { premises: owned(premises), ..self }
    }

    /// Remarks after a win.
    #[must_use]
    pub(crate) fn triumphs(self, triumphs: &[&str]) -> Self {
        Self { triumphs: owned(triumphs), ..self }
    }

    /// Remarks after a loss.
    #[must_use]
    pub(crate) fn regrets(self, regrets: &[&str]) -> Self {
        Self { regrets: owned(regrets), ..self }
    }
}

/// An architect's name, odds, needs and words.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct About {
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
}

impl About {
    /// An architect that settings know by `name`, which is made of lower-case letters, digits and
    /// hyphens. `summary` says in a line what the player meets.
    pub(crate) fn new(role: Role, name: &'static str, summary: &'static str) -> Self {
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
        }
    }

    /// How often it is chosen, against the others that bid. The default is 1. The built-in starts
    /// add up to about 125, and the terrain of a dry cave to between 1 and 3.
    #[must_use]
    pub(crate) fn weight(self, weight: f64) -> Self {
        Self { weight, ..self }
    }

    /// Makes it a start that the setting `unusual_starts` leaves alone.
    #[must_use]
    pub(crate) fn plain(self) -> Self {
        Self { plain: true, ..self }
    }

    /// The fewest rings that its cave needs, up to 20. A smaller cave is enlarged.
    #[must_use]
    pub(crate) fn radius(self, rings: usize) -> Self {
        Self { radius: rings.min(MOST_RINGS), ..self }
    }

    /// How many plans of a level a feature may have. The default is 1. One without a goal may have
    /// that many for each 30 caves.
    #[must_use]
    pub(crate) fn at_most(self, plans: usize) -> Self {
        Self { most: plans, ..self }
    }

    /// Adds something that the world must have.
    #[must_use]
    pub(crate) fn needs(mut self, need: Need) -> Self {
        self.needs.push(need);
        self
    }

    /// Keeps it to these biomes.
    #[must_use]
    pub(crate) fn only_in(self, biomes: &[Biome]) -> Self {
        Self { biomes: biomes.to_vec(), ..self }
    }

    /// Says that it makes `fluid` in these biomes, so that it stays out of a level whose settings
    /// ask for none.
    #[must_use]
    pub(crate) fn brings(mut self, fluid: Fluid, biomes: &[Biome]) -> Self {
        for &biome in biomes {
            self.fluids[biome as usize] = Some(fluid);
        }
        self
    }

    /// Adds a rule that a start lays down.
    #[must_use]
    pub(crate) fn tagged(mut self, tag: Tag) -> Self {
        self.tags.push(tag);
        self
    }

    /// Keeps it out of levels whose start has this rule.
    #[must_use]
    pub(crate) fn shuns(mut self, tag: Tag) -> Self {
        self.shuns.push(tag);
        self
    }

    /// Says that it sets an objective, so that the briefing always tells of it.
    #[must_use]
    pub(crate) fn with_goal(self) -> Self {
        Self { has_goal: true, ..self }
    }

    /// Says that a start's script decides when ordinary waves may come.
    #[must_use]
    pub(crate) fn holding_monsters(self) -> Self {
        Self { holds_monsters: true, ..self }
    }

    /// Its words.
    #[must_use]
    pub(crate) fn lore(self, lore: Lore) -> Self {
        Self { lore, ..self }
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

/// What it takes to meet a [`Goal`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub(crate) enum Aim {
    /// Hold so many crystals.
    Crystals(u32),
    /// Hold so much ore.
    Ore(u32),
    /// Hold so many building studs.
    Studs(u32),
    /// Put up one such building.
    Build(Building),
    /// Have the architect's script score so many times.
    Tally(u32),
}

/// One thing that the player must do.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Goal {
    pub(crate) aim: Aim,
    pub(crate) task: String,
    pub(crate) feat: String,
}

impl Goal {
    /// A goal, worded as an order ("find the crew") and as it is done ("found the crew").
    pub(crate) fn new(aim: Aim, task: &str, feat: &str) -> Self {
        Self { aim, task: task.to_owned(), feat: feat.to_owned() }
    }

    /// What it takes.
    pub(crate) fn aim(&self) -> Aim {
        self.aim
    }
}
