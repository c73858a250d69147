//! Boxes in the map's plane. They are `f64`, because an infinite map reaches far beyond `f32`.

use resvg::tiny_skia::{self, Transform};

/// A place in the map's pixels, as `Projection` gives them.
pub(super) type Point = (f64, f64);

#[derive(Clone, Copy, Debug)]
pub(super) struct Area {
    pub left: f64,
    pub top: f64,
    pub right: f64,
    pub bottom: f64,
}

impl From<[f64; 4]> for Area {
    fn from([left, top, width, height]: [f64; 4]) -> Self {
        Self { left, top, right: left + width, bottom: top + height }
    }
}

impl From<tiny_skia::Rect> for Area {
    fn from(rect: tiny_skia::Rect) -> Self {
        [rect.left(), rect.top(), rect.width(), rect.height()].map(f64::from).into()
    }
}

impl Area {
    pub(super) fn width(self) -> f64 {
        self.right - self.left
    }

    pub(super) fn height(self) -> f64 {
        self.bottom - self.top
    }

    /// The box around this one and, if there is one, another.
    pub(super) fn joined(self, other: Option<Self>) -> Self {
        let other = other.unwrap_or(self);
        Self {
            left: self.left.min(other.left),
            top: self.top.min(other.top),
            right: self.right.max(other.right),
            bottom: self.bottom.max(other.bottom),
        }
    }

    pub(super) fn moved(self, (x, y): Point) -> Self {
        Self {
            left: self.left + x,
            top: self.top + y,
            right: self.right + x,
            bottom: self.bottom + y,
        }
    }

    pub(super) fn scaled(self, factor: f64) -> Self {
        [self.left, self.top, self.width(), self.height()].map(|length| length * factor).into()
    }

    /// The box around the transformed one, unless a corner is not finite.
    pub(super) fn transformed(self, transform: Transform) -> Option<Self> {
        let mut corners = [
            (self.left, self.top),
            (self.right, self.top),
            (self.left, self.bottom),
            (self.right, self.bottom),
        ]
        .map(|(x, y)| tiny_skia::Point::from_xy(x as f32, y as f32));
        transform.map_points(&mut corners);
        tiny_skia::Rect::from_points(&corners).map(Self::from)
    }

    /// Rounded outward, and at least one pixel each way.
    pub(super) fn in_whole_pixels(self) -> Self {
        /// What a turned tile's corner may be off by.
        const SLACK: f64 = 0.01;
        let (left, top) = ((self.left + SLACK).floor(), (self.top + SLACK).floor());
        let right = (self.right - SLACK).ceil().max(left + 1.0);
        let bottom = (self.bottom - SLACK).ceil().max(top + 1.0);
        Self { left, top, right, bottom }
    }
}
