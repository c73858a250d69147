//! Declared names, and which of them a line can see.
//!
//! A *global* is declared outside all blocks, and never changes. A *local* is a loop variable, a
//! parameter or a `let` in a block. No name may hide another that is in sight. The lines of a group
//! or function see the globals above its definition and their own locals, but not their caller's.
//! So it cannot call itself, and its parameters never clash with names that are declared later.

use std::sync::Arc;

use mapwright_source::__support::{Fault, Guesser};
use mapwright_source::Source;

use super::fault::Checked;
use super::syntax::{Expr, Step, Variables};
use super::tokens::is_reserved;
use crate::codes;
use crate::maps::{IndexMap, Map};
use crate::tile::Network;
use crate::tile::flags::NAMED;
use crate::transduce::{Callee, Value};

#[derive(Clone, Debug)]
pub(super) enum Meaning {
    Value(Value),
    Function(Arc<Function>),
    Group(Arc<Group>),
}

/// `let name(a, b) = body`
#[derive(Debug)]
pub(super) struct Function {
    pub head: Head,
    /// The whole statement, which the spans of `body` refer to.
    pub text: String,
    /// Its `file:line`.
    pub place: String,
    pub body: Expr,
}

/// The lines from a `define` to its `end`.
#[derive(Debug)]
pub(super) struct Group {
    pub head: Head,
    pub source: Arc<Source>,
    pub body: Vec<Step>,
}

/// What a call needs to know of a function or a group.
#[derive(Debug)]
pub(super) struct Head {
    pub callee: Arc<Callee>,
    /// How many globals there were above it.
    pub globals: usize,
    /// The steps that every call takes.
    pub steps: u64,
}

impl Meaning {
    pub(super) fn sort(&self) -> &'static str {
        match self {
            Self::Value(value) => value.sort(),
            Self::Function(_) => "a function",
            Self::Group(_) => "a group of lines",
        }
    }
}

pub(super) type Attributes = Map<Box<str>, Value>;

/// All that one spelling stands for, so that finding a name takes one look-up.
#[derive(Clone, Debug, Default)]
struct Slot {
    /// With its number in the order of declaration.
    global: Option<(usize, Meaning)>,
    /// The index of its latest local.
    local: Option<usize>,
}

#[derive(Clone, Debug)]
struct Local {
    slot: usize,
    meaning: Meaning,
    /// The local of the same name in a caller.
    outer: Option<usize>,
}

/// Which names are in sight: the locals from an index on, and the globals below a number.
#[derive(Clone, Copy, Debug)]
pub(super) struct Sight {
    first_local: usize,
    globals: usize,
}

#[derive(Clone, Debug)]
pub(super) struct Names {
    slots: IndexMap<Box<str>, Slot>,
    globals: usize,
    locals: Vec<Local>,
    sight: Sight,
    /// A network's own attributes, and those that it shares with the others of its line.
    attributes: Map<Network, (Attributes, Arc<Attributes>)>,
}

impl Default for Names {
    fn default() -> Self {
        let slots = NAMED.iter().enumerate().map(|(number, &(name, flags))| {
            let global = Some((number, Meaning::Value(Value::Flags(flags))));
            (name.into(), Slot { global, local: None })
        });
        Self {
            slots: slots.collect(),
            globals: NAMED.len(),
            locals: Vec::new(),
            sight: Sight { first_local: 0, globals: usize::MAX },
            attributes: Map::default(),
        }
    }
}

impl Names {
    /// How many globals there are, the predefined ones included.
    pub(super) fn globals(&self) -> usize {
        self.globals
    }

    /// How many globals the input has declared.
    pub(super) fn declared(&self) -> usize {
        self.globals - NAMED.len()
    }

    #[inline]
    pub(super) fn get(&self, name: &str) -> Option<&Meaning> {
        self.in_sight(self.slots.get(name)?)
    }

    fn in_sight<'a>(&'a self, slot: &'a Slot) -> Option<&'a Meaning> {
        match (slot.local, &slot.global) {
            (Some(local), _) if local >= self.sight.first_local => {
                Some(&self.locals[local].meaning)
            }
            (_, Some((number, meaning))) if *number < self.sight.globals => Some(meaning),
            _ => None,
        }
    }

    fn slot_of(&mut self, name: &str) -> usize {
        match self.slots.get_index_of(name) {
            Some(slot) => slot,
            None => self.slots.insert_full(name.into(), Slot::default()).0,
        }
    }

    fn check_free<'t>(&self, name: &'t str) -> Checked<'t, ()> {
        refuse_reserved(name)?;
        let Some(known) = self.get(name) else { return Ok(()) };
        let is_predefined = NAMED.iter().any(|(predefined, _)| *predefined == name);
        let how = if is_predefined { "predefined" } else { "declared already" };
        let message = format!("`{name}` is {how}, as {}", known.sort());
        Err(Fault::new(name, codes::REDEFINED, message))
    }

    pub(super) fn declare<'t>(&mut self, name: &'t str, meaning: Meaning) -> Checked<'t, ()> {
        self.check_free(name)?;
        let slot = self.slot_of(name);
        self.slots[slot].global = Some((self.globals, meaning));
        self.globals += 1;
        Ok(())
    }

    /// How many locals there are. Give it to [`forget`](Self::forget) where a block ends.
    pub(super) fn locals(&self) -> usize {
        self.locals.len()
    }

    /// Declares locals, which [`assign`](Self::assign) then gives their values.
    pub(super) fn declare_locals<'t>(
        &mut self,
        variables: &Variables,
        statement: &'t str,
    ) -> Checked<'t, ()> {
        for span in &variables.spans {
            let name = span.of(statement);
            self.check_free(name)?;
            self.push_local(name, Value::from(false));
        }
        Ok(())
    }

    fn push_local(&mut self, name: &str, value: Value) {
        let slot = self.slot_of(name);
        let outer = self.slots[slot].local.replace(self.locals.len());
        self.locals.push(Local { slot, meaning: Meaning::Value(value), outer });
    }

    /// Gives the locals from the index `first` on new values.
    pub(super) fn assign(&mut self, first: usize, values: &[Value]) {
        for (local, value) in self.locals[first..].iter_mut().zip(values) {
            local.meaning = Meaning::Value(value.clone());
        }
    }

    /// Forgets all but the first `count` locals.
    pub(super) fn forget(&mut self, count: usize) {
        for local in self.locals.drain(count..).rev() {
            self.slots[local.slot].local = local.outer;
        }
    }

    /// Starts a call. Give the result to [`leave`](Self::leave) where it ends.
    pub(super) fn enter(&mut self, head: &Head, arguments: &[Value]) -> Sight {
        let inner = Sight { first_local: self.locals.len(), globals: head.globals };
        for (parameter, argument) in head.callee.parameters.iter().zip(arguments) {
            self.push_local(parameter, argument.clone());
        }
        std::mem::replace(&mut self.sight, inner)
    }

    pub(super) fn leave(&mut self, outer: Sight) {
        self.forget(self.sight.first_local);
        self.sight = outer;
    }

    pub(super) fn set_attributes(&mut self, of: Network, own: Attributes, shared: Arc<Attributes>) {
        self.attributes.insert(of, (own, shared));
    }

    pub(super) fn attribute(&self, network: Network, name: &str) -> Option<&Value> {
        let (own, shared) = self.attributes.get(&network)?;
        own.get(name).or_else(|| shared.get(name))
    }

    /// The names of a network's attributes, in no order.
    pub(super) fn attribute_names(&self, network: Network) -> impl Iterator<Item = &str> {
        let both = self.attributes.get(&network).into_iter();
        both.flat_map(|(own, shared)| own.keys().chain(shared.keys())).map(|name| &**name)
    }

    /// Adds advice to an error about an undeclared name. This searches all names.
    pub(super) fn advise<'t>(&self, fault: Fault<'t>, guesser: &Guesser) -> Fault<'t> {
        let diagnostic = &fault.diagnostic;
        let is_undeclared =
            diagnostic.code() == codes::UNKNOWN_NAME && self.get(fault.at).is_none();
        if !is_undeclared || diagnostic.help().is_some() {
            return fault;
        }
        let in_sight = self.slots.iter().filter(|(_, slot)| self.in_sight(slot).is_some());
        match guesser.guess(fault.at, in_sight.map(|(name, _)| &**name)) {
            Some(meant) => fault.with_help(format!("did you mean `{meant}`?")),
            None if self.sight.globals < self.globals => fault.with_help(
                "a group or function sees only its parameters and the names above its definition",
            ),
            None => {
                fault.with_help("declare it above, with `network`, `flags`, `list`, `let` or `for`")
            }
        }
    }
}

pub(super) fn refuse_reserved(name: &str) -> Checked<'_, ()> {
    if !is_reserved(name) {
        return Ok(());
    }
    let message = format!("`{name}` is a word of the format, and cannot be a name");
    Err(Fault::new(name, codes::SYNTAX, message))
}
