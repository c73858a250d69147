//! Running blocks: loops, conditions and calls of groups.
//!
//! Each function reports the faults of the lines that it runs, and returns only that of its own
//! first line. `file` is the text that the lines stand in.

use std::sync::Arc;

use mapwright_source::__support::Fault;
use mapwright_source::Source;

use super::blocks::{Closed, certain_loop_steps, certain_steps};
use super::evaluate::misnamed;
use super::fault::Checked;
use super::names::{Group, Meaning};
use super::reader::Reader;
use super::syntax::{Branch, Expr, Line, LoopHead, Span, Statement, Step, StoredLine, Variables};
use crate::codes;
use crate::transduce::{Frame, FrameId, Value};

impl Reader<'_> {
    /// Runs or declares an outermost block.
    pub(super) fn finish_block(&mut self, closed: Closed, source: &Arc<Source>, frame: FrameId) {
        let file = source.text();
        match closed {
            Closed::Run(Step::Loop(stored, head, body)) => {
                let line = stored.within(file);
                let steps = certain_loop_steps(stored, &head, &body, file, &self.context.names);
                let outcome = self.context.afford(steps, line.code());
                let outcome =
                    outcome.and_then(|()| self.run_loop(stored, &head, &body, file, frame));
                self.check(line, frame, outcome);
            }
            Closed::Run(Step::If(branches)) => self.run_if(&branches, file, frame),
            Closed::Run(Step::Statement(..)) => unreachable!("a statement is not a block"),
            Closed::Group(line, signature, body) => {
                let line = line.within(file);
                let steps = certain_steps(&body, file, &self.context.names);
                let outcome = self.head(&signature, line, frame, steps).and_then(|head| {
                    let group = Group { head, source: source.clone(), body };
                    self.declare(signature.name.of(line.text), Meaning::Group(group.into()))
                });
                self.check_declaration(line, frame, outcome);
            }
        }
    }

    /// Runs the lines of a block in a new frame, and forgets their `let` names afterwards.
    fn run_body(&mut self, body: &[Step], file: &str, frame: Frame) {
        let block = self.list.frames.push(frame);
        let locals = self.context.names.locals();
        let added_before = self.list.len() + self.declared.entries.len();
        self.depth += 1;
        let mut frame = block;
        for step in body {
            match self.run_step(step, file, frame) {
                Some(next) if !self.has_stopped() => frame = next,
                _ => break,
            }
        }
        self.depth -= 1;
        self.context.names.forget(locals);
        if self.list.len() + self.declared.entries.len() == added_before {
            self.list.frames.discard(block);
        }
    }

    /// Returns the frame of the lines that follow, unless they cannot be run.
    fn run_step(&mut self, step: &Step, file: &str, frame: FrameId) -> Option<FrameId> {
        let stored = match step {
            Step::Statement(line, _) | Step::Loop(line, ..) => *line,
            Step::If(branches) => {
                self.run_if(branches, file, frame);
                return Some(frame);
            }
        };
        let line = stored.within(file);
        let mut next = Some(frame);
        let outcome = self.context.spend(stored.steps, line.text).and_then(|()| match step {
            Step::Statement(_, Statement::Let { variables, values }) => {
                // Without its names, the rest of the block would only echo the fault.
                next = None;
                next = Some(self.run_let(variables, values, line, frame)?);
                Ok(())
            }
            Step::Statement(_, statement) => self.execute(statement, line, frame),
            Step::Loop(_, head, body) => self.run_loop(stored, head, body, file, frame),
            Step::If(_) => Ok(()),
        });
        self.check(line, frame, outcome);
        next
    }

    fn run_let<'t>(
        &mut self,
        variables: &Variables,
        values: &[Expr],
        line: Line<'t>,
        outer: FrameId,
    ) -> Checked<'t, FrameId> {
        let item = self.context.of(line.text).value_for_name(values)?;
        let names = &mut self.context.names;
        let first = names.locals();
        names.declare_locals(variables, line.text)?;
        names.assign(first, spread(&item, variables, line)?);
        Ok(self.list.frames.push(Frame::Let { outer, variables: variables.names.clone(), item }))
    }

    fn run_if(&mut self, branches: &[Branch], file: &str, frame: FrameId) {
        let opened = branches[0].line.within(file).origin(frame);
        for branch in branches {
            let line = branch.line.within(file);
            let holds = self.context.spend(branch.line.steps, line.text).and_then(|()| {
                let condition = branch.condition.as_ref();
                condition.map_or(Ok(true), |condition| self.context.of(line.text).holds(condition))
            });
            match holds {
                Ok(false) => {}
                Ok(true) => return self.run_body(&branch.body, file, Frame::Branch { opened }),
                Err(fault) => return self.check(line, frame, Err(fault)),
            }
        }
    }

    fn run_loop<'t>(
        &mut self,
        stored: StoredLine,
        head: &LoopHead,
        body: &[Step],
        file: &'t str,
        frame: FrameId,
    ) -> Checked<'t, ()> {
        let line = stored.within(file);
        let values = self.context.of(line.text).values(&head.items)?;
        let first = self.context.names.locals();
        let mut run_turns = || {
            self.context.names.declare_locals(&head.variables, line.text)?;
            for item in values.iter().flat_map(Value::items) {
                if self.has_stopped() {
                    break;
                }
                let steps = if head.condition.is_some() { stored.steps } else { 1 };
                self.context.spend(steps, line.text)?;
                self.context.names.assign(first, spread(item, &head.variables, line)?);
                let turn = || Frame::Turn {
                    opened: line.origin(frame),
                    variables: head.variables.names.clone(),
                    item: item.clone(),
                };
                let condition = head.condition.as_ref();
                match condition.map(|condition| self.context.of(line.text).holds(condition)) {
                    None | Some(Ok(true)) => self.run_body(body, file, turn()),
                    Some(Ok(false)) => {}
                    Some(Err(fault)) => {
                        let turn = self.list.frames.push(turn());
                        self.check(line, turn, Err(fault));
                        self.list.frames.discard(turn);
                    }
                }
            }
            Ok(())
        };
        let outcome = run_turns();
        self.context.names.forget(first);
        outcome
    }

    pub(super) fn run_call<'t>(
        &mut self,
        name: Span,
        arguments: &[Expr],
        line: Line<'t>,
        frame: FrameId,
    ) -> Checked<'t, ()> {
        let name = name.of(line.text);
        let group = match self.context.names.get(name) {
            Some(Meaning::Group(group)) => group.clone(),
            other => return Err(misnamed(name, other, "a group of lines")),
        };
        self.context.limit_depth(self.depth + 1, "blocks and calls", name)?;
        self.context.afford(group.head.steps, name)?;
        let arguments = self.context.of(line.text).arguments(name, &group.head, arguments)?;
        let outer = self.context.names.enter(&group.head, &arguments);
        let call = Frame::Call {
            caller: line.origin(frame),
            callee: group.head.callee.clone(),
            arguments: arguments.into(),
        };
        self.run_body(&group.body, group.source.text(), call);
        self.context.names.leave(outer);
        Ok(())
    }
}

/// The values that `variables` take from `item`.
pub(super) fn spread<'v, 't>(
    item: &'v Value,
    variables: &Variables,
    line: Line<'t>,
) -> Checked<'t, &'v [Value]> {
    let count = variables.spans.len();
    item.spread(count).ok_or_else(|| {
        let message = format!("{count} variables need a tuple of {count}, not {item}");
        let fault = Fault::new(line.code(), codes::SYNTAX, message);
        match item {
            Value::Flags(_) if count == 4 => {
                fault.with_help("four decimal numbers are flags: write one of them in hex")
            }
            _ => fault,
        }
    })
}
