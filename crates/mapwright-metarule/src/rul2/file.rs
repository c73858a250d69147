//! One RUL2 file and its rules.

use std::borrow::Cow;
use std::fmt;
use std::ops::Range;
use std::path::{Path, PathBuf};

use mapwright_source::__support::Findings;
use mapwright_source::{Diagnostic, Location, Severity};

use super::line::{Cursor, Drive, Malformed};
use super::rule::Rule;
use super::stored_text::StoredText;
use crate::display::{debug_as_display, name_line};
use crate::limits::Limits;
use crate::{codes, parallel};

/// One file of a [`Rul2`](crate::Rul2).
#[derive(Clone)]
pub struct Rul2File {
    path: PathBuf,
    name: String,
    pub(super) text: StoredText,
    blocks: Vec<Block>,
}

/// Whole lines that are read together. Line numbers within count from 0.
#[derive(Clone, Default)]
struct Block {
    first_line: usize,
    line_count: u32,
    entries: Vec<Entry>,
    malformed: Vec<BadLine>,
}

#[derive(Clone, Copy)]
struct BadLine {
    line: u32,
    offset: usize,
    cause: Malformed,
}

#[derive(Clone, Copy)]
struct Entry {
    rule: Rule,
    offset: u32,
    line: u32,
    drive: Option<Drive>,
}

impl Rul2File {
    pub(super) fn read(
        path: PathBuf,
        name: String,
        bytes: Vec<u8>,
        limits: &Limits,
        warnings: &mut Findings,
    ) -> Self {
        let text = StoredText::new(bytes);
        let drive = path.file_name().and_then(|name| Drive::of_file_name(&name.to_string_lossy()));
        let read = |span| Block::read(text.ascii(), span, drive, limits);
        let mut blocks = parallel::map(block_spans(text.ascii()), 1, read);
        let mut next_line = 1;
        for block in &mut blocks {
            block.first_line = next_line;
            next_line += block.line_count as usize;
            for BadLine { line, offset, cause } in std::mem::take(&mut block.malformed) {
                warnings.add_with(Severity::Warning, codes::MALFORMED_RULE, || {
                    let shown = text.decode(text.line_around(offset));
                    let found = cause.describe(block.first_line + line as usize, &shown);
                    found.with_file(&path)
                });
            }
        }
        Self { path, name, text, blocks }
    }

    /// Where it was read from.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Its path below the folder that was given, with forward slashes. For a file that was given
    /// itself, this is the path as given.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its rules in order, less those that hold for neither side.
    pub fn lines(&self) -> impl Iterator<Item = RuleLine<'_>> {
        self.blocks.iter().flat_map(move |block| {
            let first_line = block.first_line;
            block.entries.iter().map(move |entry| RuleLine { file: self, entry, first_line })
        })
    }

    /// How many [`lines`](Self::lines) there are.
    pub fn rule_count(&self) -> usize {
        self.blocks.iter().map(|block| block.entries.len()).sum()
    }
}

impl fmt::Debug for Rul2File {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Rul2File");
        fields.field("path", &self.path).field("rules", &self.rule_count()).finish_non_exhaustive()
    }
}

/// Cuts `text` into stretches of about a megabyte, each after a line feed.
fn block_spans(text: &[u8]) -> Vec<Range<usize>> {
    let mut spans = Vec::new();
    let mut start = 0;
    while start < text.len() {
        let least = text.len().min(start.saturating_add(1 << 20));
        let end = memchr::memchr(b'\n', &text[least..]).map_or(text.len(), |at| least + at + 1);
        spans.push(start..end);
        start = end;
    }
    spans
}

impl Block {
    fn read(text: &[u8], span: Range<usize>, file_drive: Option<Drive>, limits: &Limits) -> Self {
        let mut block = Self::default();
        block.entries.reserve(span.len() / Rule::LINE_BYTES + 1);
        let mut offset = span.start;
        while offset < span.end {
            let rest = &text[offset..span.end];
            let length = memchr::memchr2(b'\n', b'\r', rest).unwrap_or(rest.len());
            let mut cursor = Cursor::new(&rest[..length]);
            let drive = cursor.marker().or(file_drive);
            let line = block.line_count;
            if file_drive.is_none() || drive == file_drive {
                match cursor.content() {
                    Ok(None) => {}
                    Ok(Some(rule)) => {
                        block.entries.push(Entry { rule, offset: offset as u32, line, drive });
                    }
                    Err(_) if block.malformed.len() > limits.max_diagnostics => {}
                    Err(cause) => block.malformed.push(BadLine { line, offset, cause }),
                }
            }
            offset += length + if rest[length..].starts_with(b"\r\n") { 2 } else { 1 };
            block.line_count += 1;
        }
        block
    }
}

/// A rule where it stands in a file. It displays as `file:line: rule`.
#[derive(Clone, Copy)]
pub struct RuleLine<'a> {
    file: &'a Rul2File,
    entry: &'a Entry,
    first_line: usize,
}

impl<'a> RuleLine<'a> {
    /// The rule.
    pub fn rule(self) -> Rule {
        self.entry.rule
    }

    /// The file.
    pub fn file(self) -> &'a Rul2File {
        self.file
    }

    /// The number of the line, from 1.
    pub fn line(self) -> usize {
        self.first_line + self.entry.line as usize
    }

    /// The only side that the rule holds for, or `None` if it holds for both.
    pub fn drive(self) -> Option<Drive> {
        self.entry.drive
    }

    /// Whether the rule holds in a city that drives on `side`.
    pub fn holds_for(self, side: Drive) -> bool {
        self.drive().is_none_or(|only| only == side)
    }

    /// The whole line as it is written, with its comment.
    pub fn text(self) -> Cow<'a, str> {
        self.file.text.decode(self.span())
    }

    pub(super) fn span(self) -> Range<usize> {
        self.file.text.line_around(self.entry.offset as usize)
    }

    /// `found`, placed at this line.
    pub(super) fn locate(self, found: Diagnostic) -> Diagnostic {
        let text = self.text();
        let span = text.len() - text.trim_start().len()..text.trim_end().len();
        found.with_file(self.file.path()).with_location(Location::new(self.line(), &text, span))
    }
}

impl fmt::Display for RuleLine<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", name_line(self.file.path(), self.line()), self.rule())
    }
}

debug_as_display!(RuleLine<'_>);
