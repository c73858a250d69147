//! The two forms in which Tiled saves a file.

use std::fmt;
use std::path::Path;

/// The syntax of a map, tileset or template. Files of both forms can refer to each other.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// TMX, TSX or TX.
    #[default]
    Xml,
    /// TMJ, TSJ or TJ.
    Json,
}

impl Format {
    /// The form that a file's extension stands for, in any letter case. Reading goes by a file's
    /// text, whatever its name.
    ///
    /// ```
    /// use mapwright_tmx::Format;
    ///
    /// assert_eq!(Format::of_path("town.tmj"), Some(Format::Json));
    /// assert_eq!(Format::of_path("town.bak"), None);
    /// ```
    pub fn of_path(path: impl AsRef<Path>) -> Option<Self> {
        match &*path.as_ref().extension()?.to_str()?.to_ascii_lowercase() {
            "tmx" | "tsx" | "tx" | "xml" => Some(Self::Xml),
            "tmj" | "tsj" | "tj" | "json" => Some(Self::Json),
            _ => None,
        }
    }

    pub(crate) fn of_text(text: &str) -> Self {
        if text.trim_start().starts_with('{') { Self::Json } else { Self::Xml }
    }
}

/// `XML` or `JSON`.
impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Xml => "XML",
            Self::Json => "JSON",
        })
    }
}
