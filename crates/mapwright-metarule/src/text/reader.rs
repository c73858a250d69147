//! Walking a file and its includes, statement by statement.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use mapwright_source::__support::{Fault, Findings, check, normalize_path, span_of};
use mapwright_source::{Error, Files, Source};

use super::blocks::{OpenBlocks, Opener};
use super::evaluate::Context;
use super::execute::Declarations;
use super::fault::{Checked, limit_brackets, parse};
use super::names::Names;
use super::parser;
use super::segment_cache::SegmentCache;
use super::syntax::{Line, Statement};
use super::tokens::{STATEMENTS, split_keyword};
use crate::codes;
use crate::limits::{Limits, exceeded};
use crate::lines::{ends_in_comma, first_statement};
use crate::maps::Set;
use crate::resolve::OrientationTable;
use crate::transduce::{Frame, FrameId, Origin, RuleList};

pub(super) struct Reader<'a> {
    files: &'a dyn Files,
    pub context: Context,
    pub declared: Declarations,
    pub list: RuleList,
    pub segment_cache: SegmentCache,
    /// How many blocks and calls are running.
    pub depth: usize,
    /// The chain of includes that leads to the current file.
    open: Vec<PathBuf>,
    /// The [identity](Files::identity) of each of them.
    open_identities: Vec<PathBuf>,
    /// The identities of all files so far.
    read: Set<PathBuf>,
    errors: Findings,
    missing_files: Vec<PathBuf>,
    /// A fault is reported once, however often a loop meets it.
    reported: Set<(Origin, usize, &'static str)>,
    /// After a failed declaration, an unknown name is only its echo.
    lost_names: bool,
    has_stopped: bool,
}

/// The file that is being read.
struct OpenFile<'s> {
    source: &'s Arc<Source>,
    frame: FrameId,
    blocks: OpenBlocks,
}

impl<'a> Reader<'a> {
    pub(super) fn read(
        source: Source,
        files: &'a dyn Files,
        limits: &Limits,
    ) -> Result<(Names, Declarations, RuleList), Error> {
        limits.file_size().check(&source)?;
        let mut reader = Self {
            files,
            context: Context::new(Names::default(), limits.clone()),
            declared: Declarations::default(),
            list: RuleList::default(),
            segment_cache: SegmentCache::default(),
            depth: 0,
            open: Vec::new(),
            open_identities: Vec::new(),
            read: Set::default(),
            errors: limits.findings(),
            missing_files: Vec::new(),
            reported: Set::default(),
            lost_names: false,
            has_stopped: false,
        };
        reader.file(source);
        match check(limits.listed(&reader.errors)) {
            Ok(_) => Ok((reader.context.names, reader.declared, reader.list)),
            Err(error) => {
                Err(reader.missing_files.into_iter().fold(error, Error::with_missing_file))
            }
        }
    }

    fn file(&mut self, source: Source) {
        let source = Arc::new(source);
        let frame = self.list.frames.push(Frame::File(source.clone()));
        let path = normalize_path(source.path());
        let identity = self.files.identity(&path);
        self.read.insert(identity.clone());
        self.open_identities.push(identity);
        self.open.push(path);

        let mut file = OpenFile { source: &source, frame, blocks: OpenBlocks::default() };
        let mut places = Vec::new();
        let all = source.text();
        let mut start = 0;
        for end in memchr::memchr2_iter(b'\n', b'\r', all.as_bytes()).chain([all.len()]) {
            if self.has_stopped {
                break;
            }
            if end <= start {
                // An empty line, or one that the statement before has taken in.
                start = start.max(end + 1);
                continue;
            }
            let mut line = Line { text: &all[start..end], offset: start as u32 };
            let onwards = &all.as_bytes()[start..];
            places.clear();
            let is_known_rule = file.blocks.depth() == 0
                && end - start <= self.context.limits.max_line_bytes
                && self
                    .segment_cache
                    .places(onwards, end - start, &mut self.list, &mut places)
                    .is_some();
            if is_known_rule {
                let outcome = self.add_rule(&places, line, frame);
                self.check(line, frame, outcome);
            } else {
                if ends_in_comma(line.text) {
                    let stands_alone = |next: &str| STATEMENTS.contains(&split_keyword(next).0);
                    line.text = first_statement(&all[start..], stands_alone);
                }
                self.statement(line, &mut file);
            }
            start += line.text.len() + 1;
        }
        for line in file.blocks.unfinished() {
            let line = line.within(all);
            let message = format!("this `{}` has no `end`", split_keyword(line.text).0);
            self.check(line, frame, Err(Fault::new(line.code(), codes::SYNTAX, message)));
        }
        self.open.pop();
        self.open_identities.pop();
    }

    fn statement(&mut self, line: Line, file: &mut OpenFile) {
        let (keyword, _) = split_keyword(line.text);
        let outcome = match self.parse(line, keyword) {
            Ok(statement) => self.dispatch(statement, line, file),
            // Even a broken line keeps the blocks around it matched up.
            Err(fault) => {
                let recovery = match keyword {
                    "for" | "if" | "define" => self.open_block(line, Opener::Broken, file),
                    "end" => self.dispatch(Statement::End, line, file),
                    "else" => {
                        file.blocks.abandon();
                        Ok(())
                    }
                    _ => Ok(()),
                };
                recovery.and(Err(fault))
            }
        };
        if matches!(keyword, "network" | "flags" | "list" | "include" | "let" | "define") {
            self.check_declaration(line, file.frame, outcome);
        } else {
            self.check(line, file.frame, outcome);
        }
    }

    fn parse<'t>(&self, line: Line<'t>, keyword: &str) -> Checked<'t, Statement> {
        let limits = &self.context.limits;
        if line.text.len() > limits.max_line_bytes {
            let too_long =
                exceeded("bytes in a line", limits.max_line_bytes, "Limits::max_line_bytes");
            return Err(Fault::at(line.text, too_long));
        }
        limit_brackets(line.text, keyword, limits)?;
        parse(line.text, parser::line)
    }

    fn dispatch<'t>(
        &mut self,
        statement: Statement,
        line: Line<'t>,
        file: &mut OpenFile,
    ) -> Checked<'t, ()> {
        match statement {
            Statement::Blank => Ok(()),
            Statement::For(head) => self.open_block(line, Opener::Loop(head), file),
            Statement::Define(signature) => self.open_block(line, Opener::Group(signature), file),
            Statement::If(condition) => {
                let branch = Opener::Branch { earlier: Vec::new(), condition: Some(condition) };
                self.open_block(line, branch, file)
            }
            Statement::Else(condition) => file.blocks.otherwise(line, condition),
            Statement::End => {
                if let Some(closed) = file.blocks.close(line)? {
                    self.finish_block(closed, file.source, file.frame);
                }
                Ok(())
            }
            statement if file.blocks.depth() > 0 => file.blocks.add(line, statement),
            Statement::Include(path) => self.include(path.of(line.text)),
            Statement::OrientationCache(path) => self.read_cache(path.of(line.text)),
            Statement::Function { signature, body } => {
                self.declare_function(&signature, body, line, file.frame)
            }
            statement => self.execute(&statement, line, file.frame),
        }
    }

    fn open_block<'t>(
        &self,
        line: Line<'t>,
        opener: Opener,
        file: &mut OpenFile,
    ) -> Checked<'t, ()> {
        self.context.limit_depth(file.blocks.depth() + 1, "blocks", line.code())?;
        file.blocks.open(line, opener)
    }

    fn resolve(&self, reference: &str) -> PathBuf {
        self.files.resolve(self.open.last().map_or(Path::new(""), PathBuf::as_path), reference)
    }

    fn include<'t>(&mut self, reference: &'t str) -> Checked<'t, ()> {
        let path = self.resolve(reference);
        let identity = self.files.identity(&path);
        if let Some(start) = self.open_identities.iter().position(|open| *open == identity) {
            let chain = self.open[start..].iter().chain([&path]);
            let chain: Vec<_> = chain.map(|path| path.display().to_string()).collect();
            let message = format!("a file includes itself: {}", chain.join(" → "));
            return Err(Fault::new(reference, codes::INCLUDE, message));
        }
        if !self.read.contains(&identity) {
            self.context.limit_depth(self.open.len(), "includes", reference)?;
            let source = self.load(&path, reference)?;
            self.file(source);
        }
        Ok(())
    }

    fn read_cache<'t>(&mut self, reference: &'t str) -> Checked<'t, ()> {
        let path = self.resolve(reference);
        let identity = self.files.identity(&path);
        if self.read.contains(&identity) {
            return Ok(());
        }
        let source = self.load(&path, reference)?;
        self.read.insert(identity);
        match OrientationTable::read_cache(&source, &self.context.limits) {
            Ok(table) => self.declared.cached.absorb(&table),
            Err(error) => {
                for found in error.diagnostics() {
                    self.errors.add(found.clone());
                }
                self.has_stopped |= self.errors.is_cut_short();
            }
        }
        Ok(())
    }

    /// The text of a file that the input names as `reference`.
    fn load<'t>(&mut self, path: &Path, reference: &'t str) -> Checked<'t, Source> {
        let limits = &self.context.limits;
        if self.read.len() >= limits.max_files {
            let too_many = exceeded("files", limits.max_files, "Limits::max_files");
            return Err(Fault::at(reference, too_many));
        }
        limits.file_size().read(self.files, path).map_err(|error| {
            self.missing_files.extend_from_slice(error.missing_files());
            let cause = error.primary();
            match cause.code() {
                codes::LIMIT => Fault::at(reference, cause.clone()),
                _ => Fault::new(reference, codes::INCLUDE, cause.message()).with_help(
                    cause.help().unwrap_or("a path is relative to the file that includes it"),
                ),
            }
        })
    }

    /// Whether a limit has been passed.
    pub(super) fn has_stopped(&self) -> bool {
        self.has_stopped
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

    /// The same, for a line that declares names.
    pub(super) fn check_declaration<'t>(
        &mut self,
        line: Line<'t>,
        frame: FrameId,
        outcome: Checked<'t, ()>,
    ) {
        if let Err(fault) = outcome {
            self.report(line, frame, fault);
            self.lost_names = true;
        }
    }

    #[cold]
    fn report<'t>(&mut self, line: Line<'t>, frame: FrameId, mut fault: Fault<'t>) {
        let origin = line.origin(frame);
        let code = fault.diagnostic.code();
        let span = span_of(line.text, fault.at);
        let place = (self.list.frames.line_of(origin), span.start, code);
        let is_echo = self.lost_names && code == codes::UNKNOWN_NAME;
        if self.has_stopped || is_echo || !self.reported.insert(place) {
            return;
        }
        if self.has_few_errors() {
            fault = self.context.advise(fault);
        }
        if code == codes::SYNTAX && line.text[..span.start].contains(['\n', '\r']) {
            fault = fault.or_help("this line continues the one above, which ends in a comma");
        }
        self.errors.add(self.list.frames.locate(&fault.diagnostic, origin, line.text, span));
        self.has_stopped = code == codes::LIMIT || self.errors.is_cut_short();
    }
}
