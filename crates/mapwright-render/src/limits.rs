//! Bounds on the memory that a picture can take.

use std::path::Path;

use mapwright_source::__support::{ByteLimit, past_limit};
use mapwright_source::{Error, Files};
use resvg::tiny_skia::Pixmap;

use crate::codes;

/// Bounds on the pictures that are read and drawn. Passing one is an error with the code `limit`,
/// which comes before the memory is taken.
///
/// ```
/// use mapwright_render::{Limits, Picture};
///
/// let svg = r#"<svg xmlns="http://www.w3.org/2000/svg" width="800" height="600"/>"#;
/// let small = Limits::default().max_pixels(640 * 480);
/// assert_eq!(Picture::from_svg(svg, 1.0, &small).unwrap_err().code(), "limit");
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Limits {
    max_file_bytes: u64,
    max_pixels: usize,
}

impl Default for Limits {
    fn default() -> Self {
        Self { max_file_bytes: 512 << 20, max_pixels: 100_000_000 }
    }
}

impl Limits {
    /// The size of one image file. The default is 512 MiB.
    #[must_use]
    pub fn max_file_bytes(mut self, bytes: u64) -> Self {
        self.max_file_bytes = bytes;
        self
    }

    /// The pixels of one picture, read or drawn. Each takes four bytes. The default is 100,000,000,
    /// which a map of 625 by 625 cells of 16 pixels reaches.
    #[must_use]
    pub fn max_pixels(mut self, pixels: usize) -> Self {
        self.max_pixels = pixels;
        self
    }

    pub(crate) fn read(&self, files: &dyn Files, path: &Path) -> Result<Vec<u8>, Error> {
        let limit = ByteLimit { bytes: self.max_file_bytes, setter: "Limits::max_file_bytes" };
        limit.read_bytes(files, path)
    }

    /// A transparent picture. Its sides are rounded up.
    pub(crate) fn blank(&self, width: f64, height: f64) -> Result<Pixmap, Error> {
        let (width, height) = (width.ceil(), height.ceil());
        let most = self.max_pixels;
        if width > 0.0 && width * height > most as f64 {
            let message =
                format!("a picture of {width}x{height} is over the limit of {most} pixels");
            return Err(past_limit("Limits::max_pixels", message).into());
        }
        Pixmap::new(width as u32, height as u32).ok_or_else(|| {
            Error::new(codes::PICTURE, format!("cannot make a picture of {width}x{height}"))
        })
    }
}

/// Refuses a scale that is not a number above 0.
pub(crate) fn check_scale(scale: f64) -> Result<(), Error> {
    if scale > 0.0 && scale.is_finite() {
        return Ok(());
    }
    Err(Error::new(codes::PICTURE, format!("the scale must be a number above 0, not {scale}")))
}
