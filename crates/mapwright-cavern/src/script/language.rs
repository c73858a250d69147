//! The part of the script language that the generator speaks, as types.
//!
//! A handle can only come from the [`Script`](super::Script) that declared its name, so no event
//! can use an undeclared name, or a name of the wrong kind.

use crate::grid::Pos;
use crate::level::catalog::{Building, Creature, Vehicle};
use crate::level::tile::Tile;

macro_rules! handles {
    ($($name:ident $doc:literal,)*) => {$(
        #[doc = $doc]
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        pub struct $name(pub(super) usize);
    )*};
}

handles! {
    Int "A whole-number variable of a script.",
    Message "A text that a script can show.",
    Chain "A list of events that a script can call.",
    Arrow "A marker that a script can put on a tile.",
    BuildingVar "A script's name for one building.",
    CreatureVar "A script's name for one creature.",
}

/// Something that a script can compare or copy.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Value {
    /// A constant. The language has no negative ones.
    Number(u32),
    /// A variable.
    Int(Int),
    /// The crystals in the player's store.
    Crystals,
    /// The air that is left.
    Air,
    /// The row of a building.
    Row(BuildingVar),
    /// The column of a building.
    Column(BuildingVar),
    /// The level of a building, from 1.
    Level(BuildingVar),
    /// 1 if a building has power, and otherwise 0.
    Powered(BuildingVar),
    /// The health of the creature that set off the trigger.
    LastCreatureHealth,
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

/// A comparison of two values. The language has no "and" or "or": stop a chain once for each test.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Test {
    pub(super) left: Value,
    pub(super) sign: &'static str,
    pub(super) right: Value,
}

impl Value {
    /// Whether it is less than `other`.
    pub fn below(self, other: impl Into<Self>) -> Test {
        Test { left: self, sign: "<", right: other.into() }
    }

    /// Whether it is more than `other`.
    pub fn above(self, other: impl Into<Self>) -> Test {
        Test { left: self, sign: ">", right: other.into() }
    }

    /// Whether it is no less than `other`.
    pub fn at_least(self, other: impl Into<Self>) -> Test {
        Test { left: self, sign: ">=", right: other.into() }
    }

    /// Whether it is equal to `other`.
    pub fn is(self, other: impl Into<Self>) -> Test {
        Test { left: self, sign: "==", right: other.into() }
    }
}

impl Int {
    /// Whether it is no less than `number`.
    pub fn at_least(self, number: u32) -> Test {
        Value::Int(self).at_least(number)
    }

    /// Whether it is less than `number`.
    pub fn below(self, number: u32) -> Test {
        Value::Int(self).below(number)
    }

    /// The event that gives it a value.
    pub fn set(self, value: impl Into<Value>) -> Event {
        Event::Set(self, value.into())
    }

    /// The event that adds to it.
    #[allow(clippy::should_implement_trait, reason = "it gives an event, not a sum")]
    pub fn add(self, number: u32) -> Event {
        Event::Add(self, number)
    }
}

impl Test {
    /// Does `event` if this holds.
    pub fn then(self, event: Event) -> Event {
        Event::If(self, Box::new(event))
    }

    /// Leaves the chain if this holds.
    pub fn stops(self) -> Event {
        self.then(Event::Return)
    }
}

/// Something that a script can forbid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Switch {
    /// Every building, Electric Fences included.
    Buildings,
    /// The lights.
    Lights,
    /// One kind of building.
    Building(Building),
    /// One kind of vehicle.
    Vehicle(Vehicle),
}

/// Something that a script does.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Event {
    /// Runs a chain, and waits while it does.
    Call(Chain),
    /// Leaves the chain.
    Return,
    /// Does an event if a test holds.
    If(Test, Box<Event>),
    /// Gives a variable a value.
    Set(Int, Value),
    /// Adds to a variable.
    Add(Int, u32),
    /// Takes away from a variable.
    Subtract(Int, u32),
    /// Empties the player's store of crystals.
    TakeCrystals,
    /// Adds crystals to the player's store.
    GiveCrystals(Int),
    /// Waits so many seconds.
    Wait(f32),
    /// Waits between so many seconds and so many.
    WaitBetween(u32, u32),
    /// Shows a message.
    Say(Message),
    /// Moves the camera to a tile.
    Pan(Pos),
    /// Shakes the camera, from 1 for a tremor to 4 for a quake.
    Shake(u32),
    /// Fells a wall, even of solid rock.
    Drill(Pos),
    /// Replaces a tile. Water, lava and other tiles need a wait between them.
    Place(Pos, Tile),
    /// Brings one creature out of a wall or hole, within so many tiles of a position. Use
    /// [`Script::summon`](super::Script::summon) for those that should count towards the cap.
    Emerge(Creature, Pos, u32),
    /// Forbids something.
    Disable(Switch),
    /// Allows it again.
    Enable(Switch),
    /// Puts an arrow on a tile, which should be in view.
    Show(Arrow, Pos),
    /// Takes an arrow away.
    Hide(Arrow),
    /// Keeps the building that set off the trigger.
    Save(BuildingVar),
}

/// Something that a script can answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Trigger {
    /// The level begins.
    Start,
    /// So many seconds of play have passed.
    Time(u32),
    /// A test holds. If its handler repeats, it runs in every frame while that lasts.
    Holds(Test),
    /// A miner or vehicle steps on a tile.
    Enter(Pos),
    /// A wall is drilled or collapses.
    Drill(Pos),
    /// A tile changes. On hidden floor, that is its discovery.
    Change(Pos),
    /// Such a building is put up.
    Built(Building),
    /// Such a building is upgraded.
    Upgraded(Building),
    /// Such a building gets power.
    PoweredOn(Building),
    /// A building is damaged.
    Hurt(BuildingVar),
    /// A creature leaves the map: it is beaten, or it walks back into the rock.
    Dead(CreatureVar),
    /// Any such creature does, or fails to emerge.
    AnyDead(Creature),
}
