//! The result of framing.

use std::fmt;

use mapwright_source::{Diagnostic, Error};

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

impl Framed {
    /// A drawing of our own, in the format that is asked for.
    pub(super) fn from_svg(drawing: String, options: &Options) -> Result<Self, Error> {
        let bytes = match options.format {
            Format::Svg => drawing.into_bytes(),
            Format::Png => {
                let pixels = svg::draw_text(&drawing, options.scale, &options.limits)?;
                encode::png(pixels, &Metadata::default())?
            }
        };
        Ok(Self { bytes, warnings: Vec::new(), hidden_corner: None })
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
