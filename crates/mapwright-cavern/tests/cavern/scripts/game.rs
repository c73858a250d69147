//! A small interpreter of level scripts, which reads only their text.

use std::collections::{BTreeMap, BTreeSet};

use mapwright_cavern::{Level, Objective, Pos, Text, Tile};

struct Trigger {
    head: String,
    repeats: bool,
    event: String,
    spent: bool,
}

/// Events that are still to run, the next last, with how many calls deep each is.
type Stack = Vec<(usize, String)>;

pub(crate) struct Game {
    pub level: Level,
    /// Variables, the game's own values, and fields such as `name.row`.
    values: BTreeMap<String, f64>,
    chains: BTreeMap<String, Vec<String>>,
    triggers: Vec<Trigger>,

    sleepers: Vec<(f64, Stack)>,
    /// The row, column, level and power of the building that set off the last trigger.
    building: [f64; 4],
    /// Every command that has run, as it was written.
    pub log: Vec<String>,
    pub disabled: BTreeSet<String>,
}

fn pos(arguments: &str) -> Pos {
    let mut numbers = arguments.split(',').map(|number| number.parse().unwrap());
    Pos::new(numbers.next().unwrap(), numbers.next().unwrap())
}

impl Game {
    pub(crate) fn start(level: &Level) -> Self {
        let stock = level.info("initialcrystals").map_or(0.0, |count| count.parse().unwrap());
        let given = [
            ("time", 0.0),
            ("crystals", stock),
            ("air", 5000.0),
            ("monsters", 0.0),
            ("slugs", 0.0),
            ("lastcreature.hp", 0.0),
        ];
        let mut game = Self {
            level: level.clone(),
            values: given.map(|(name, value)| (name.to_owned(), value)).into(),
            chains: BTreeMap::new(),
            triggers: Vec::new(),

            sleepers: Vec::new(),
            building: [0.0; 4],
            log: Vec::new(),
            disabled: BTreeSet::new(),
        };
        let mut chain = String::new();
        for line in level
            .text(Text::Script)
            .lines()
            .filter(|line| !line.is_empty() && !line.starts_with('#'))
        {
            if let Some(name) = line.strip_suffix("::;") {
                chain = name.into();
            } else if let Some(event) = line.strip_suffix(';') {
                game.chains.entry(chain.clone()).or_default().push(event.into());
            } else if let Some((kind, rest)) = line.split_once(' ') {
                game.declare(kind, rest);
            } else {
                let (word, rest) = line.split_once('(').unwrap();
                let (head, event) = rest.strip_suffix(']').unwrap().split_once(")[").unwrap();
                game.triggers.push(Trigger {
                    head: head.into(),
                    repeats: word == "when",
                    event: event.into(),
                    spent: false,
                });
            }
        }
        if game.chains.contains_key("init") {
            game.run(vec![(0, "init".into())]);
        }
        game
    }

    fn declare(&mut self, kind: &str, rest: &str) {
        if let ("int", Some((name, value))) = (kind, rest.split_once('=')) {
            self.set(name, value.parse().unwrap());
        }
    }

    pub(crate) fn value(&self, text: &str) -> f64 {
        text.parse().unwrap_or_else(|_| {
            *self.values.get(text).unwrap_or_else(|| panic!("{text} has no value"))
        })
    }

    pub(crate) fn set(&mut self, name: &str, value: f64) {
        self.values.insert(name.into(), value);
    }

    /// Whether a comparison holds, if the text is one.
    fn holds(&self, text: &str) -> Option<bool> {
        let sign = [">=", "==", "<", ">"].into_iter().find(|sign| text.contains(sign))?;
        let (left, right) =
            text.split_once(sign).map(|(left, right)| (self.value(left), self.value(right)))?;
        Some(
            sign.contains('>') && left > right
                || sign.contains('=') && left == right
                || sign == "<" && left < right,
        )
    }

    fn run(&mut self, mut stack: Stack) {
        while let Some((depth, event)) = stack.pop() {
            if let Some((test, then)) =
                event.strip_prefix("((").and_then(|rest| rest.split_once("))"))
            {
                stack.extend(self.holds(test).unwrap().then(|| (depth, then.to_owned())));
            } else if event == "return" {
                stack.retain(|pending| pending.0 < depth);
            } else if let Some(events) = self.chains.get(&event) {
                stack.extend(events.iter().rev().map(|event| (depth + 1, event.clone())));
            } else if let Some(seconds) = event.strip_prefix("wait:") {
                // A random wait takes its shortest time.
                let seconds = seconds.trim_start_matches("random(").split(')').next().unwrap();
                return self.sleepers.push((self.value("time") + self.value(seconds), stack));
            } else if let Some((command, arguments)) = event.split_once(':') {
                self.log.push(event.clone());
                self.command(command, arguments);
            } else if let Some((name, less)) = event.split_once("-=") {
                self.set(name, self.value(name) - self.value(less));
            } else {
                let (target, sum) = event.split_once('=').unwrap();
                let before = target.strip_suffix('+').map_or(0.0, |name| self.value(name));
                let value = before + sum.split('+').map(|term| self.value(term)).sum::<f64>();
                self.set(target.trim_end_matches('+'), value);
            }
        }
    }

    fn command(&mut self, command: &str, arguments: &str) {
        match command {
            "drill" => self.drill(pos(arguments)),
            "place" => {
                let id = arguments.rsplit(',').next().unwrap().parse().unwrap();
                self.level.set_tile(pos(arguments), Tile::from_id(id)).unwrap();
            }
            "emerge" => {
                let kind = if arguments.contains("Slug") { "slugs" } else { "monsters" };
                self.set(kind, self.value(kind) + 1.0);
            }
            "disable" => drop(self.disabled.insert(arguments.into())),
            "enable" => drop(self.disabled.remove(arguments)),
            "savebuilding" => {
                for (field, value) in
                    ["row", "column", "level", "powered"].into_iter().zip(self.building)
                {
                    self.set(&format!("{arguments}.{field}"), value);
                }
            }
            "msg" | "pan" | "shake" | "showarrow" | "hidearrow" => {}
            _ => panic!("unknown command {command}"),
        }
    }

    fn fire_where(&mut self, test: impl Fn(&Self, &str) -> bool) {
        for index in 0..self.triggers.len() {
            if !self.triggers[index].spent && test(self, &self.triggers[index].head) {
                self.triggers[index].spent = !self.triggers[index].repeats;
                self.run(vec![(0, self.triggers[index].event.clone())]);
            }
        }
    }

    /// Sets off the trigger that is written as `head`.
    pub(crate) fn fire(&mut self, head: &str) {
        self.fire_where(|_, other| other == head);
    }

    /// Sets off every trigger whose text ends so.
    pub(crate) fn fire_all(&mut self, ending: &str) {
        self.fire_where(|_, head| head.ends_with(ending));
    }

    pub(crate) fn signal_from_building(
        &mut self,
        signal: &str,
        at: Pos,
        level: u32,
        powered: bool,
    ) {
        self.building = [at.row.into(), at.col.into(), level.into(), powered.into()];
        self.fire_all(signal);
    }

    pub(crate) fn walk(&mut self, tiles: &[Pos]) {
        for at in tiles {
            self.fire(&format!("enter:{at}"));
        }
    }

    /// Fells a wall, and reveals what lies beside it.
    pub(crate) fn drill(&mut self, at: Pos) {
        if !self.level.tile(at).unwrap().is_floor() {
            self.level.set_tile(at, Tile::GROUND.with_hidden(true)).unwrap();
            self.reveal(at);
            self.fire(&format!("drill:{at}"));
        }
    }

    /// Discovers the whole cave that a tile is in.
    pub(crate) fn reveal(&mut self, at: Pos) {
        let mut pending = vec![at];
        while let Some(at) = pending.pop() {
            if let Some(tile) = self.level.tile(at).filter(|tile| tile.is_hidden()) {
                self.level.set_tile(at, tile.with_hidden(false)).unwrap();
                self.fire(&format!("change:{at}"));
                pending.extend(
                    (0..9).map(|near| Pos::new(at.row + near / 3 - 1, at.col + near % 3 - 1)),
                );
            }
        }
    }

    /// Lets time pass, a second a frame.
    pub(crate) fn wait(&mut self, seconds: u32) {
        for _ in 0..seconds {
            self.test_conditions();
            let now = self.value("time") + 1.0;
            self.set("time", now);
            let due: Vec<Stack> =
                self.sleepers.extract_if(.., |it| it.0 <= now).map(|it| it.1).collect();
            self.fire(&format!("time:{now}"));
            for stack in due {
                self.run(stack);
            }
            self.test_conditions();
        }
    }

    fn test_conditions(&mut self) {
        self.fire_where(|game, head| !head.contains([':', '.']) && game.holds(head) == Some(true));
    }

    /// Takes every monster off the map, without setting off a trigger.
    pub(crate) fn clear_monsters(&mut self) {
        for (name, value) in &mut self.values {
            if name == "monsters" || name.ends_with("monsters_out") {
                *value = 0.0;
            }
        }
    }

    /// How many commands that start so have run.
    pub(crate) fn count(&self, start: &str) -> usize {
        self.log.iter().filter(|command| command.starts_with(start)).count()
    }

    /// Whether the objective that depends on an architect's counter is met.
    pub(crate) fn has_met(&self, architect: &str) -> bool {
        let met = self.level.objectives().iter().find_map(|objective| match objective {
            Objective::Variable { condition, .. }
                if condition.contains(&architect.replace('-', "_")) =>
            {
                self.holds(condition)
            }
            _ => None,
        });
        met.unwrap_or_else(|| panic!("{architect} has no objective"))
    }
}
