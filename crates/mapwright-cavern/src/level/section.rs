//! The sections of a level file.

/// In the order that the game's editor writes them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Section {
    Comments,
    Info,
    Tiles,
    Height,
    Resources,
    Objectives,
    Buildings,
    Landslides,
    Erosion,
    Miners,
    Briefing,
    Success,
    Failure,
    Vehicles,
    Creatures,
    Blocks,
    Script,
}

impl Section {
    pub(crate) const NAMED: [(Self, &str); 17] = [
        (Self::Comments, "comments"),
        (Self::Info, "info"),
        (Self::Tiles, "tiles"),
        (Self::Height, "height"),
        (Self::Resources, "resources"),
        (Self::Objectives, "objectives"),
        (Self::Buildings, "buildings"),
        (Self::Landslides, "landslidefrequency"),
        (Self::Erosion, "lavaspread"),
        (Self::Miners, "miners"),
        (Self::Briefing, "briefing"),
        (Self::Success, "briefingsuccess"),
        (Self::Failure, "briefingfailure"),
        (Self::Vehicles, "vehicles"),
        (Self::Creatures, "creatures"),
        (Self::Blocks, "blocks"),
        (Self::Script, "script"),
    ];
    pub(crate) const UNITS: [Self; 4] =
        [Self::Buildings, Self::Miners, Self::Vehicles, Self::Creatures];

    pub(crate) fn name(self) -> &'static str {
        Self::NAMED[self as usize].1
    }

    pub(crate) fn from_name(name: &str) -> Option<Self> {
        Self::NAMED.iter().find(|known| known.1.eq_ignore_ascii_case(name)).map(|known| known.0)
    }

    pub(crate) fn text(self) -> Option<Text> {
        Text::ALL.into_iter().find(|text| text.section() == self)
    }

    /// Whether it is prose, in which blanks mean nothing to the game.
    pub(crate) fn is_prose(self) -> bool {
        matches!(self, Self::Comments | Self::Briefing | Self::Success | Self::Failure)
    }
}

/// A section of a level that is kept as text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Text {
    /// Notes that the game ignores. The generator records its seed and settings here.
    Comments,
    /// What the player reads first. Each line is a paragraph.
    Briefing,
    /// What the player reads after winning.
    Success,
    /// What the player reads after losing.
    Failure,
    /// The editor's visual scripting.
    Blocks,
    /// The script.
    Script,
}

impl Text {
    pub(crate) const ALL: [Self; 6] =
        [Self::Comments, Self::Briefing, Self::Success, Self::Failure, Self::Blocks, Self::Script];

    pub(crate) fn section(self) -> Section {
        match self {
            Self::Comments => Section::Comments,
            Self::Briefing => Section::Briefing,
            Self::Success => Section::Success,
            Self::Failure => Section::Failure,
            Self::Blocks => Section::Blocks,
            Self::Script => Section::Script,
        }
    }
}
