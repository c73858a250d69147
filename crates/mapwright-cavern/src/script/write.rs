//! Spelling a script out.

use std::fmt::{self, Display, Formatter, Write};
use std::ops::Index;

use super::language::{Event, Switch, Test, Trigger, Value};
use super::{Name, Script};

/// A piece of the language, with the names that its handles stand for.
pub(super) struct Spelt<'a, T>(Names<'a>, T);

#[derive(Clone, Copy)]
struct Names<'a>(&'a [Name]);

impl Index<usize> for Names<'_> {
    type Output = str;

    /// A handle that was kept from another script gives a name that the checker refuses.
    fn index(&self, handle: usize) -> &str {
        self.0.get(handle).map_or("undeclared", |name| &name.text)
    }
}

impl Script {
    pub(super) fn spelt<T>(&self, piece: T) -> Spelt<'_, T> {
        Spelt(Names(&self.names), piece)
    }

    /// A comparison as an objective has to write it.
    pub(crate) fn spell(&self, test: Test) -> String {
        self.spelt(test).to_string()
    }

    /// The lines of a chain, after its name.
    pub(super) fn spell_chain(&self, events: &[Event]) -> String {
        let mut body = String::new();
        for event in events {
            _ = writeln!(body, "{};", self.spelt(event));
        }
        body
    }
}

impl Display for Spelt<'_, Value> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Self(names, value) = *self;
        match value {
            Value::Number(number) => number.fmt(f),

            Value::Int(int) => f.write_str(&names[int.0]),

            Value::Crystals => f.write_str("crystals"),
            Value::Air => f.write_str("air"),
            Value::LastCreatureHealth => f.write_str("lastcreature.hp"),
            Value::Row(building) => write!(f, "{}.row", &names[building.0]),
            Value::Column(building) => write!(f, "{}.column", &names[building.0]),
            Value::Level(building) => write!(f, "{}.level", &names[building.0]),
            Value::Powered(building) => write!(f, "{}.powered", &names[building.0]),
        }
    }
}

impl Display for Spelt<'_, Test> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Self(names, Test { left, sign, right }) = *self;
        write!(f, "{}{sign}{}", Spelt(names, left), Spelt(names, right))
    }
}

impl Switch {
    fn word(self) -> &'static str {
        match self {
            Self::Buildings => "buildings",
            Self::Lights => "lights",
            Self::Building(kind) => kind.class_name(),
            Self::Vehicle(kind) => kind.class_name(),
        }
    }
}

impl Display for Spelt<'_, &Event> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Self(names, event) = *self;
        match *event {
            Event::Call(chain) => f.write_str(&names[chain.0]),
            Event::Return => f.write_str("return"),
            Event::If(test, ref then) => {
                write!(f, "(({})){}", Spelt(names, test), Spelt(names, &**then))
            }
            Event::Set(int, value) => write!(f, "{}={}", &names[int.0], Spelt(names, value)),
            Event::Add(int, number) => write!(f, "{}+={number}", &names[int.0]),
            Event::Subtract(int, number) => write!(f, "{}-={number}", &names[int.0]),
            Event::TakeCrystals => f.write_str("crystals=0"),
            Event::GiveCrystals(int) => write!(f, "crystals+={}", &names[int.0]),
            Event::Wait(seconds) => write!(f, "wait:{seconds}"),
            Event::WaitBetween(least, most) => write!(f, "wait:random({least})({most})"),
            Event::Say(message) => write!(f, "msg:{}", &names[message.0]),
            Event::Pan(at) => write!(f, "pan:{at}"),
            Event::Shake(strength) => write!(f, "shake:{strength}"),
            Event::Drill(at) => write!(f, "drill:{at}"),
            Event::Place(at, tile) => write!(f, "place:{at},{}", tile.id()),
            Event::Emerge(creature, at, radius) => {
                write!(f, "emerge:{at},A,{},{radius}", creature.class_name())
            }
            Event::Disable(switch) => write!(f, "disable:{}", switch.word()),
            Event::Enable(switch) => write!(f, "enable:{}", switch.word()),
            Event::Show(arrow, at) => write!(f, "showarrow:{at},{}", &names[arrow.0]),
            Event::Hide(arrow) => write!(f, "hidearrow:{}", &names[arrow.0]),
            Event::Save(building) => write!(f, "savebuilding:{}", &names[building.0]),
        }
    }
}

impl Display for Spelt<'_, Trigger> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Self(names, trigger) = *self;
        match trigger {
            Trigger::Start => f.write_str("time:0"),
            Trigger::Time(seconds) => write!(f, "time:{seconds}"),
            Trigger::Holds(test) => Spelt(names, test).fmt(f),
            Trigger::Enter(at) => write!(f, "enter:{at}"),
            Trigger::Drill(at) => write!(f, "drill:{at}"),
            Trigger::Change(at) => write!(f, "change:{at}"),
            Trigger::Built(kind) => write!(f, "{}.new", kind.class_name()),
            Trigger::Upgraded(kind) => write!(f, "{}.levelup", kind.class_name()),
            Trigger::PoweredOn(kind) => write!(f, "{}.poweron", kind.class_name()),
            Trigger::Hurt(building) => write!(f, "{}.hurt", &names[building.0]),
            Trigger::Dead(creature) => write!(f, "{}.dead", &names[creature.0]),
            Trigger::AnyDead(kind) => write!(f, "{}.dead", kind.class_name()),
        }
    }
}
