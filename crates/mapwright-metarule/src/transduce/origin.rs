//! Where a rule was written, and in which turn of which loops.

use std::ops::Range;
use std::path::Path;
use std::sync::Arc;
use std::{fmt, panic};

use mapwright_source::{Diagnostic, Location, Source};

use crate::display::name_line;
use crate::tile::{Flags, FlagsOn, Id, Network};

/// What a loop variable can stand for.
#[derive(Clone, Debug)]
pub(crate) enum Value {
    Network(Network),
    Flags(Flags),
    Id(u32),
    Tuple(Arc<[Value]>),
}

impl Value {
    /// The values that `count` variables take from this item, if it has as many.
    pub(crate) fn spread(&self, count: usize) -> Option<&[Value]> {
        match self {
            _ if count == 1 => Some(std::slice::from_ref(self)),
            Self::Tuple(values) if values.len() == count => Some(values),
            _ => None,
        }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Network(network) => network.fmt(f),
            Self::Flags(flags) => FlagsOn { flags: *flags, directed: true }.fmt(f),
            Self::Id(id) => Id(*id).fmt(f),
            Self::Tuple(values) => write!(f, "a tuple of {}", values.len()),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct FrameId(u32);

#[derive(Clone, Debug)]
pub(crate) enum Frame {
    File(Arc<Source>),
    /// One turn of a loop. With several variables, the item is a tuple of their values.
    Turn {
        outer: FrameId,
        variables: Arc<[String]>,
        item: Value,
    },
    Rust(&'static panic::Location<'static>),
}

/// A line: its frame and, in a file, the offset of its first byte.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Origin {
    pub frame: FrameId,
    pub offset: u32,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Frames(Vec<Frame>);

impl Frames {
    pub(crate) fn push(&mut self, frame: Frame) -> FrameId {
        self.0.push(frame);
        FrameId(self.0.len() as u32 - 1)
    }

    /// Drops a frame that nothing refers to, and all later ones.
    pub(crate) fn discard(&mut self, frame: FrameId) {
        self.0.truncate(frame.0 as usize);
    }

    /// The frame and those around it, innermost first.
    fn outwards(&self, frame: FrameId) -> impl Iterator<Item = (FrameId, &Frame)> {
        let get = |id: FrameId| (id, &self.0[id.0 as usize]);
        std::iter::successors(Some(get(frame)), move |(_, frame)| match frame {
            Frame::Turn { outer, .. } => Some(get(*outer)),
            _ => None,
        })
    }

    fn outermost(&self, frame: FrameId) -> FrameId {
        self.outwards(frame).last().map_or(frame, |(id, _)| id)
    }

    /// The same line, whatever the turn of its loops.
    pub(crate) fn line_of(&self, origin: Origin) -> Origin {
        Origin { frame: self.outermost(origin.frame), ..origin }
    }

    /// The file that the frame is in, unless it is Rust code.
    pub(crate) fn source(&self, frame: FrameId) -> Option<&Source> {
        self.outwards(frame).find_map(|(_, frame)| match frame {
            Frame::File(source) => Some(&**source),
            _ => None,
        })
    }

    fn file_and_line(&self, origin: Origin) -> (&Path, usize) {
        match &self.0[origin.frame.0 as usize] {
            Frame::File(source) => (source.path(), source.line_number(origin.offset as usize)),
            Frame::Turn { outer, .. } => self.file_and_line(Origin { frame: *outer, ..origin }),
            Frame::Rust(call) => (call.file().as_ref(), call.line() as usize),
        }
    }

    /// `file:line`, with the values of the loop variables.
    pub(crate) fn describe(&self, origin: Origin) -> String {
        let (file, line) = self.file_and_line(origin);
        name_line(file, line) + &self.loop_values(origin.frame)
    }

    /// ` (with n = Mis, c = Rail)`, or nothing outside loops.
    fn loop_values(&self, frame: FrameId) -> String {
        let mut pairs = Vec::new();
        for (_, frame) in self.outwards(frame) {
            let Frame::Turn { variables, item, .. } = frame else { break };
            let values = item.spread(variables.len()).unwrap_or_default();
            let named = variables.iter().zip(values).rev();
            pairs.extend(named.map(|(variable, value)| format!("{variable} = {value}")));
        }
        pairs.reverse();
        if pairs.is_empty() { String::new() } else { format!(" (with {})", pairs.join(", ")) }
    }

    /// `found`, placed at the bytes `span` of `text`, and with the values of the loop variables.
    ///
    /// `text` is the line at `origin`, or for Rust code the rule as it would stand in a file.
    pub(crate) fn locate(
        &self,
        found: &Diagnostic,
        origin: Origin,
        text: &str,
        span: Range<usize>,
    ) -> Diagnostic {
        let message = match self.source(origin.frame) {
            Some(_) => format!("{}{}", found.message(), self.loop_values(origin.frame)),
            None => format!("{} (in {text})", found.message()),
        };
        let (file, line) = self.file_and_line(origin);
        reworded(found, message).with_file(file).with_location(Location::new(line, text, span))
    }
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
