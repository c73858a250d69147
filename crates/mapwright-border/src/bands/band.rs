//! The rings that a border is made of.

use std::sync::Arc;

use super::motif::Motif;
use crate::colour::Colour;
use crate::syntax::{Item, Paint};

/// One line, pattern, knot or row of labels, with the distances from the map's edge that it lies between.
///
/// ```
/// use mapwright_border::Border;
///
/// let layout = Border::parse("VS(2) L(3, navy)")?.layout(400.0, 300.0)?;
/// let line = &layout.bands()[0];
/// assert_eq!((line.inner(), line.outer()), (2.0, 5.0));
/// # Ok::<(), mapwright_border::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Band {
    pub(crate) inner: f64,
    pub(crate) width: f64,
    pub(crate) notch: f64,
    pub(crate) kind: BandKind,
    /// The placed shapes of a pattern.
    pub(crate) motif: Option<Arc<Motif>>,
    /// The element to blame if the band does not fit.
    pub(crate) element: usize,
}

/// What a [`Band`] holds, with its sizes as they are written, whatever the layout's scale.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum BandKind {
    /// A line.
    Line(Paint),
    /// A pattern.
    Pattern(Arc<[Item]>),
    /// A knot.
    #[non_exhaustive]
    Knot {
        /// The width of the cord.
        cord: f64,
        /// The colour of the cord.
        colour: Colour,
    },
    /// The labels of a graticule.
    Graticule,
}

impl Band {
    /// The distance of the side nearer the map. It is negative where the band lies on the map.
    pub fn inner(&self) -> f64 {
        self.inner
    }

    /// The distance of the far side.
    pub fn outer(&self) -> f64 {
        self.inner + self.width
    }

    /// The side of the square taken out of each corner, or 0 for plain corners.
    pub fn notch(&self) -> f64 {
        self.notch
    }

    /// What is painted in the band.
    pub fn kind(&self) -> &BandKind {
        &self.kind
    }

    pub(crate) fn middle(&self) -> f64 {
        self.inner + self.width / 2.0
    }

    pub(crate) fn scaled(&self, scale: f64) -> Self {
        Self {
            inner: self.inner * scale,
            width: self.width * scale,
            notch: self.notch * scale,
            ..self.clone()
        }
    }
}
