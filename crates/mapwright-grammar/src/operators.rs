//! The operators that always need both of their sides.

use crate::value::{BadValue, Value};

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
    pub(crate) fn apply(self, left: &Value, right: &Value) -> Result<Value, BadValue> {
        Ok(match self {
            Self::Equal => Value::truth(left == right),
            Self::Unequal => Value::truth(left != right),
            Self::Less => Value::truth(left.number()? < right.number()?),
            Self::AtMost => Value::truth(left.number()? <= right.number()?),
            Self::Greater => Value::truth(left.number()? > right.number()?),
            Self::AtLeast => Value::truth(left.number()? >= right.number()?),
            Self::Add => match (left, right) {
                (Value::Number(left), Value::Number(right)) => Value::Number(left + right),
                _ => Value::Text(format!("{left}{right}")),
            },
            Self::Subtract => Value::Number(left.number()? - right.number()?),
            Self::Multiply => Value::Number(left.number()? * right.number()?),
            Self::Divide => Value::Number(left.number()? / right.number()?),
            Self::Remainder => Value::Number(left.number()? % right.number()?),
        })
    }
}
