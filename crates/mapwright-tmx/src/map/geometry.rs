//! How the cells of a map are laid out.

use super::Map;

/// How a map's cells are laid out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Orientation {
    /// Rectangles in rows and columns.
    Orthogonal,
    /// Diamonds, with x running down to the right and y down to the left.
    Isometric,
    /// TileZed's isometric layout, in which layers have levels.
    LevelIsometric,
    /// Diamonds, with every other row or column shifted.
    Staggered,
    /// Hexagons, with every other row or column shifted.
    Hexagonal,
    /// Orthogonal, skewed by `skewx` and `skewy`.
    Oblique,
}

impl Orientation {
    const ALL: [Self; 6] = [
        Self::Orthogonal,
        Self::Isometric,
        Self::LevelIsometric,
        Self::Staggered,
        Self::Hexagonal,
        Self::Oblique,
    ];

    fn name(self) -> &'static str {
        match self {
            Self::Orthogonal => "orthogonal",
            Self::Isometric => "isometric",
            Self::LevelIsometric => "levelisometric",
            Self::Staggered => "staggered",
            Self::Hexagonal => "hexagonal",
            Self::Oblique => "oblique",
        }
    }

    pub(crate) fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|known| known.name() == name)
    }
}

/// The name in the file.
impl std::fmt::Display for Orientation {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(self.name())
    }
}

impl Map {
    /// How the cells are laid out. An orientation that this crate does not know reads as
    /// orthogonal, with a warning, and is written back as it was.
    pub fn orientation(&self) -> Orientation {
        let name = self.xml.get("orientation").unwrap_or_default();
        Orientation::named(name).unwrap_or(Orientation::Orthogonal)
    }

    /// Changes the layout. Staggered and hexagonal maps also want the attributes `staggeraxis`,
    /// `staggerindex` and `hexsidelength`.
    pub fn set_orientation(&mut self, orientation: Orientation) {
        self.xml_mut().set("orientation", orientation);
    }
}
