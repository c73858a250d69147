//! A border fitted to a map. Whatever can go wrong with a map's size is found here, so that drawing
//! cannot fail.

pub(crate) mod axis;
pub(crate) mod cartouche;
pub(crate) mod contour;
mod fit;
pub(crate) mod lettering;
pub(crate) mod weave;

use mapwright_source::Error;

use crate::bands::band::Band;
use crate::bands::plan::Plan;
use crate::border::Border;
use crate::codes;
use cartouche::Cartouche;
use contour::Area;

const MAP_SIDES: std::ops::RangeInclusive<f64> = 0.001..=1e9;
const SCALES: std::ops::RangeInclusive<f64> = 1e-6..=1e6;

impl Border {
    /// Fits the border around a map that reaches from (0, 0) to (`width`, `height`).
    ///
    /// # Errors
    ///
    /// `does-not-fit` if the map is too small for a part of the border,
    /// `bad-size` unless each side is from 0.001 to 1e9, and `limit` if there are too many shapes.
    pub fn layout(&self, width: f64, height: f64) -> Result<Layout, Error> {
        self.layout_scaled(width, height, 1.0)
    }

    /// As [`layout`](Self::layout), with every size in the border multiplied by `scale`.
    ///
    /// [`suggested_scale`] gives one that suits the map.
    ///
    /// # Errors
    ///
    /// As [`layout`](Self::layout), and `bad-size` unless the scale is from 1e-6 to 1e6.
    pub fn layout_scaled(&self, width: f64, height: f64, scale: f64) -> Result<Layout, Error> {
        Layout::new(self, width, height, scale)
    }
}

/// A border that fits its map. All lengths are in the map's units, with (0, 0) at its top left.
///
/// ```
/// use mapwright_border::Border;
///
/// let layout = Border::parse("L(1, black) VS(2) L(3, navy)")?.layout_scaled(1600.0, 1200.0, 2.0)?;
/// assert_eq!(layout.extent(), 12.0);
/// assert!(layout.to_svg().contains(r#"viewBox="-12 -12 1624 1224""#));
/// # Ok::<(), mapwright_border::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Layout {
    width: f64,
    height: f64,
    bands: Vec<Band>,
    /// The drawing is made in the border's own units, and then enlarged by `scale`.
    pub(crate) plan: Plan,
    pub(crate) area: Area,
    pub(crate) scale: f64,
    pub(crate) cartouche: Option<Cartouche>,
}

impl Layout {
    fn new(border: &Border, width: f64, height: f64, scale: f64) -> Result<Self, Error> {
        if !MAP_SIDES.contains(&width) || !MAP_SIDES.contains(&height) {
            let message = format!("a map's sides must be from 0.001 to 1e9, not {width}x{height}");
            return Err(Error::new(codes::BAD_SIZE, message));
        } else if !SCALES.contains(&scale) {
            let message = format!("a border's scale must be from 1e-6 to 1e6, not {scale}");
            return Err(Error::new(codes::BAD_SIZE, message));
        }
        let area = Area { width: width / scale, height: height / scale };
        let cartouche = fit::check(border, area)?;
        let bands = border.plan.bands.iter().map(|band| band.scaled(scale)).collect();
        Ok(Self { width, height, bands, plan: border.plan.clone(), area, scale, cartouche })
    }

    /// The width and height of the map.
    pub fn map_size(&self) -> (f64, f64) {
        (self.width, self.height)
    }

    /// How far the border reaches beyond each side of the map. A title that stands above the
    /// border counts for all four.
    pub fn extent(&self) -> f64 {
        let title = self.cartouche.as_ref().map_or(0.0, Cartouche::outer);
        self.side_extent().max(title * self.scale)
    }

    /// How far the border reaches beyond the left, right and bottom of the map, where there is no
    /// title.
    pub fn side_extent(&self) -> f64 {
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
