//! MBDL as Rust values. Every type here displays as its MBDL.
//!
//! Width runs across the border and length along it.
//!
//! ```
//! use mapwright_border::syntax::{Element, Item, Shape};
//! use mapwright_border::{Border, Colour};
//!
//! let bead = Shape::ellipse(8.0, 8.0, Colour::WHITE).outlined(Colour::BLACK, 1.0);
//! let border = Border::new([
//!     Element::Save(vec![Element::line(1.0, Colour::BLACK)]),
//!     Element::Pattern(vec![bead.into(), Item::Space(2.0)]),
//!     Element::Recall,
//! ])?;
//! assert_eq!(border.to_string(), r#"(L(1,"black")) [E(8,8,"black",1,"white") HS(2)] $"#);
//! # Ok::<(), mapwright_border::Error>(())
//! ```

mod graticule;
pub(crate) mod print;
mod title;

use crate::colour::Colour;
use crate::rounding::floor;

pub use graticule::Graticule;
pub use title::Title;

/// One step of a border, which is built from the map's edge outward. A cursor holds the distance
/// reached.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Element {
    /// `L(width, paint)`.
    Line {
        /// At least 0.
        width: f64,
        /// With no colour, the line is only a space.
        paint: Paint,
    },
    /// `VS(distance)`: moves the cursor, toward the map if the distance is negative.
    Space(f64),
    /// `[ … ]`: items repeated along each leg. At least one must be a shape or a stack.
    Pattern(Vec<Item>),
    /// `K(width, cord, colour)`: a Celtic plait.
    Knot {
        /// At least 2.5 cords.
        width: f64,
        /// The width of the cord, with its black rims.
        cord: f64,
        /// The colour between the rims.
        colour: Colour,
    },
    /// `( … )`: draws its elements and saves them for a [`Recall`](Self::Recall).
    Save(Vec<Element>),
    /// `$`: draws the newest save again, mirrored.
    Recall,
    /// `{ … }`: draws its elements and moves the cursor back, so that what follows lies on top.
    Underlay(Vec<Element>),
    /// `O( … )`: the style of the corners from here on.
    Corners(CornerStyle),
    /// `C(size, colour, … )`: a small framed square on each corner.
    CornerBoxes {
        /// The side of the square inside its frame.
        size: f64,
        /// Fills the square and lies under its frame.
        colour: Colour,
        /// The frame.
        elements: Vec<Element>,
    },
    /// `TITLE( … )`: a cartouche in the middle of the top side. It does not move the cursor.
    Title(Title),
    /// `GRATICULE( … )`: a band of labels. It also makes the boxes of the border's scales end on
    /// its marks.
    Graticule(Graticule),
    /// `INSIDE`: moves the whole border inward until it lies on the map, and cancels any clip.
    Inside,
}

impl Element {
    /// A [`Line`](Self::Line) of a colour or a gradient.
    pub fn line(width: f64, paint: impl Into<Paint>) -> Self {
        Self::Line { width, paint: paint.into() }
    }
}

/// The number of cells across a knot, which is 0 if it is too narrow for its cord.
pub(crate) fn knot_rows(width: f64, cord: f64) -> f64 {
    floor((width - cord / 2.0) / (2.0 * cord))
}

/// The argument of `O`. A style without a size keeps the notch in force, or else makes it 40.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum CornerStyle {
    /// `O(MITER)`: plain corners.
    #[doc(alias = "Miter")]
    Mitre,
    /// `O(SQOFFSET)` or `O(SQOFFSET, size)`: a square notch in each corner.
    Offset(Option<f64>),
    /// `O(CLIP, SQOFFSET)`: a notch, and the map is cut off at the cursor.
    Clip,
    /// `O(CLIP, SQOFFSET, distance, size)`: a notch, and the map is cut off beyond the cursor.
    ClipAt {
        /// From the cursor to the cut.
        distance: f64,
        /// The side of the notch.
        size: f64,
    },
}

/// A part of a pattern. The first is centred on each corner.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Item {
    /// A bar, diamond or ellipse.
    Shape(Shape),
    /// `HS(length)`.
    Space(f64),
    /// `{ … }`: shapes with one centre, the later ones on top.
    Stack(Vec<Shape>),
}

impl Item {
    pub(crate) fn shapes(&self) -> &[Shape] {
        match self {
            Self::Shape(shape) => std::slice::from_ref(shape),
            Self::Stack(shapes) => shapes,
            Self::Space(_) => &[],
        }
    }

    pub(crate) fn length(&self) -> f64 {
        match self {
            Self::Space(length) => *length,
            _ => self.shapes().iter().map(Shape::length).fold(0.0, f64::max),
        }
    }
}

impl From<Shape> for Item {
    fn from(shape: Shape) -> Self {
        Self::Shape(shape)
    }
}

/// The outline of a [`Shape`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ShapeKind {
    /// `B`.
    Bar,
    /// `D`.
    Diamond,
    /// `E`.
    Ellipse,
}

/// `B`, `D` or `E` with `(width, length, outline colour, outline width, fill)`.
#[derive(Clone, Debug, PartialEq)]
pub struct Shape {
    pub(crate) kind: ShapeKind,
    pub(crate) width: f64,
    pub(crate) length: f64,
    pub(crate) outline: Colour,
    pub(crate) outline_width: f64,
    pub(crate) fill: Paint,
}

impl Shape {
    /// A shape without an outline.
    pub fn new(kind: ShapeKind, width: f64, length: f64, fill: impl Into<Paint>) -> Self {
        Self { kind, width, length, outline: Colour::NONE, outline_width: 0.0, fill: fill.into() }
    }

    /// A rectangle without an outline.
    pub fn bar(width: f64, length: f64, fill: impl Into<Paint>) -> Self {
        Self::new(ShapeKind::Bar, width, length, fill)
    }

    /// A diamond without an outline.
    pub fn diamond(width: f64, length: f64, fill: impl Into<Paint>) -> Self {
        Self::new(ShapeKind::Diamond, width, length, fill)
    }

    /// An ellipse without an outline.
    pub fn ellipse(width: f64, length: f64, fill: impl Into<Paint>) -> Self {
        Self::new(ShapeKind::Ellipse, width, length, fill)
    }

    /// Gives the shape an outline, which lies inside it.
    #[must_use]
    pub fn outlined(self, colour: Colour, width: f64) -> Self {
        Self { outline: colour, outline_width: width, ..self }
    }

    /// Bar, diamond or ellipse.
    pub fn kind(&self) -> ShapeKind {
        self.kind
    }

    /// The size across the border.
    pub fn width(&self) -> f64 {
        self.width
    }

    /// The size along the border, before the pattern is stretched to fit a leg.
    pub fn length(&self) -> f64 {
        self.length
    }

    /// The colour of the outline.
    pub fn outline(&self) -> Colour {
        self.outline
    }

    /// The width of the outline.
    pub fn outline_width(&self) -> f64 {
        self.outline_width
    }

    /// What lies within the outline.
    pub fn fill(&self) -> &Paint {
        &self.fill
    }
}

/// What fills a line or a shape.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Paint {
    /// One colour, or none.
    #[doc(alias = "Color")]
    Colour(Colour),
    /// `G( … )`: 2 to 8 evenly spaced colours, from the map's side outward.
    Gradient(Vec<Colour>),
}

impl Paint {
    pub(crate) fn is_none(&self) -> bool {
        *self == Self::Colour(Colour::NONE)
    }
}

impl From<Colour> for Paint {
    fn from(colour: Colour) -> Self {
        Self::Colour(colour)
    }
}
