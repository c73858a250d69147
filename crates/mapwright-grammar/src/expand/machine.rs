//! Firing rules. The machine keeps its own stack, so no grammar can overflow the thread's.
//!
//! Every rule writes at the end of the one output buffer. Its text is therefore the output from
//! where it started, and is copied from there only if it must be remembered or become an operand.

use super::choose::Dealt;
use super::stacks::Stacks;
use super::stop::Stop;
use super::streams::Streams;
use crate::limits::Limits;
use crate::program::{Action, Body, Choice, Kind, Literal, Op, Program, Usage};
use crate::report::Span;
use crate::value::Value;

/// The place of the next operation before the start rule has fired and after it has returned.
const OUTSIDE: usize = usize::MAX;

#[derive(Clone, Debug)]
pub(super) struct Machine<'a> {
    pub program: &'a Program,
    pub limits: &'a Limits,
    pub streams: Streams,
    pub values: Vec<Value>,
    /// The place of the next operation.
    pub next: usize,
    firings: Vec<Firing>,
    /// One entry a rule; only those of one-time and preset rules are used.
    memory: Vec<Memory>,
    /// Counts the expansions, so that starting one forgets every one-time value at no cost.
    pub round: u64,
    firings_left: u64,
    steps_left: u64,
    /// Room for the weights of one choice.
    pub weights: Vec<f64>,
    /// One entry a rule, once `<!name>` has been used.
    pub dealt: Vec<Dealt>,
    stacks: Stacks,
}

/// A rule whose text is being made at the end of the output.
#[derive(Clone, Copy, Debug)]
struct Firing {
    rule: usize,
    usage: Usage,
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
            streams: Streams::new(program, seed),
            values: Vec::new(),
            next: OUTSIDE,
            firings: Vec::new(),
            memory: vec![Memory::default(); program.rules.len()],
            round: 0,
            firings_left: 0,
            steps_left: 0,
            weights: Vec::new(),
            dealt: Vec::new(),
            stacks: Stacks::default(),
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
        self.stacks.clear();
        self.streams.start_expansion();
        self.firings_left = self.limits.max_firings;
        self.steps_left = self.limits.max_steps;
        self.next = OUTSIDE;
        self.fire(start, Usage::default(), out)?;
        let code = self.program.code.as_slice();
        while let Some(op) = code.get(self.next) {
            self.next += 1;
            match *op {
                Op::Text(ref text) => self.copy(text, out)?,
                Op::Fire { rule, ref lead } => {
                    self.copy(lead, out)?;
                    self.fire(rule, Usage::default(), out)?;
                }
                Op::Use { rule, usage } => self.fire_as(rule, usage, out)?,
                Op::Action(action) => self.act(action, out)?,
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

    /// The rule whose code is running.
    pub(super) fn current_rule(&self) -> usize {
        self.firings.last().map_or(0, |firing| firing.rule)
    }

    /// The firings and steps that the last expansion took.
    pub(super) fn work(&self) -> u64 {
        (self.limits.max_firings - self.firings_left) + (self.limits.max_steps - self.steps_left)
    }

    /// Keeps the rarer usages out of the loop of `run`, where `fire` is compiled for the plain one.
    #[inline(never)]
    fn fire_as(&mut self, index: usize, usage: Usage, out: &mut String) -> Result<(), Stop<'a>> {
        self.fire(index, usage, out)
    }

    #[inline(always)]
    fn fire(&mut self, index: usize, usage: Usage, out: &mut String) -> Result<(), Stop<'a>> {
        let rule = &self.program.rules[index];
        if rule.kind != Kind::Ordinary {
            let memory = &mut self.memory[index];
            if memory.known_until >= self.round {
                return self.recall(index, usage, out);
            } else if rule.kind == Kind::Symbol {
                if let Some(text) = self.stacks.pick(index, &mut self.streams.shared) {
                    let text_start = out.len();
                    out.push_str(text);
                    return self.finish_copy(text_start, usage, out);
                }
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
        let firing = Firing { rule: index, usage, text_start: out.len(), resume_at: self.next };
        let body = match &rule.choice {
            Choice::Fixed(odds) if !usage.is_unrepeated => {
                &rule.alternatives[odds.pick(&mut self.streams.shared)]
            }
            Choice::Fixed(odds) | Choice::Apart(odds) => {
                &rule.alternatives[self.choose_fixed(index, odds, usage.is_unrepeated)?]
            }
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
        let is_unrepeated = self.firings.last().is_some_and(|firing| firing.usage.is_unrepeated);
        let rule = &self.program.rules[index];
        match &rule.alternatives[self.choose_computed(index, is_unrepeated)?] {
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
        if self.program.rules[firing.rule].kind == Kind::OneTime {
            self.spend(out.len() - firing.text_start)?;
            let memory = &mut self.memory[firing.rule];
            memory.known_until = self.round;
            memory.text.clear();
            memory.text.push_str(&out[firing.text_start..]);
        }
        if firing.usage.is_operand {
            self.spend(out.len() - firing.text_start)?;
            self.values.push(self.operand(&out[firing.text_start..]));
            out.truncate(firing.text_start);
        }
        Ok(())
    }

    fn recall(&mut self, rule: usize, usage: Usage, out: &mut String) -> Result<(), Stop<'a>> {
        self.spend(self.memory[rule].text.len())?;
        let text = &self.memory[rule].text;
        if usage.is_operand {
            self.values.push(self.operand(text));
            Ok(())
        } else {
            self.write(text, out)
        }
    }

    /// Does what remains once pushed text has been copied to the output.
    fn finish_copy(
        &mut self,
        text_start: usize,
        usage: Usage,
        out: &mut String,
    ) -> Result<(), Stop<'a>> {
        self.spend(out.len() - text_start)?;
        if usage.is_operand {
            self.values.push(self.operand(&out[text_start..]));
            out.truncate(text_start);
        }
        self.write("", out)
    }

    fn operand(&self, text: &str) -> Value {
        if self.program.mode.is_verbatim { Value::read_verbatim(text) } else { Value::read(text) }
    }

    #[inline(never)]
    fn act(&mut self, action: Action, out: &mut String) -> Result<(), Stop<'a>> {
        let mut bytes = 0;
        match action {
            Action::Mark => self.stacks.mark(out),
            Action::Push { rule, options } => bytes = self.stacks.push(rule, options, out),
            Action::Pop { rule } => self.stacks.pop(rule),
            Action::Discard => bytes = self.stacks.discard(out),
        }
        self.spend(bytes)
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
