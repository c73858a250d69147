//! What is left of a border once its saves and braces are worked out.

use super::band::Band;
use crate::colour::Colour;
use crate::syntax::{Graticule, Title};

/// A border as it is on any map.
#[derive(Clone, Debug, Default)]
pub(crate) struct Plan {
    pub bands: Vec<Band>,
    /// How far the border reaches beyond the map.
    pub extent: f64,
    pub clip: Option<Clip>,
    pub boxes: Option<Box<CornerBoxes>>,
    pub title: Option<Written<Title>>,
    pub graticule: Option<Written<Graticule>>,
    /// Whether the border has been moved onto the map.
    pub is_inside: bool,
}

/// A part of the border, and the element to blame if it does not fit.
#[derive(Clone, Debug)]
pub(crate) struct Written<T> {
    pub part: T,
    pub element: usize,
}

impl Plan {
    /// Moves everything inward by the extent. No clip is left, since it would punch holes into a
    /// picture that is to keep its shape.
    pub(super) fn move_inside(&mut self) {
        for band in &mut self.bands {
            band.inner -= self.extent;
        }
        if let Some(boxes) = &mut self.boxes {
            boxes.centre -= self.extent;
        }
        self.extent = 0.0;
        self.clip = None;
    }
}

/// What all the clips together hide. Each takes a strip from the map's sides and a square from its
/// corners, so the widest strip and the largest square cover the rest.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Clip {
    pub strip: f64,
    pub square: f64,
    /// The element to blame if the clip does not fit.
    pub element: usize,
}

#[derive(Clone, Debug)]
pub(crate) struct CornerBoxes {
    pub size: f64,
    pub colour: Colour,
    pub frame: Plan,
    /// How far outside the map's corner each is centred, both ways.
    pub centre: f64,
}
