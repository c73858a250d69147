//! Where a rule was written, and which values led there.
//!
//! Each turn of a loop, call of a group and `let` in them is a *frame* that points to the one around
//! it. A rule keeps only its innermost frame, and the text of a message is made when one is needed.

use std::ops::Range;
use std::panic;
use std::path::Path;
use std::sync::Arc;

use mapwright_source::{Diagnostic, Location, Source};

use super::value::{Value, name_values};
use crate::display::name_line;
use crate::dsl::{Check, CheckSet};
use crate::lines::{first_statement, lines, split_comment};

/// The language that a user wrote something in, and so the one that advice on it is given in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Language {
    Meta,
    Rust,
}

impl Language {
    /// `text`, whose tiles are in `.meta` syntax, with them as this language writes them.
    pub(crate) fn spell(self, text: &str) -> String {
        match self {
            Self::Meta => text.to_owned(),
            Self::Rust => text
                .replace(".projectLeft", ".project_left()?")
                .replace(".projectRight", ".project_right()?")
                .replace(",nonMirroredOnly)", ").restricted(NonMirroredOnly)")
                .replace(",mirroredOnly)", ").restricted(MirroredOnly)")
                .replace("`nonMirroredOnly`", "`NonMirroredOnly`")
                .replace("`mirroredOnly`", "`MirroredOnly`"),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct FrameId(u32);

/// With several variables, an `item` is a tuple of their values.
#[derive(Clone, Debug)]
pub(crate) enum Frame {
    File(Arc<Source>),
    /// One turn of the loop at `opened`.
    Turn {
        opened: Origin,
        variables: Arc<[String]>,
        item: Value,
    },
    /// The lines of the `if` or `else` at `opened`.
    Branch {
        opened: Origin,
    },
    /// The lines of a block that follow a `let`.
    Let {
        outer: FrameId,
        variables: Arc<[String]>,
        item: Value,
    },
    /// The lines of a group, run for the line `caller`.
    Call {
        caller: Origin,
        callee: Arc<Callee>,
        arguments: Box<[Value]>,
    },
    Rust {
        call: &'static panic::Location<'static>,
        allowed: CheckSet,
    },
}

/// What messages say of a group or a function.
#[derive(Debug)]
pub(crate) struct Callee {
    pub name: String,
    pub parameters: Arc<[String]>,
    pub defined: Origin,
}

/// A statement: its frame and, in a file, the offset of its first byte.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Origin {
    pub frame: FrameId,
    pub offset: u32,
}

/// A frame with two short cuts, since a chain of `let` frames can be as long as a file.
#[derive(Clone, Debug)]
struct Linked {
    frame: Frame,
    /// The file or Rust call that holds its lines.
    file: FrameId,
    /// The nearest frame, itself included, that is not a `let`.
    block: FrameId,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Frames(Vec<Linked>);

impl Frames {
    pub(crate) fn push(&mut self, frame: Frame) -> FrameId {
        let id = FrameId(self.0.len() as u32);
        let file = match &frame {
            Frame::File(_) | Frame::Rust { .. } => id,
            Frame::Turn { opened, .. } | Frame::Branch { opened } => self.get(opened.frame).file,
            Frame::Let { outer, .. } => self.get(*outer).file,
            Frame::Call { callee, .. } => callee.defined.frame,
        };
        let block = match &frame {
            Frame::Let { outer, .. } => self.get(*outer).block,
            _ => id,
        };
        self.0.push(Linked { frame, file, block });
        id
    }

    /// Drops a frame that nothing refers to, and all later ones.
    pub(crate) fn discard(&mut self, frame: FrameId) {
        self.0.truncate(frame.0 as usize);
    }

    fn get(&self, frame: FrameId) -> &Linked {
        &self.0[frame.0 as usize]
    }

    /// The same line, whatever values led there.
    pub(crate) fn line_of(&self, origin: Origin) -> Origin {
        Origin { frame: self.get(origin.frame).file, ..origin }
    }

    /// The file that the frame is in, unless it is Rust code.
    fn source(&self, frame: FrameId) -> Option<&Source> {
        match &self.get(self.get(frame).file).frame {
            Frame::File(source) => Some(source),
            _ => None,
        }
    }

    pub(crate) fn language(&self, origin: Origin) -> Language {
        if self.source(origin.frame).is_some() { Language::Meta } else { Language::Rust }
    }

    /// The text of a statement that was read without a fault, unless it is Rust code.
    pub(crate) fn statement(&self, origin: Origin) -> Option<&str> {
        let onwards = &self.source(origin.frame)?.text()[origin.offset as usize..];
        Some(first_statement(onwards, |_| false))
    }

    fn file_and_line(&self, origin: Origin) -> (&Path, usize) {
        match &self.get(self.get(origin.frame).file).frame {
            Frame::File(source) => (source.path(), source.line_number(origin.offset as usize)),
            Frame::Rust { call, .. } => (call.file().as_ref(), call.line() as usize),
            _ => unreachable!("every frame lies in a file or in Rust code"),
        }
    }

    /// `file:line`
    pub(crate) fn name(&self, origin: Origin) -> String {
        let (file, line) = self.file_and_line(origin);
        name_line(file, line)
    }

    /// `file:line`, with the values that led there.
    pub(crate) fn describe(&self, origin: Origin) -> String {
        self.name(origin) + &self.values(origin.frame)
    }

    /// ` (with h = 1; in ramps, called at a.meta:9, with n = Mis, c = Rail)`, or nothing if there
    /// are no values.
    fn values(&self, mut frame: FrameId) -> String {
        const MOST_FRAMES: usize = 40;
        // Both are gathered from the inside out.
        let mut clauses = Vec::new();
        let mut pairs = Vec::new();
        let with = |pairs: &mut Vec<String>| {
            let outermost_first: Vec<_> = pairs.drain(..).rev().collect();
            format!("with {}", outermost_first.join(", "))
        };
        let named = |variables: &[String], item: &Value| {
            name_values(variables, item.spread(variables.len()).unwrap_or_default())
        };
        for _ in 0..MOST_FRAMES {
            frame = match &self.get(frame).frame {
                Frame::File(_) | Frame::Rust { .. } => break,
                Frame::Branch { opened } => opened.frame,
                Frame::Turn { opened: Origin { frame: outer, .. }, variables, item }
                | Frame::Let { outer, variables, item } => {
                    pairs.push(named(variables, item));
                    *outer
                }
                Frame::Call { caller, callee, arguments } => {
                    if !arguments.is_empty() {
                        pairs.push(name_values(&callee.parameters, arguments));
                    }
                    let mut clause =
                        format!("in {}, called at {}", callee.name, self.name(*caller));
                    if !pairs.is_empty() {
                        clause += &format!(", {}", with(&mut pairs));
                    }
                    clauses.push(clause);
                    caller.frame
                }
            };
        }
        if !pairs.is_empty() {
            clauses.push(with(&mut pairs));
        }
        clauses.reverse();
        if clauses.is_empty() { String::new() } else { format!(" ({})", clauses.join("; ")) }
    }

    /// Whether the statement, or a line that opens a block or calls a group around it, allows the
    /// findings of `check`.
    pub(crate) fn allows(&self, mut origin: Origin, check: Check) -> bool {
        let says_so = |origin| self.statement(origin).is_some_and(|text| has_allow(text, check));
        while !says_so(origin) {
            origin = match &self.get(self.get(origin.frame).block).frame {
                Frame::Turn { opened, .. } | Frame::Branch { opened } => *opened,
                Frame::Call { callee, .. } if says_so(callee.defined) => return true,
                Frame::Call { caller, .. } => *caller,
                Frame::Rust { allowed, .. } => return allowed.contains(check),
                Frame::File(_) | Frame::Let { .. } => return false,
            };
        }
        true
    }

    /// `found`, placed at the bytes `span` of `text`, and with the values that led there.
    ///
    /// `text` is the statement at `origin`, or for Rust code the rule as `meta!` takes it.
    pub(crate) fn locate(
        &self,
        found: &Diagnostic,
        origin: Origin,
        text: &str,
        span: Range<usize>,
    ) -> Diagnostic {
        let (file, line) = self.file_and_line(origin);
        let Some(source) = self.source(origin.frame) else {
            let message = format!("{} (in {text})", Language::Rust.spell(found.message()));
            let location = Location::new(line, text, span);
            return reworded(found, message).with_file(file).with_location(location);
        };
        let start = origin.offset as usize;
        reworded(found, format!("{}{}", found.message(), self.values(origin.frame)))
            .with_file(file)
            .with_location(source.location(start + span.start..start + span.end))
    }
}

/// Whether a comment of `statement` says `allow:` and then the code of `check`.
fn has_allow(statement: &str, check: Check) -> bool {
    let lists = lines(statement).filter_map(|line| split_comment(line).1?.split_once("allow:"));
    let is_separator = |letter: char| !letter.is_alphanumeric() && letter != '-';
    lists.flat_map(|(_, codes)| codes.split(is_separator)).any(|code| code == check.code())
}

/// `found`, which has no place yet, with another message.
pub(crate) fn reworded(found: &Diagnostic, message: String) -> Diagnostic {
    let mut reworded = Diagnostic::error(found.code(), message).with_severity(found.severity());
    if let Some(setter) = found.limit() {
        reworded = reworded.with_limit(setter);
    }
    match found.help() {
        Some(help) => reworded.with_help(help),
        None => reworded,
    }
}
