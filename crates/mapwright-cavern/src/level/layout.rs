//! Splitting a file into sections and lines, and remembering where they were.

use std::ops::Range;

use mapwright_source::__support::{did_you_mean, span_of};
use mapwright_source::{Diagnostic, Error, Source};

use super::section::Section;
use crate::codes;

pub(crate) type Span = Range<usize>;

/// Lines that end at LF, CRLF or a lone CR. After a final line end comes one empty line.
pub(crate) fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.split('\n').flat_map(|line| line.strip_suffix('\r').unwrap_or(line).split('\r'))
}

#[derive(Clone, Default)]
pub(crate) struct Block {
    /// The line that opens it.
    pub head: Span,
    /// One span for each line of a text, or for each record of any other section.
    pub records: Vec<Span>,
}

pub(crate) struct Layout {
    pub source: Source,
    pub blocks: [Option<Block>; Section::NAMED.len()],
    /// Sections that the game does not use.
    pub others: Vec<Block>,
    /// Ways in which the file differs from what the game's editor writes.
    pub untidiness: Vec<Diagnostic>,
}

impl Layout {
    pub(crate) fn split(source: Source) -> Result<Self, Error> {
        let mut splitter = Splitter { source: &source, untidiness: Vec::new() };
        let mut blocks: [Option<Block>; Section::NAMED.len()] = Default::default();
        let mut others = Vec::new();
        let mut rest = lines(source.text().trim_end_matches('\x1a'));
        while let Some(line) = rest.find(|line| !line.trim().is_empty()) {
            let head = splitter.tidy(line, line.trim(), codes::BLANKS);
            let name = line.trim().strip_suffix('{').filter(|name| is_word(name));
            let name = name.ok_or_else(|| splitter.stray(line))?;
            let section = Section::from_name(name);
            let block = Block { records: splitter.body(name, section, &mut rest)?, head };
            match section.map(|section| &mut blocks[section as usize]) {
                Some(Some(_)) => {
                    let message = format!("there is already a section named {name}");
                    return Err(source.error(block.head, codes::SECTION, message).into());
                }
                Some(vacant) => *vacant = Some(block),
                None => others.push(block),
            }
        }
        drop(rest);
        let untidiness = splitter.untidiness;
        Ok(Self { source, blocks, others, untidiness })
    }

    pub(crate) fn records(&self, section: Section) -> &[Span] {
        self.blocks[section as usize].as_ref().map_or(&[], |block| &block.records)
    }

    pub(crate) fn text(&self, span: &Span) -> &str {
        &self.source.text()[span.clone()]
    }

    pub(crate) fn name(&self, block: &Block) -> &str {
        self.text(&block.head).trim_end_matches('{')
    }

    /// A section without which there is no level.
    pub(crate) fn required(&self, section: Section) -> Result<&Block, Error> {
        self.blocks[section as usize].as_ref().ok_or_else(|| {
            let name = section.name();
            let mut problem =
                Diagnostic::error(codes::SECTION, format!("there is no {name} section"));
            if let Some(near) = did_you_mean(name, self.others.iter().map(|other| self.name(other)))
            {
                problem = problem.with_help(format!("`{near}` should be `{name}`"));
            }
            problem.with_file(self.source.path()).into()
        })
    }
}

fn is_word(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_')
}

struct Splitter<'a> {
    source: &'a Source,
    untidiness: Vec<Diagnostic>,
}

impl<'a> Splitter<'a> {
    fn body(
        &mut self,
        name: &str,
        section: Option<Section>,
        rest: &mut impl Iterator<Item = &'a str>,
    ) -> Result<Vec<Span>, Error> {
        let prose = section.is_none_or(Section::is_prose);
        let mut records = Vec::new();
        for line in rest {
            // The game lets prose hold an indented brace.
            let closer = if prose { line.trim_end() } else { line.trim() };
            if closer == "}" {
                self.tidy(line, closer, codes::BLANKS);
                return Ok(records);
            } else if prose {
                records.push(self.span(line));
            } else if closer.strip_suffix('{').and_then(Section::from_name).is_some() {
                break;
            } else if section.and_then(Section::text).is_some() {
                let harmless =
                    section == Some(Section::Blocks) || line.contains('#') || closer.is_empty();
                let kept = line.trim_end();
                records.push(self.tidy(
                    if harmless { kept } else { line },
                    kept,
                    codes::SCRIPT_SPACE,
                ));
            } else if !closer.is_empty() {
                let is_free_text =
                    closer.starts_with("levelname:") || closer.starts_with("creator:");
                records.push(self.tidy(
                    if is_free_text { closer } else { line },
                    closer,
                    codes::BLANKS,
                ));
            }
        }
        let problem =
            self.source.error(self.span(name), codes::SECTION, format!("{name} is never closed"));
        Err(problem.with_help("end the section with a line that holds only }").into())
    }

    /// The span of `kept`, noting the first line of each kind that had blanks to drop.
    fn tidy(&mut self, line: &str, kept: &str, code: &'static str) -> Span {
        if line.len() != kept.len() && self.untidiness.iter().all(|noted| noted.code() != code) {
            let message =
                "blanks around this line, and perhaps later ones, which the game does not expect";
            let note = self.source.warning(self.span(line), code, message);
            self.untidiness.push(note.with_help("remove the spaces and tabs at the ends of lines"));
        }
        self.span(kept)
    }

    fn stray(&self, line: &str) -> Error {
        let problem = if line.contains('\0') {
            Diagnostic::error(
                codes::ENCODING,
                "this is binary data or UTF-32, which the game cannot read",
            )
            .with_file(self.source.path())
            .with_help("save the level as UTF-8 with a byte order mark")
        } else {
            self.source
                .error(self.span(line), codes::SECTION, "this text is outside any section")
                .with_help("a section opens with a line such as `info{`, with no space in it")
        };
        problem.into()
    }

    fn span(&self, part: &str) -> Span {
        span_of(self.source.text(), part)
    }
}
