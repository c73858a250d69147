//! A picture in memory.

use std::fmt;

use mapwright_source::{Diagnostic, Error};
use resvg::tiny_skia::Pixmap;

use crate::decode::Decoder;
use crate::encode::{self, Metadata};
use crate::limits::{Limits, check_scale};
use crate::{codes, svg};

/// Pixels of 8-bit RGBA, with the warnings about what they do not show.
///
/// Colours are held multiplied by their alpha, so those of a half transparent pixel are rounded.
///
/// ```
/// use mapwright_render::{Limits, Picture};
///
/// let flag = Picture::from_rgba(2, 1, &[255, 0, 0, 255, 0, 0, 255, 255])?;
/// let again = Picture::decode(&flag.to_png()?, &Limits::default())?;
/// assert_eq!(again.pixel(1, 0), Some([0, 0, 255, 255]));
/// # Ok::<(), mapwright_render::Error>(())
/// ```
#[derive(Clone, PartialEq)]
pub struct Picture {
    pixels: Pixmap,
    warnings: Vec<Diagnostic>,
}

impl Picture {
    pub(crate) fn new(pixels: Pixmap, warnings: Vec<Diagnostic>) -> Self {
        Self { pixels, warnings }
    }

    /// A picture of the given pixels: red, green, blue and alpha, row by row from the top.
    ///
    /// # Errors
    ///
    /// `picture`, if a side is 0 or there are not four bytes for each pixel.
    pub fn from_rgba(width: u32, height: u32, rgba: &[u8]) -> Result<Self, Error> {
        if u128::from(width) * u128::from(height) * 4 != rgba.len() as u128 {
            let message = format!("{} bytes are not {width}x{height} pixels of RGBA", rgba.len());
            return Err(Error::new(codes::PICTURE, message));
        }
        let limits = Limits::default().max_pixels(usize::MAX);
        let mut pixels = limits.blank(width.into(), height.into())?;
        Decoder::new(&limits).paint(&mut pixels, rgba, 4);
        Ok(Self::new(pixels, Vec::new()))
    }

    /// Reads a PNG, JPEG, GIF, WebP or BMP file, as it is stored: an Exif rotation is not applied.
    ///
    /// # Errors
    ///
    /// `picture` if the file is damaged or of another format, and `limit` if it has too many pixels.
    pub fn decode(file: &[u8], limits: &Limits) -> Result<Self, Error> {
        let broken =
            |cause| Error::new(codes::PICTURE, format!("cannot decode the picture: {cause}"));
        let decoder = Decoder::new(limits);
        let decoded = decoder.decode(file).map_err(|why| why.into_error(broken))?;
        let warnings = Vec::from_iter(decoded.damage.map(|cause| {
            let message = "the file is damaged or cut short, so part of it may be missing";
            Diagnostic::warning(codes::DAMAGED_IMAGE, message).with_help(cause)
        }));
        Ok(Self::new(decoded.pixels, warnings))
    }

    /// Draws an SVG document at `scale` pixels a unit.
    ///
    /// This is for drawings that need no font and no other file, such as those of borders and
    /// caverns. Text and linked images are left out with a warning; `border::MapImage` draws them.
    ///
    /// # Errors
    ///
    /// `picture` if the text is not SVG or the scale is not above 0, and `limit` if the picture
    /// would have too many pixels.
    pub fn from_svg(svg: &str, scale: f64, limits: &Limits) -> Result<Self, Error> {
        check_scale(scale)?;
        let xml = svg::parse_xml(svg).map_err(svg::undrawable)?;
        let mut warnings = Vec::new();
        if svg::elements(&xml, "text").next().is_some() {
            warnings.push(Diagnostic::warning(codes::LOST_LABELS, "the SVG's text is left out"));
        }
        if let Some(link) = svg::image_links(&xml).next() {
            let message = format!("linked images, such as {link}, are left out");
            warnings.push(Diagnostic::warning(codes::MISSING_IMAGE, message));
        }
        Ok(Self::new(svg::draw(&xml, scale, &svg::closed_resolvers(), limits)?, warnings))
    }

    /// The number of pixels across.
    pub fn width(&self) -> u32 {
        self.pixels.width()
    }

    /// The number of pixels down.
    pub fn height(&self) -> u32 {
        self.pixels.height()
    }

    /// The red, green, blue and alpha of a pixel. `None` outside the picture.
    pub fn pixel(&self, x: u32, y: u32) -> Option<[u8; 4]> {
        if x >= self.width() {
            return None;
        }
        let colour = self.pixels.pixel(x, y)?.demultiply();
        Some([colour.red(), colour.green(), colour.blue(), colour.alpha()])
    }

    /// The red, green, blue and alpha of all pixels, row by row from the top, as a texture or a
    /// browser's `ImageData` takes them.
    pub fn to_rgba(&self) -> Vec<u8> {
        self.pixels.clone().take_demultiplied()
    }

    /// An 8-bit RGBA PNG file.
    ///
    /// # Errors
    ///
    /// `picture`, if the encoder refuses the size.
    pub fn to_png(&self) -> Result<Vec<u8>, Error> {
        encode::png(self.pixels.clone(), &Metadata::default())
    }

    /// What was left out of the picture, or drawn in another way than its source asks.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }
}

impl fmt::Debug for Picture {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Picture")
            .field("width", &self.width())
            .field("height", &self.height())
            .field("warnings", &self.warnings)
            .finish_non_exhaustive()
    }
}
