//! Walking a file and its includes, line by line.

use std::path::PathBuf;
use std::sync::Arc;

use mapwright_source::__support::{Fault, Findings, check, normalize_path, span_of};
use mapwright_source::{Error, Files, Source};
use nom::Offset;

use super::execute::Declarations;
use super::fault::{Checked, parse};
use super::loops::OpenLoops;
use super::parser;
use super::segment_cache::SegmentCache;
use super::syntax::Statement;
use super::tokens::word;
use crate::codes;
use crate::limits::{Limits, exceeded};
use crate::maps::Set;
use crate::transduce::{Frame, FrameId, Origin, RuleList};

/// The text of a line, and the offset of its first byte in its file.
#[derive(Clone, Copy)]
pub(super) struct Line<'a> {
    pub text: &'a str,
    pub offset: u32,
}

impl<'a> Line<'a> {
    pub(super) fn origin(self, frame: FrameId) -> Origin {
        Origin { frame, offset: self.offset }
    }

    /// All of the line that is not blank, for a fault with no better place.
    pub(super) fn code(self) -> &'a str {
        self.text.trim_ascii()
    }
}

pub(super) struct Reader<'a> {
    files: &'a dyn Files,
    pub limits: &'a Limits,
    pub declared: Declarations,
    pub list: RuleList,
    pub segment_cache: SegmentCache,
    pub loop_steps: u64,
    /// The chain of includes that leads to the current file.
    open: Vec<PathBuf>,
    read: Set<PathBuf>,
    errors: Findings,
    missing_files: Vec<PathBuf>,
    /// A fault is reported once, however often a loop meets it.
    reported: Set<(Origin, usize, &'static str)>,
    /// After a failed declaration, an unknown name is only its echo.
    lost_names: bool,
    past_limit: bool,
}

impl<'a> Reader<'a> {
    pub(super) fn read(
        source: Source,
        files: &'a dyn Files,
        limits: &'a Limits,
    ) -> Result<(Declarations, RuleList), Error> {
        limits.file_size().check(&source)?;
        let mut reader = Self {
            files,
            limits,
            declared: Declarations::default(),
            list: RuleList::default(),
            segment_cache: SegmentCache::default(),
            loop_steps: 0,
            open: Vec::new(),
            read: Set::default(),
            errors: limits.findings(),
            missing_files: Vec::new(),
            reported: Set::default(),
            lost_names: false,
            past_limit: false,
        };
        reader.file(source);
        match check(limits.listed(&reader.errors)) {
            Ok(_) => Ok((reader.declared, reader.list)),
            Err(error) => {
                Err(reader.missing_files.into_iter().fold(error, Error::with_missing_file))
            }
        }
    }

    fn file(&mut self, source: Source) {
        let source = Arc::new(source);
        let frame = self.list.frames.push(Frame::File(source.clone()));
        let path = normalize_path(source.path());
        self.read.insert(path.clone());
        self.open.push(path);

        let mut loops = OpenLoops::default();
        let mut places = Vec::new();
        let all = source.text();
        let mut start = 0;
        for end in memchr::memchr2_iter(b'\n', b'\r', all.as_bytes()).chain([all.len()]) {
            let line = Line { text: &all[start..end], offset: start as u32 };
            let (onwards, length) = (&all.as_bytes()[start..], end - start);
            start = end + 1;
            places.clear();
            let outcome = if self.has_stopped() {
                break;
            } else if length == 0 {
                continue;
            } else if length > self.limits.max_line_bytes {
                let most = self.limits.max_line_bytes;
                Err(Fault::at(
                    line.text,
                    exceeded("bytes in a line", most, "Limits::max_line_bytes"),
                ))
            } else if loops.is_empty()
                && self.segment_cache.places(onwards, length, &mut self.list, &mut places).is_some()
            {
                self.add_rule(&places, line, frame)
            } else {
                self.line(line, frame, &mut loops)
            };
            self.check(line, frame, outcome);
        }
        for line in loops.unfinished() {
            self.check(
                line,
                frame,
                Err(Fault::new(line.code(), codes::SYNTAX, "this loop has no `end`")),
            );
        }
        self.open.pop();
    }

    fn line<'t>(
        &mut self,
        line: Line<'t>,
        frame: FrameId,
        loops: &mut OpenLoops<'t>,
    ) -> Checked<'t, ()> {
        let first_word = word(line.text).map_or("", |(_, word)| word);
        if matches!(first_word, "list" | "for") {
            self.limit_brackets(line)?;
        }
        let outcome = match parse(line.text, parser::line) {
            Ok(Statement::Blank | Statement::Flush) => Ok(()),
            Ok(Statement::For(head)) => loops.open(line, Some(head), self.limits),
            Ok(Statement::End) => self.end_loop(line, frame, loops),
            Ok(statement) if !loops.is_empty() => loops.add(line, statement),
            Ok(Statement::Include(reference)) => self.include(reference),
            Ok(statement) => self.execute(&statement, line, frame, false),
            // Even a broken `for` or `end` keeps the loops around it matched up.
            Err(fault) if first_word == "for" => {
                loops.open(line, None, self.limits).and(Err(fault))
            }
            Err(fault) if first_word == "end" => self.end_loop(line, frame, loops).and(Err(fault)),
            Err(fault) => Err(fault),
        };
        if outcome.is_err() && matches!(first_word, "network" | "flags" | "list" | "include") {
            self.check(line, frame, outcome);
            self.lost_names = true;
            return Ok(());
        }
        outcome
    }

    fn limit_brackets<'t>(&self, line: Line<'t>) -> Checked<'t, ()> {
        let code = line.text.split("//").next().unwrap_or_default();
        let mut depth = 0_usize;
        for (at, bracket) in code.match_indices(['(', ')']) {
            depth = if bracket == "(" { depth + 1 } else { depth.saturating_sub(1) };
            if depth > self.limits.max_depth {
                let too_deep =
                    exceeded("levels of brackets", self.limits.max_depth, "Limits::max_depth");
                return Err(Fault::at(&code[at..=at], too_deep));
            }
        }
        Ok(())
    }

    fn include<'t>(&mut self, reference: &'t str) -> Checked<'t, ()> {
        let from = self.open.last().cloned().unwrap_or_default();
        let path = self.files.resolve(&from, reference);
        let limits = self.limits;
        if let Some(start) = self.open.iter().position(|open| *open == path) {
            let chain = self.open[start..].iter().chain([&path]);
            let chain: Vec<_> = chain.map(|path| path.display().to_string()).collect();
            let message = format!("a file includes itself: {}", chain.join(" → "));
            return Err(Fault::new(reference, codes::INCLUDE, message));
        } else if self.read.contains(&path) {
            return Ok(());
        } else if self.open.len() > limits.max_depth {
            let too_deep = exceeded("levels of includes", limits.max_depth, "Limits::max_depth");
            return Err(Fault::at(reference, too_deep));
        } else if self.read.len() >= limits.max_files {
            return Err(Fault::at(
                reference,
                exceeded("files", limits.max_files, "Limits::max_files"),
            ));
        }
        let error = match limits.file_size().read(self.files, &path) {
            Ok(source) => {
                self.file(source);
                return Ok(());
            }
            Err(error) => error,
        };
        self.missing_files.extend_from_slice(error.missing_files());
        let cause = error.primary();
        Err(match cause.code() {
            codes::LIMIT => Fault::at(reference, cause.clone()),
            _ => Fault::new(reference, codes::INCLUDE, cause.message()).with_help(
                cause.help().unwrap_or("a path is relative to the file that includes it"),
            ),
        })
    }

    pub(super) fn has_stopped(&self) -> bool {
        self.past_limit || self.errors.is_cut_short()
    }

    /// Whether there are few enough errors to afford a search for advice on another.
    pub(super) fn has_few_errors(&self) -> bool {
        self.errors.listed().len() < 50
    }

    /// Reports the fault, if there is one.
    #[inline]
    pub(super) fn check<'t>(&mut self, line: Line<'t>, frame: FrameId, outcome: Checked<'t, ()>) {
        if let Err(fault) = outcome {
            self.report(line, frame, fault);
        }
    }

    #[cold]
    fn report<'t>(&mut self, line: Line<'t>, frame: FrameId, mut fault: Fault<'t>) {
        let (origin, code) = (line.origin(frame), fault.diagnostic.code());
        let place = (self.list.frames.line_of(origin), line.text.offset(fault.at), code);
        let is_echo = self.lost_names && code == codes::UNKNOWN_NAME;
        if self.has_stopped() || is_echo || !self.reported.insert(place) {
            return;
        }
        if self.has_few_errors() {
            fault = self.declared.names.advise(fault);
        }
        let span = span_of(line.text, fault.at);
        let frames = &self.list.frames;
        self.errors.add(frames.locate(&fault.diagnostic, origin, line.text, span));
        self.past_limit = code == codes::LIMIT;
    }
}
