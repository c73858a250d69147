//! Gathering the lines of `for`, `if` and `define`, up to the outermost `end`.

use mapwright_source::__support::Fault;

use super::fault::Checked;
use super::names::{Meaning, Names};
use super::syntax::{Branch, Expr, Kind, Line, LoopHead, Signature, Statement, Step, StoredLine};
use crate::codes;

/// What opened a block.
pub(super) enum Opener {
    Loop(LoopHead),
    /// An `if` or `else`, with the branches before it.
    Branch {
        earlier: Vec<Branch>,
        condition: Option<Expr>,
    },
    Group(Signature),
    /// A line with a fault. Its block is read only to keep the `end` lines matched up.
    Broken,
}

struct Open {
    line: StoredLine,
    opener: Opener,
    body: Vec<Step>,
}

/// An outermost block whose `end` has been read.
pub(super) enum Closed {
    Run(Step),
    Group(StoredLine, Signature, Vec<Step>),
}

/// The blocks whose `end` is still to come, outermost first.
#[derive(Default)]
pub(super) struct OpenBlocks(Vec<Open>);

impl OpenBlocks {
    pub(super) fn depth(&self) -> usize {
        self.0.len()
    }

    pub(super) fn open<'t>(&mut self, line: Line<'t>, opener: Opener) -> Checked<'t, ()> {
        let is_misplaced = matches!(opener, Opener::Group(_)) && !self.0.is_empty();
        let opener = if is_misplaced { Opener::Broken } else { opener };
        self.0.push(Open { line: line.stored(), opener, body: Vec::new() });
        if is_misplaced { Err(misplaced(line, "`define`")) } else { Ok(()) }
    }

    /// Adds a statement to the innermost block.
    pub(super) fn add<'t>(&mut self, line: Line<'t>, statement: Statement) -> Checked<'t, ()> {
        let what = match statement {
            Statement::Network(_) => "`network`",
            Statement::Flags { .. } => "`flags`",
            Statement::List { .. } => "`list`",
            Statement::Include(_) => "`include`",
            Statement::OrientationCache(_) => "the name of a file",
            Statement::Function { .. } => "a function",
            _ => {
                if let Some(innermost) = self.0.last_mut() {
                    innermost.body.push(Step::Statement(line.stored(), statement));
                }
                return Ok(());
            }
        };
        Err(misplaced(line, what))
    }

    /// Ends one branch of the innermost `if`, and starts the next.
    pub(super) fn otherwise<'t>(&mut self, line: Line<'t>, next: Option<Expr>) -> Checked<'t, ()> {
        let message = match self.0.last_mut() {
            Some(Open { opener: Opener::Broken, .. }) => return Ok(()),
            Some(Open { opener: Opener::Branch { condition: None, .. }, .. }) => {
                "this `if` has had its last `else`"
            }
            Some(Open { line: last, opener: Opener::Branch { earlier, condition }, body }) => {
                earlier.push(Branch {
                    line: std::mem::replace(last, line.stored()),
                    condition: std::mem::replace(condition, next),
                    body: std::mem::take(body),
                });
                return Ok(());
            }
            _ => "this `else` has no `if`",
        };
        Err(Fault::new(line.code(), codes::SYNTAX, message))
    }

    /// Gives up on the innermost block, whose `else` has a fault.
    pub(super) fn abandon(&mut self) {
        if let Some(innermost) = self.0.last_mut() {
            innermost.opener = Opener::Broken;
        }
    }

    /// Closes the innermost block, and returns it if it is the outermost too.
    pub(super) fn close<'t>(&mut self, end: Line<'t>) -> Checked<'t, Option<Closed>> {
        let Some(Open { line, opener, body }) = self.0.pop() else {
            let message = "this `end` has no `for`, `if` or `define` in its file";
            return Err(Fault::new(end.code(), codes::SYNTAX, message));
        };
        let step = match opener {
            Opener::Broken => return Ok(None),
            Opener::Group(signature) => return Ok(Some(Closed::Group(line, signature, body))),
            Opener::Loop(head) => Step::Loop(line, head, body),
            Opener::Branch { mut earlier, condition } => {
                earlier.push(Branch { line, condition, body });
                Step::If(earlier)
            }
        };
        let Some(outer) = self.0.last_mut() else { return Ok(Some(Closed::Run(step))) };
        outer.body.push(step);
        Ok(None)
    }

    /// The first line of each block that has no `end`.
    pub(super) fn unfinished(self) -> impl Iterator<Item = StoredLine> {
        self.0.into_iter().map(|open| match open.opener {
            Opener::Branch { earlier, .. } if !earlier.is_empty() => earlier[0].line,
            _ => open.line,
        })
    }
}

fn misplaced<'t>(line: Line<'t>, what: &str) -> Fault<'t> {
    let message = format!("the lines of a `for`, `if` or `define` cannot hold {what}");
    Fault::new(line.code(), codes::SYNTAX, message).with_help("move it above the block")
}

/// The steps that running `body` is sure to take, whatever its conditions say. With this, most input
/// that is too large is refused before any of it is expanded.
pub(super) fn certain_steps(body: &[Step], file: &str, names: &Names) -> u64 {
    let each = body.iter().map(|step| match step {
        Step::Statement(line, Statement::Call { name, .. }) => {
            match names.get(name.of(line.within(file).text)) {
                Some(Meaning::Group(group)) => line.steps.saturating_add(group.head.steps),
                _ => line.steps,
            }
        }
        Step::Statement(line, _) => line.steps,
        Step::If(branches) => branches[0].line.steps,
        Step::Loop(line, head, body) => {
            line.steps.saturating_add(certain_loop_steps(*line, head, body, file, names))
        }
    });
    each.fold(0, u64::saturating_add)
}

/// The same for the turns of one loop.
pub(super) fn certain_loop_steps(
    line: StoredLine,
    head: &LoopHead,
    body: &[Step],
    file: &str,
    names: &Names,
) -> u64 {
    // Whatever is not the name of a global list gives at least one turn.
    let turns = head.items.iter().map(|item| match item.kind {
        Kind::Name => match names.get(item.span.of(line.within(file).text)) {
            Some(Meaning::Value(value)) => value.items().len() as u64,
            _ => 1,
        },
        _ => 1,
    });
    let each_turn = match head.condition {
        Some(_) => line.steps,
        None => certain_steps(body, file, names).saturating_add(1),
    };
    turns.fold(0, u64::saturating_add).saturating_mul(each_turn)
}
