//! The operators that always need both of their sides.

use crate::Value;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Operator {
    Equal,
    Unequal,
    Less,
    AtMost,
    Greater,
    AtLeast,
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
}

impl Operator {
    pub(crate) fn apply(self, left: &Value, right: &Value) -> Result<Value, String> {
        let numbers = || Ok::<_, String>((left.number()?, right.number()?));
        let compare = |test: fn(&f64, &f64) -> bool| numbers().map(|(a, b)| test(&a, &b));
        let reckon = |sum: fn(f64, f64) -> f64| numbers().map(|(a, b)| Value::Number(sum(a, b)));
        match self {
            Self::Equal => Ok(Value::truth(left == right)),
            Self::Unequal => Ok(Value::truth(left != right)),
            Self::Less => compare(f64::lt).map(Value::truth),
            Self::AtMost => compare(f64::le).map(Value::truth),
            Self::Greater => compare(f64::gt).map(Value::truth),
            Self::AtLeast => compare(f64::ge).map(Value::truth),
            Self::Add => match (left, right) {
                (Value::Number(a), Value::Number(b)) => Ok(Value::Number(a + b)),
                _ => Ok(Value::Text(format!("{left}{right}"))),
            },
            Self::Subtract => reckon(|a, b| a - b),
            Self::Multiply => reckon(|a, b| a * b),
            Self::Divide => reckon(|a, b| a / b),
            Self::Remainder => reckon(|a, b| a % b),
        }
    }
}
