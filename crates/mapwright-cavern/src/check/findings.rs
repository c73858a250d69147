//! Collecting findings, and giving each its line.

use std::collections::BTreeMap;

use mapwright_source::{Diagnostic, Encoding, Severity};

use mapwright_source::__support::{Guesser, span_of, suggest};

use crate::level::layout::{Layout, Span};
use crate::level::section::Section;

use crate::grid::Pos;
use crate::level::Level;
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

#[derive(Default)]
pub(crate) struct Findings {
    found: Vec<(Place, Diagnostic)>,
    counts: BTreeMap<(&'static str, bool), usize>,
    guesser: Guesser,
}

impl Findings {
    pub(super) fn error(&mut self, code: &'static str, place: Place, message: impl Into<String>) {
        self.add(place, Diagnostic::error(code, message));
    }

    pub(super) fn warning(&mut self, code: &'static str, place: Place, message: impl Into<String>) {
        self.add(place, Diagnostic::warning(code, message));
    }

    pub(super) fn add(&mut self, place: Place, finding: Diagnostic) {
        let count = self.counts.entry((finding.code(), finding.is_error())).or_default();
        *count += 1;
        if *count <= MOST_OF_A_KIND {
            self.found.push((place, finding));
        }
    }

    /// Adds a finding about a name, with the nearest `known` name as advice. The search is slow,
    /// so it is made only for findings that will be shown.
    pub(super) fn add_misspelt<'a>(
        &mut self,
        place: Place,
        finding: Diagnostic,
        name: &str,
        known: impl IntoIterator<Item = &'a str>,
    ) {
        let count = self.counts.get(&(finding.code(), finding.is_error()));
        let shown = count.is_none_or(|&count| count < MOST_OF_A_KIND);
        let meant = if shown { self.guesser.guess(name, known) } else { None };
        self.add(place, suggest(finding, meant));
    }

    /// Everything found, with what reading forgave, in the order of the file.
    pub(super) fn locate(mut self, level: &Level) -> Vec<Diagnostic> {
        for (&kind, count) in self.counts.iter().filter(|entry| *entry.1 > MOST_OF_A_KIND) {
            let mut shown = self.found.iter_mut().map(|found| &mut found.1);
            if let Some(last) = shown.rfind(|found| (found.code(), found.is_error()) == kind) {
                let more = count - MOST_OF_A_KIND;
                *last = last.clone().with_help(format!("{more} more of this kind are not shown"));
            }
        }
        let mut all: Vec<Diagnostic> = Vec::new();
        let layout = match &level.layout {
            Some(layout) => {
                all.extend(level.warnings().iter().map(|warning| as_the_game_sees(warning, level)));
                all.extend(line_ends(layout));
                Some(layout.clone())
            }
            None if self.found.is_empty() => None,
            None => {
                let any = Limits::default().max_file_bytes(u64::MAX).max_side(u32::MAX);
                let written = Level::parse_with(level.file_text(), &any.max_lines(u32::MAX));
                written.ok().and_then(|written| written.layout)
            }
        };
        all.extend(self.found.into_iter().map(|(place, finding)| {
            match &layout {
                Some(layout) => finding
                    .with_file(layout.source.path())
                    .with_location(layout.source.location(place.span(layout).unwrap_or(0..0))),
                None => finding,
            }
        }));
        all.sort_by_key(|finding| finding.location().map(|at| at.line()));
        all
    }
}

/// Two of the things that reading forgives are known to break a level in the game.
fn as_the_game_sees(warning: &Diagnostic, level: &Level) -> Diagnostic {
    let eight_bit = matches!(level.encoding(), Encoding::UTF_8 | Encoding::WINDOWS_1252);
    let fatal = warning.code() == "script-space" || warning.code() == "encoding" && !eight_bit;
    warning.clone().with_severity(if fatal { Severity::Error } else { Severity::Warning })
}

fn line_ends(layout: &Layout) -> Option<Diagnostic> {
    let bytes = layout.source.text().as_bytes();
    let at = (0..bytes.len()).find(|&at| match bytes[at] {
        b'\n' => at == 0 || bytes[at - 1] != b'\r',
        b'\r' => bytes.get(at + 1) != Some(&b'\n'),
        _ => false,
    })?;
    Some(layout.source.warning(at..at, "line-ends", "the game's editor ends every line with CRLF"))
}
