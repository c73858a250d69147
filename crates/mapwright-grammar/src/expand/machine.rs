//! Firing rules. The machine keeps its own stack, so no grammar can overflow the thread's.
//!
//! Every rule writes at the end of the one output buffer. Its text is therefore the output from
//! where it started, and is copied from there only if it must be remembered or become an operand.

use super::stop::Stop;
use crate::limits::Limits;
use crate::odds::check_sum;
use crate::program::{Body, Choice, Literal, Op, Program};
use crate::random::Random;
use crate::report::Span;
use crate::value::Value;

/// The place of the next operation before the start rule has fired and after it has returned.
const OUTSIDE: usize = usize::MAX;

#[derive(Clone, Debug)]
pub(super) struct Machine<'a> {
    pub program: &'a Program,
    pub limits: &'a Limits,
    pub random: Random,
    pub values: Vec<Value>,
    /// The place of the next operation.
    pub next: usize,
    firings: Vec<Firing>,
    /// One entry a rule; only those of one-time rules are used.
    memory: Vec<Memory>,
    /// Counts the expansions, so that starting one forgets every one-time value at no cost.
    round: u64,
    firings_left: u64,
    steps_left: u64,
    /// The running sums of the weights of the latest computed choice.
    totals: Vec<f64>,
}

/// A rule whose text is being made at the end of the output.
#[derive(Clone, Copy, Debug)]
struct Firing {
    rule: usize,
    /// Whether the text goes to the stack of values in the end.
    operand: bool,
    text_start: usize,
    resume_at: usize,
}

#[derive(Clone, Debug, Default)]
struct Memory {
    started_in: u64,
    /// The last round for which `text` holds.
    known_until: u64,
    text: String,
}

impl<'a> Machine<'a> {
    pub(super) fn new(program: &'a Program, limits: &'a Limits, seed: u64) -> Self {
        Self {
            program,
            limits,
            random: Random::new(seed),
            values: Vec::new(),
            next: OUTSIDE,
            firings: Vec::new(),
            memory: vec![Memory::default(); program.rules.len()],
            round: 0,
            firings_left: 0,
            steps_left: 0,
            totals: Vec::new(),
        }
    }

    pub(super) fn preset(&mut self, rule: usize, text: &str) {
        self.memory[rule] = Memory { started_in: 0, known_until: u64::MAX, text: text.into() };
    }

    /// Where the operation that has just run was written.
    pub(super) fn span(&self, start: usize) -> Span {
        let current = self.program.spans.get(self.next.wrapping_sub(1));
        current.unwrap_or(&self.program.rules[start].span).clone()
    }

    pub(super) fn run(&mut self, start: usize, out: &mut String) -> Result<(), Stop<'a>> {
        self.round += 1;
        self.firings.clear();
        self.values.clear();
        self.firings_left = self.limits.max_firings;
        self.steps_left = self.limits.max_steps;
        self.next = OUTSIDE;
        self.fire(start, false, out)?;
        let code = self.program.code.as_slice();
        while let Some(op) = code.get(self.next) {
            self.next += 1;
            match *op {
                Op::Text(ref text) => self.copy(text, out)?,
                Op::Fire { rule, ref lead } => {
                    self.copy(lead, out)?;
                    self.fire(rule, false, out)?;
                }
                Op::Operand { rule } => self.fire(rule, true, out)?,
                Op::Return(ref text) => {
                    self.copy(text, out)?;
                    self.leave(out)?;
                }
                Op::Expression(calculation) => self.calculate(calculation, out)?,
                Op::Choose { rule } => self.choose(rule, out)?,
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn fire(&mut self, index: usize, operand: bool, out: &mut String) -> Result<(), Stop<'a>> {
        let rule = &self.program.rules[index];
        if rule.one_time {
            let memory = &mut self.memory[index];
            if memory.known_until >= self.round {
                return self.recall(index, operand, out);
            } else if std::mem::replace(&mut memory.started_in, self.round) == self.round {
                return Err(Stop::NeedsItself(&rule.name));
            }
        }
        if self.firings.len() as u64 >= u64::from(self.limits.max_depth) {
            return Err(Stop::TooDeep { rule: &rule.name, most: self.limits.max_depth });
        }
        if self.firings_left == 0 {
            return Err(Stop::TooManyFirings(self.limits.max_firings));
        }
        self.firings_left -= 1;
        let firing = Firing { rule: index, operand, text_start: out.len(), resume_at: self.next };
        let body = match &rule.choice {
            Choice::Fixed(odds) => &rule.alternatives[odds.pick(&mut self.random)],
            Choice::Computed(entry) => &Body::Code(*entry),
            Choice::Undefined => return Err(Stop::Undefined(&rule.name)),
        };
        match body {
            Body::Text(text) => {
                self.copy(text, out)?;
                self.deliver(firing, out)
            }
            Body::Code(entry) => {
                self.firings.push(firing);
                self.next = *entry;
                Ok(())
            }
        }
    }

    fn choose(&mut self, index: usize, out: &mut String) -> Result<(), Stop<'a>> {
        let rule = &self.program.rules[index];
        let mut sum = 0.0;
        self.totals.clear();
        for weight in self.values.drain(self.values.len() - rule.alternatives.len()..) {
            sum += weight.number()?;
            self.totals.push(sum);
        }
        check_sum(&rule.name, sum)?;
        match &rule.alternatives[self.random.weighted(&self.totals)] {
            Body::Text(text) => self.copy(text, out).and_then(|()| self.leave(out)),
            Body::Code(entry) => {
                self.next = *entry;
                Ok(())
            }
        }
    }

    #[inline(always)]
    fn leave(&mut self, out: &mut String) -> Result<(), Stop<'a>> {
        let Some(firing) = self.firings.pop() else { return Ok(()) };
        self.next = firing.resume_at;
        self.deliver(firing, out)
    }

    /// Does what remains once a rule's text is in the output.
    #[inline(always)]
    fn deliver(&mut self, firing: Firing, out: &mut String) -> Result<(), Stop<'a>> {
        if self.program.rules[firing.rule].one_time {
            self.spend(out.len() - firing.text_start)?;
            let memory = &mut self.memory[firing.rule];
            memory.known_until = self.round;
            memory.text.clear();
            memory.text.push_str(&out[firing.text_start..]);
        }
        if firing.operand {
            self.spend(out.len() - firing.text_start)?;
            self.values.push(Value::read(&out[firing.text_start..]));
            out.truncate(firing.text_start);
        }
        Ok(())
    }

    fn recall(&mut self, rule: usize, operand: bool, out: &mut String) -> Result<(), Stop<'a>> {
        self.spend(self.memory[rule].text.len())?;
        let text = &self.memory[rule].text;
        if operand {
            self.values.push(Value::read(text));
            Ok(())
        } else {
            self.write(text, out)
        }
    }

    #[inline(always)]
    fn copy(&self, text: &Literal, out: &mut String) -> Result<(), Stop<'a>> {
        text.append_to(out);
        if out.len() as u64 > self.limits.max_output_bytes { Err(self.too_long()) } else { Ok(()) }
    }

    #[inline(always)]
    pub(super) fn write(&self, text: &str, out: &mut String) -> Result<(), Stop<'a>> {
        if (out.len() + text.len()) as u64 > self.limits.max_output_bytes {
            return Err(self.too_long());
        }
        out.push_str(text);
        Ok(())
    }

    pub(super) fn too_long(&self) -> Stop<'a> {
        Stop::TooLong(self.limits.max_output_bytes)
    }

    /// Counts one step that handles `bytes` of text.
    pub(super) fn spend(&mut self, bytes: usize) -> Result<(), Stop<'a>> {
        let steps = 1 + bytes as u64 / 8;
        if self.steps_left < steps {
            return Err(Stop::TooManySteps(self.limits.max_steps));
        }
        self.steps_left -= steps;
        Ok(())
    }
}
