//! Compiled rules: one list of operations, with indexes in place of names.
//!
//! `<a> => x <b> y | z` becomes a rule with two bodies. The second is plain text. The first is the
//! code `Fire { lead: "x ", rule: b }, Return(" y")`.

use std::collections::BTreeMap;

use crate::host::Function;
use crate::mode::Mode;
use crate::odds::Odds;
use crate::report::Span;
use crate::syntax::Step;
use crate::value::Value;

#[derive(Clone, Debug, Default)]
pub(crate) struct Program {
    /// The defined rules in order, then the names that are only referred to.
    pub rules: Vec<Rule>,
    pub rule_by_name: BTreeMap<String, usize>,
    pub code: Vec<Op>,
    /// Where each operation was written.
    pub spans: Vec<Span>,
    pub constants: Vec<Value>,
    pub functions: Vec<(String, Function)>,
    pub mode: Mode,
}

impl Program {
    pub(crate) fn defined_names(&self) -> impl Iterator<Item = &str> {
        let defined = self.rules.iter().filter(|rule| !matches!(rule.choice, Choice::Undefined));
        defined.map(|rule| rule.name.as_str())
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Rule {
    pub name: String,
    /// The definition, or the first use of an undefined rule.
    pub span: Span,
    pub kind: Kind,
    pub choice: Choice,
    /// Those with a fixed weight of 0 are left out.
    pub alternatives: Vec<Body>,
    /// The weights of the alternatives, if they are fixed.
    pub weights: Vec<f64>,
    /// For a rule that `<!name>` draws from: the first alternative with the same plain text as each,
    /// or else itself. Alike ones are used up together.
    pub first_alike: Vec<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Ordinary,
    OneTime,
    /// Tracery's, whose rules a preset or a push can hide.
    Symbol,
}

/// How a reference uses its rule.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Usage {
    /// The text goes to the stack of values, and not to the output.
    pub is_operand: bool,
    pub is_unrepeated: bool,
}

#[derive(Clone, Debug)]
pub(crate) enum Choice {
    Undefined,
    Fixed(Odds),
    /// Fixed, and drawn from the rule's own random sequence.
    Apart(Odds),
    /// Where the code starts that works out the weights and ends in [`Op::Choose`].
    Computed(usize),
}

#[derive(Clone, Debug)]
pub(crate) enum Body {
    /// Most alternatives are a plain word, and need no code.
    Text(Literal),
    Code(usize),
}

#[derive(Clone, Debug)]
pub(crate) enum Op {
    Text(Literal),
    /// Writes `lead`, and then expands a rule into the output.
    Fire {
        rule: usize,
        lead: Literal,
    },
    /// Expands a rule in one of the rarer ways.
    Use {
        rule: usize,
        usage: Usage,
    },
    Action(Action),
    /// Writes some last text, and ends the innermost firing.
    Return(Literal),
    Expression(Calculation),
    /// Takes a weight for each of the rule's alternatives, and carries on with one of them.
    Choose {
        rule: usize,
    },
}

/// A part of one of Tracery's actions.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Action {
    /// Notes where an option starts in the output.
    Mark,
    /// Moves the last options from the output onto a symbol.
    Push {
        rule: usize,
        options: usize,
    },
    Pop {
        rule: usize,
    },
    /// Drops the output since the last mark.
    Discard,
}

/// An operation that involves no rule.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Calculation {
    Constant(usize),
    Call {
        function: usize,
        arguments: usize,
    },
    Step(Step),
    /// Moves a value to the output.
    Print,
    /// Checks that the newest value can be a weight.
    Weigh,
}

/// Text to copy to the output.
///
/// Copying a fixed number of bytes and cutting back is faster than copying a word whose length the
/// processor cannot foresee, so short text is stored with padding.
#[derive(Clone, Debug)]
pub(crate) struct Literal {
    padded: Box<str>,
    length: usize,
}

impl Literal {
    const SHORT: usize = 16;

    pub(crate) fn new(text: &str) -> Self {
        let padding = " ".repeat(Self::SHORT.saturating_sub(text.len()));
        Self { padded: [text, &padding].concat().into(), length: text.len() }
    }

    pub(crate) fn text(&self) -> &str {
        &self.padded[..self.length]
    }

    #[inline(always)]
    pub(crate) fn append_to(&self, out: &mut String) {
        if self.padded.len() == Self::SHORT {
            let end = out.len() + self.length;
            out.push_str(&self.padded[..Self::SHORT]);
            out.truncate(end);
        } else {
            out.push_str(&self.padded);
        }
    }
}
