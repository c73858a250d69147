//! The map that a border goes around.

mod fonts;
mod frame;
mod raster;
mod vector;

use std::path::{Path, PathBuf};

use base64::prelude::{BASE64_STANDARD, Engine};
use mapwright::border::{Colour, Diagnostic, Error, suggested_scale};
use mapwright::source::read_bytes;
use resvg::tiny_skia::{FilterQuality, Pixmap, PixmapPaint, Transform};

use crate::shell::{self, Disk};
use raster::Raster;
use vector::Vector;

const MAX_FILE_BYTES: u64 = 512 << 20;

type Size = (f64, f64);

pub(super) enum Map {
    Blank(Size, Option<Colour>),
    Image(Image),
}

impl Map {
    pub(super) fn size(&self) -> Size {
        match self {
            Self::Blank(size, _) => *size,
            Self::Image(image) => image.size(),
        }
    }

    /// The thickness of a border that the user has not asked to change.
    pub(super) fn usual_scale(&self) -> f64 {
        match (self, self.size()) {
            (Self::Blank(..), _) => 1.0,
            (Self::Image(_), (width, height)) => suggested_scale(width, height),
        }
    }
}

/// The user's own map.
pub(super) struct Image {
    path: PathBuf,
    content: Content,
}

enum Content {
    Raster(Box<Raster>),
    Vector(Box<Vector>),
}

impl Image {
    /// The format is told from the content, since maps are often saved under the wrong ending.
    pub(super) fn load(disk: &Disk, path: &Path) -> Result<Self, Error> {
        let bytes = read_bytes(disk, path, MAX_FILE_BYTES)?;
        let content = match bytes.as_slice() {
            [0x89, b'P', b'N', b'G', ..] => Raster::png(bytes).map(Box::new).map(Content::Raster),
            [0xFF, 0xD8, 0xFF, ..] => Raster::jpeg(bytes).map(Box::new).map(Content::Raster),
            _ => Vector::read(disk, path, bytes).map(Box::new).map(Content::Vector),
        };
        let in_file = |error: Error| error.map_diagnostics(|found| found.with_file(path));
        let image = Self { path: path.into(), content: content.map_err(in_file)? };
        if let Content::Raster(raster) = &image.content {
            image.warn(raster.damage.clone());
        }
        Ok(image)
    }

    /// The size as the map is meant to be seen, after any rotation.
    pub(super) fn size(&self) -> Size {
        match &self.content {
            Content::Raster(raster) => raster.size(),
            Content::Vector(vector) => vector.size(),
        }
    }

    /// The map with its longer side `side` pixels long.
    pub(super) fn thumbnail(&self, side: f64) -> Result<Pixmap, Error> {
        let (width, height) = self.size();
        self.pixels(side / width.max(height))
    }

    /// The map, upright, at `scale` pixels a unit.
    fn pixels(&self, scale: f64) -> Result<Pixmap, Error> {
        let (width, height) = self.size();
        let (columns, rows) = ((width * scale).round().max(1.0), (height * scale).round().max(1.0));
        let mut picture = shell::blank_picture(columns, rows)?;
        let fit = Transform::from_scale((columns / width) as f32, (rows / height) as f32);
        match &self.content {
            Content::Raster(raster) => {
                resample(&raster.pixels, fit.pre_concat(raster.upright()), scale, &mut picture)?;
            }
            Content::Vector(vector) => resvg::render(&vector.tree, fit, &mut picture.as_mut()),
        }
        Ok(picture)
    }

    fn warn(&self, warnings: impl IntoIterator<Item = Diagnostic>) {
        for warning in warnings {
            shell::report([&warning.with_file(&self.path)]);
        }
    }
}

/// Draws `source` through `place`, which changes its size by about `scale`.
fn resample(source: &Pixmap, place: Transform, scale: f64, out: &mut Pixmap) -> Result<(), Error> {
    let paint = |quality| PixmapPaint { quality, ..PixmapPaint::default() };
    if scale >= 0.5 {
        let quality = if scale == 1.0 { FilterQuality::Nearest } else { FilterQuality::Bicubic };
        out.draw_pixmap(0, 0, source.as_ref(), &paint(quality), place, None);
        return Ok(());
    }
    // A filter looks at a few pixels only, so a large reduction goes by halves.
    let (width, height) = (source.width() as f32, source.height() as f32);
    let mut half = shell::blank_picture(f64::from(width) / 2.0, f64::from(height) / 2.0)?;
    let (x, y) = (half.width() as f32 / width, half.height() as f32 / height);
    let halve = Transform::from_scale(x, y);
    half.draw_pixmap(0, 0, source.as_ref(), &paint(FilterQuality::Bilinear), halve, None);
    resample(&half, place.pre_scale(1.0 / x, 1.0 / y), scale * 2.0, out)
}

/// Draws a border, or says what to do about one that is too large or too fine for a PNG.
pub(super) fn draw_svg(svg: &str, scale: f64) -> Result<Pixmap, Error> {
    let advice = "write an SVG instead, or use a smaller --scale or a coarser pattern";
    shell::draw_svg(svg, scale as f32)
        .map_err(|error| error.map_diagnostics(|found| found.with_help(advice)))
}

/// An SVG `<image>` that holds a picture.
pub(super) fn png_element(picture: &Pixmap, size: Size) -> Result<String, Error> {
    Ok(image_element("image/png", &shell::encode_png(picture)?, size))
}

fn image_element(media_type: &str, file: &[u8], (width, height): Size) -> String {
    let link = format!("data:{media_type};base64,{}", BASE64_STANDARD.encode(file));
    format!(
        r#"<image width="{width}" height="{height}" preserveAspectRatio="none" xlink:href="{link}"/>"#
    )
}

fn unreadable(format: &str, cause: impl std::fmt::Display) -> Error {
    Error::new("bad-image", format!("cannot read the map as {format}: {cause}"))
}
