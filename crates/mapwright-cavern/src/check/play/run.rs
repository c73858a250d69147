//! Everything that the script might do, with each variable tracked as a range of values.

use super::{Bounds, Playthrough};
use crate::check::script::{Cause, Change, Event, Stock, Test, Value};
use crate::grid::Pos;
use crate::level::tile::Class;
use crate::level::tile::Tile;

const MOST_CALL_DEPTH: usize = 100;
/// Past this many events in a round, a chain is run just once more, as if it ran without end.
const MOST_EXACT_EVENTS: u64 = 200_000;

/// What one round of the script can do to a variable or a stock.
#[derive(Clone, Copy)]
struct Effect {
    assigned: Bounds,
    /// The sums of all that is taken away, and of all that is added.
    shift: Bounds,
}

struct Round {
    /// For each variable, and then each [`Stock`].
    effects: Vec<Effect>,
    calls: Vec<usize>,
    /// The chains that have been run as if they ran without end.
    repeated: Vec<bool>,
    /// Chains that were called too deep in the stack to be run at once.
    deferred: Vec<usize>,
    events: u64,
}

impl Playthrough<'_> {
    pub(super) fn run_script(&mut self, widen: bool) {
        let script = self.script;
        let first_values = script.variables.iter().chain(&[0.0; 3]);
        let mut round = Round {
            effects: first_values
                .map(|&value| Effect {
                    assigned: Bounds::exactly(value),
                    shift: Bounds::exactly(0.0),
                })
                .collect(),
            calls: Vec::new(),
            repeated: vec![false; script.chains.len()],
            deferred: Vec::new(),
            events: 0,
        };
        for trigger in &script.triggers {
            if self.may_fire(&trigger.cause) {
                self.perform(&trigger.event, trigger.repeats, &mut round);
            }
        }
        while let Some(chain) = round.deferred.pop() {
            self.perform(&Event::Call(chain), true, &mut round);
        }
        self.steps += round.events + (script.triggers.len() + script.chains.len()) as u64;

        let mut reach = round.effects.iter().map(|Effect { assigned, shift }| Bounds {
            least: assigned.least + shift.least,
            most: assigned.most + shift.most,
        });
        for (bounds, reached) in self.bounds.iter_mut().zip(&mut reach) {
            let grown = bounds.union(reached);
            *bounds = if widen && grown != *bounds { Bounds::ANY } else { grown };
        }
        for (gift, reached) in self.gifts.iter_mut().zip(reach) {
            *gift = gift.max(reached.most);
        }
    }

    fn bounds_of(&self, value: Value) -> Bounds {
        match value {
            Value::Number(number) => Bounds::exactly(number),
            Value::Variable(index) => self.bounds[index],
            Value::Stock(Stock::Crystals) => Bounds::up_to(self.budget.crystals + self.ferried),
            Value::Stock(Stock::Ore) => Bounds::up_to(self.budget.ore),
            Value::Stock(Stock::Studs) => Bounds::up_to(self.studs()),
            Value::CountOf(building) if self.budget.can_build(building, 1) => {
                Bounds::up_to(f64::INFINITY)
            }
            Value::CountOf(building) => Bounds::up_to(self.budget.owned[building as usize].into()),
            Value::Unknown => Bounds::ANY,
        }
    }

    pub(in crate::check) fn may_hold(&self, test: Test) -> bool {
        let (left, right) = (self.bounds_of(test.left), self.bounds_of(test.right));
        test.less && left.least < right.most
            || test.greater && left.most > right.least
            || test.equal && left.least <= right.most && right.least <= left.most
    }

    fn may_fire(&self, cause: &Cause) -> bool {
        let (dig, tiles) = (&self.dig, &self.level.tiles);
        match *cause {
            Cause::Start | Cause::Anything => true,
            Cause::Holds(test) => self.may_hold(test),
            Cause::Built(building) => self.budget.can_build(building, 1),
            Cause::Standing { building, powered: true } => self.budget.can_run(&[building]),
            Cause::Standing { building, .. } => self.budget.affords(&[building], 0.0, 0.0),
            Cause::Seen(at) => dig.sees(at),
            Cause::Fallen(at) => !tiles[at].is_floor() && dig.class[at].is_floor(),
            Cause::Changed(at) => {
                let was_out_of_sight = tiles[at].is_hidden() || !tiles[at].is_floor();
                was_out_of_sight && dig.visible[at] || dig.reached[at] || self.placed[at]
            }
            Cause::Reached(at) => dig.reached[at],
        }
    }

    /// Records all that an event might do. Returns whether it is certain to leave its chain.
    fn perform(&mut self, event: &Event, repeats: bool, round: &mut Round) -> bool {
        round.events += 1;
        match event {
            Event::Return => return true,
            Event::Choose(test, branches) => {
                let open = [self.may_hold(*test), self.may_hold(test.negated())];
                let leaves =
                    [0, 1].map(|side| !open[side] || self.perform(&branches[side], repeats, round));
                return leaves == [true; 2];
            }
            &Event::Call(chain) => self.call(chain, repeats, round),
            Event::Set(target, change) => record(round, *target, change, repeats),
            &Event::Drill(at) => self.replace(at, Class::Ground),
            &Event::Place(at, tile) => self.place(at, tile),
            Event::Enable(switch) => drop(self.budget.banned.remove(switch)),
            &Event::Emerge(creature) => drop(self.emerged.insert(creature)),
            &Event::Arrow { at, line } => drop(self.arrows.insert(at, line)),
            Event::Win => self.won = true,
            Event::Wait | Event::Disable(_) | Event::Other => {}
        }
        false
    }

    fn call(&mut self, chain: usize, repeats: bool, round: &mut Round) {
        if round.calls.len() == MOST_CALL_DEPTH {
            return round.deferred.push(chain);
        }
        let repeats = repeats || round.calls.contains(&chain) || round.events > MOST_EXACT_EVENTS;
        if repeats && std::mem::replace(&mut round.repeated[chain], true) {
            return;
        }
        round.calls.push(chain);
        for event in &self.script.chains[chain].events {
            if self.perform(event, repeats, round) {
                break;
            }
        }
        round.calls.pop();
    }

    fn place(&mut self, at: Pos, tile: Tile) {
        let barren = tile.is_floor() && tile.own_ore(true) == 0 && self.barren.mark(at);
        self.dig.changes += usize::from(self.placed.mark(at) || barren);
        self.replace(at, tile.class());
    }

    /// Applies a change of tile only if it helps the player.
    fn replace(&mut self, at: Pos, new: Class) {
        let old = self.dig.class[at];
        if new.is_floor() && !old.is_floor() {
            self.dig.fell(at, new);
        } else if new < old && self.dig.class.is_interior(at) {
            self.dig.class[at] = new;
            self.dig.changes += 1;
        }
    }
}

fn record(round: &mut Round, target: Value, change: &Change, repeats: bool) {
    let index = match (target, change) {
        (Value::Variable(index), _) => index,
        // A stock that is set to something unknown is no gift that the player can count on.
        (Value::Stock(stock), Change::To(_) | Change::By(_)) => {
            round.effects.len() - 3 + stock as usize
        }
        _ => return,
    };
    let Effect { assigned, shift } = &mut round.effects[index];
    match *change {
        Change::To(value) => *assigned = assigned.union(Bounds::exactly(value)),
        Change::By(step) if step > 0.0 => shift.most += if repeats { f64::INFINITY } else { step },
        Change::By(step) if step < 0.0 => {
            shift.least += if repeats { f64::NEG_INFINITY } else { step }
        }
        Change::By(_) => {}
        Change::Unknown => *assigned = Bounds::ANY,
    }
}
