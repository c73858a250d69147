//! Evaluating expressions on the machine's stack of values.

use super::machine::Machine;
use super::stop::Stop;
use crate::Value;
use crate::program::Calculation;
use crate::syntax::Step;

impl Machine<'_> {
    #[inline(never)]
    pub(super) fn calculate(&mut self, what: Calculation, out: &mut String) -> Result<(), Stop> {
        match what {
            Calculation::Constant(index) => self.push(self.program.constants[index].clone()),
            Calculation::Call { function, arguments } => {
                let (name, body) = &self.program.functions[function];
                let first = self.values.len() - arguments;
                let result = body.0(&self.values[first..], &mut self.random);
                self.values.truncate(first);
                self.push(result.map_err(|cause| format!("{name}: {cause}"))?)
            }
            Calculation::Step(step) => self.step(step),
            Calculation::Print => {
                let text = self.pop().to_string();
                self.spend(text.len())?;
                self.write(&text, out)
            }
            Calculation::Weigh => match self.pop().number() {
                Ok(weight) if weight >= 0.0 => self.push(weight.into()),
                Ok(weight) => {
                    Err(Stop::BadWeight(format!("the weight {weight} is negative").into()))
                }
                Err(message) => Err(Stop::BadWeight(message.into())),
            },
        }
    }

    fn step(&mut self, step: Step) -> Result<(), Stop> {
        let result = match step {
            Step::Binary(operator) => {
                let (right, left) = (self.pop(), self.pop());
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

    fn skip(&mut self, terms: usize) -> Result<(), Stop> {
        self.spend(0)?;
        self.next += terms;
        Ok(())
    }

    fn condition(&mut self) -> Result<bool, String> {
        Ok(self.pop().number()? != 0.0)
    }

    fn pop(&mut self) -> Value {
        self.values.pop().expect("postfix code pushes every value that it takes")
    }

    fn push(&mut self, value: Value) -> Result<(), Stop> {
        match &value {
            Value::Number(number) if number.is_finite() => self.spend(0)?,
            Value::Number(_) => return Err(Stop::BadValue("the result is not finite".into())),
            Value::Text(text) if text.len() as u64 > self.limits.max_output_bytes => {
                return Err(Stop::TooLong);
            }
            Value::Text(text) => self.spend(text.len())?,
        }
        self.values.push(value);
        Ok(())
    }
}
