//! The values of expressions.

use std::fmt;

use mapwright_source::__support::shorten;

use crate::number::{signed_decimal, write_rounded};

/// A value in an expression.
///
/// It displays as it would in an expansion: a number is rounded to four decimals, halves away from
/// zero, without an exponent or trailing zeros.
///
/// ```
/// use mapwright_grammar::Value;
///
/// assert_eq!(Value::from(2.0 / 3.0).to_string(), "0.6667");
/// assert_eq!(Value::from("Ashby"), Value::Text("Ashby".into()));
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Value {
    /// A finite number. Truth is 1 and falsehood 0.
    Number(f64),
    /// A string.
    Text(String),
}

/// Why an expression has no value.
#[derive(Debug, thiserror::Error)]
pub(crate) enum BadValue {
    #[error("expected a number, but got the string {0:?}")]
    NotANumber(String),
    #[error("the result is not finite")]
    NotFinite,
    #[error("the range from {low} to {high} is empty")]
    EmptyRange { low: f64, high: f64 },
    #[error("the bound {0} is not a whole number")]
    FractionalBound(f64),
    #[error("a bound can be at most {0} in size")]
    HugeBound(f64),
    #[error("the replacements come to more than {0} bytes")]
    HugeText(usize),
    /// A function has failed, with a message of its own.
    #[error("{function}: {message}")]
    Call { function: String, message: String },
}

impl Value {
    /// The text of a rule as an operand.
    pub(crate) fn read(text: &str) -> Self {
        let text = text.trim();
        match signed_decimal(text) {
            Ok(("", number)) if number.is_finite() => Self::Number(number),
            _ => Self::Text(text.into()),
        }
    }

    /// The text of a rule as an operand that prints as the same text.
    pub(crate) fn read_verbatim(text: &str) -> Self {
        match signed_decimal(text) {
            Ok(("", number)) if Self::Number(number).to_string() == text => Self::Number(number),
            _ => Self::Text(text.into()),
        }
    }

    pub(crate) fn number(&self) -> Result<f64, BadValue> {
        match self {
            Self::Number(number) => Ok(*number),
            Self::Text(text) => Err(BadValue::NotANumber(shorten(text))),
        }
    }

    pub(crate) fn truth(holds: bool) -> Self {
        Self::Number(f64::from(u8::from(holds)))
    }
}

impl From<f64> for Value {
    fn from(number: f64) -> Self {
        Self::Number(number)
    }
}

impl From<String> for Value {
    fn from(text: String) -> Self {
        Self::Text(text)
    }
}

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        Self::Text(text.into())
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => write_rounded(*number, f),
            Self::Text(text) => f.write_str(text),
        }
    }
}
