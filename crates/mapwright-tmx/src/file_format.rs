//! How a file is stored, apart from what it holds.

use std::sync::Arc;

use mapwright_source::{Encoding, Source};

use crate::tree::{Element, Spelling};
use crate::xml::Style;

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct FileFormat {
    encoding: Encoding,
    pub style: Style,
}

impl FileFormat {
    pub(crate) fn of(source: &Arc<Source>, root: &Element) -> Self {
        // An ASCII file that declares Latin-1 must get any new characters in that encoding.
        let prolog = root.spelling().and_then(Spelling::lead).unwrap_or_default();
        let prolog = prolog.to_ascii_lowercase();
        let says_latin = ["iso-8859-1", "windows-1252"].iter().any(|name| prolog.contains(name));
        let is_latin =
            says_latin && source.encoding() == Encoding::UTF_8 && source.text().is_ascii();
        let encoding = if is_latin { Encoding::WINDOWS_1252 } else { source.encoding() };
        Self { encoding, style: Style::of(root) }
    }

    /// The whole file that holds `root`.
    pub(crate) fn bytes(&self, root: &Element) -> Vec<u8> {
        let text = self.style.file(root);
        if self.encoding == Encoding::UTF_8 {
            text.into_bytes()
        } else {
            self.encoding.encode(&text)
        }
    }
}
