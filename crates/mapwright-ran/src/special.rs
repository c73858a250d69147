//! The sets that the randomizer draws from.

use std::fmt;

macro_rules! special_sets {
    ($($(#[$doc:meta])* $name:ident,)*) => {
        /// A set whose name makes the randomizer draw from it. They are drawn in this order.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum SpecialSet {
            $($(#[$doc])* $name,)*
        }

        impl SpecialSet {
            /// Every special set, in the order of drawing.
            pub const ALL: &[Self] = &[$(Self::$name),*];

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
    /// One known site, as a key of `%MagicSiteNames`.
    KnownMagicSite,
    /// How many sites are hidden.
    UnknownMagicSiteNumber,
    /// One hidden site, as a key of `%MagicSiteNames`.
    UnknownMagicSite,
    /// How many commanders the province gets.
    CommanderNumber,
    /// One commander's unit number.
    CommanderType,
    /// How many items the commander gets.
    MagicItemNumber,
    /// One item, as a key of `%MagicItemNames`.
    MagicItem,
    /// How rich the commander's random equipment is, from 0 to 4.
    RandomEquip,
    /// The unit number of the commander's bodyguards.
    BodyguardType,
    /// How many bodyguards there are.
    BodyguardSize,
    /// How many squads the commander leads.
    UnitsNumber,
    /// One squad's unit number.
    UnitsType,
    /// How many units the squad has.
    UnitsSize,
}

pub(crate) const SITE_NAMES: &str = "MagicSiteNames";
pub(crate) const ITEM_NAMES: &str = "MagicItemNames";

/// One `T` for each special set, indexed by `set as usize`.
pub(crate) type PerSet<T> = [T; SpecialSet::ALL.len()];

impl SpecialSet {
    /// Other spellings, from the original program's manual.
    const ALIASES: [(&str, Self); 2] = [
        ("KnownMagicSiteChecks", Self::KnownMagicSiteNumber),
        ("UnknownMagicSiteChecks", Self::UnknownMagicSiteNumber),
    ];

    pub(crate) fn spellings() -> impl Iterator<Item = (&'static str, Self)> {
        Self::ALL.iter().map(|&set| (set.name(), set)).chain(Self::ALIASES)
    }

    pub(crate) fn named(name: &str) -> Option<Self> {
        Self::spellings().find_map(|(spelling, set)| (spelling == name).then_some(set))
    }

    /// The name under which a set is stored, so that both spellings of one mean the same.
    pub(crate) fn canonical(name: &str) -> &str {
        Self::named(name).map_or(name, |set| set.name())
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
        other < self || (other == self && self.name_map().is_some())
    }
}

impl fmt::Display for SpecialSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
