//! `for` loops. A loop is gathered up to its outermost `end`, measured, and then run.

use std::sync::Arc;

use mapwright_source::__support::Fault;

use super::fault::Checked;
use super::names::{Meaning, Names};
use super::reader::{Line, Reader};
use super::syntax::{LoopHead, Statement};
use crate::codes;
use crate::limits::{Limits, exceeded};
use crate::transduce::{Frame, FrameId, Value};

struct Loop<'a> {
    line: Line<'a>,
    /// `None` if the `for` line has a syntax error.
    head: Option<LoopHead<'a>>,
    body: Vec<Step<'a>>,
}

enum Step<'a> {
    Statement(Line<'a>, Statement<'a>),
    Loop(Loop<'a>),
}

fn steps_of(line: Line) -> u64 {
    const BYTES_PER_STEP: usize = 200;
    line.code().len().div_ceil(BYTES_PER_STEP) as u64
}

impl Loop<'_> {
    /// A variable never stands for a list, so the turns can be counted without running any.
    fn steps(&self, names: &Names) -> u64 {
        let turns = self.head.as_ref().map_or(0, |head| names.count(&head.items)) as u64;
        let body = self.body.iter().map(|step| match step {
            Step::Statement(line, _) => steps_of(*line),
            Step::Loop(inner) => inner.steps(names).saturating_add(steps_of(inner.line)),
        });
        turns.saturating_mul(body.fold(1, u64::saturating_add))
    }
}

/// The loops whose `end` is still to come, outermost first.
#[derive(Default)]
pub(super) struct OpenLoops<'a>(Vec<Loop<'a>>);

impl<'a> OpenLoops<'a> {
    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(super) fn open(
        &mut self,
        line: Line<'a>,
        head: Option<LoopHead<'a>>,
        limits: &Limits,
    ) -> Checked<'a, ()> {
        if self.0.len() >= limits.max_depth {
            let too_deep = exceeded("levels of loops", limits.max_depth, "Limits::max_depth");
            return Err(Fault::at(line.code(), too_deep));
        }
        self.0.push(Loop { line, head, body: Vec::new() });
        Ok(())
    }

    /// Adds a statement to the innermost loop.
    pub(super) fn add(&mut self, line: Line<'a>, statement: Statement<'a>) -> Checked<'a, ()> {
        use Statement::{Flags, Include, List, Network};
        if matches!(statement, Network { .. } | Flags { .. } | List { .. } | Include(_)) {
            let message = "a loop cannot hold `network`, `flags`, `list` or `include`";
            return Err(
                Fault::new(line.code(), codes::SYNTAX, message).with_help("move it above the loop")
            );
        }
        if let Some(innermost) = self.0.last_mut() {
            innermost.body.push(Step::Statement(line, statement));
        }
        Ok(())
    }

    pub(super) fn unfinished(self) -> impl Iterator<Item = Line<'a>> {
        self.0.into_iter().map(|open| open.line)
    }
}

impl Reader<'_> {
    /// Closes the innermost loop, and runs it if it is the outermost too.
    pub(super) fn end_loop<'t>(
        &mut self,
        line: Line<'t>,
        frame: FrameId,
        loops: &mut OpenLoops<'t>,
    ) -> Checked<'t, ()> {
        let Some(closed) = loops.0.pop() else {
            return Err(Fault::new(
                line.code(),
                codes::SYNTAX,
                "this `end` has no `for` in its file",
            ));
        };
        if let Some(outer) = loops.0.last_mut() {
            outer.body.push(Step::Loop(closed));
            return Ok(());
        }
        self.loop_steps = self.loop_steps.saturating_add(closed.steps(&self.declared.names));
        if self.loop_steps > self.limits.max_loop_steps {
            let too_many =
                exceeded("steps in loops", self.limits.max_loop_steps, "Limits::max_loop_steps");
            self.check(closed.line, frame, Err(Fault::at(closed.line.code(), too_many)));
        } else {
            self.run_loop(&closed, frame);
        }
        Ok(())
    }

    fn run_loop(&mut self, this: &Loop, outer: FrameId) {
        let Some(head) = &this.head else { return };
        let declared = self.declared.names.declared();
        let outcome = self.run_turns(this, head, outer);
        self.declared.names.truncate(declared);
        self.check(this.line, outer, outcome);
    }

    fn run_turns<'t>(
        &mut self,
        this: &Loop<'t>,
        head: &LoopHead<'t>,
        outer: FrameId,
    ) -> Checked<'t, ()> {
        let names = &mut self.declared.names;
        let items = names.values(&head.items)?;
        let first_variable = names.declared();
        for variable in &head.variables {
            names.declare(variable, Meaning::Value(Value::Id(0)))?;
        }
        let variables: Arc<[String]> = head.variables.iter().map(|&name| name.into()).collect();
        for item in items {
            let values = item.spread(variables.len()).ok_or_else(|| {
                let count = variables.len();
                let message = format!("{count} variables need a tuple of {count}, not {item}");
                Fault::new(this.line.code(), codes::SYNTAX, message)
            })?;
            for (index, value) in values.iter().enumerate() {
                self.declared.names.assign(first_variable + index, value.clone());
            }
            let turn =
                self.list.frames.push(Frame::Turn { outer, variables: variables.clone(), item });
            let added_before = self.list.len() + self.declared.entries.len();
            for step in &this.body {
                match step {
                    _ if self.has_stopped() => return Ok(()),
                    Step::Loop(inner) => self.run_loop(inner, turn),
                    Step::Statement(line, statement) => {
                        let outcome = self.execute(statement, *line, turn, true);
                        self.check(*line, turn, outcome);
                    }
                }
            }
            if self.list.len() + self.declared.entries.len() == added_before {
                self.list.frames.discard(turn);
            }
        }
        Ok(())
    }
}
