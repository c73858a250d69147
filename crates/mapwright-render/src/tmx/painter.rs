//! The state of drawing one map. `tiles`, `objects` and `backdrops` each add one kind of layer.

use mapwright_tmx::{Map, Projection};

use super::art::Art;
use super::canvas::Canvas;
use super::layers::{Shown, Tint};

pub(super) struct Painter<'a> {
    pub map: &'a Map,
    pub projection: Projection,
    pub art: Art<'a>,
    pub canvas: Canvas,
    /// Of the layer that is being drawn.
    pub tint: Tint,
    /// With a viewport, the [distance](super::tiles::reach) from it beyond which tiles are skipped.
    pub tile_reach: Option<f64>,
}

impl Painter<'_> {
    /// Makes what follows part of a layer.
    pub(super) fn enter(&mut self, shown: &Shown) {
        let (x, y) = shown.offset;
        self.canvas.shift = (x, y - shown.lift);
        self.canvas.opacity = shown.opacity;
        self.canvas.blend_mode = shown.blend_mode;
        self.tint = shown.tint;
    }
}
