//! A level's script, reduced to what matters for winning.

mod declarations;
mod events;
mod grammar;
mod lines;
mod reader;
mod ticks;
mod triggers;
mod values;
mod words;

use super::findings::Findings;
use crate::grid::Pos;
use crate::level::Level;
use crate::level::catalog::{Building, Creature};
use crate::level::tile::Tile;

#[derive(Default)]
pub(crate) struct Script {
    /// The first value of each number or flag.
    pub variables: Vec<f64>,
    pub chains: Vec<Chain>,
    pub triggers: Vec<Trigger>,
    /// For each objective, its comparison, if it has a valid one.
    pub conditions: Vec<Option<Test>>,
}

pub(crate) struct Chain {
    pub name: String,
    pub line: usize,
    pub events: Vec<Event>,
}

pub(crate) struct Trigger {
    pub cause: Cause,
    pub repeats: bool,
    pub event: Event,
}

/// What has to be so for a trigger to fire.
pub(crate) enum Cause {
    /// The level begins.
    Start,
    /// Something that the playthrough cannot rule out.
    Anything,
    Holds(Test),
    Built(Building),
    Standing {
        building: Building,
        powered: bool,
    },
    Seen(Pos),
    Fallen(Pos),
    Changed(Pos),
    Reached(Pos),
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Value {
    Number(f64),
    Variable(usize),
    Stock(Stock),
    CountOf(Building),
    Unknown,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Stock {
    Crystals,
    Ore,
    Studs,
}

/// A comparison, as the outcomes that make it true.
#[derive(Clone, Copy)]
pub(crate) struct Test {
    pub left: Value,
    pub right: Value,
    pub less: bool,
    pub equal: bool,
    pub greater: bool,
}

impl Test {
    pub(crate) fn negated(self) -> Self {
        Self { less: !self.less, equal: !self.equal, greater: !self.greater, ..self }
    }
}

pub(crate) enum Change {
    To(f64),
    By(f64),
    Unknown,
}

pub(crate) enum Event {
    Call(usize),
    Return,
    Set(Value, Change),
    Choose(Test, Box<[Event; 2]>),
    Drill(Pos),
    Place(Pos, Tile),
    Wait,
    Enable(String),
    Disable(String),
    Emerge(Creature),
    Arrow {
        at: Pos,
        line: usize,
    },
    Win,
    /// An event that has no bearing on winning, or none at all.
    Other,
}

impl Script {
    pub(super) fn read(level: &Level, findings: &mut Findings) -> Self {
        reader::read(level, findings)
    }

    /// As much of a level's script as can be understood.
    pub(crate) fn of(level: &Level) -> Self {
        Self::read(level, &mut Findings::new(level))
    }

    /// Every event, in both branches of each choice.
    pub(crate) fn events(&self) -> Vec<&Event> {
        let in_chains = self.chains.iter().flat_map(|chain| &chain.events);
        let mut all: Vec<&Event> =
            in_chains.chain(self.triggers.iter().map(|trigger| &trigger.event)).collect();
        let mut next = 0;
        while let Some(&event) = all.get(next) {
            next += 1;
            if let Event::Choose(_, branches) = event {
                all.extend(branches.iter());
            }
        }
        all
    }
}
