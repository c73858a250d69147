//! Pictures of the phases.

use crate::generator::phases::{Masonry, Outlines, Planning, Plastic};

impl Outlines {
    /// A picture of its baseplates and paths, in the manner of
    /// [`Level::to_svg`](crate::Level::to_svg).
    pub fn to_svg(&self) -> String {
        self.snapshot().to_svg()
    }
}

impl Planning {
    /// A picture of its pearls, in the manner of [`Level::to_svg`](crate::Level::to_svg).
    pub fn to_svg(&self) -> String {
        self.snapshot().to_svg()
    }
}

impl Masonry {
    /// A picture of its tiles, in the manner of [`Level::to_svg`](crate::Level::to_svg).
    pub fn to_svg(&self) -> String {
        self.snapshot().to_svg()
    }
}

impl Plastic {
    /// A picture of its map, in the manner of [`Level::to_svg`](crate::Level::to_svg).
    pub fn to_svg(&self) -> String {
        self.snapshot().to_svg()
    }
}
