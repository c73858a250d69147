//! What a tileset says about its tiles: classes, animations, probabilities and transformations.

use super::Tileset;
use super::edit::child_in_order;
use crate::tree::Element;

/// One step of a tile's animation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Frame {
    /// The tile of the same tileset that is shown.
    pub tile_id: u32,
    /// For how long, in milliseconds.
    pub duration_ms: u32,
}

impl Frame {
    /// A step that shows `tile_id` for `duration_ms` milliseconds.
    pub const fn new(tile_id: u32, duration_ms: u32) -> Self {
        Self { tile_id, duration_ms }
    }
}

/// How a terrain brush may turn a tileset's tiles to get more of them. By default, not at all.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Transformations {
    /// Tiles may be mirrored left to right.
    pub flip_horizontally: bool,
    /// Tiles may be mirrored top to bottom.
    pub flip_vertically: bool,
    /// Tiles may be given quarter turns.
    pub rotate: bool,
    /// A tile is only transformed where none fits as it is drawn.
    pub prefer_untransformed: bool,
}

impl Tileset {
    /// Changes a tile's class.
    pub fn set_tile_class(&mut self, tile_id: u32, class: &str) {
        if self.tile_class(tile_id) != class {
            self.tile_mut(tile_id).set_class(class);
        }
    }

    /// A tile's weight when one is picked at random. 1 by default.
    pub fn tile_probability(&self, tile_id: u32) -> f64 {
        self.tile(tile_id).and_then(|tile| tile.number("probability")).unwrap_or(1.0)
    }

    /// Changes a tile's weight. One that is negative or not finite becomes 0.
    pub fn set_tile_probability(&mut self, tile_id: u32, probability: f64) {
        if self.tile_probability(tile_id) != probability {
            self.tile_mut(tile_id).set_unless_default("probability", weight(probability), 1.0);
        }
    }

    /// A tile's animation. It is empty for a still tile.
    pub fn tile_animation(&self, tile_id: u32) -> Vec<Frame> {
        let Some(animation) = self.tile(tile_id).and_then(|tile| tile.child("animation")) else {
            return Vec::new();
        };
        let read = |frame: &Element| {
            Frame::new(frame.number("tileid").unwrap_or(0), frame.number("duration").unwrap_or(0))
        };
        animation.all("frame").map(read).collect()
    }

    /// Changes a tile's animation. No frames make it still.
    ///
    /// ```
    /// use mapwright_tmx::{Frame, Tileset};
    ///
    /// let mut water = Tileset::new("water", (16, 16), "water.png", (64, 16));
    /// water.set_tile_animation(0, &[Frame::new(0, 120), Frame::new(1, 80)]);
    /// assert_eq!(water.tile_animation(0)[1].duration_ms, 80);
    /// ```
    pub fn set_tile_animation(&mut self, tile_id: u32, frames: &[Frame]) {
        if self.tile_animation(tile_id) == frames {
            return;
        }
        let tile = self.tile_mut(tile_id);
        if frames.is_empty() {
            return tile.remove("animation");
        }
        child_in_order(tile, "animation").edit_list("frame", frames.len(), &|index, frame| {
            frame.set("tileid", frames[index].tile_id);
            frame.set("duration", frames[index].duration_ms);
        });
    }

    /// How a terrain brush may turn the tiles.
    pub fn transformations(&self) -> Transformations {
        let element = self.xml.child("transformations");
        let allows = |name| element.and_then(|element| element.flag(name)).unwrap_or(false);
        Transformations {
            flip_horizontally: allows("hflip"),
            flip_vertically: allows("vflip"),
            rotate: allows("rotate"),
            prefer_untransformed: allows("preferuntransformed"),
        }
    }

    /// Changes how a terrain brush may turn the tiles.
    pub fn set_transformations(&mut self, allowed: Transformations) {
        if self.transformations() != allowed {
            let element = child_in_order(self.xml_mut(), "transformations");
            element.set("hflip", u8::from(allowed.flip_horizontally));
            element.set("vflip", u8::from(allowed.flip_vertically));
            element.set("rotate", u8::from(allowed.rotate));
            element.set("preferuntransformed", u8::from(allowed.prefer_untransformed));
        }
    }
}

/// A probability that every reader accepts.
pub(super) fn weight(probability: f64) -> f64 {
    if probability.is_finite() && probability > 0.0 { probability } else { 0.0 }
}
