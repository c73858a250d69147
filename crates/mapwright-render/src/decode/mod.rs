//! The one reader of raster files, for tilesets and for maps to frame.
//!
//! The format is told from the content, since pictures are often saved under the wrong ending.
//! Each decoder reads the header first, so that a picture past the limit is refused before its
//! pixels are unpacked. An animation gives its first frame.

mod formats;

use std::fmt::{self, Display};

use mapwright_source::Error;
use resvg::tiny_skia::{ColorU8, Pixmap};

use crate::encode::Metadata;
use crate::limits::Limits;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum RasterFormat {
    Png,
    Jpeg,
    Gif,
    WebP,
    Bmp,
}

impl RasterFormat {
    pub(crate) fn of(file: &[u8]) -> Option<Self> {
        match file {
            [0x89, b'P', b'N', b'G', ..] => Some(Self::Png),
            [0xFF, 0xD8, 0xFF, ..] => Some(Self::Jpeg),
            [b'G', b'I', b'F', b'8', ..] => Some(Self::Gif),
            [b'R', b'I', b'F', b'F', _, _, _, _, b'W', b'E', b'B', b'P', ..] => Some(Self::WebP),
            [b'B', b'M', ..] => Some(Self::Bmp),
            _ => None,
        }
    }
}

impl Display for RasterFormat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Png => "PNG",
            Self::Jpeg => "JPEG",
            Self::Gif => "GIF",
            Self::WebP => "WebP",
            Self::Bmp => "BMP",
        })
    }
}

/// Why a file gave no pixels. Each caller words it for what the file is to the user.
#[derive(Debug)]
pub(crate) enum Undecoded {
    /// The decoder's own words.
    Broken(String),
    /// The size in the header is past the limit, or empty.
    Refused(Error),
}

impl Undecoded {
    fn broken(cause: impl Display) -> Self {
        Self::Broken(cause.to_string())
    }

    /// The error, with `describe` making one of a decoder's words.
    pub(crate) fn into_error(self, describe: impl FnOnce(String) -> Error) -> Error {
        match self {
            Self::Broken(cause) => describe(cause),
            Self::Refused(error) => error,
        }
    }
}

pub(crate) struct Decoded {
    /// As they are stored: an Exif orientation is not applied.
    pub pixels: Pixmap,
    pub metadata: Metadata,
    pub exif: Option<Vec<u8>>,
    pub had_16_bits: bool,
    /// What is wrong with a file that could be read all the same.
    pub damage: Option<String>,
}

#[derive(Clone, Copy)]
pub(crate) struct Decoder<'a> {
    pub limits: &'a Limits,
    /// A colour that stands for "nothing here", as in tilesets without an alpha channel.
    pub transparent: Option<[u8; 3]>,
    /// A sample of 16 bits loses its low byte, in place of being rounded. Framed maps were released
    /// that way, and tilesets the other.
    pub cuts_16_bits: bool,
}

impl<'a> Decoder<'a> {
    pub(crate) fn new(limits: &'a Limits) -> Self {
        Self { limits, transparent: None, cuts_16_bits: false }
    }

    pub(crate) fn decode(self, file: &[u8]) -> Result<Decoded, Undecoded> {
        match RasterFormat::of(file) {
            Some(RasterFormat::Png) => self.png(file),
            Some(RasterFormat::Jpeg) => self.jpeg(file),
            Some(RasterFormat::Gif) => self.gif(file),
            Some(RasterFormat::WebP) => self.webp(file),
            Some(RasterFormat::Bmp) => self.bmp(file),
            None => Err(Undecoded::broken("it is not a PNG, JPEG, GIF, WebP or BMP file")),
        }
    }

    fn blank(self, width: u32, height: u32) -> Result<Decoded, Undecoded> {
        Ok(Decoded {
            pixels: self.limits.blank(width.into(), height.into()).map_err(Undecoded::Refused)?,
            metadata: Metadata::default(),
            exif: None,
            had_16_bits: false,
            damage: None,
        })
    }

    /// Fills `pixels` from samples of grey, grey and alpha, RGB or RGBA: 1 to 4 `channels`.
    pub(crate) fn paint(self, pixels: &mut Pixmap, samples: &[u8], channels: usize) {
        for (pixel, sample) in pixels.pixels_mut().iter_mut().zip(samples.chunks_exact(channels)) {
            let [red, green, blue, alpha] = match *sample {
                [red, green, blue, alpha] => [red, green, blue, alpha],
                [red, green, blue] => [red, green, blue, 255],
                [grey, alpha] => [grey, grey, grey, alpha],
                _ => [sample[0], sample[0], sample[0], 255],
            };
            if self.transparent != Some([red, green, blue]) {
                *pixel = ColorU8::from_rgba(red, green, blue, alpha).premultiply();
            }
        }
    }
}
