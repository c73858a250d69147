//! Colours.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::str::FromStr;

use mapwright_source::__support::shorten;
use mapwright_source::{Diagnostic, Error};

use crate::codes;

/// The length of `lightgoldenrodyellow`.
const LONGEST_NAME: usize = 20;

/// An opaque colour, or none at all.
///
/// It parses from a CSS colour name, `#rgb`, `#rrggbb` or `none`, in any letter case, and displays
/// as its name if it came from one. Colours are equal when they look the same.
///
/// ```
/// use mapwright_border::Colour;
///
/// let navy: Colour = "Navy".parse()?;
/// assert_eq!(navy, Colour::rgb(0, 0, 128));
/// assert_eq!(navy.to_string(), "navy");
/// # Ok::<(), mapwright_border::Error>(())
/// ```
#[doc(alias = "Color")]
#[derive(Clone, Copy)]
pub struct Colour {
    rgb: Option<[u8; 3]>,
    /// In lower case, padded with zeros.
    name: [u8; LONGEST_NAME],
}

impl Colour {
    /// Paints nothing.
    pub const NONE: Self = Self { rgb: None, name: [0; LONGEST_NAME] };
    /// `black`.
    pub const BLACK: Self = Self::rgb(0, 0, 0).named("black");
    /// `white`.
    pub const WHITE: Self = Self::rgb(255, 255, 255).named("white");

    /// The colour with these sRGB components.
    pub const fn rgb(red: u8, green: u8, blue: u8) -> Self {
        Self { rgb: Some([red, green, blue]), name: [0; LONGEST_NAME] }
    }

    /// The sRGB components, unless this is [`NONE`](Self::NONE).
    pub const fn to_rgb(self) -> Option<[u8; 3]> {
        self.rgb
    }

    /// Whether this is [`NONE`](Self::NONE).
    pub const fn is_none(self) -> bool {
        self.rgb.is_none()
    }

    const fn named(mut self, name: &str) -> Self {
        self.name.split_at_mut(name.len()).0.copy_from_slice(name.as_bytes());
        self
    }

    /// The colour without its name, which not every SVG reader would know.
    pub(crate) fn unnamed(self) -> Self {
        Self { rgb: self.rgb, ..Self::NONE }
    }

    pub(crate) fn read(text: &str) -> Option<Self> {
        let lower = text.to_ascii_lowercase();
        let is_hex = lower.starts_with('#') && matches!(lower.len(), 4 | 7);
        let is_name =
            lower.len() <= LONGEST_NAME && lower.bytes().all(|byte| byte.is_ascii_lowercase());
        let colour = match lower.as_str() {
            "none" => return Some(Self::NONE),
            // The one CSS name that is newer than SVG's list.
            "rebeccapurple" => Self::rgb(0x66, 0x33, 0x99),
            _ if is_name || (is_hex && lower[1..].bytes().all(|byte| byte.is_ascii_hexdigit())) => {
                let found =
                    svgtypes::Color::from_str(&lower).ok().filter(|found| found.alpha == 255)?;
                Self::rgb(found.red, found.green, found.blue)
            }
            _ => return None,
        };
        Some(if is_name { colour.named(&lower) } else { colour })
    }
}

/// The error for text that is no colour.
pub(crate) fn unknown(text: &str) -> Diagnostic {
    Diagnostic::error(codes::UNKNOWN_COLOUR, format!("{:?} is not a colour", shorten(text)))
        .with_help("a colour is a CSS name such as navy, or #rgb, #rrggbb or none")
}

impl FromStr for Colour {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Self::read(text).ok_or_else(|| unknown(text).into())
    }
}

impl fmt::Display for Colour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.rgb, String::from_utf8_lossy(&self.name).trim_end_matches('\0')) {
            (None, _) => f.write_str("none"),
            (Some([red, green, blue]), "") => write!(f, "#{red:02x}{green:02x}{blue:02x}"),
            (_, name) => f.write_str(name),
        }
    }
}

impl fmt::Debug for Colour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl PartialEq for Colour {
    fn eq(&self, other: &Self) -> bool {
        self.rgb == other.rgb
    }
}

impl Eq for Colour {}

impl Hash for Colour {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.rgb.hash(state);
    }
}
