//! Evaluating expressions on the machine's stack of values.

use super::machine::Machine;
use super::stop::Stop;
use crate::odds::BadWeight;
use crate::program::Calculation;
use crate::syntax::Step;
use crate::value::{BadValue, Value};

impl<'a> Machine<'a> {
    #[inline(never)]
    pub(super) fn calculate(
        &mut self,
        what: Calculation,
        out: &mut String,
    ) -> Result<(), Stop<'a>> {
        match what {
            Calculation::Constant(index) => self.push(self.program.constants[index].clone()),
            Calculation::Call { function, arguments } => {
                let (name, body) = &self.program.functions[function];
                let first = self.values.len() - arguments;
                let random = self.streams.of(self.current_rule(), self.program);
                let result = body.0(&self.values[first..], random);
                self.values.truncate(first);
                self.push(
                    result.map_err(|message| BadValue::Call { function: name.clone(), message })?,
                )
            }
            Calculation::Step(step) => self.step(step),
            Calculation::Print => {
                let text = self.pop().to_string();
                self.spend(text.len())?;
                self.write(&text, out)
            }
            Calculation::Weigh => {
                let weight = self.pop().number().map_err(BadWeight::from)?;
                if weight < 0.0 {
                    return Err(BadWeight::Negative(weight).into());
                }
                self.push(weight.into())
            }
        }
    }

    fn step(&mut self, step: Step) -> Result<(), Stop<'a>> {
        let result = match step {
            Step::Binary(operator) => {
                let right = self.pop();
                let left = self.pop();
                operator.apply(&left, &right)?
            }
            Step::Negate => Value::Number(-self.pop().number()?),
            Step::Not => Value::truth(!self.condition()?),
            Step::Truth => Value::truth(self.condition()?),
            Step::Skip(terms) => return self.skip(terms),
            Step::SkipUnless(terms) => {
                let skipped = if self.condition()? { 0 } else { terms };
                return self.skip(skipped);
            }
            Step::Settle(truth, terms) => {
                if self.condition()? != truth {
                    return self.skip(0);
                }
                self.skip(terms)?;
                Value::truth(truth)
            }
        };
        self.push(result)
    }

    fn skip(&mut self, terms: usize) -> Result<(), Stop<'a>> {
        self.spend(0)?;
        self.next += terms;
        Ok(())
    }

    fn condition(&mut self) -> Result<bool, BadValue> {
        Ok(self.pop().number()? != 0.0)
    }

    fn pop(&mut self) -> Value {
        self.values.pop().expect("postfix code pushes every value that it takes")
    }

    fn push(&mut self, value: Value) -> Result<(), Stop<'a>> {
        match &value {
            Value::Number(number) if number.is_finite() => self.spend(0)?,
            Value::Number(_) => return Err(BadValue::NotFinite.into()),
            Value::Text(text) if text.len() as u64 > self.limits.max_output_bytes => {
                return Err(self.too_long());
            }
            Value::Text(text) => self.spend(text.len())?,
        }
        self.values.push(value);
        Ok(())
    }
}
