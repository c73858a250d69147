//! The values of expressions.

use std::fmt;

use nom::Parser;
use nom::combinator::all_consuming;

use crate::syntax::signed_decimal;

/// A value in an expression.
///
/// It displays as it would in an expansion: a number is rounded to four decimals, halves away from
/// zero, without an exponent or trailing zeros.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Value {
    /// A finite number. Truth is 1 and falsehood 0.
    Number(f64),
    /// A string.
    Text(String),
}

impl Value {
    /// The text of a rule as an operand.
    pub(crate) fn read(text: &str) -> Self {
        let text = text.trim();
        match all_consuming(signed_decimal).parse(text) {
            Ok((_, number)) if number.is_finite() => Self::Number(number),
            _ => Self::Text(text.into()),
        }
    }

    pub(crate) fn number(&self) -> Result<f64, String> {
        const SHOWN: usize = 40;
        match self {
            Self::Number(number) => Ok(*number),
            Self::Text(text) => {
                let start = &text[..text.floor_char_boundary(SHOWN)];
                Err(format!("expected a number, but got the string {start:?}"))
            }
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
            Self::Number(number) => write_number(*number, f),
            Self::Text(text) => f.write_str(text),
        }
    }
}

/// Rounds the shortest decimal form rather than the binary value, so that 0.00015, which is stored
/// as a little less, is still a half.
fn write_number(number: f64, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    // Adding zero turns -0 into 0.
    let shortest = (number + 0.0).to_string();
    let unsigned = shortest.trim_start_matches('-');
    let Some((whole, fraction)) = unsigned.split_once('.').filter(|(_, rest)| rest.len() > 4)
    else {
        return f.write_str(&shortest);
    };
    // A float has at most 17 significant digits, so with five decimals these fit.
    let digits = whole.bytes().chain(fraction.bytes().take(5));
    let scaled = (digits.fold(0, |sum, digit| sum * 10 + u64::from(digit - b'0')) + 5) / 10;
    let sign = if number < 0.0 && scaled > 0 { "-" } else { "" };
    let rounded = format!("{sign}{}.{:04}", scaled / 10_000, scaled % 10_000);
    f.write_str(rounded.trim_end_matches('0').trim_end_matches('.'))
}
