//! Compiled rules: one list of operations, with indexes in place of names.

use std::collections::BTreeMap;

use crate::Value;
use crate::host::Function;
use crate::syntax::{Span, Step};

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
}

#[derive(Clone, Debug)]
pub(crate) struct Rule {
    pub name: String,
    /// The definition, or the first use of an undefined rule.
    pub span: Span,
    pub one_time: bool,
    pub choice: Choice,
    /// Those with a fixed weight of 0 are left out.
    pub alternatives: Vec<Body>,
}

impl Rule {
    pub fn is_defined(&self) -> bool {
        !matches!(self.choice, Choice::Undefined)
    }
}

#[derive(Clone, Debug)]
pub(crate) enum Choice {
    Undefined,
    Even,
    /// The running totals of the weights.
    Weighted(Vec<f64>),
    /// Where the code starts that works out the weights and ends in [`Op::Choose`].
    Computed(usize),
}

#[derive(Clone, Debug)]
pub(crate) enum Body {
    /// Most alternatives are a plain word, and need no code.
    Text(Box<str>),
    Code(usize),
}

#[derive(Clone, Debug)]
pub(crate) enum Op {
    Text(Box<str>),
    /// Expands a rule into the output, or onto the stack of values if it is an `operand`.
    Fire {
        rule: usize,
        operand: bool,
    },
    /// Ends the innermost firing.
    Return,
    Expression(Calculation),
    /// Takes a weight for each of the rule's alternatives, and carries on with one of them.
    Choose {
        rule: usize,
    },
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
