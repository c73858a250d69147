//! The sets that the randomizer draws from.

use std::fmt;

macro_rules! special_sets {
    ($($(#[$doc:meta])* $name:ident,)*) => {
        /// A set whose name makes the randomizer draw from it.
        ///
        /// [`ALL`](Self::ALL) has the order of drawing. Those from `Owner` on are the *extra* sets,
        /// which are special only in a theme that has `#UseExtraSets`.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum SpecialSet {
            $($(#[$doc])* $name,)*
        }

        impl SpecialSet {
            /// The name as a theme writes it.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$name => stringify!($name),)*
                }
            }
        }
    };
}

special_sets! {
    /// Who can be recruited in a province.
    PopulationType,
    /// The province's fort, or 0 for none.
    Fort,
    /// 1 for a laboratory.
    Lab,
    /// 1 for a temple.
    Temple,
    /// How many sites are known from the start.
    KnownMagicSiteNumber,
    /// One known site, by name or as a key of `%MagicSiteNames`.
    KnownMagicSite,
    /// How many sites are hidden.
    UnknownMagicSiteNumber,
    /// One hidden site, by name or as a key of `%MagicSiteNames`.
    UnknownMagicSite,
    /// How many commanders the province gets.
    CommanderNumber,
    /// One commander's unit, by number or name.
    CommanderType,
    /// How many items the commander gets.
    MagicItemNumber,
    /// One item, by name or as a key of `%MagicItemNames`.
    MagicItem,
    /// How rich the commander's random equipment is, from 0 to 4.
    RandomEquip,
    /// The unit of the commander's bodyguards, by number or name.
    BodyguardType,
    /// How many bodyguards there are.
    BodyguardSize,
    /// How many squads the commander leads.
    UnitsNumber,
    /// One squad's unit, by number or name.
    UnitsType,
    /// How many units the squad has.
    UnitsSize,
    /// The nation that owns the province, or 0 to leave it as it is.
    Owner,
    /// The province defence, up to 125. It needs an owner.
    Defence,
    /// How many people live in the province, up to 50,000.
    Population,
    /// The province's unrest, up to 500.
    Unrest,
    /// 1 to remove the sites that the province has, before the theme's are added.
    RemoveSites,
    /// The commander's own name, or 0 for one that the game picks.
    CommanderName,
    /// The commander's experience points, up to 900.
    Experience,
    /// 1 to remove the magic that the commander's unit has, before the theme's is added.
    ClearMagic,
    /// The commander's level in fire magic, or 0 to add none.
    MagicFire,
    /// The commander's level in air magic, or 0 to add none.
    MagicAir,
    /// The commander's level in water magic, or 0 to add none.
    MagicWater,
    /// The commander's level in earth magic, or 0 to add none.
    MagicEarth,
    /// The commander's level in astral magic, or 0 to add none.
    MagicAstral,
    /// The commander's level in death magic, or 0 to add none.
    MagicDeath,
    /// The commander's level in nature magic, or 0 to add none.
    MagicNature,
    /// The commander's level in glamour magic, or 0 to add none.
    MagicGlamour,
    /// The commander's level in blood magic, or 0 to add none.
    MagicBlood,
    /// The commander's level in holy magic, or 0 to add none.
    MagicHoly,
}

pub(crate) const SITE_NAMES: &str = "MagicSiteNames";
pub(crate) const ITEM_NAMES: &str = "MagicItemNames";

/// One `T` for each special set, indexed by `set as usize`.
pub(crate) type PerSet<T> = [T; SpecialSet::ALL.len()];

impl SpecialSet {
    /// Every special set, in the order of drawing.
    pub const ALL: &[Self] = &[
        Self::PopulationType,
        Self::Fort,
        Self::Lab,
        Self::Temple,
        Self::KnownMagicSiteNumber,
        Self::KnownMagicSite,
        Self::UnknownMagicSiteNumber,
        Self::UnknownMagicSite,
        Self::Owner,
        Self::Defence,
        Self::Population,
        Self::Unrest,
        Self::RemoveSites,
        Self::CommanderNumber,
        Self::CommanderType,
        Self::CommanderName,
        Self::Experience,
        Self::ClearMagic,
        Self::MagicFire,
        Self::MagicAir,
        Self::MagicWater,
        Self::MagicEarth,
        Self::MagicAstral,
        Self::MagicDeath,
        Self::MagicNature,
        Self::MagicGlamour,
        Self::MagicBlood,
        Self::MagicHoly,
        Self::MagicItemNumber,
        Self::MagicItem,
        Self::RandomEquip,
        Self::BodyguardType,
        Self::BodyguardSize,
        Self::UnitsNumber,
        Self::UnitsType,
        Self::UnitsSize,
    ];

    /// Other spellings, from the original program's manual.
    const ALIASES: [(&str, Self); 2] = [
        ("KnownMagicSiteChecks", Self::KnownMagicSiteNumber),
        ("UnknownMagicSiteChecks", Self::UnknownMagicSiteNumber),
    ];

    pub(crate) fn is_extra(self) -> bool {
        self >= Self::Owner
    }

    /// Its place in [`ALL`](Self::ALL).
    pub(crate) const fn turn(self) -> usize {
        let mut turn = 0;
        while Self::ALL[turn] as usize != self as usize {
            turn += 1;
        }
        turn
    }

    /// The names that are special in a theme with or without `#UseExtraSets`.
    pub(crate) fn spellings(with_extra: bool) -> impl Iterator<Item = (&'static str, Self)> {
        let sets = Self::ALL.iter().filter(move |set| with_extra || !set.is_extra());
        sets.map(|&set| (set.name(), set)).chain(Self::ALIASES)
    }

    pub(crate) fn named(name: &str, with_extra: bool) -> Option<Self> {
        Self::spellings(with_extra).find_map(|(spelling, set)| (spelling == name).then_some(set))
    }

    /// The name under which a set is stored, so that both spellings of one mean the same.
    pub(crate) fn canonical(name: &str) -> &str {
        Self::ALIASES.iter().find(|(alias, _)| *alias == name).map_or(name, |(_, set)| set.name())
    }

    pub(crate) fn draws_units(self) -> bool {
        matches!(self, Self::CommanderType | Self::BodyguardType | Self::UnitsType)
    }

    /// Whether its values may be names in quotes.
    pub(crate) fn takes_names(self) -> bool {
        self.draws_units() || self.name_map().is_some() || self == Self::CommanderName
    }

    /// The set that must have drawn something other than 0 for this one to be drawn at all.
    pub(crate) fn gate(self) -> Option<Self> {
        match self {
            Self::KnownMagicSite => Some(Self::KnownMagicSiteNumber),
            Self::UnknownMagicSite => Some(Self::UnknownMagicSiteNumber),
            Self::CommanderType => Some(Self::CommanderNumber),
            Self::MagicItem => Some(Self::MagicItemNumber),
            Self::BodyguardSize => Some(Self::BodyguardType),
            Self::UnitsType => Some(Self::UnitsNumber),
            Self::UnitsSize => Some(Self::UnitsType),
            _ if self.turn() > Self::CommanderType.turn() => Some(Self::CommanderType),
            _ => None,
        }
    }

    /// The name map that turns this set's values into text. These are also the sets that are
    /// drawn several times in one scope.
    pub(crate) fn name_map(self) -> Option<&'static str> {
        match self {
            Self::KnownMagicSite | Self::UnknownMagicSite => Some(SITE_NAMES),
            Self::MagicItem => Some(ITEM_NAMES),
            _ => None,
        }
    }

    /// Whether a value of `other` can be there when this set is drawn.
    pub(crate) fn sees(self, other: Self) -> bool {
        other.turn() < self.turn() || (other == self && self.name_map().is_some())
    }
}

impl fmt::Display for SpecialSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// A kind of magic that a [commander](crate::Commander::magic) can be given.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum MagicPath {
    /// `#mag_fire`.
    Fire,
    /// `#mag_air`.
    Air,
    /// `#mag_water`.
    Water,
    /// `#mag_earth`.
    Earth,
    /// `#mag_astral`.
    Astral,
    /// `#mag_death`.
    Death,
    /// `#mag_nature`.
    Nature,
    /// `#mag_glamour`. Dominions 6 only.
    Glamour,
    /// `#mag_blood`.
    Blood,
    /// `#mag_priest`.
    Holy,
}

impl MagicPath {
    /// Each path with the set that draws its level, in the order of drawing.
    pub(crate) const SETS: [(Self, SpecialSet); 10] = [
        (Self::Fire, SpecialSet::MagicFire),
        (Self::Air, SpecialSet::MagicAir),
        (Self::Water, SpecialSet::MagicWater),
        (Self::Earth, SpecialSet::MagicEarth),
        (Self::Astral, SpecialSet::MagicAstral),
        (Self::Death, SpecialSet::MagicDeath),
        (Self::Nature, SpecialSet::MagicNature),
        (Self::Glamour, SpecialSet::MagicGlamour),
        (Self::Blood, SpecialSet::MagicBlood),
        (Self::Holy, SpecialSet::MagicHoly),
    ];

    /// The map command, without its `#`.
    pub(crate) fn command(self) -> &'static str {
        match self {
            Self::Fire => "mag_fire",
            Self::Air => "mag_air",
            Self::Water => "mag_water",
            Self::Earth => "mag_earth",
            Self::Astral => "mag_astral",
            Self::Death => "mag_death",
            Self::Nature => "mag_nature",
            Self::Glamour => "mag_glamour",
            Self::Blood => "mag_blood",
            Self::Holy => "mag_priest",
        }
    }
}
