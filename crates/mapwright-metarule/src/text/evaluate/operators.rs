//! What the operators do.

use mapwright_source::__support::Fault;

use super::Evaluator;
use super::tiles::{Terms, as_piece};
use crate::codes;
use crate::dsl::tile_of;
use crate::text::fault::Checked;
use crate::text::syntax::{Expr, Operator};
use crate::transduce::{Notation, Number, Value};

impl<'t> Evaluator<'_, 't> {
    pub(super) fn chain(
        &mut self,
        first: &Expr,
        others: &[(Operator, Expr)],
    ) -> Checked<'t, Value> {
        let mut result = self.value(first)?;
        // Until an operator has applied, a value of the wrong sort is the fault of `first` alone.
        let mut left = Some(first);
        for run in others.chunk_by(|(a, _), (b, _)| a == b) {
            if let (Operator::Join, Value::Tile(start)) = (run[0].0, &result) {
                let mut terms = Terms::from_slice(start);
                for (_, operand) in run {
                    self.add_terms(operand, &mut terms)?;
                }
                result = Value::Tile(terms[..].into());
                left = None;
                continue;
            }
            for (operator, right) in run {
                result = self.apply(result, left.take(), *operator, right)?;
            }
        }
        Ok(result)
    }

    fn apply(
        &mut self,
        value: Value,
        left: Option<&Expr>,
        operator: Operator,
        right: &Expr,
    ) -> Checked<'t, Value> {
        let wanted = match (operator, &value) {
            (Operator::And, Value::Number(n)) => {
                return Ok((n.value != 0 && self.holds(right)?).into());
            }
            (Operator::Or, Value::Number(n)) => {
                return Ok((n.value != 0 || self.holds(right)?).into());
            }
            (Operator::And | Operator::Or, _) => "a condition",
            (Operator::Equal | Operator::Unequal, _) => {
                let other = self.value(right)?;
                let is_equal = self.compare(&value, &other, right)?;
                return Ok((is_equal == (operator == Operator::Equal)).into());
            }
            (Operator::In, _) => return self.is_among(&value, right).map(Value::from),
            (Operator::Has, Value::Network(network)) => {
                return Ok(self
                    .context
                    .names
                    .attribute(*network, self.text_of(right))
                    .is_some()
                    .into());
            }
            (Operator::Has, _) => "a network",
            (_, Value::Number(number)) => return self.calculate(*number, operator, right),
            (Operator::Multiply, _) => match self.turn(&value, right)? {
                Some(turned) => return Ok(turned),
                None => "a number, a tile, a piece or an orientation",
            },
            (Operator::Join, _) => "a number or a tile",
            _ => "a number",
        };
        Err(match left {
            Some(left) => self.mismatch(left, &value, wanted),
            None => {
                let message = format!("what stands before this is {}, not {wanted}", value.sort());
                Fault::new(self.text_of(right), codes::SYNTAX, message)
            }
        })
    }

    fn calculate(&mut self, left: Number, operator: Operator, right: &Expr) -> Checked<'t, Value> {
        let other = match self.value(right)? {
            Value::Number(number) => number,
            turn @ Value::Orientation(_) => {
                let help = "to turn a piece, put it in brackets: `(0x1000,0,0) * R1F0`";
                return Err(self.mismatch(right, &turn, "a number").with_help(help));
            }
            other => return Err(self.mismatch(right, &other, "a number")),
        };
        let (a, b) = (left.value, other.value);
        let value = match operator {
            Operator::Add => a.wrapping_add(b),
            Operator::Subtract => a.wrapping_sub(b),
            Operator::Multiply => a.wrapping_mul(b),
            Operator::Join => a & b,
            Operator::BitOr => a | b,
            Operator::ShiftLeft | Operator::ShiftRight if !(0..64).contains(&b) => {
                let message = format!("a shift is by 0 to 63 bits, not by {b}");
                return Err(Fault::new(self.text_of(right), codes::SYNTAX, message));
            }
            Operator::ShiftLeft => a << b,
            Operator::ShiftRight => a >> b,
            Operator::Less => return Ok((a < b).into()),
            Operator::AtMost => return Ok((a <= b).into()),
            Operator::Greater => return Ok((a > b).into()),
            Operator::AtLeast => return Ok((a >= b).into()),
            _ => unreachable!("`apply` deals with the operators that take more than numbers"),
        };
        let is_hex = left.notation == Notation::Hex || other.notation == Notation::Hex;
        let notation = if is_hex { Notation::Hex } else { Notation::Computed };
        Ok(Value::Number(Number { value, notation }))
    }

    /// `value * by`, if it is something that can be turned.
    fn turn(&mut self, value: &Value, by: &Expr) -> Checked<'t, Option<Value>> {
        Ok(Some(match value {
            Value::Orientation(first) => Value::Orientation(*first * self.orientation(by)?),
            Value::IdTile(tile) => Value::IdTile(*tile * self.orientation(by)?),
            Value::Tile(terms) => {
                self.spend_on(terms, self.text_of(by))?;
                let by = self.orientation(by)?;
                Value::Tile(terms.iter().map(|&term| term * by).collect())
            }
            _ => {
                let Some(piece) = as_piece(value) else { return Ok(None) };
                let turned = piece.piece() * self.orientation(by)?;
                let id = Number { value: turned.id().into(), notation: Notation::Hex };
                Value::tuple(vec![Value::Number(id), Value::Orientation(turned.orientation())])
            }
        }))
    }

    /// Whether the two are equal. Values of different sorts never are, so asking is a mistake.
    fn compare(&self, a: &Value, b: &Value, at: &Expr) -> Checked<'t, bool> {
        Ok(match (a, b) {
            (Value::Number(a), Value::Number(b)) => a.value == b.value,
            (Value::Network(a), Value::Network(b)) => a == b,
            (Value::Flags(a), Value::Flags(b)) => a == b,
            (Value::Orientation(a), Value::Orientation(b)) => a == b,
            (Value::Symmetry(a), Value::Symmetry(b)) => a == b,
            (Value::IdTile(a), Value::IdTile(b)) => a == b,
            (Value::Tile(a), Value::Tile(b)) => {
                [(false, false), (false, true), (true, false), (true, true)].into_iter().all(
                    |(second, after)| {
                        tile_of(a.iter(), second, after) == tile_of(b.iter(), second, after)
                    },
                )
            }
            _ => {
                let message = format!("{} cannot be compared with {}", a.sort(), b.sort());
                return Err(Fault::new(self.text_of(at), codes::SYNTAX, message));
            }
        })
    }

    fn is_among(&mut self, value: &Value, collection: &Expr) -> Checked<'t, bool> {
        const COMPARISONS_PER_STEP: usize = 32;
        let all = self.value(collection)?;
        let items = match &all {
            Value::Tuple { values, .. } => values,
            other => other.items(),
        };
        let weight = if matches!(value, Value::Tile(_)) { COMPARISONS_PER_STEP } else { 1 };
        let steps = items.len().saturating_mul(weight) / COMPARISONS_PER_STEP;
        self.context.spend(steps as u64, self.text_of(collection))?;
        for item in items {
            if self.compare(value, item, collection)? {
                return Ok(true);
            }
        }
        Ok(false)
    }
}
