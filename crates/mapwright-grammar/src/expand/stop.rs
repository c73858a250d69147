//! Why an expansion ends early.

use mapwright_source::__support::{Guesser, past_limit};
use mapwright_source::Diagnostic;

use crate::codes;
use crate::compile::undefined_rule;
use crate::odds::BadWeight;
use crate::program::Program;
use crate::value::BadValue;

/// Every operation can return one, so the larger causes are boxed.
#[derive(Debug, thiserror::Error)]
pub(super) enum Stop<'a> {
    #[error("{0} is not defined")]
    Undefined(&'a str),
    #[error("{0} needs its own value")]
    NeedsItself(&'a str),
    #[error("rules nest more than {most} deep at {rule}")]
    TooDeep { rule: &'a str, most: u32 },
    #[error("the expansion fires more than {0} rules")]
    TooManyFirings(u64),
    #[error("the text grows past {0} bytes")]
    TooLong(u64),
    #[error("the expansion takes more than {0} steps")]
    TooManySteps(u64),
    #[error(transparent)]
    Weight(Box<BadWeight>),
    #[error(transparent)]
    Value(Box<BadValue>),
}

impl From<BadWeight> for Stop<'_> {
    fn from(cause: BadWeight) -> Self {
        Self::Weight(Box::new(cause))
    }
}

impl From<BadValue> for Stop<'_> {
    fn from(cause: BadValue) -> Self {
        Self::Value(Box::new(cause))
    }
}

impl Stop<'_> {
    #[cold]
    pub(super) fn explain(self, program: &Program) -> Diagnostic {
        let message = self.to_string();
        match self {
            Self::Undefined(rule) => undefined_rule(
                rule,
                &program.defined_names().collect::<Vec<_>>(),
                program.mode,
                &Guesser::default(),
            ),
            Self::NeedsItself(_) => Diagnostic::error(codes::CIRCULAR_RULE, message),
            Self::Weight(_) => Diagnostic::error(codes::BAD_WEIGHT, message),
            Self::Value(_) => Diagnostic::error(codes::BAD_VALUE, message),
            Self::TooDeep { .. } => past_limit("Limits::max_depth", message),
            Self::TooManyFirings(_) => past_limit("Limits::max_firings", message),
            Self::TooLong(_) => past_limit("Limits::max_output_bytes", message),
            Self::TooManySteps(_) => past_limit("Limits::max_steps", message),
        }
    }
}
