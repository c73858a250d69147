//! The map that a border goes around.

use std::fmt;
use std::path::{Path, PathBuf};

use mapwright_border::{Colour, suggested_scale};
use mapwright_source::{Diagnostic, Error, Files, MemoryFiles};
use resvg::tiny_skia::{Color, Pixmap, Transform};

use super::markup::Size;
use super::options::ReadOptions;
use super::raster::Raster;
use super::vector::Vector;
use crate::codes;
use crate::decode::RasterFormat;
use crate::limits::{Limits, check_scale};
use crate::picture::Picture;

/// A map to frame: a PNG, JPEG, GIF, WebP, BMP or SVG file, or a blank rectangle.
///
/// ```
/// use mapwright_render::MemoryFiles;
/// use mapwright_render::border::{MapImage, ReadOptions};
///
/// let svg = r#"<svg xmlns="http://www.w3.org/2000/svg" width="2in" height="1in"/>"#;
/// let files = MemoryFiles::new().with("maps/coast.svg", svg);
/// let map = MapImage::load(&files, "maps/coast.svg", &ReadOptions::default())?;
/// assert_eq!(map.size(), (192.0, 96.0));
/// # Ok::<(), mapwright_render::Error>(())
/// ```
pub struct MapImage {
    path: PathBuf,
    pub(super) content: Content,
    warnings: Vec<Diagnostic>,
}

pub(super) enum Content {
    Blank { size: Size, fill: Option<Colour> },
    Raster(Box<Raster>),
    Vector(Box<Vector>),
}

impl MapImage {
    /// A rectangle, for drawing a border alone. Without a `fill` it is transparent, or pale on a
    /// contact sheet.
    pub fn blank(width: f64, height: f64, fill: Option<Colour>) -> Self {
        let content = Content::Blank { size: (width, height), fill };
        Self { path: PathBuf::new(), content, warnings: Vec::new() }
    }

    /// Reads a map, and the images that an SVG map links to. The format is told from the content.
    ///
    /// # Errors
    ///
    /// `missing-file`, `unreadable-file`, `limit`, or `bad-image` if the file is damaged or of
    /// another format.
    pub fn load(
        files: &dyn Files,
        path: impl AsRef<Path>,
        options: &ReadOptions,
    ) -> Result<Self, Error> {
        let path = path.as_ref();
        Self::read(files, path, options.limits.read(files, path)?, options)
    }

    /// Reads a map from the bytes of its file. An SVG map then has no images to link to.
    ///
    /// # Errors
    ///
    /// `limit`, or `bad-image` if the file is damaged or of another format.
    pub fn from_bytes(file: impl Into<Vec<u8>>, options: &ReadOptions) -> Result<Self, Error> {
        Self::read(&MemoryFiles::new(), Path::new(""), file.into(), options)
    }

    fn read(
        files: &dyn Files,
        path: &Path,
        file: Vec<u8>,
        options: &ReadOptions,
    ) -> Result<Self, Error> {
        let in_file = |error: Error| error.map_diagnostics(|found| found.with_file(path));
        let mut warnings = Vec::new();
        let content = match RasterFormat::of(&file) {
            Some(format) => {
                let mut raster = Raster::read(format, file, &options.limits).map_err(in_file)?;
                warnings.extend(raster.damage.take().map(|damage| damage.with_file(path)));
                Content::Raster(Box::new(raster))
            }
            None => {
                let vector = Vector::read(files, path, file, options).map_err(in_file)?;
                Content::Vector(Box::new(vector))
            }
        };
        Ok(Self { path: path.into(), content, warnings })
    }

    /// The file that the map was read from. It is empty if there was none.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// What is wrong with a file that could be read all the same.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }

    /// Width and height as the map is meant to be seen, after any Exif rotation. The unit is a
    /// pixel, which in SVG is 1/96 inch.
    pub fn size(&self) -> (f64, f64) {
        match &self.content {
            Content::Blank { size, .. } => *size,
            Content::Raster(raster) => raster.size(),
            Content::Vector(vector) => vector.size(),
        }
    }

    /// The factor on a border's sizes that suits the map: [`suggested_scale`], or 1 if it is blank.
    pub fn usual_thickness(&self) -> f64 {
        let (width, height) = self.size();
        match self.content {
            Content::Blank { .. } => 1.0,
            _ => suggested_scale(width, height),
        }
    }

    /// The scale at which a PNG keeps the detail of the sharpest picture within an SVG map. `None`
    /// for other maps, and if it holds none but icons.
    pub fn finest_scale(&self) -> Option<f64> {
        self.vector()?.finest_scale()
    }

    /// A warning, if a framed SVG that is saved at `output` would not find the map's linked images.
    pub fn check_links(&self, files: &dyn Files, output: &Path) -> Option<Diagnostic> {
        let link = self.vector()?.relative_link.as_ref()?;
        let folder = |file: &Path| files.identity(file.parent().unwrap_or(Path::new("")));
        if folder(output) == folder(&self.path) {
            return None;
        }
        let message = format!("the map links to {link}, which is not beside the framed map");
        let warning = Diagnostic::warning(codes::MOVED_LINK, message);
        Some(warning.with_file(&self.path).with_help("save it in the map's folder"))
    }

    /// The map alone and upright, at `scale` pixels a unit.
    ///
    /// # Errors
    ///
    /// `picture` if the scale is not above 0, and `limit` if there would be too many pixels.
    pub fn draw(&self, scale: f64, limits: &Limits) -> Result<Picture, Error> {
        check_scale(scale)?;
        Ok(Picture::new(self.pixels(scale, limits)?, self.pixel_warnings()))
    }

    /// A generator's `options` with accent colours that suit the map. A blank map changes nothing.
    ///
    /// # Errors
    ///
    /// `picture`, if no pixels can be made of the map.
    #[doc(alias = "lend_colors")]
    pub fn lend_colours(
        &self,
        options: mapwright_border::Options,
    ) -> Result<mapwright_border::Options, Error> {
        const SAMPLE_SIDE: f64 = 256.0;
        if let Content::Blank { .. } = self.content {
            return Ok(options);
        }
        let sample = self.thumbnail(SAMPLE_SIDE, &Limits::default())?;
        Ok(options.colours_from(&sample.take_demultiplied()))
    }

    pub(super) fn vector(&self) -> Option<&Vector> {
        match &self.content {
            Content::Vector(vector) => Some(vector),
            _ => None,
        }
    }

    /// What our pixels cannot keep of the map.
    pub(super) fn pixel_warnings(&self) -> Vec<Diagnostic> {
        let warnings = match &self.content {
            Content::Blank { .. } => return Vec::new(),
            Content::Raster(raster) => &raster.pixel_warnings,
            Content::Vector(vector) => &vector.pixel_warnings,
        };
        warnings.iter().map(|warning| warning.clone().with_file(&self.path)).collect()
    }

    /// The map with its longer side `side` pixels long.
    pub(super) fn thumbnail(&self, side: f64, limits: &Limits) -> Result<Pixmap, Error> {
        let (width, height) = self.size();
        self.pixels(side / width.max(height), limits)
    }

    /// The map stretched to the whole number of pixels that is nearest to `scale` a unit.
    pub(super) fn pixels(&self, scale: f64, limits: &Limits) -> Result<Pixmap, Error> {
        let (width, height) = self.size();
        let (columns, rows) = ((width * scale).round().max(1.0), (height * scale).round().max(1.0));
        let mut pixels = limits.blank(columns, rows)?;
        let fit = Transform::from_scale((columns / width) as f32, (rows / height) as f32);
        match &self.content {
            Content::Blank { fill, .. } => {
                if let Some([red, green, blue]) = fill.and_then(Colour::to_rgb) {
                    pixels.fill(Color::from_rgba8(red, green, blue, 255));
                }
            }
            Content::Raster(raster) => raster.draw(fit, scale, &mut pixels),
            Content::Vector(vector) => resvg::render(&vector.tree, fit, &mut pixels.as_mut()),
        }
        Ok(pixels)
    }
}

impl fmt::Debug for MapImage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("MapImage")
            .field("path", &self.path)
            .field("size", &self.size())
            .finish_non_exhaustive()
    }
}
