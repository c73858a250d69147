//! The records and footing of buildings, miners, vehicles and creatures.
//!
//! The game loads a level whatever its units stand on, so all but a unit off the map are warnings.

use std::collections::HashSet;

use super::findings::{Findings, Place};
use crate::codes;
use crate::grid::Grid;
use crate::level::Level;
use crate::level::catalog::Building;
use crate::level::catalog::Medium;
use crate::level::section::Section;
use crate::level::syntax::{TILE, unsigned, whole};
use crate::level::tile::Class;
use crate::level::tile::{Material, Tile};
use crate::level::unit::{Unit, UnitKind};

const TOOLS: [&str; 5] = ["Drill", "Shovel", "Hammer", "Spanner", "Sandwich"];
const WEAPONS: [&str; 4] = ["BeamLaser", "BeamFreezer", "BeamPusher", "SonicBlasterTool"];
const JOBS: [&str; 6] =
    ["JobDriver", "JobSailor", "JobPilot", "JobGeologist", "JobEngineer", "JobExplosivesExpert"];
const NAMES: [&str; 7] = ["OFFICER", "Axle", "Bandit", "Chief", "Docs", "Jet", "Sparks"];

pub(super) fn check(level: &Level, findings: &mut Findings) {
    let miners: HashSet<u32> =
        level.units_in(Section::Miners).iter().filter_map(Unit::id).collect();
    let driver_of = |unit: &Unit| unit.field("driver").and_then(whole);
    let riding: HashSet<u32> =
        level.units_in(Section::Vehicles).iter().filter_map(driver_of).collect();
    let (mut built_on, mut driving) = (level.tiles.like(false), HashSet::new());
    for section in Section::UNITS {
        let mut ids = HashSet::new();
        for (index, unit) in level.units_in(section).iter().enumerate() {
            let place = Place::Record(section, index);
            let mut inspection = Inspection { level, unit, place, findings };
            if !unit.footprint().iter().all(|&at| level.tiles.contains(at)) {
                inspection.error(codes::RANGE, "is off the map");
                continue;
            }
            inspection.record();
            if section != Section::Buildings && !unit.id().is_some_and(|id| ids.insert(id)) {
                inspection.warning(codes::ENTITY, "needs an ID of its own");
            }
            match unit.kind {
                UnitKind::Building(Building::ElectricFence) => inspection.footing(|_| false),
                UnitKind::Building(kind) => inspection.building(kind, &mut built_on),
                UnitKind::Miner => {
                    inspection.miner();
                    inspection.footing(|_| unit.id().is_some_and(|id| riding.contains(&id)));
                }
                UnitKind::Vehicle(kind) => {
                    if driver_of(unit)
                        .is_some_and(|id| !miners.contains(&id) || !driving.insert(id))
                    {
                        inspection.warning(
                            codes::ENTITY,
                            "has a driver who is no miner, or who drives another",
                        );
                    }
                    inspection.vehicle(kind.medium());
                }
                UnitKind::Creature(kind) => inspection.footing(|fluid| kind.crosses(fluid)),
            }
        }
    }
}

struct Inspection<'a, 'l> {
    level: &'a Level,
    unit: &'a Unit,
    place: Place,
    findings: &'a mut Findings<'l>,
}

impl Inspection<'_, '_> {
    fn sentence(&self, predicate: &str) -> String {
        format!("the {} at {} {predicate}", self.unit.kind, self.unit.pos())
    }

    fn error(&mut self, code: &'static str, predicate: &str) {
        self.findings.error(code, self.place.clone(), &self.sentence(predicate));
    }

    fn warning(&mut self, code: &'static str, predicate: &str) {
        self.findings.warning(code, self.place.clone(), &self.sentence(predicate));
    }

    fn record(&mut self) {
        let unit = self.unit;
        let code =
            if let UnitKind::Building(_) = unit.kind { codes::BUILDING } else { codes::ENTITY };
        match (unit.kind, unit.spread) {
            (UnitKind::Creature(_), false) => self.warning(code, "must take three lines"),
            (UnitKind::Creature(_), true) | (_, false) => {}
            (_, true) => {
                self.warning(codes::LEGACY, "takes several lines; the game now writes one")
            }
        }
        for (key, value) in unit.keyed_fields() {
            if !field_fits(unit.kind, &key.to_ascii_lowercase(), value) {
                self.warning(code, &format!("cannot have `{key}={value}`"));
            }
        }
        let known = |option| {
            [&TOOLS[..], &WEAPONS, &JOBS, &["Level"]].iter().any(|list| list.contains(&option))
        };
        for option in
            unit.options().filter(|&option| unit.kind != UnitKind::Miner || !known(option))
        {
            self.warning(code, &format!("cannot have `{option}`"));
        }
    }

    fn building(&mut self, kind: Building, built_on: &mut Grid<bool>) {
        let (level, unit) = (self.level, self.unit);
        let [x, y, z] = unit.transform.position;
        let off = |value: f64, step: f64| (value - (value / step).round() * step).abs() > 1.0;
        if off(x - TILE / 2.0, TILE) || off(y - TILE / 2.0, TILE) || off(unit.bearing(), 90.0) {
            self.warning(codes::BUILDING, "is not centred and square on its tile");
        }
        let (low, high) = level.height_span(unit.pos());
        if z < low - 30.0 || z > high + 30.0 {
            self.warning(
                codes::BUILDING,
                &format!("has Z={z}, but its tile lies at {low} to {high}"),
            );
        }
        let tiles = unit.footprint();
        for &at in &tiles {
            if level.tiles[at].material() != Material::Foundation {
                self.warning(codes::FOUNDATION, &format!("needs foundation (14) at {at}"));
            }
            if !built_on.mark(at) {
                self.warning(codes::OVERLAP, &format!("shares {at} with another building"));
            }
        }
        if kind == Building::Docks {
            let behind = tiles[0].offset(tiles[0].row - tiles[1].row, tiles[0].col - tiles[1].col);
            if level.tile(behind).map(Tile::class) != Some(Class::Water) {
                self.warning(codes::FOUNDATION, &format!("needs water behind it, at {behind}"));
            }
        }
    }

    fn miner(&mut self) {
        let unit = self.unit;
        let count = |among: &[&str]| unit.options().filter(|option| among.contains(option)).count();
        let name = unit.head.split_once('/').map(|head| head.1);
        if name.is_some_and(|name| !NAMES.contains(&name)) {
            self.warning(codes::ENTITY, &format!("can only be named {}", NAMES.join(", ")));
        }
        // The editor gives Chief one level more than anyone else can have.
        if count(&["Level"]) > 4 + usize::from(name == Some("Chief")) {
            self.warning(codes::ENTITY, "has more than four upgrades");
        }
        if count(&WEAPONS) > 1 || count(&TOOLS) + count(&WEAPONS) > 2 + count(&["Level"]) {
            self.warning(
                codes::ENTITY,
                "can hold two items, one more per upgrade, and only one weapon",
            );
        }
    }

    fn vehicle(&mut self, medium: Medium) {
        let navigates = self.unit.field("upgrades").is_some_and(|list| list.contains("UpAddNav"));
        self.footing(|fluid| match fluid {
            Class::Water => medium != Medium::Land,
            _ => medium == Medium::Air || navigates,
        });
        if medium == Medium::Water && self.level.tiles[self.unit.pos()].class() == Class::Ground {
            self.warning(codes::BEACHED, "is not on water");
        }
    }

    fn footing(&mut self, floats_on: impl Fn(Class) -> bool) {
        let unit = self.unit;
        match self.level.tiles[unit.pos()].class() {
            Class::Ground => {}
            fluid if fluid.is_fluid() && floats_on(fluid) => {}
            Class::Water => return self.warning(codes::PLACEMENT, "is in water"),
            Class::Lava => return self.warning(codes::PLACEMENT, "is in lava"),
            _ => return self.warning(codes::PLACEMENT, "is in a wall"),
        }
        let (low, high) = self.level.height_span(unit.pos());
        let z = unit.transform.position[2];
        let feet = z - unit.kind.lift();
        let detail = || format!("it has Z={z}, and its tile lies at {low} to {high}");
        if feet < low - TILE / 2.0 || feet > high + TILE * unit.scale().max(1.0) {
            self.warning(codes::PLACEMENT, &format!("is far off the ground: {}", detail()));
        } else if feet < low - 20.0 {
            self.warning(codes::SUNK, &format!("is sunk in the ground: {}", detail()));
        }
    }
}

fn field_fits(kind: UnitKind, key: &str, value: &str) -> bool {
    let flag = || value.eq_ignore_ascii_case("true") || value.eq_ignore_ascii_case("false");
    match (kind, key) {
        (_, "essential")
        | (UnitKind::Building(_), "teleport")
        | (UnitKind::Creature(_), "sleep") => flag(),
        (UnitKind::Building(kind), "level") => {
            whole(value).is_some_and(|level| (1..=kind.top_level()).contains(&level))
        }
        (UnitKind::Building(_), _) => key == "health" || key == "powerpaths",
        (_, "id") | (UnitKind::Vehicle(_), "driver") => whole(value).is_some(),
        (_, "hp") => unsigned(value).is_some(),
        (UnitKind::Vehicle(kind), "upgrades") => value.split_inclusive('/').all(|upgrade| {
            let name = upgrade.strip_suffix('/').unwrap_or_default();
            kind.upgrades().iter().any(|known| known.eq_ignore_ascii_case(name))
        }),
        _ => false,
    }
}
