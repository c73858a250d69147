//! The game's biomes, buildings, vehicles and creatures, with their costs and habits.

use std::fmt;

use super::tile::Class;

macro_rules! catalog {
    ($(#[$doc:meta])* $name:ident, $prefix:literal {
        $($variant:ident $class:literal $label:literal,)*
    }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        #[non_exhaustive]
        pub enum $name {
            $(#[doc = concat!("The ", $label, ".")] $variant,)*
        }

        impl $name {
            pub(crate) const ALL: &[Self] = &[$(Self::$variant),*];

            /// The name of its class in level files and scripts.
            pub fn class_name(self) -> &'static str {
                match self {
                    $(Self::$variant => concat!($prefix, $class, "_C"),)*
                }
            }

            pub(crate) fn from_class(text: &str) -> Option<Self> {
                Self::ALL.iter().copied().find(|kind| kind.class_name().eq_ignore_ascii_case(text))
            }

            /// Scripts may drop the start of a class's name, and then its end too.
            pub(crate) fn from_script(text: &str) -> Option<Self> {
                let is = |short: &str| short.eq_ignore_ascii_case(text);
                $(if is($class) || is(concat!($class, "_C")) {
                    return Some(Self::$variant);
                })*
                Self::from_class(text)
            }
        }

        /// The name that players know.
        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.pad(match self {
                    $(Self::$variant => $label,)*
                })
            }
        }
    };
}

catalog! {
    /// A kind of building.
    Building, "Building" {
        ToolStore "ToolStore" "Tool Store",
        TeleportPad "TeleportPad" "Teleport Pad",
        Docks "Docks" "Docks",
        Canteen "Canteen" "Canteen",
        PowerStation "PowerStation" "Power Station",
        SupportStation "SupportStation" "Support Station",
        UpgradeStation "UpgradeStation" "Upgrade Station",
        GeologicalCenter "GeologicalCenter" "Geological Center",
        OreRefinery "OreRefinery" "Ore Refinery",
        MiningLaser "MiningLaser" "Mining Laser",
        SuperTeleport "SuperTeleport" "Super Teleport",
        ElectricFence "ElectricFence" "Electric Fence",
    }
}

catalog! {
    /// A kind of vehicle.
    Vehicle, "Vehicle" {
        HoverScout "HoverScout" "Hover Scout",
        SmallDigger "SmallDigger" "Small Digger",
        SmallTransportTruck "SmallTransportTruck" "Small Transport Truck",
        RapidRider "RapidRider" "Rapid Rider",
        SmallLaserCutter "SMLC" "Small Mobile Laser Cutter",
        TunnelScout "TunnelScout" "Tunnel Scout",
        LoaderDozer "LoaderDozer" "Loader Dozer",
        GraniteGrinder "GraniteGrinder" "Granite Grinder",
        CargoCarrier "CargoCarrier" "Cargo Carrier",
        LargeLaserCutter "LMLC" "Large Mobile Laser Cutter",
        ChromeCrusher "ChromeCrusher" "Chrome Crusher",
        TunnelTransport "TunnelTransport" "Tunnel Transport",
    }
}

catalog! {
    /// A kind of creature.
    Creature, "Creature" {
        RockMonster "RockMonster" "Rock Monster",
        IceMonster "IceMonster" "Ice Monster",
        LavaMonster "LavaMonster" "Lava Monster",
        SlimySlug "SlimySlug" "Slimy Slug",
        SmallSpider "SmallSpider" "Small Spider",
        Bat "Bat" "Bat",
    }
}

/// The look of a level, which also decides its monsters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Biome {
    /// Rock, with Rock Monsters.
    Rock,
    /// Ice, with Ice Monsters.
    Ice,
    /// Lava, with Lava Monsters.
    Lava,
}

impl Biome {
    pub(crate) const ALL: [Self; 3] = [Self::Rock, Self::Ice, Self::Lava];

    pub(crate) fn name(self) -> &'static str {
        ["rock", "ice", "lava"][self as usize]
    }

    pub(crate) fn from_name(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|biome| biome.name() == name)
    }

    /// The monster that lives in it.
    pub fn monster(self) -> Creature {
        [Creature::RockMonster, Creature::IceMonster, Creature::LavaMonster][self as usize]
    }
}

/// `rock`, `ice` or `lava`.
impl fmt::Display for Biome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl Building {
    pub(crate) fn ore(self) -> u32 {
        self.figures().0
    }

    pub(crate) fn crystals(self) -> u32 {
        self.figures().1
    }

    pub(crate) fn top_level(self) -> u32 {
        self.figures().2
    }

    /// The buildings that must stand first.
    pub(crate) fn needs(self) -> &'static [Self] {
        const LADDER: [Building; 4] = [
            Building::ToolStore,
            Building::TeleportPad,
            Building::PowerStation,
            Building::SupportStation,
        ];
        &LADDER[..self.figures().3]
    }

    /// Ore, crystals, top level, and rungs of the ladder below it.
    fn figures(self) -> (u32, u32, u32, usize) {
        match self {
            Self::ToolStore => (0, 0, 3, 0),
            Self::TeleportPad => (8, 0, 2, 1),
            Self::Docks => (8, 0, 1, 1),
            Self::Canteen => (10, 1, 1, 1),
            Self::PowerStation => (12, 2, 2, 2),
            Self::SupportStation => (15, 3, 2, 3),
            Self::UpgradeStation => (20, 3, 3, 3),
            Self::GeologicalCenter => (20, 2, 5, 3),
            Self::OreRefinery => (20, 3, 4, 3),
            Self::MiningLaser => (10, 1, 1, 4),
            Self::SuperTeleport => (20, 4, 2, 4),
            Self::ElectricFence => (0, 0, 1, 3),
        }
    }

    /// The tiles that it covers, as steps ahead and to the right. Its own comes first, then the
    /// porch.
    pub(crate) fn footprint(self) -> &'static [(i32, i32)] {
        match self {
            Self::MiningLaser | Self::ElectricFence => &[(0, 0)],
            Self::Canteen | Self::OreRefinery => &[(0, 0), (1, 0), (-1, 0)],
            Self::PowerStation => &[(0, 0), (1, 0), (0, 1)],
            Self::SuperTeleport => &[(0, 0), (1, 0), (0, -1), (1, -1)],
            _ => &[(0, 0), (1, 0)],
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Medium {
    Land,
    Water,
    Air,
}

impl Medium {
    /// The training that a driver needs.
    pub(crate) fn job(self) -> &'static str {
        match self {
            Self::Land => "JobDriver",
            Self::Water => "JobSailor",
            Self::Air => "JobPilot",
        }
    }

    /// The building that gives that training.
    pub(crate) fn school(self) -> Building {
        match self {
            Self::Land => Building::SupportStation,
            Self::Water => Building::Docks,
            Self::Air => Building::TeleportPad,
        }
    }
}

impl Vehicle {
    pub(crate) fn crystals(self) -> u32 {
        self.figures().0
    }

    pub(crate) fn medium(self) -> Medium {
        self.figures().1
    }

    pub(crate) fn upgrades(self) -> &'static [&'static str] {
        self.figures().2
    }

    pub(crate) fn cuts_hard_rock(self) -> bool {
        self.upgrades().iter().any(|&upgrade| upgrade == "UpDrill" || upgrade == "UpLaser")
    }

    fn figures(self) -> (u32, Medium, &'static [&'static str]) {
        use Medium::{Air, Land, Water};
        match self {
            Self::HoverScout => (1, Land, &["UpEngine"]),
            Self::SmallDigger => (1, Land, &["UpEngine", "UpDrill"]),
            Self::SmallTransportTruck => (2, Land, &["UpEngine", "UpCargoHold"]),
            Self::RapidRider => (2, Water, &["UpCargoHold", "UpAddDrill"]),
            Self::SmallLaserCutter => (3, Land, &["UpEngine", "UpLaser"]),
            Self::TunnelScout => (3, Air, &["UpAddDrill"]),
            Self::LoaderDozer => (5, Land, &["UpEngine"]),
            Self::GraniteGrinder => (5, Land, &["UpEngine", "UpDrill"]),
            Self::CargoCarrier => (5, Water, &["UpAddNav"]),
            Self::LargeLaserCutter => (8, Land, &["UpEngine", "UpLaser", "UpAddNav"]),
            Self::ChromeCrusher => (8, Land, &["UpEngine", "UpDrill", "UpLaser", "UpScanner"]),
            Self::TunnelTransport => (10, Air, &[]),
        }
    }
}

impl Creature {
    /// How far above the ground the editor puts it.
    pub(crate) fn lift(self) -> f64 {
        match self {
            Self::RockMonster | Self::IceMonster | Self::LavaMonster => 137.15,
            Self::SlimySlug => 62.15,
            Self::SmallSpider => 32.15,
            Self::Bat => 27.15,
        }
    }

    pub(crate) fn crosses(self, floor: Class) -> bool {
        match floor {
            Class::Ground => true,
            Class::Water => matches!(self, Self::IceMonster | Self::Bat),
            Class::Lava => matches!(self, Self::LavaMonster | Self::Bat),
            _ => false,
        }
    }
}
