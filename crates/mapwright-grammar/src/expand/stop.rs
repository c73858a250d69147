//! Why an expansion ends early.

use crate::compile::undefined_rule;
use crate::findings::Fault;
use crate::limits::raised_by;
use crate::syntax::Span;
use crate::{Diagnostic, Grammar};

pub(super) enum Stop {
    Undefined(usize),
    NeedsItself(usize),
    TooDeep(usize),
    TooManyFirings,
    TooLong,
    TooManySteps,
    BadWeight(Box<str>),
    BadValue(Box<str>),
}

impl From<String> for Stop {
    fn from(message: String) -> Self {
        Self::BadValue(message.into())
    }
}

impl Stop {
    #[cold]
    pub(super) fn explain(self, grammar: &Grammar, span: Span) -> Diagnostic {
        let (rules, limits) = (&grammar.program.rules, &grammar.limits);
        let error = |code, message| Fault::new(span.clone(), code, message);
        let limit = |setter, message| {
            raised_by(error("limit", message).into_error(&grammar.source), setter)
        };
        let fault = match self {
            Self::Undefined(rule) => undefined_rule(&rules[rule], span, rules),
            Self::NeedsItself(rule) => {
                error("circular-rule", format!("{} needs its own value", rules[rule].name))
            }
            Self::BadWeight(message) => error("bad-weight", message.into()),
            Self::BadValue(message) => error("bad-value", message.into()),
            Self::TooDeep(rule) => {
                let (name, most) = (&rules[rule].name, limits.max_depth);
                return limit("max_depth", format!("rules nest more than {most} deep at {name}"));
            }
            Self::TooManyFirings => {
                let most = limits.max_firings;
                return limit("max_firings", format!("the expansion fires more than {most} rules"));
            }
            Self::TooLong => {
                let most = limits.max_output_bytes;
                return limit("max_output_bytes", format!("the text grows past {most} bytes"));
            }
            Self::TooManySteps => {
                let most = limits.max_steps;
                return limit("max_steps", format!("the expansion takes more than {most} steps"));
            }
        };
        fault.into_error(&grammar.source)
    }
}
