//! The functions that every expression can call.

use std::ops::RangeInclusive;

use crate::english::{article, case, past, plural};
use crate::random::Random;
use crate::value::{BadValue, Value};

type Outcome = Result<Value, BadValue>;

pub(crate) struct Builtin {
    pub name: &'static str,
    /// The compiler checks this, so that bodies can index their arguments.
    pub arguments: RangeInclusive<usize>,
    pub body: fn(&[Value], &mut Random) -> Outcome,
}

/// The one function whose argument is a list. It gets the entries as its arguments.
pub(crate) const TAKES_LIST: &str = "Utils.randElement";

const fn builtin(
    name: &'static str,
    arguments: RangeInclusive<usize>,
    body: fn(&[Value], &mut Random) -> Outcome,
) -> Builtin {
    Builtin { name, arguments, body }
}

pub(crate) static BUILTINS: [Builtin; 25] = [
    builtin("Utils.rand", 1..=2, real),
    builtin("Utils.randRange", 1..=2, real),
    builtin("Utils.randIntRange", 1..=2, |values, random| {
        let (low, high) = bounds(values)?;
        integer(whole(low)?, whole(high)?, random)
    }),
    builtin("Utils.randInt", 1..=1, |values, random| {
        integer(0, whole(values[0].number()?)? - 1, random)
    }),
    builtin(TAKES_LIST, 1..=usize::MAX, |values, random| {
        Ok(values[random.below(values.len() as u64) as usize].clone())
    }),
    builtin("Math.floor", 1..=1, |values, _| Ok(values[0].number()?.floor().into())),
    builtin("Math.ceil", 1..=1, |values, _| Ok(values[0].number()?.ceil().into())),
    builtin("Math.round", 1..=1, |values, _| Ok(round_half_up(values[0].number()?).into())),
    builtin("Math.abs", 1..=1, |values, _| Ok(values[0].number()?.abs().into())),
    builtin("Math.sqrt", 1..=1, |values, _| Ok(values[0].number()?.sqrt().into())),
    builtin("Math.min", 1..=usize::MAX, |values, _| extreme(values, f64::min)),
    builtin("Math.max", 1..=usize::MAX, |values, _| extreme(values, f64::max)),
    builtin("Text.a", 1..=1, |values, _| reword(values, article::with_article)),
    builtin("Text.plural", 1..=1, |values, _| reword(values, plural::of_phrase)),
    builtin("Text.pluralFirst", 1..=1, |values, _| reword(values, plural::of_first_word)),
    builtin("Text.past", 1..=1, |values, _| reword(values, past::of_phrase)),
    builtin("Text.title", 1..=1, |values, _| reword(values, case::title)),
    builtin("Text.cap", 1..=1, |values, _| reword(values, case::capitalize)),
    builtin("Text.capAll", 1..=1, |values, _| reword(values, case::capitalize_all)),
    builtin("Text.upperFirst", 1..=1, |values, _| reword(values, case::upper_first)),
    builtin("Text.upper", 1..=1, |values, _| reword(values, str::to_uppercase)),
    builtin("Text.lower", 1..=1, |values, _| reword(values, str::to_lowercase)),
    builtin("Text.quote", 1..=1, |values, _| reword(values, |text| format!("\"{text}\""))),
    builtin("Text.comma", 1..=1, |values, _| reword(values, with_comma)),
    builtin("Text.replace", 3..=3, |values, _| replace(values)),
];

fn bounds(values: &[Value]) -> Result<(f64, f64), BadValue> {
    match values {
        [low, high] => Ok((low.number()?, high.number()?)),
        _ => Ok((0.0, values[0].number()?)),
    }
}

fn real(values: &[Value], random: &mut Random) -> Outcome {
    let (low, high) = bounds(values)?;
    if high <= low {
        return Err(BadValue::EmptyRange { low, high });
    }
    let drawn = low + (high - low) * random.fraction();
    // Rounding can land on the upper end, which is excluded.
    Ok(if drawn == high { high.next_down() } else { drawn }.into())
}

fn whole(bound: f64) -> Result<i64, BadValue> {
    const LARGEST_EXACT: f64 = (1_u64 << 53) as f64;
    if bound.fract() != 0.0 {
        Err(BadValue::FractionalBound(bound))
    } else if bound.abs() > LARGEST_EXACT {
        Err(BadValue::HugeBound(LARGEST_EXACT))
    } else {
        Ok(bound as i64)
    }
}

fn integer(low: i64, high: i64, random: &mut Random) -> Outcome {
    if high < low {
        return Err(BadValue::EmptyRange { low: low as f64, high: high as f64 });
    }
    Ok(((low + random.below(high.abs_diff(low) + 1) as i64) as f64).into())
}

/// JavaScript's rounding: -2.5 becomes -2.
fn round_half_up(number: f64) -> f64 {
    let below = number.floor();
    if number - below >= 0.5 { below + 1.0 } else { below }
}

fn extreme(values: &[Value], pick: fn(f64, f64) -> f64) -> Outcome {
    let mut best = values[0].number()?;
    for value in values {
        best = pick(best, value.number()?);
    }
    Ok(best.into())
}

fn reword(values: &[Value], change: fn(&str) -> String) -> Outcome {
    Ok(Value::Text(match &values[0] {
        Value::Text(text) => change(text),
        number => change(&number.to_string()),
    }))
}

fn with_comma(text: &str) -> String {
    if text.ends_with([',', '.', '?', '!']) { text.into() } else { format!("{text},") }
}

fn replace(values: &[Value]) -> Outcome {
    /// The result is held to the caller's limit once it is made. This keeps it small enough to make.
    const MOST_GROWTH: usize = 16 << 20;
    let [text, old, new] = [0, 1, 2].map(|index| values[index].to_string());
    if text.matches(&old).count().saturating_mul(new.len()) > MOST_GROWTH {
        return Err(BadValue::HugeText(MOST_GROWTH));
    }
    Ok(text.replace(&old, &new).into())
}
