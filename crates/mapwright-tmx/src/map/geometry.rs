//! How cells and objects lie in pixels.

use crate::{Map, Object};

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
    const NAMES: [(Self, &str); 6] = [
        (Self::Orthogonal, "orthogonal"),
        (Self::Isometric, "isometric"),
        (Self::LevelIsometric, "levelisometric"),
        (Self::Staggered, "staggered"),
        (Self::Hexagonal, "hexagonal"),
        (Self::Oblique, "oblique"),
    ];

    pub(crate) fn named(name: &str) -> Option<Self> {
        Self::NAMES.iter().find(|entry| entry.1 == name).map(|entry| entry.0)
    }
}

/// The name in the file.
impl std::fmt::Display for Orientation {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(Self::NAMES.iter().find(|entry| entry.0 == *self).map_or("", |entry| entry.1))
    }
}

impl Map {
    /// How the cells are laid out. An orientation that this crate does not know reads as
    /// orthogonal, with a warning, and is written back as it was.
    pub fn orientation(&self) -> Orientation {
        let name = self.xml.get("orientation").unwrap_or_default();
        Orientation::named(&name).unwrap_or(Orientation::Orthogonal)
    }

    /// Changes the layout. Staggered and hexagonal maps also want the attributes `staggeraxis`,
    /// `staggerindex` and `hexsidelength`.
    pub fn set_orientation(&mut self, orientation: Orientation) {
        self.xml_mut().set("orientation", orientation);
    }

    /// An object's rectangle before rotation, in pixels, as `[left, top, width, height]`.
    ///
    /// A tile object is moved by its tileset's alignment, and has its tile's size if it has none.
    /// The points of polygons do not count.
    pub fn object_bounds(&self, object: &Object) -> [f64; 4] {
        let ((x, y), (mut width, mut height)) = (object.position(), object.size());
        let tile = object.cell().tile().and_then(|(id, tile)| Some((self.tileset(id)?, tile)));
        let Some((tileset, tile_id)) = tile else { return [x, y, width, height] };
        let drawn = tileset.tile_image(tile_id).map(|(_, area)| (area.width(), area.height()));
        let natural = drawn.unwrap_or(tileset.tile_size());
        if width == 0.0 {
            width = natural.0.into();
        }
        if height == 0.0 {
            height = natural.1.into();
        }
        let (across, down) = match &*tileset.attribute("objectalignment").unwrap_or_default() {
            "topleft" => (0.0, 0.0),
            "top" => (0.5, 0.0),
            "topright" => (1.0, 0.0),
            "left" => (0.0, 0.5),
            "center" => (0.5, 0.5),
            "right" => (1.0, 0.5),
            "bottomleft" => (0.0, 1.0),
            "bottom" => (0.5, 1.0),
            "bottomright" => (1.0, 1.0),
            _ if self.orientation() == Orientation::Isometric => (0.5, 1.0),
            _ => (0.0, 1.0),
        };
        [x - across * width, y - down * height, width, height]
    }
}
