//! Turning drawings into PNG files.

use mapwright::source::{Diagnostic, Error};
use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg;

/// 400 MB of pixels.
const MAX_PIXELS: u64 = 100_000_000;

/// A transparent picture, unless it would be empty or past the pixel limit.
pub(crate) fn blank_picture(width: f64, height: f64) -> Result<Pixmap, Error> {
    let (width, height) = (width.ceil(), height.ceil());
    if width * height > MAX_PIXELS as f64 {
        let message =
            format!("a picture of {width}x{height} is over the limit of {MAX_PIXELS} pixels");
        return Err(Diagnostic::error("limit", message).with_help("draw it smaller").into());
    }
    Pixmap::new(width as u32, height as u32)
        .ok_or_else(|| Error::new("picture", format!("cannot make a picture of {width}x{height}")))
}

/// Draws an SVG document that has no text, at `scale` pixels a unit.
pub(crate) fn draw_svg(svg: &str, scale: f32) -> Result<Pixmap, Error> {
    let tree = usvg::Tree::from_str(svg, &usvg::Options::default(), &usvg::Resolvers::default())
        .map_err(|cause| Error::new("picture", format!("cannot draw the picture: {cause}")))?;
    let size = tree.size();
    let mut picture = blank_picture((size.width() * scale).into(), (size.height() * scale).into())?;
    resvg::render(&tree, Transform::from_scale(scale, scale), &mut picture.as_mut());
    Ok(picture)
}

/// An 8-bit RGBA PNG file.
pub(crate) fn encode_png(picture: &Pixmap) -> Result<Vec<u8>, Error> {
    picture
        .encode_png()
        .map_err(|cause| Error::new("picture", format!("cannot make a PNG: {cause}")))
}
