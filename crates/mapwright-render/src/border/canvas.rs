//! The rectangle that a framed map is drawn on: just large enough for it, or a sheet of paper.

use mapwright_border::Layout;
use mapwright_source::Error;

use super::map::{Content, MapImage};
use super::markup::Size;
use super::options::{Format, Options};
use super::page::MM_AN_INCH;

/// Keeps a number that is whole, but for the rounding of decimal fractions, from moving a pixel.
pub(super) const SLACK: f64 = 1e-6;

/// A rectangle in whose coordinates the map's top left is at (0, 0).
pub(super) struct View {
    pub left: f64,
    pub top: f64,
    pub width: f64,
    pub height: f64,
}

pub(super) struct Canvas {
    /// Pixels for each unit of the map.
    pub scale: f64,
    map: Size,
    extent: f64,
    sheet: Option<Sheet>,
}

struct Sheet {
    /// In millimetres.
    size: Size,
    mm_a_unit: f64,
    /// How much further the border reaches at the top, for a title.
    overhang: f64,
}

impl Canvas {
    pub(super) fn new(layout: &Layout, map: &MapImage, options: &Options) -> Result<Self, Error> {
        let mut canvas = Self {
            scale: options.scale.unwrap_or(1.0),
            map: map.size(),
            extent: layout.extent(),
            sheet: None,
        };
        let Some(page) = options.page else { return Ok(canvas) };
        let (map_width, map_height) = map.size();
        let sides = layout.side_extent();
        let (width, height) = (map_width + 2.0 * sides, map_height + sides + layout.extent());
        let page = page.turned_for(map.size());
        let (room_width, room_height) = page.room()?;
        let mut mm_a_unit = (room_width / width).min(room_height / height);
        let keeps_scale = options.scale.is_some() || matches!(map.content, Content::Raster(_));
        if options.dots_an_inch.is_some() || !keeps_scale {
            let dots = options.dots_an_inch.unwrap_or_else(|| usual_dots_an_inch(page.size()));
            canvas.scale = dots / MM_AN_INCH * mm_a_unit;
        }
        if options.format == Format::Jpeg {
            // JPEG holds only a whole number of dots an inch, so the map gives way a little.
            let dots = (canvas.scale / mm_a_unit * MM_AN_INCH - SLACK).ceil().max(1.0);
            mm_a_unit = canvas.scale / dots * MM_AN_INCH;
        }
        canvas.sheet =
            Some(Sheet { size: page.size(), mm_a_unit, overhang: layout.extent() - sides });
        Ok(canvas)
    }

    /// The size of the paper in millimetres.
    pub(super) fn paper(&self) -> Option<Size> {
        self.sheet.as_ref().map(|sheet| sheet.size)
    }

    /// The resolution that gives the pixels the size of the paper.
    pub(super) fn pixels_a_metre(&self) -> Option<(f64, f64)> {
        let density = 1000.0 * self.scale / self.sheet.as_ref()?.mm_a_unit;
        Some((density, density))
    }

    pub(super) fn in_units(&self) -> View {
        match &self.sheet {
            None => around(self.map, self.extent.ceil()),
            Some(sheet) => sheet.view(self.map, 1.0, |length| (length * 1e4).round() / 1e4),
        }
    }

    /// In whole pixels, given those of the map.
    pub(super) fn in_pixels(&self, map: Size) -> View {
        match &self.sheet {
            None => around(map, (self.extent * self.scale - SLACK).ceil().abs()),
            Some(sheet) => sheet.view(map, self.scale, f64::round),
        }
    }
}

impl Sheet {
    fn view(&self, (map_width, map_height): Size, scale: f64, round: fn(f64) -> f64) -> View {
        let (width, height) = self.size;
        let [width, height] = [width, height].map(|mm| round(mm / self.mm_a_unit * scale));
        let left = round((map_width - width) / 2.0);
        let top = round((map_height - height - self.overhang * scale) / 2.0);
        // Adding zero turns -0 into 0.
        View { left: left + 0.0, top: top + 0.0, width, height }
    }
}

fn around((width, height): Size, margin: f64) -> View {
    // Not `-margin`, which would print as "-0".
    let corner = 0.0 - margin;
    View { left: corner, top: corner, width: width + 2.0 * margin, height: height + 2.0 * margin }
}

/// 300, but a poster is seen from further away, and gets no more pixels than A2 does.
fn usual_dots_an_inch((width, height): Size) -> f64 {
    const A2_AREA: f64 = 420.0 * 594.0;
    (300.0 * (A2_AREA / (width * height)).sqrt()).floor().clamp(1.0, 300.0)
}
