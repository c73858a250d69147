//! How a file is stored, apart from what it holds.

use std::collections::BTreeSet;
use std::path::Path;

use mapwright_source::{Diagnostic, Encoding, Error, Source};

use crate::format::Format;
use crate::limits::Limits;
use crate::tree::{Element, Spelling};
use crate::xml::{self, Style};
use crate::{codes, json};

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct FileFormat {
    /// The form in which the file is to be written.
    pub format: Format,
    read_as: Format,
    encoding: Encoding,
    pub style: Style,
}

impl FileFormat {
    pub(crate) fn of(source: &Source, root: &Element) -> Self {
        // An ASCII file that declares Latin-1 must get any new characters in that encoding.
        let prolog = root.spelling().map_or("", Spelling::prolog).to_ascii_lowercase();
        let says_latin = ["iso-8859-1", "windows-1252"].iter().any(|name| prolog.contains(name));
        let is_latin =
            says_latin && source.encoding() == Encoding::UTF_8 && source.text().is_ascii();
        let encoding = if is_latin { Encoding::WINDOWS_1252 } else { source.encoding() };
        let format = Format::of_text(source.text());
        Self { format, read_as: format, encoding, style: Style::of(root) }
    }

    /// The same file, to be written in another form.
    pub(crate) fn in_format(&self, format: Format) -> Self {
        Self { format, ..self.clone() }
    }

    /// Whether the text that was read is of no use for writing.
    pub(crate) fn is_converted(&self) -> bool {
        self.format != self.read_as
    }

    /// The whole file that holds `root`.
    pub(crate) fn bytes(&self, root: &Element) -> Vec<u8> {
        self.encode(self.text(root))
    }

    pub(crate) fn text(&self, root: &Element) -> String {
        match self.format {
            Format::Xml => self.style.file(root),
            Format::Json => json::write::file(root),
        }
    }

    pub(crate) fn encode(&self, text: String) -> Vec<u8> {
        // XML has references for the characters that its encoding lacks.
        let fits = || self.format == Format::Xml || self.encoding.can_encode(&text);
        if self.encoding == Encoding::UTF_8 || self.is_converted() || !fits() {
            text.into_bytes()
        } else {
            self.encoding.encode(&text)
        }
    }

    /// Refuses the `text` of `root` if it has more elements, or deeper ones, than a reader takes.
    pub(crate) fn check_limits(
        &self,
        root: &Element,
        text: &str,
        limits: &Limits,
    ) -> Result<(), Error> {
        let tags = || memchr::memchr_iter(b'<', text.as_bytes()).count();
        match self.format {
            // Nearly every file is so far within the limits that it need not be read.
            Format::Xml if limits.check_tree(tags(), root.depth()).is_ok() => Ok(()),
            Format::Xml => xml::check_limits(text, limits).map_err(|(error, _)| error),
            Format::Json => json::scan::check_limits(text, limits),
        }
    }
}

/// A warning for each kind of thing in `trees` that the file at `path` loses as `format`.
pub(crate) fn losses(
    path: &Path,
    format: Format,
    trees: &mut dyn Iterator<Item = &Element>,
) -> Vec<Diagnostic> {
    let mut found = BTreeSet::new();
    for tree in trees {
        json::losses(tree, format, &mut found);
    }
    let warning = |what| {
        let message = format!("{what} has no {format} form, and is left out");
        Diagnostic::warning(codes::NOT_CONVERTED, message).with_file(path)
    };
    found.into_iter().map(warning).collect()
}
