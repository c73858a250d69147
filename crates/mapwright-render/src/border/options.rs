//! How a map is read, and how it is framed.

use std::fmt;
use std::path::PathBuf;
use std::sync::Arc;

use mapwright_border::Colour;

use super::page::Page;
use crate::limits::Limits;

/// How a [`MapImage`](super::MapImage) is read.
///
/// By default there are no fonts, so the result is the same on every computer, and the labels of an
/// SVG map are missing from a PNG, with a warning.
#[derive(Clone, Default)]
pub struct ReadOptions {
    pub(super) limits: Limits,
    pub(super) fonts: Vec<Arc<Vec<u8>>>,
    pub(super) uses_system_fonts: bool,
    pub(super) link_folders: Vec<PathBuf>,
}

impl ReadOptions {
    /// The bounds on the map's file and pixels.
    #[must_use]
    pub fn limits(mut self, limits: Limits) -> Self {
        self.limits = limits;
        self
    }

    /// Lets an SVG map link to images in or below this folder too.
    ///
    /// By default it may read only from its own folder down, so that a map from someone else cannot
    /// copy your private pictures into the result. Pipes and devices are never read.
    #[must_use]
    pub fn allow_links_in(mut self, folder: impl Into<PathBuf>) -> Self {
        self.link_folders.push(folder.into());
        self
    }

    /// Adds a TrueType or OpenType file for the labels of an SVG map.
    #[must_use]
    pub fn font(mut self, file: impl Into<Vec<u8>>) -> Self {
        self.fonts.push(Arc::new(file.into()));
        self
    }

    /// Whether labels may use the computer's fonts. They are looked for only if the map has text.
    #[cfg(feature = "system-fonts")]
    #[must_use]
    pub fn system_fonts(mut self, allowed: bool) -> Self {
        self.uses_system_fonts = allowed;
        self
    }
}

impl fmt::Debug for ReadOptions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ReadOptions")
            .field("limits", &self.limits)
            .field("fonts", &self.fonts.len())
            .field("uses_system_fonts", &self.uses_system_fonts)
            .field("link_folders", &self.link_folders)
            .finish()
    }
}

/// The kind of file to make.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// 8-bit RGBA.
    #[default]
    Png,
    /// A document that holds the map and the border.
    Svg,
    /// Without transparency, so the background is white unless another is given.
    Jpeg,
}

/// How a map is [framed](super::frame()), or a [contact sheet](super::contact_sheet) drawn.
///
/// ```
/// use mapwright_render::border::{Format, Options};
///
/// let for_print = Options::default().format(Format::Png).scale(3.0).thickness(1.5);
/// ```
#[derive(Clone, Debug, Default)]
pub struct Options {
    pub(super) format: Format,
    pub(super) thickness: Option<f64>,
    pub(super) scale: Option<f64>,
    pub(super) dots_an_inch: Option<f64>,
    pub(super) page: Option<Page>,
    pub(super) background: Option<Colour>,
    pub(super) fonts: ReadOptions,
    pub(super) sheet_map_size: Option<(f64, f64)>,
    pub(super) limits: Limits,
}

impl Options {
    /// The kind of file. The default is PNG.
    #[must_use]
    pub fn format(mut self, format: Format) -> Self {
        self.format = format;
        self
    }

    /// Multiplies the border's sizes. The default is the map's
    /// [`usual_thickness`](super::MapImage::usual_thickness).
    #[must_use]
    pub fn thickness(mut self, factor: f64) -> Self {
        self.thickness = Some(factor);
        self
    }

    /// The pixels of a PNG for each unit of the map. At the default, 1, no pixel of the map changes.
    #[must_use]
    pub fn scale(mut self, pixels_a_unit: f64) -> Self {
        self.scale = Some(pixels_a_unit);
        self
    }

    /// Fits the framed map to a sheet of paper, and centres it there. A contact sheet ignores this.
    #[must_use]
    pub fn page(mut self, page: Page) -> Self {
        self.page = Some(page);
        self
    }

    /// The resolution of a [page](Self::page), in place of a [scale](Self::scale). By default a map
    /// of pixels keeps them, and any other gets 300, or less on paper larger than A2.
    #[doc(alias = "dpi")]
    #[must_use]
    pub fn dots_an_inch(mut self, dots: f64) -> Self {
        self.dots_an_inch = Some(dots);
        self
    }

    /// The colour behind the map and its border. By default a page, a contact sheet and a JPEG are
    /// white, and anything else is transparent.
    #[must_use]
    pub fn background(mut self, colour: Colour) -> Self {
        self.background = Some(colour);
        self
    }

    /// Takes the fonts of `fonts` for the border's title and labels. Without any, those are missing
    /// from a PNG or JPEG, with a warning.
    #[must_use]
    pub fn fonts(mut self, fonts: ReadOptions) -> Self {
        self.fonts = fonts;
        self
    }

    /// The background as numbers, which every viewer knows, unless it is transparent.
    pub(super) fn ground(&self) -> Option<[u8; 3]> {
        let white = Colour::WHITE.to_rgb();
        match self.background.map(Colour::to_rgb) {
            None | Some(None) if self.format == Format::Jpeg => white,
            None if self.page.is_some() => white,
            given => given.flatten(),
        }
    }

    /// The size of each map on a contact sheet. By default it has the map's shape, and about the
    /// area of 360 by 270.
    #[must_use]
    pub fn sheet_map_size(mut self, width: f64, height: f64) -> Self {
        self.sheet_map_size = Some((width, height));
        self
    }

    /// The bounds on the pixels that are drawn.
    #[must_use]
    pub fn limits(mut self, limits: Limits) -> Self {
        self.limits = limits;
        self
    }
}
