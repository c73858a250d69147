//! What the player owns, and what that can buy.

use std::collections::HashSet;

use crate::level::catalog::{Building, Vehicle};

/// A new building also takes a path tile (2 ore) and an upgrade of the one before it (5 ore).
const ORE_BESIDES: u32 = 7;
const ORE_PER_STUD: f64 = 5.0;

#[derive(Default)]
pub(super) struct Budget {
    pub crystals: f64,
    pub ore: f64,
    /// The crystals that teleporting every building and vehicle away would return.
    pub scrap: f64,
    /// Tiles of dry ground within reach.
    pub room: usize,
    pub owned: [u32; Building::ALL.len()],
    /// What the script has switched off, in lower case.
    pub banned: HashSet<String>,
}

impl Budget {
    pub(super) fn allows(&self, switches: &[&str]) -> bool {
        !self
            .banned
            .iter()
            .any(|ban| switches.iter().any(|switch| switch.eq_ignore_ascii_case(ban)))
    }

    pub(super) fn allows_vehicle(&self, vehicle: Vehicle) -> bool {
        self.allows(&["vehicles", vehicle.class_name()])
    }

    pub(super) fn owns(&self, building: Building) -> bool {
        self.owned[building as usize] > 0
    }

    /// Whether these buildings can all stand at once, with `crystals` and `ore` left over.
    pub(super) fn affords(&self, buildings: &[Building], mut crystals: f64, mut ore: f64) -> bool {
        let missing = buildings.iter().filter(|&&building| !self.owns(building));
        let mut is_wanted = [false; Building::ALL.len()];
        for &building in missing.flat_map(|building| building.needs()).chain(buildings) {
            is_wanted[building as usize] = true;
        }
        let mut builds = false;
        let mut room = 0;
        for &building in Building::ALL.iter().filter(|&&building| is_wanted[building as usize]) {
            crystals += f64::from(building.crystals());
            room += building.footprint().len();
            if !self.owns(building) {
                if !self.allows(&["buildings", building.class_name()]) {
                    return false;
                } else if building != Building::ToolStore {
                    ore += f64::from(building.ore() + ORE_BESIDES);
                }
                builds = true;
            }
        }
        self.crystals + self.scrap >= crystals && self.ore >= ore && (!builds || self.room >= room)
    }

    /// Whether these buildings can run, which takes a Power Station and a crystal in store.
    pub(super) fn can_run(&self, buildings: &[Building]) -> bool {
        self.can_run_and_spend(buildings, 0)
    }

    fn can_run_and_spend(&self, buildings: &[Building], crystals: u32) -> bool {
        self.affords(&[buildings, &[Building::PowerStation]].concat(), f64::from(crystals + 1), 0.0)
    }

    pub(super) fn can_buy(&self, vehicle: Vehicle, buildings: &[Building]) -> bool {
        self.allows_vehicle(vehicle) && self.can_run_and_spend(buildings, vehicle.crystals())
    }

    pub(super) fn can_build(&self, building: Building, count: u32) -> bool {
        let more = f64::from(count.saturating_sub(u32::from(!self.owns(building))));
        let (crystals, ore) =
            (f64::from(building.crystals()) * more, f64::from(building.ore()) * more);
        self.allows(&["buildings", building.class_name()])
            && self.affords(&[building.needs(), &[building]].concat(), crystals, ore)
    }

    pub(super) fn has_store(&self) -> bool {
        self.affords(&[Building::ToolStore], 0.0, 0.0)
    }

    pub(super) fn refinable_studs(&self) -> f64 {
        if self.can_run(&[Building::OreRefinery]) { (self.ore / ORE_PER_STUD).floor() } else { 0.0 }
    }
}
