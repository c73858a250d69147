//! Pieces of the SVG documents that we write.

use base64::prelude::{BASE64_STANDARD, Engine};
use mapwright_source::Error;
use resvg::tiny_skia::Pixmap;

use crate::encode::{self, Metadata};

/// Width and height, in the map's units.
pub(super) type Size = (f64, f64);

pub(super) const NAMESPACES: &str =
    r#"xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink""#;

/// An `<image>` that holds a file.
pub(super) fn image_element(media_type: &str, file: &[u8], (width, height): Size) -> String {
    let link = format!("data:{media_type};base64,{}", BASE64_STANDARD.encode(file));
    format!(
        r#"<image width="{width}" height="{height}" preserveAspectRatio="none" xlink:href="{link}"/>"#
    )
}

/// An `<image>` that holds pixels.
pub(super) fn png_element(pixels: Pixmap, size: Size) -> Result<String, Error> {
    Ok(image_element("image/png", &encode::png(pixels, &Metadata::default())?, size))
}

/// A `<rect>` of one colour, with its top left at `(x, y)`.
pub(super) fn rectangle(
    (x, y): (f64, f64),
    (width, height): Size,
    [red, green, blue]: [u8; 3],
) -> String {
    // As a style, which a map's own style sheet does not overrule.
    let style = format!("fill:#{red:02x}{green:02x}{blue:02x};stroke:none");
    format!("<rect x=\"{x}\" y=\"{y}\" width=\"{width}\" height=\"{height}\" style=\"{style}\"/>\n")
}
