//! A `.meta` file as it is written.
//!
//! The trees borrow nothing, because a group or a function outlives the reading of its file. They
//! hold [`Span`]s, and are evaluated beside the text of their statement.

use std::sync::Arc;

use crate::group::OrientationSet;
use crate::tile::{NetworkKind, Restriction};
use crate::transduce::{FrameId, Origin, Value};

/// The text of a statement, which may have several lines, and the offset of its first byte.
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

    pub(super) fn stored(self) -> StoredLine {
        const BYTES_PER_STEP: usize = 200;
        let steps = self.code().len().div_ceil(BYTES_PER_STEP) as u64;
        StoredLine { offset: self.offset, length: self.text.len(), steps }
    }
}

/// A [`Line`] without its text.
#[derive(Clone, Copy, Debug)]
pub(super) struct StoredLine {
    offset: u32,
    length: usize,
    /// What running it once counts towards `max_loop_steps`.
    pub steps: u64,
}

impl StoredLine {
    pub(super) fn within(self, file: &str) -> Line<'_> {
        Line { text: &file[self.offset as usize..][..self.length], offset: self.offset }
    }
}

/// A stretch of a statement. It is counted from the end, since a parser knows only what is left.
#[derive(Clone, Copy, Debug)]
pub(super) struct Span {
    from_end: u32,
    length: u32,
}

impl Span {
    /// What a parser read of `input` if it left `rest`.
    pub(super) fn between(input: &str, rest: &str) -> Self {
        Self { from_end: input.len() as u32, length: (input.len() - rest.len()) as u32 }
    }

    #[inline]
    pub(super) fn of(self, statement: &str) -> &str {
        &statement[statement.len() - self.from_end as usize..][..self.length as usize]
    }
}

#[derive(Debug)]
pub(super) enum Statement {
    Blank,
    Network(NetworksText),
    Flags {
        name: Span,
        flags: Expr,
    },
    Tile {
        exact: bool,
        tile: Expr,
        piece: Vec<Expr>,
        restriction: Option<Restriction>,
    },
    Orientations {
        id: Expr,
        set: OrientationSet,
        is_fixed: bool,
    },
    OrientationCache(Span),
    Variants(Expr),
    Include(Span),
    List {
        name: Span,
        items: Vec<Expr>,
    },
    Let {
        variables: Variables,
        values: Vec<Expr>,
    },
    Function {
        signature: Signature,
        body: Expr,
    },
    Define(Signature),
    Call {
        name: Span,
        arguments: Vec<Expr>,
    },
    For(LoopHead),
    If(Expr),
    /// With a condition for `else if`.
    Else(Option<Expr>),
    End,
    Rule(Vec<PlaceText>),
}

#[derive(Debug)]
pub(super) struct NetworksText {
    /// Each with the attributes that it alone has.
    pub names: Vec<(Span, Vec<Attribute>)>,
    pub kind: NetworkKind,
    pub handed: bool,
    pub shared: Vec<Attribute>,
}

#[derive(Debug)]
pub(super) struct Attribute {
    pub name: Span,
    pub value: Expr,
}

/// Names that are given values: where they stand, and their text for the frames to keep.
#[derive(Clone, Debug, Default)]
pub(super) struct Variables {
    pub spans: Vec<Span>,
    pub names: Arc<[String]>,
}

#[derive(Debug)]
pub(super) struct Signature {
    pub name: Span,
    pub parameters: Variables,
}

#[derive(Debug)]
pub(super) struct LoopHead {
    pub variables: Variables,
    pub items: Vec<Expr>,
    pub condition: Option<Expr>,
}

#[derive(Debug)]
pub(super) enum PlaceText {
    Same,
    Tile(Expr),
}

/// A statement of a block, or a whole block within it.
#[derive(Debug)]
pub(super) enum Step {
    Statement(StoredLine, Statement),
    Loop(StoredLine, LoopHead, Vec<Step>),
    /// An `if` with its `else` branches.
    If(Vec<Branch>),
}

#[derive(Debug)]
pub(super) struct Branch {
    pub line: StoredLine,
    pub condition: Option<Expr>,
    pub body: Vec<Step>,
}

/// Whatever repeats in an expression is a list and not a chain of nodes. So only brackets make a
/// tree deep, and those are limited before it is parsed.
#[derive(Debug)]
pub(super) struct Expr {
    pub span: Span,
    pub kind: Kind,
}

#[derive(Debug)]
pub(super) enum Kind {
    Name,
    Literal(Value),
    Segment(Box<SegmentText>),
    /// One expression in brackets, or a tuple of several.
    Brackets(Vec<Expr>),
    Call(Span, Vec<Expr>),
    IdTile(Vec<Expr>, Option<Restriction>),
    /// `n.height`, `(n~WE).reverse.projectLeft`
    Fields(Box<Expr>, Vec<Span>),
    Negate(Box<Expr>),
    Not(Box<Expr>),
    /// The operators apply from left to right: none binds tighter than one before it.
    Chain(Box<Expr>, Vec<(Operator, Expr)>),
    /// The conditions with their values, and the value after the last `else`.
    Choice(Vec<(Expr, Expr)>, Box<Expr>),
}

#[derive(Debug)]
pub(super) struct SegmentText {
    pub network: Expr,
    pub replacement: Option<Expr>,
    pub flags: Expr,
    pub second_flags: Option<Expr>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Operator {
    Or,
    And,
    Equal,
    Unequal,
    Less,
    AtMost,
    Greater,
    AtLeast,
    In,
    Has,
    BitOr,
    /// `&`: the bits of two numbers, or the segments of two tiles.
    Join,
    ShiftLeft,
    ShiftRight,
    Add,
    Subtract,
    Multiply,
}

impl Expr {
    /// The operands of `a & b & c`, or else the expression itself.
    pub(super) fn joined(&self) -> impl Iterator<Item = &Self> {
        let (first, others) = match &self.kind {
            // No operator binds tighter than the first, nor more loosely than the last.
            Kind::Chain(first, others)
                if others[0].0 == Operator::Join
                    && others[others.len() - 1].0 == Operator::Join =>
            {
                (&**first, &others[..])
            }
            _ => (self, &[][..]),
        };
        std::iter::once(first).chain(others.iter().map(|(_, operand)| operand))
    }
}
