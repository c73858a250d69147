//! From text to rules, alternatives and expressions.
//!
//! [`rules`] cuts the text at the lines that start a rule, so an error in one rule never hides the
//! next. `alternatives` reads each right side, and hands what is in backticks to `expression`.

mod alternatives;
mod expression;
mod hints;
pub(crate) mod rules;
mod tokens;

use crate::mode::Mode;
use crate::operators::Operator;
use crate::report::Span;
use crate::value::Value;

/// A whole grammar, as it is written.
pub(crate) struct Script {
    pub rules: Vec<Rule>,
    pub mode: Mode,
}

pub(crate) struct Rule {
    pub name: Name,
    pub alternatives: Vec<Alternative>,
}

/// A rule's name where it is defined or used, spelt `<name>` or `$name`.
#[derive(Clone)]
pub(crate) struct Name {
    pub text: String,
    pub span: Span,
}

pub(crate) struct Alternative {
    pub pieces: Vec<Piece>,
    pub weight: Weight,
}

pub(crate) enum Piece {
    Text(String),
    Reference(Name),
    /// `<!name>`.
    Unrepeated(Name),
    Expression(Expression),
    /// Tracery's `[name:a,b]`: expands the options, which then hide the symbol's rules.
    Push {
        name: Name,
        options: Vec<Vec<Piece>>,
    },
    /// Tracery's `[name:POP]`.
    Pop(Name),
    /// Tracery's `[#name#]`, which is expanded only for what it pushes.
    Discard(Vec<Piece>),
}

/// Adds text, and joins it to text that it touches.
pub(crate) fn push_text(pieces: &mut Vec<Piece>, more: &str) {
    match pieces.last_mut() {
        Some(Piece::Text(text)) => text.push_str(more),
        _ => pieces.push(Piece::Text(more.into())),
    }
}

pub(crate) enum Weight {
    Fixed(f64),
    Computed(Box<Expression>),
}

/// Terms in postfix order, so that no later stage has to recurse.
pub(crate) struct Expression {
    pub terms: Vec<(Term, Span)>,
    pub span: Span,
}

pub(crate) enum Term {
    Constant(Value),
    /// `certain` unless `? :`, `||` or `&&` may skip it.
    Operand {
        name: String,
        certain: bool,
        is_unrepeated: bool,
    },
    Call {
        name: String,
        arguments: usize,
    },
    Step(Step),
}

/// An operation on the stack of values. A skip counts the terms that it passes over.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Step {
    Binary(Operator),
    Negate,
    Not,
    /// Turns a number into 1 or 0.
    Truth,
    Skip(usize),
    /// Takes a condition, and skips if it is false.
    SkipUnless(usize),
    /// The left side of `||` or `&&`: takes a condition, and if its truth is the given one, leaves
    /// that as the result and skips.
    Settle(bool, usize),
}
