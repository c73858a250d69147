//! The pictures of tilesets and image layers.

use std::path::{Path, PathBuf};

use mapwright_source::__support::normalize_path;
use mapwright_source::{Files, ImageSize};

use crate::data::unbase64;
use crate::tree::Element;

/// A picture that a tileset or an image layer refers to. It is measured, but never decoded.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Image {
    path: Option<PathBuf>,
    pub(crate) identity: Option<PathBuf>,
    size: Option<(u32, u32)>,
    missing: bool,
    pub(crate) transparent: Option<[u8; 3]>,
    /// The `<data>` of a picture that is embedded in the XML.
    data: Option<Element>,
}

impl Image {
    /// The image of `owner`, whose paths are relative to the file `base`.
    pub(crate) fn read(owner: &Element, base: &Path, files: &dyn Files) -> Option<Self> {
        let element = owner.child("image")?;
        let source = element.get("source").filter(|source| !source.is_empty());
        let path = source.map(|source| files.resolve(base, source));
        let found = path.as_deref().map_or(ImageSize::Unknown, |path| files.image_size(path));
        let size = match found {
            ImageSize::Known(width, height) => Some((width, height)),
            _ => element.number("width").zip(element.number("height")),
        };
        Some(Self {
            identity: path.as_deref().map(|path| files.identity(path)),
            path: path.as_deref().map(normalize_path),
            size,
            missing: found == ImageSize::Missing,
            transparent: element.get("trans").and_then(parse_colour),
            data: element.child("data").cloned(),
        })
    }

    /// Where the picture is, unless it is embedded in the XML.
    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    /// The bytes of the picture's file, if it is embedded in the XML.
    pub fn data(&self) -> Option<Vec<u8>> {
        unbase64(&self.data.as_ref()?.text()).ok()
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
    #[doc(alias = "transparent_colour")]
    pub fn transparent_color(&self) -> Option<[u8; 3]> {
        self.transparent
    }
}

/// The red, green and blue of `RRGGBB` or `AARRGGBB`, with or without a `#`.
pub(crate) fn parse_colour(text: &str) -> Option<[u8; 3]> {
    let [_, red, green, blue] =
        u32::from_str_radix(text.trim_start_matches('#'), 16).ok()?.to_be_bytes();
    Some([red, green, blue])
}
