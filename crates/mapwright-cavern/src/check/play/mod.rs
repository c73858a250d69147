//! The playthrough: grow what the player can reach, own and set off, until nothing changes.
//!
//! Nothing is ever lost, so the order of play does not matter.

mod run;

use std::collections::{BTreeMap, HashSet};

use super::budget::Budget;
use super::script::{Cause, Event, Script, Stock};
use crate::dig::{Abilities, Dig};
use crate::grid::Grid;
use crate::grid::Pos;
use crate::level::Level;
use crate::level::catalog::Medium;
use crate::level::catalog::{Building, Creature, Vehicle};
use crate::level::section::Section;
use crate::level::tile::Class;
use crate::level::unit::{Unit, UnitKind};

/// The least and the most that a value can be.
#[derive(Clone, Copy, PartialEq)]
struct Bounds {
    least: f64,
    most: f64,
}

impl Bounds {
    const ANY: Self = Self { least: f64::NEG_INFINITY, most: f64::INFINITY };

    fn exactly(value: f64) -> Self {
        Self { least: value, most: value }
    }

    fn up_to(most: f64) -> Self {
        Self { least: 0.0, most }
    }

    fn union(self, other: Self) -> Self {
        Self { least: self.least.min(other.least), most: self.most.max(other.most) }
    }
}

/// Counts that change whenever the map or the rules do.
type Progress = [usize; 4];

pub(super) struct Playthrough<'a> {
    pub level: &'a Level,
    pub script: &'a Script,
    pub dig: Dig,
    pub budget: Budget,
    /// Crystals in view that only monsters can fetch.
    pub ferried: f64,
    /// Whether a `win` event can run.
    pub won: bool,
    /// The tiles that arrows point at, with the script's line.
    pub arrows: BTreeMap<Pos, usize>,
    /// What the script can hand out, by [`Stock`].
    gifts: [f64; 3],
    bounds: Vec<Bounds>,
    placed: Grid<bool>,
    /// Tiles whose rubble the script takes away.
    barren: Grid<bool>,
    emerged: HashSet<Creature>,
    steps: u64,
    /// What the budget was last counted from.
    last_counted: Option<(Progress, [f64; 3])>,
}

impl<'a> Playthrough<'a> {
    pub(super) fn new(level: &'a Level, script: &'a Script, visible: Grid<bool>) -> Self {
        let mut play = Self {
            level,
            script,
            dig: Dig::new(&level.tiles, visible),
            budget: Budget { banned: bans_at_start(script), ..Budget::default() },
            ferried: 0.0,
            won: false,
            arrows: BTreeMap::new(),
            gifts: [0.0; 3],
            bounds: script.variables.iter().map(|&value| Bounds::exactly(value)).collect(),
            placed: level.tiles.like(false),
            barren: level.tiles.like(false),
            emerged: HashSet::new(),
            steps: 0,
            last_counted: None,
        };
        play.take_stock();
        play
    }

    /// Plays to the end. Returns false if that takes more than `most_steps`.
    pub(super) fn play(&mut self, most_steps: u64) -> bool {
        /// After this many rounds, a value that still grows is taken to be unbounded.
        const PATIENCE: u32 = 60;
        let mut explored = None;
        for round in 0.. {
            let progress = (self.progress(), self.gifts);
            let bounds = self.bounds.clone();
            self.steps += (self.level.units.len() + self.bounds.len()) as u64;
            let fleet = self.fleet();
            let abilities = self.abilities(&fleet);
            let sources: Vec<Pos> =
                self.sources().chain(fleet.iter().map(|(unit, _)| unit.pos())).collect();
            if explored != Some((abilities, sources.len(), self.dig.changes)) {
                self.dig.explore(sources.iter().copied(), abilities);
                explored = Some((abilities, sources.len(), self.dig.changes));
            }
            self.take_stock();
            self.run_script(round > PATIENCE);
            self.take_stock();
            if self.steps > most_steps {
                return false;
            } else if (self.progress(), self.gifts) == progress && self.bounds == bounds {
                break;
            }
        }
        true
    }

    fn progress(&self) -> Progress {
        [self.dig.route.len(), self.dig.changes, self.budget.banned.len(), self.emerged.len()]
    }

    fn found(&self, section: Section) -> impl Iterator<Item = &'a Unit> {
        self.level.units_in(section).iter().filter(|unit| self.dig.visible.has(unit.pos()))
    }

    /// Where miners are, or can be teleported to.
    pub(super) fn sources(&self) -> impl Iterator<Item = Pos> {
        let teleports = self.budget.allows(&["miners"]);
        let is_store =
            move |unit: &&Unit| teleports && unit.kind == UnitKind::Building(Building::ToolStore);
        self.found(Section::Miners)
            .chain(self.found(Section::Buildings).filter(is_store))
            .map(Unit::pos)
    }

    fn take_stock(&mut self) {
        let state = Some((self.progress(), self.gifts));
        if std::mem::replace(&mut self.last_counted, state) == state {
            return;
        }
        let level = self.level;
        let mut owned = [0; Building::ALL.len()];
        let mut scrap = 0.0;
        for unit in self.found(Section::Buildings).chain(self.found(Section::Vehicles)) {
            scrap += f64::from(match unit.kind {
                UnitKind::Building(kind) => {
                    owned[kind as usize] += 1;
                    kind.crystals()
                }
                UnitKind::Vehicle(kind) => kind.crystals(),
                _ => 0,
            });
        }
        let (mut crystals, mut ore, mut room) = (0, 0, 0);
        for &at in self.dig.route.iter().filter(|&&at| self.dig.class[at] == Class::Ground) {
            crystals += u64::from(level.crystal_yield(at));
            ore += u64::from(level.ore_yield(at, !self.barren[at]));
            room += 1;
        }
        let given =
            |key, stock: Stock| f64::from(level.info_count(key)) + self.gifts[stock as usize];
        self.budget.crystals = crystals as f64 + given("initialcrystals", Stock::Crystals);
        self.budget.ore = ore as f64 + given("initialore", Stock::Ore);
        self.budget.owned = owned;
        self.budget.scrap = scrap;
        self.budget.room = room;
        self.ferried = self.ferried_crystals();
        self.steps += (self.dig.route.len() + level.info.len()) as u64;
    }

    pub(super) fn studs(&self) -> f64 {
        self.gifts[Stock::Studs as usize] + self.budget.refinable_studs()
    }

    /// Where boats and flyers are banned, monsters can still carry crystals ashore.
    fn ferried_crystals(&mut self) -> f64 {
        let crossings = [Vehicle::TunnelScout, Vehicle::RapidRider];
        if self.emerged.is_empty() || crossings.iter().any(|&kind| self.budget.allows_vehicle(kind))
        {
            return 0.0;
        }
        let dig = &self.dig;
        self.steps += dig.class.cells.len() as u64;
        let walks =
            |at| dig.visible[at] && self.emerged.iter().any(|kind| kind.crosses(dig.class[at]));
        let range =
            dig.reached.like(false).flood(dig.route.iter().copied(), Pos::sides, |_, to| walks(to));
        range
            .iter()
            .filter(|&&at| !dig.reached[at])
            .map(|&at| f64::from(self.level.crystals[at]))
            .sum()
    }

    /// The vehicles that have a driver, or can get one.
    fn fleet(&self) -> Vec<(&'a Unit, Vehicle)> {
        let can_crew = [Medium::Land, Medium::Water, Medium::Air].map(|medium| {
            self.budget.can_run(&[medium.school()])
                || self
                    .found(Section::Miners)
                    .any(|miner| miner.options().any(|option| option == medium.job()))
        });
        let usable = |unit: &'a Unit| {
            let UnitKind::Vehicle(kind) = unit.kind else { return None };
            let boarded = can_crew[kind.medium() as usize] && self.dig.touches(unit.pos());
            (boarded || unit.field("driver").is_some()).then_some((unit, kind))
        };
        self.found(Section::Vehicles).filter_map(usable).collect()
    }

    fn abilities(&self, fleet: &[(&Unit, Vehicle)]) -> Abilities {
        use Building::{Docks, SupportStation, TeleportPad, ToolStore, UpgradeStation};
        let budget = &self.budget;
        let mut afloat = fleet.iter().filter(|(_, kind)| kind.medium() != Medium::Land);
        let can_upgrade = budget.can_run(&[UpgradeStation]);
        let has_drill =
            |unit: &Unit| unit.field("upgrades").is_some_and(|list| list.contains("UpAddDrill"));
        let cuts = fleet.iter().any(|(_, kind)| kind.cuts_hard_rock());
        let flies = fleet.iter().any(|(_, kind)| kind.medium() == Medium::Air)
            || budget.can_buy(Vehicle::TunnelScout, &[TeleportPad, SupportStation]);
        Abilities {
            drills: cuts
                || budget.has_store()
                || self
                    .found(Section::Miners)
                    .any(|miner| miner.options().any(|option| option == "Drill")),
            blasts: cuts
                || budget.allows(&["dynamite", "dynamite_c"])
                    && budget.affords(&[ToolStore], 0.0, 5.0)
                || budget.can_buy(Vehicle::SmallDigger, &[TeleportPad, SupportStation]),
            flies,
            sails: flies || budget.can_buy(Vehicle::RapidRider, &[Docks]),
            drills_afloat: afloat.any(|(unit, _)| can_upgrade || has_drill(unit))
                || budget.can_buy(Vehicle::RapidRider, &[Docks, UpgradeStation])
                || budget
                    .can_buy(Vehicle::TunnelScout, &[TeleportPad, SupportStation, UpgradeStation]),
        }
    }
}

/// What the script is sure to disable as the level begins.
fn bans_at_start(script: &Script) -> HashSet<String> {
    let opening = script.triggers.iter().filter(|trigger| matches!(trigger.cause, Cause::Start));
    let mut pending: Vec<&Event> = opening.map(|trigger| &trigger.event).collect();
    let mut called = vec![false; script.chains.len()];
    let mut bans = HashSet::new();
    while let Some(event) = pending.pop() {
        match event {
            Event::Disable(switch) => drop(bans.insert(switch.clone())),
            &Event::Call(chain) if !std::mem::replace(&mut called[chain], true) => {
                pending.extend(&script.chains[chain].events)
            }
            _ => {}
        }
    }
    bans
}
