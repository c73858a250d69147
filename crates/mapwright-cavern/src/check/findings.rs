//! Collecting findings, and giving each its line.

use std::cell::OnceCell;
use std::sync::Arc;

use mapwright_source::__support::{self as support, Guesser, span_of};
use mapwright_source::{Diagnostic, Encoding, Severity};

use crate::codes;
use crate::grid::Pos;
use crate::level::Level;
use crate::level::layout::{Layout, Span};
use crate::level::section::Section;
use crate::limits::Limits;

/// After this many of one code, the rest are only counted.
const MOST_OF_A_KIND: usize = 20;

#[derive(Clone, Debug)]
pub(crate) enum Place {
    Section(Section),
    /// A section that the game does not use, by its index.
    OtherSection(usize),
    /// A record of a section, or a line of a text.
    Record(Section, usize),
    /// Some bytes of a record.
    Within(Section, usize, Span),
    /// A value of the `tiles` or `height` grid.
    Cell(Section, Pos),
}

impl Place {
    pub(super) fn tile(at: Pos) -> Self {
        Self::Cell(Section::Tiles, at)
    }

    pub(super) fn info(level: &Level, key: &str) -> Self {
        level
            .info_index(key)
            .map_or(Self::Section(Section::Info), |index| Self::Record(Section::Info, index))
    }

    fn span(&self, layout: &Layout) -> Option<Span> {
        let record = |section, index: usize| layout.records(section).get(index).cloned();
        match self {
            &Self::Section(section) => {
                layout.blocks[section as usize].as_ref().map(|block| block.head.clone())
            }
            &Self::OtherSection(index) => layout.others.get(index).map(|block| block.head.clone()),
            &Self::Record(section, index) => record(section, index),
            Self::Within(section, index, part) => {
                record(*section, *index).map(|line| line.start + part.start..line.start + part.end)
            }
            &Self::Cell(section, at) => {
                let row = layout.text(&record(section, at.row as usize)?);
                Some(span_of(layout.source.text(), row.split(',').nth(at.col as usize)?))
            }
        }
    }
}

pub(crate) struct Findings<'a> {
    level: &'a Level,
    /// Where things stand in the file. A level that has none is written out for its first finding.
    layout: OnceCell<Option<Arc<Layout>>>,
    found: support::Findings,
    guesser: Guesser,
}

impl<'a> Findings<'a> {
    pub(super) fn new(level: &'a Level) -> Self {
        let found = support::Findings::per_code(MOST_OF_A_KIND);
        Self { level, layout: OnceCell::new(), found, guesser: Guesser::default() }
    }

    pub(super) fn error(&mut self, code: &'static str, place: Place, message: &str) {
        self.add(place, Diagnostic::error(code, message));
    }

    pub(super) fn warning(&mut self, code: &'static str, place: Place, message: &str) {
        self.add(place, Diagnostic::warning(code, message));
    }

    pub(super) fn add(&mut self, place: Place, finding: Diagnostic) {
        self.add_misspelt(place, finding, "", &[]);
    }

    /// Adds a finding about a name, with the nearest `known` name as advice.
    pub(super) fn add_misspelt(
        &mut self,
        place: Place,
        finding: Diagnostic,
        name: &str,
        known: &[&str],
    ) {
        self.found.add_with(finding.severity(), finding.code(), || {
            let finding =
                support::suggest(finding, self.guesser.guess(name, known.iter().copied()));
            match self.layout.get_or_init(|| layout_of(self.level)) {
                Some(layout) => {
                    support::locate(finding, &layout.source, place.span(layout).unwrap_or(0..0))
                }
                None => finding,
            }
        });
    }

    /// Everything found, with what reading forgave, in the order of the file.
    pub(super) fn finish(mut self) -> Vec<Diagnostic> {
        if let Some(layout) = &self.level.layout {
            let forgiven =
                self.level.warnings().iter().map(|warning| as_the_game_sees(warning, self.level));
            for finding in forgiven.chain(line_ends(layout)) {
                self.found.add(finding);
            }
        }
        self.found.sort_by_place();
        self.found.into_diagnostics()
    }
}

fn layout_of(level: &Level) -> Option<Arc<Layout>> {
    level.layout.clone().or_else(|| {
        let any = Limits::default().max_file_bytes(u64::MAX).max_side(u32::MAX).max_lines(u32::MAX);
        Level::parse_with(level.file_text(), &any).ok()?.layout
    })
}

/// One of the things that reading forgives is known to break a level in the game.
fn as_the_game_sees(warning: &Diagnostic, level: &Level) -> Diagnostic {
    let eight_bit = matches!(level.encoding(), Encoding::UTF_8 | Encoding::WINDOWS_1252);
    let fatal = warning.code() == codes::ENCODING && !eight_bit;
    warning.clone().with_severity(if fatal { Severity::Error } else { Severity::Warning })
}

fn line_ends(layout: &Layout) -> Option<Diagnostic> {
    let bytes = layout.source.text().as_bytes();
    let at = (0..bytes.len()).find(|&at| match bytes[at] {
        b'\n' => at == 0 || bytes[at - 1] != b'\r',
        b'\r' => bytes.get(at + 1) != Some(&b'\n'),
        _ => false,
    })?;
    Some(layout.source.warning(
        at..at,
        codes::LINE_ENDS,
        "the game's editor ends every line with CRLF",
    ))
}
