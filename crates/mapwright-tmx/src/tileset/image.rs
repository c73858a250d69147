//! The pictures of a tileset.

use std::path::{Path, PathBuf};

use mapwright_source::{Files, ImageSize, normalize_path};

use crate::xml::Element;

/// A picture that a tileset refers to. It is measured, but never decoded.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Image {
    pub(super) path: Option<PathBuf>,
    pub(super) size: Option<(u32, u32)>,
    pub(super) missing: bool,
    pub(super) transparent: Option<[u8; 3]>,
}

impl Image {
    pub(super) fn read(element: &Element, holder: &Path, files: &dyn Files) -> Self {
        let source = element.get("source").filter(|source| !source.is_empty());
        let path = source.map(|source| files.resolve(holder, &source));
        let found = path.as_deref().map_or(ImageSize::Unknown, |path| files.image_size(path));
        let size = match found {
            ImageSize::Known(width, height) => Some((width, height)),
            _ => element.number("width").zip(element.number("height")),
        };
        let colour = element.get("trans").unwrap_or_default();
        let colour = u32::from_str_radix(colour.trim_start_matches('#'), 16).ok();
        Self {
            path: path.as_deref().map(normalize_path),
            size,
            missing: found == ImageSize::Missing,
            transparent: colour
                .map(u32::to_be_bytes)
                .map(|[_, red, green, blue]| [red, green, blue]),
        }
    }

    /// Where the picture is, unless it is embedded in the XML.
    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    /// Width and height in pixels: measured if the file could be, or else as declared.
    pub fn size(&self) -> Option<(u32, u32)> {
        self.size
    }

    /// Whether the file is known not to exist.
    pub fn is_missing(&self) -> bool {
        self.missing
    }

    /// The red, green and blue of the colour that is drawn as transparent.
    pub fn transparent_color(&self) -> Option<[u8; 3]> {
        self.transparent
    }
}
