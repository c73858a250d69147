//! What to draw of a map, and how large.

use mapwright_tmx::Rect;

use super::area::Area;
use super::marks::Marks;
use crate::limits::Limits;

/// How a map is [drawn](super::draw).
///
/// ```
/// use mapwright_render::tmx::Options;
/// use mapwright_tmx::Rect;
///
/// let close_up = Options::default().region(Rect::new(10, 10, 20, 15)).scale(3.0);
/// ```
#[derive(Clone, Debug)]
pub struct Options {
    pub(super) scale: f64,
    pub(super) region: Option<Rect>,
    pub(super) viewport: Option<Area>,
    pub(super) has_overhang: bool,
    pub(super) marks: Vec<Marks>,
    pub(super) limits: Limits,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            scale: 1.0,
            region: None,
            viewport: None,
            has_overhang: false,
            marks: Vec::new(),
            limits: Limits::default(),
        }
    }
}

impl Options {
    /// The pixels of the picture for each pixel of the map. The default is 1. Enlarged tiles stay
    /// sharp, and reduced ones are smoothed.
    #[must_use]
    pub fn scale(mut self, scale: f64) -> Self {
        self.scale = scale;
        self
    }

    /// Draws only these cells.
    #[must_use]
    pub fn region(mut self, cells: Rect) -> Self {
        self.region = Some(cells);
        self
    }

    /// Makes the picture exactly this box, as an editor's window is. It is `[left, top, width,
    /// height]` in the pixels of the map's [`Projection`](mapwright_tmx::Projection), and may reach
    /// beyond the map. It overrules [`overhang`](Self::overhang).
    #[must_use]
    pub fn viewport(mut self, pixels: [f64; 4]) -> Self {
        self.viewport = Some(pixels.into());
        self
    }

    /// Whether the picture grows to hold what sticks out of the cells: layers with an offset, tall
    /// tiles, and objects and images beyond the edge. By default it is exactly the box around the
    /// cells, so that its pixels are the map's, and the rest is cut off with a warning.
    ///
    /// With a [`region`](Self::region) it grows for the tiles of those cells only.
    #[must_use]
    pub fn overhang(mut self, included: bool) -> Self {
        self.has_overhang = included;
        self
    }

    /// Adds cells to mark. Later marks lie over earlier ones.
    #[must_use]
    pub fn mark(mut self, marks: Marks) -> Self {
        self.marks.push(marks);
        self
    }

    /// The bounds on the picture, and on the images that are read for it.
    #[must_use]
    pub fn limits(mut self, limits: Limits) -> Self {
        self.limits = limits;
        self
    }
}
