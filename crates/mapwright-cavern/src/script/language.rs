//! The part of the script language that the generator speaks, as types.
//!
//! A handle can only come from the [`Script`](super::Script) that declared its name, so no event
//! can use an undeclared name, or a name of the wrong kind.

use crate::grid::Pos;
use crate::level::catalog::{Building, Creature, Vehicle};
use crate::level::tile::Tile;

macro_rules! handles {
    ($($name:ident)*) => {$(
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        pub(crate) struct $name(pub(super) usize);
    )*};
}

handles!(Int Message Chain Arrow BuildingVar CreatureVar);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Value {
    /// The language has no negative constants.
    Number(u32),
    False,
    Int(Int),
    Time,
    Crystals,
    Air,
    Monsters,
    Slugs,
    Row(BuildingVar),
    Column(BuildingVar),
    Level(BuildingVar),
    Powered(BuildingVar),
}

impl From<u32> for Value {
    fn from(number: u32) -> Self {
        Self::Number(number)
    }
}

impl From<Int> for Value {
    fn from(int: Int) -> Self {
        Self::Int(int)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Test(pub(super) Value, pub(super) &'static str, pub(super) Value);

impl Value {
    pub(crate) fn below(self, other: impl Into<Self>) -> Test {
        Test(self, "<", other.into())
    }

    pub(crate) fn above(self, other: impl Into<Self>) -> Test {
        Test(self, ">", other.into())
    }

    pub(crate) fn at_least(self, other: impl Into<Self>) -> Test {
        Test(self, ">=", other.into())
    }

    pub(crate) fn is(self, other: impl Into<Self>) -> Test {
        Test(self, "==", other.into())
    }
}

impl Int {
    pub(crate) fn at_least(self, number: u32) -> Test {
        Value::Int(self).at_least(number)
    }

    pub(crate) fn below(self, number: u32) -> Test {
        Value::Int(self).below(number)
    }

    pub(crate) fn set(self, value: impl Into<Value>) -> Event {
        Event::Set(self, value.into())
    }

    pub(crate) fn add(self, number: u32) -> Event {
        Event::Add(self, number)
    }

    /// Sets it to the time that it will be in so many seconds.
    pub(crate) fn set_in(self, seconds: u32) -> Event {
        Event::Sum(self, Value::Time, seconds)
    }
}

impl Test {
    pub(crate) fn then(self, event: Event) -> Event {
        Event::If(self, Box::new(event))
    }

    /// Leaves the chain if this holds.
    pub(crate) fn stops(self) -> Event {
        self.then(Event::Return)
    }
}

/// Something that a script can forbid.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Switch {
    Buildings,
    Lights,
    Building(Building),
    Vehicle(Vehicle),
}

#[derive(Clone, Debug)]
pub(crate) enum Event {
    Call(Chain),
    Return,
    If(Test, Box<Event>),
    Set(Int, Value),
    Add(Int, u32),
    Sum(Int, Value, u32),
    /// Empties the player's store of crystals.
    TakeCrystals,
    GiveCrystals(Int),
    /// In seconds.
    Wait(f32),
    Say(Message),
    Pan(Pos),
    Shake(u32),
    Drill(Pos),
    Place(Pos, Tile),
    /// One creature, from a wall or hole within so many tiles.
    Emerge(Creature, Pos, u32),
    Disable(Switch),
    Enable(Switch),
    Show(Arrow, Pos),
    Hide(Arrow),
    /// Keeps the building that set off the trigger.
    Save(BuildingVar),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Trigger {
    Start,
    Holds(Test),
    Enter(Pos),
    Drill(Pos),
    /// On hidden floor, its discovery.
    Change(Pos),
    Built(Building),
    Upgraded(Building),
    PoweredOn(Building),
    Hurt(BuildingVar),
    Dead(CreatureVar),
    AnyDead(Creature),
}
