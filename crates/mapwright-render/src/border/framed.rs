//! The result of framing.

use std::fmt;

use mapwright_source::{Diagnostic, Error};
use resvg::tiny_skia::{BlendMode, Paint, Pixmap, Rect, Transform};

use super::fonts::Fonts;
use super::options::{Format, Options};
use crate::encode::{self, Metadata};
use crate::svg;

/// The file of a framed map or a contact sheet, and what the user should know of it.
#[derive(Clone)]
pub struct Framed {
    pub(super) bytes: Vec<u8>,
    pub(super) warnings: Vec<Diagnostic>,
    pub(super) hidden_corner: Option<f64>,
}

/// Draws a document of our own, and adds what its text lacks to `warnings`.
pub(super) fn draw(
    drawing: &str,
    scale: f64,
    options: &Options,
    warnings: &mut Vec<Diagnostic>,
) -> Result<Pixmap, Error> {
    let xml = svg::parse_xml(drawing).map_err(svg::undrawable)?;
    let fonts = Fonts::new(&options.fonts);
    let pixels = {
        let mut resolvers = svg::closed_resolvers();
        resolvers.font = &fonts;
        svg::draw(&xml, scale, &resolvers, &options.limits)?
    };
    warnings.extend(fonts.lettering_warnings());
    Ok(pixels)
}

/// The PNG or JPEG file of `pixels` on their background.
pub(super) fn file(
    mut pixels: Pixmap,
    metadata: &Metadata,
    options: &Options,
) -> Result<Vec<u8>, Error> {
    if let Some([red, green, blue]) = options.ground()
        && let Some(all) = Rect::from_xywh(0.0, 0.0, pixels.width() as f32, pixels.height() as f32)
    {
        let mut beneath =
            Paint { blend_mode: BlendMode::DestinationOver, anti_alias: false, ..Paint::default() };
        beneath.set_color_rgba8(red, green, blue, 255);
        pixels.fill_rect(all, &beneath, Transform::identity(), None);
    }
    match options.format {
        Format::Jpeg => encode::jpeg(&pixels, metadata),
        _ => encode::png(pixels, metadata),
    }
}

impl Framed {
    /// A drawing of our own, in the format that is asked for.
    pub(super) fn from_svg(drawing: String, options: &Options) -> Result<Self, Error> {
        let mut warnings = Vec::new();
        let bytes = match options.format {
            Format::Svg => drawing.into_bytes(),
            Format::Png | Format::Jpeg => {
                let pixels = draw(&drawing, options.scale.unwrap_or(1.0), options, &mut warnings)?;
                file(pixels, &Metadata::default(), options)?
            }
        };
        Ok(Self { bytes, warnings, hidden_corner: None })
    }

    /// The file.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// The file, without a copy.
    pub fn into_bytes(self) -> Vec<u8> {
        self.bytes
    }

    /// What the file does not keep of the map, such as a label or a colour profile.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }

    /// The side of the square that the border hides at each corner of the user's map, if any.
    pub fn hidden_corner(&self) -> Option<f64> {
        self.hidden_corner
    }
}

impl fmt::Debug for Framed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Framed")
            .field("bytes", &self.bytes.len())
            .field("warnings", &self.warnings)
            .field("hidden_corner", &self.hidden_corner)
            .finish()
    }
}
