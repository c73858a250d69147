//! Tile ids and what they mean.

/// One value of the `tiles` grid. Any id can be held, so that every file reads without loss.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Tile(u16);

/// What a [`Tile`] is made of, whatever its shape and whether or not it is hidden or reinforced.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Material {
    /// Bare or eroding ground.
    Ground,
    /// Rubble, with or without ore.
    Rubble,
    /// Lava.
    Lava,
    /// Water.
    Water,
    /// A hole that slugs come out of.
    SlugHole,
    /// A power path.
    Path,
    /// The floor of a building.
    Foundation,
    /// The softest wall.
    Dirt,
    /// A wall that takes a hand drill twice as long as dirt.
    LooseRock,
    /// A wall that takes dynamite or a drilling vehicle.
    HardRock,
    /// A wall that cannot be drilled, though it can collapse.
    SolidRock,
    /// A wall that holds four crystals.
    CrystalSeam,
    /// A wall that holds four extra ore.
    OreSeam,
    /// A wall that restores drained crystals.
    RechargeSeam,
    /// A roof, a cliff or a biome's decoration.
    Decoration,
    /// An id that the game does not define.
    Unknown,
}

/// How a tile behaves in play. Floors come first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Class {
    Ground,
    Water,
    Lava,
    Soft,
    Hard,
    Solid,
    /// Stands without support.
    Cliff,
}

impl Class {
    pub(crate) fn is_floor(self) -> bool {
        self <= Self::Lava
    }

    pub(crate) fn is_fluid(self) -> bool {
        matches!(self, Self::Water | Self::Lava)
    }

    pub(crate) fn is_drillable(self) -> bool {
        matches!(self, Self::Soft | Self::Hard)
    }
}

const HIDDEN: u16 = 100;
const REINFORCED: u16 = 50;

/// The material and class of every id up to the last that the game defines. Whole maps are
/// classified many times over, and a table is several times faster than the ranges.
static MEANINGS: [(Material, Class); 164] = {
    let mut meanings = [(Material::Unknown, Class::Solid); 164];
    let mut id = 0;
    while id < meanings.len() {
        meanings[id] = match Tile(id as u16).plain_id() {
            1 | 7..=10 => (Material::Ground, Class::Ground),
            2..=5 | 60..=63 => (Material::Rubble, Class::Ground),
            6 => (Material::Lava, Class::Lava),
            11 => (Material::Water, Class::Water),
            12 => (Material::SlugHole, Class::Ground),
            14 | 15 => (Material::Foundation, Class::Ground),
            13 | 16..=25 => (Material::Path, Class::Ground),
            26..=29 => (Material::Dirt, Class::Soft),
            30..=33 => (Material::LooseRock, Class::Soft),
            34..=37 => (Material::HardRock, Class::Hard),
            38..=41 => (Material::SolidRock, Class::Solid),
            42..=45 => (Material::CrystalSeam, Class::Soft),
            46..=49 => (Material::OreSeam, Class::Soft),
            50..=53 => (Material::RechargeSeam, Class::Solid),
            54..=59 => (Material::Decoration, Class::Solid),
            64 | 65 => (Material::Decoration, Class::Cliff),
            _ => (Material::Unknown, Class::Solid),
        };
        id += 1;
    }
    meanings
};

impl Tile {
    /// Bare ground.
    pub const GROUND: Self = Self(1);
    /// The thinnest rubble, worth one ore.
    pub const RUBBLE: Self = Self(2);
    /// Lava.
    pub const LAVA: Self = Self(6);
    /// Water.
    pub const WATER: Self = Self(11);
    /// A slug hole.
    pub const SLUG_HOLE: Self = Self(12);
    /// A building's foundation.
    pub const FOUNDATION: Self = Self(14);
    /// A power path.
    pub const PATH: Self = Self(24);
    /// Dirt.
    pub const DIRT: Self = Self(26);
    /// Loose rock.
    pub const LOOSE_ROCK: Self = Self(30);
    /// Hard rock.
    pub const HARD_ROCK: Self = Self(34);
    /// Solid rock.
    pub const SOLID_ROCK: Self = Self(38);
    /// A crystal seam.
    pub const CRYSTAL_SEAM: Self = Self(42);
    /// An ore seam.
    pub const ORE_SEAM: Self = Self(46);
    /// A recharge seam.
    pub const RECHARGE_SEAM: Self = Self(50);
    /// Rubble that holds no ore.
    pub const BARREN_RUBBLE: Self = Self(63);

    /// The tile that the file writes as `id`.
    pub const fn from_id(id: u16) -> Self {
        Self(id)
    }

    /// The number in the file.
    pub const fn id(self) -> u16 {
        self.0
    }

    /// What it is made of.
    #[inline]
    pub fn material(self) -> Material {
        MEANINGS.get(usize::from(self.0)).map_or(Material::Unknown, |meaning| meaning.0)
    }

    /// Whether it is ground, water or lava rather than a wall.
    #[inline]
    pub fn is_floor(self) -> bool {
        self.class().is_floor()
    }

    /// Whether it is floor that the player has yet to discover.
    pub const fn is_hidden(self) -> bool {
        matches!(self.0, 101..=125 | 160..=163)
    }

    /// Whether it is a wall that sheds no landslides and lets no monster out.
    pub const fn is_reinforced(self) -> bool {
        matches!(self.0, 76..=87)
    }

    /// The same floor, hidden or not. A wall stays as it is.
    #[must_use]
    pub fn with_hidden(self, hidden: bool) -> Self {
        if self.is_floor() { Self(self.plain_id() + HIDDEN * u16::from(hidden)) } else { self }
    }

    #[inline]
    pub(crate) fn class(self) -> Class {
        MEANINGS.get(usize::from(self.0)).map_or(Class::Solid, |meaning| meaning.1)
    }

    /// Whether it is floor that miners can walk on: neither water nor lava.
    pub fn is_walkable(self) -> bool {
        self.class() == Class::Ground
    }

    /// Whether it is a wall that a hand drill can fell.
    pub fn is_soft(self) -> bool {
        self.class() == Class::Soft
    }

    /// Whether it is a wall that a drill or dynamite can fell.
    pub fn is_drillable(self) -> bool {
        self.class().is_drillable()
    }

    /// Whether it is ground, water, lava or one of the four kinds of rock, and nothing finer.
    pub(crate) fn is_rough(self) -> bool {
        matches!(
            self,
            Self::GROUND
                | Self::WATER
                | Self::LAVA
                | Self::DIRT
                | Self::LOOSE_ROCK
                | Self::HARD_ROCK
                | Self::SOLID_ROCK
        )
    }

    /// Whether putting `other` in its place leaves alone what stands and what can be reached.
    pub(crate) fn can_become(self, other: Self) -> bool {
        let is_alike = self.class() == other.class() || self.is_drillable() && other.is_drillable();
        is_alike && !other.is_hidden() && other.material() != Material::Unknown
    }

    /// Whether it is dirt, loose rock or hard rock: the walls that slide and that monsters use.
    pub fn is_plain_rock(self) -> bool {
        matches!(self.0, 26..=37)
    }

    /// The crystals that it gives besides those in the `resources` grid.
    #[inline]
    pub(crate) fn own_crystals(self) -> u32 {
        if self.material() == Material::CrystalSeam { 4 } else { 0 }
    }

    /// The ore that it gives besides that in the grid. A fallen wall's counts if `rubble` does.
    #[inline]
    pub(crate) fn own_ore(self, rubble: bool) -> u32 {
        match self.plain_id() {
            thickness @ 2..=5 => u32::from(thickness) - 1,
            _ if self.is_floor() => 0,
            _ => 4 * (u32::from(rubble) + u32::from(self.material() == Material::OreSeam)),
        }
    }

    const fn plain_id(self) -> u16 {
        if self.is_hidden() {
            self.0 - HIDDEN
        } else if self.is_reinforced() {
            self.0 - REINFORCED
        } else {
            self.0
        }
    }
}
