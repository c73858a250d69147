//! Numbers as text, for rules, weights and expressions alike.

use std::fmt;

use nom::branch::alt;
use nom::character::complete::{char, digit1};
use nom::combinator::{opt, recognize};
use nom::{IResult, Parser};

pub(crate) fn decimal(input: &str) -> IResult<&str, &str, ()> {
    let fraction = || recognize((char('.'), digit1));
    alt((recognize((digit1, opt(fraction()))), fraction())).parse(input)
}

pub(crate) fn signed_decimal(input: &str) -> IResult<&str, f64, ()> {
    recognize((opt(char('-')), decimal)).map_res(str::parse).parse(input)
}

/// Writes a number to four decimals.
///
/// It rounds the shortest decimal form rather than the binary value, so that 0.00015, which is
/// stored as a little less, is still a half.
pub(crate) fn write_rounded(number: f64, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    // Adding zero turns -0 into 0.
    let shortest = (number + 0.0).to_string();
    let (whole, fraction) = shortest.trim_start_matches('-').split_once('.').unwrap_or_default();
    if fraction.len() <= 4 {
        return f.write_str(&shortest);
    }
    // A float has at most 17 significant digits, so with five decimals these fit.
    let digits = whole.bytes().chain(fraction.bytes().take(5));
    let scaled = (digits.fold(0, |sum, digit| sum * 10 + u64::from(digit - b'0')) + 5) / 10;
    let sign = if number < 0.0 && scaled > 0 { "-" } else { "" };
    let rounded = format!("{sign}{}.{:04}", scaled / 10_000, scaled % 10_000);
    f.write_str(rounded.trim_end_matches('0').trim_end_matches('.'))
}
