//! Terrain masks, whose bits differ between the games.

use std::fmt;

/// Which Dominions a map is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum GameVersion {
    /// Dominions 3: The Awakening.
    Dominions3 = 3,
    /// Dominions 4: Thrones of Ascension.
    Dominions4,
    /// Dominions 5: Warriors of the Faith.
    Dominions5,
    /// Dominions 6: Rise of the Pantokrator.
    Dominions6,
}

impl GameVersion {
    /// Every version, oldest first.
    pub const ALL: &[Self] =
        &[Self::Dominions3, Self::Dominions4, Self::Dominions5, Self::Dominions6];

    /// The game with this number in its title, from 3 to 6.
    pub fn from_number(number: u32) -> Option<Self> {
        Self::ALL.iter().copied().find(|version| version.number() == number)
    }

    /// The number in the game's title.
    pub fn number(self) -> u32 {
        self as u32
    }
}

impl fmt::Display for GameVersion {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Dominions {}", self.number())
    }
}

macro_rules! terrain_flags {
    ($($(#[$doc:meta])* $name:ident,)*) => {
        /// Something that a province's terrain is or is not.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum TerrainFlag {
            $($(#[$doc])* $name,)*
        }

        impl TerrainFlag {
            /// Every flag.
            pub const ALL: &[Self] = &[$(Self::$name),*];

            /// The name in a theme's constraints, such as `TerrainForest`.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$name => concat!("Terrain", stringify!($name)),)*
                }
            }
        }
    };
}

terrain_flags! {
    /// Not sea.
    Land,
    /// Under water.
    Sea,
    /// A small province.
    Small,
    /// A large province.
    Large,
    /// Fresh water in the province. A river along its border does not count.
    River,
    /// Whichever flag the game calls mountains.
    Mountain,
    /// Highlands, or a gorge at sea. Dominions 5 and 6 only.
    Highland,
    /// Mountains along the border. Dominions 3 and 4 only.
    BorderMountain,
    /// Swamp.
    Swamp,
    /// Wasteland.
    Waste,
    /// Forest, or kelp at sea.
    Forest,
    /// Farmland.
    Farm,
    /// No player is placed here at random. `#nostart` sets this too, though not the mask.
    NoStart,
    /// Rich in magic sites.
    ManySites,
    /// Deep sea.
    Deep,
    /// A cave.
    Cave,
    /// A good place for a throne.
    Throne,
}

/// Mountains, a bad place for a throne, cold, and a cave wall: no earlier game defines these bits.
pub(crate) const BITS_OF_DOMINIONS_6: u64 = 1 << 23 | 1 << 27 | 1 << 31 | 1 << 36;

/// A province's terrain mask, read as one version of the game reads it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Terrain {
    mask: u64,
    version: GameVersion,
    /// Whether `#nostart` names the province, which means the same as the bit.
    has_nostart_command: bool,
}

impl Terrain {
    /// The terrain that `#terrain` gives with `mask` in this version of the game.
    pub fn new(mask: u64, version: GameVersion) -> Self {
        Self { mask, version, has_nostart_command: false }
    }

    /// The whole mask, unknown bits included.
    pub fn mask(self) -> u64 {
        self.mask
    }

    /// Whether the flag is set. One that this version of the game lacks never is.
    pub fn has(self, flag: TerrainFlag) -> bool {
        use GameVersion::{Dominions3, Dominions4, Dominions5, Dominions6};
        use TerrainFlag as Flag;
        self.bit(match (flag, self.version) {
            (Flag::Land, _) => return !self.has(Flag::Sea),
            (Flag::Small, _) => 0,
            (Flag::Large, _) => 1,
            (Flag::Sea, _) => 2,
            (Flag::River, _) => 3,
            (Flag::Mountain, Dominions3 | Dominions4) => 4,
            (Flag::Mountain, Dominions5) => 22,
            (Flag::Mountain, Dominions6) => 23,
            (Flag::Highland, Dominions5 | Dominions6) => 4,
            (Flag::BorderMountain, Dominions3 | Dominions4) => 22,
            (Flag::Highland | Flag::BorderMountain, _) => return false,
            (Flag::Swamp, _) => 5,
            (Flag::Waste, _) => 6,
            (Flag::Forest, _) => 7,
            (Flag::Farm, _) => 8,
            (Flag::NoStart, _) if self.has_nostart_command => return true,
            (Flag::NoStart, _) => 9,
            (Flag::ManySites, _) => 10,
            (Flag::Deep, _) => 11,
            (Flag::Cave, _) => 12,
            (Flag::Throne, Dominions6) => 25,
            (Flag::Throne, _) => 24,
        })
    }

    /// The flags that are set.
    pub fn flags(self) -> impl Iterator<Item = TerrainFlag> {
        TerrainFlag::ALL.iter().copied().filter(move |&flag| self.has(flag))
    }

    pub(crate) fn with_nostart_command(self, has_nostart_command: bool) -> Self {
        Self { has_nostart_command, ..self }
    }

    pub(crate) fn version(self) -> GameVersion {
        self.version
    }

    pub(crate) fn is_good_start(self) -> bool {
        self.bit(if self.version == GameVersion::Dominions6 { 26 } else { 25 })
    }

    pub(crate) fn is_cave_wall(self) -> bool {
        self.version == GameVersion::Dominions6 && self.bit(36)
    }

    fn bit(self, bit: u32) -> bool {
        self.mask >> bit & 1 == 1
    }
}

/// The mask and its flags: `130 (TerrainLand, TerrainLarge, TerrainForest)`.
impl fmt::Display for Terrain {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let flags: Vec<_> = self.flags().map(TerrainFlag::name).collect();
        write!(f, "{} ({})", self.mask, flags.join(", "))
    }
}
