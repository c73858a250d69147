//! What is left of a border once its saves and braces are worked out.

use super::band::Band;
use crate::colour::Colour;

/// A border as it is on any map.
#[derive(Clone, Debug, Default)]
pub(crate) struct Plan {
    pub bands: Vec<Band>,
    /// How far the border reaches beyond the map.
    pub extent: f64,
    pub clip: Option<Clip>,
    pub boxes: Option<Box<CornerBoxes>>,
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
