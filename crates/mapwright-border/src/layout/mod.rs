//! A border fitted to a map.

mod band;
mod contour;
mod fit;
mod motif;
mod weave;

use crate::resolve::Plan;
use crate::{Border, Colour, Error, Fragment, draw};

pub use band::{Band, BandKind};
pub(crate) use contour::{Area, Contour, Leg, LegKind, Point};
pub(crate) use motif::{Motif, Placed, Run};
pub(crate) use weave::{Weave, knot_rows};

const MAP_SIDES: std::ops::RangeInclusive<f64> = 0.001..=1e9;
const SCALES: std::ops::RangeInclusive<f64> = 1e-6..=1e6;

/// A border that fits its map. All lengths are in the map's units, with (0, 0) at its top left.
#[derive(Clone, Debug)]
pub struct Layout {
    width: f64,
    height: f64,
    bands: Vec<Band>,
    /// The drawing is made in the border's own units, and then enlarged by `scale`.
    pub(crate) plan: Plan,
    pub(crate) area: Area,
    pub(crate) scale: f64,
}

impl Layout {
    pub(crate) fn new(border: &Border, width: f64, height: f64, scale: f64) -> Result<Self, Error> {
        if !MAP_SIDES.contains(&width) || !MAP_SIDES.contains(&height) {
            let message = format!("a map's sides must be from 0.001 to 1e9, not {width}x{height}");
            return Err(Error::new("bad-size", message));
        } else if !SCALES.contains(&scale) {
            let message = format!("a border's scale must be from 1e-6 to 1e6, not {scale}");
            return Err(Error::new("bad-size", message));
        }
        let area = Area { width: width / scale, height: height / scale };
        fit::check(border, area)?;
        let bands = border.plan.bands.iter().map(|band| band.scaled(scale)).collect();
        Ok(Self { width, height, bands, plan: border.plan.clone(), area, scale })
    }

    /// The width and height of the map.
    pub fn map_size(&self) -> (f64, f64) {
        (self.width, self.height)
    }

    /// How far the border reaches beyond each side of the map.
    pub fn extent(&self) -> f64 {
        self.plan.extent * self.scale
    }

    /// The bands in painting order, without those of the corner boxes.
    pub fn bands(&self) -> &[Band] {
        &self.bands
    }

    /// The corners, clockwise, of the part of the map that stays visible. `None` if all of it does.
    pub fn clip(&self) -> Option<Vec<(f64, f64)>> {
        let map = Area { width: self.width, height: self.height };
        let clip = self.plan.clip?;
        let notch = (clip.square - clip.strip) * self.scale;
        Some(map.contour(-clip.strip * self.scale, notch).vertices())
    }

    /// An SVG document of the border alone, transparent where nothing is painted.
    ///
    /// The map's top left corner is at (0, 0) of its view box.
    pub fn to_svg(&self) -> String {
        draw::document(self, Colour::NONE)
    }

    /// An SVG document in which the visible part of the map is painted in one colour.
    pub fn to_svg_filled(&self, map_colour: Colour) -> String {
        draw::document(self, map_colour)
    }

    /// The border as a piece of SVG to lay over a map of your own.
    ///
    /// Every id in it starts with `id_prefix`, so give each border in a document a different one.
    /// The prefix is an ASCII letter or `_`, then letters, digits, `_` and `-`.
    pub fn fragment(&self, id_prefix: &str) -> Result<Fragment, Error> {
        Fragment::new(self, id_prefix)
    }
}

/// The scale at which a border drawn for an 800 by 600 map suits one of this size.
///
/// It follows the square root of the map's area, in steps that keep whole-numbered lines sharp,
/// and is smaller for a narrow strip, so that the corners still fit.
pub fn suggested_scale(width: f64, height: f64) -> f64 {
    const USUAL_AREA: f64 = 800.0 * 600.0;
    const SHORTEST_SIDE: f64 = 240.0;
    let exact = (width * height / USUAL_AREA).sqrt();
    let stepped = match exact {
        1.75.. => exact.round(),
        1.25.. => 1.5,
        0.7.. => 1.0,
        0.4.. => 0.5,
        _ => exact,
    };
    stepped.min(width.min(height) / SHORTEST_SIDE)
}

/// Rounds down, but not a number that is whole save for the rounding of decimal fractions.
fn floor(number: f64) -> f64 {
    (number + 1e-9).floor()
}
