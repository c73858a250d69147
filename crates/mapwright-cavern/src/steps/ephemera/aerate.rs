//! Simulate the way to a working Support Station, and give air for that with a margin.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::about::Tag;
use crate::architect::Roster;
use crate::draft::Draft;
use crate::level::catalog::Building;
use crate::level::tile::Material;

pub(crate) fn run(draft: &mut Draft, roster: &Roster) {
    if !draft.context.limited_air {
        return;
    }
    draft.seconds_to_air = simulate(draft);
    let needed = f64::from(draft.seconds_to_air * CREW) * draft.context.air_margin;
    let ample = (needed as u32).clamp(LEAST_AIR, MOST_AIR).next_multiple_of(50);
    let (initial, most) = roster.get(draft.theme()).air().unwrap_or((ample, ample));
    draft.level.put_info("oxygen", &format_args!("{initial}/{most}"));
}

/// The miners who work, and each breathe 1 a second.
const CREW: u32 = 3;
const LEAST_AIR: u32 = 1000;
const MOST_AIR: u32 = 10_000_000;
/// The seconds that each building takes to put up and upgrade.
const LADDER: [(Building, u32); 4] = [
    (Building::ToolStore, 30),
    (Building::TeleportPad, 125),
    (Building::PowerStation, 210),
    (Building::SupportStation, 215),
];
/// An upgrade and a path tile go with each building.
const ORE_BESIDES: u32 = 7;
const SECONDS_PER_PATH: u32 = 15;
const SECONDS_PER_ORE: u32 = 10;
/// Even a finished base needs time to fetch its crystals or mend its paths.
const LEAST_SECONDS: u32 = 180;

/// The seconds that a crew takes, digging outward to the nearest ore and crystals.
fn simulate(draft: &Draft) -> u32 {
    let level = &draft.level;
    let missing = || LADDER.into_iter().filter(|&(kind, _)| !draft.starts_with(kind));
    let building: u32 = missing().map(|(_, seconds)| seconds + SECONDS_PER_PATH).sum();
    let ore: u32 = missing().map(|(kind, _)| kind.ore() + ORE_BESIDES).sum();
    let crystals: u32 = 1 + missing().map(|(kind, _)| kind.crystals()).sum::<u32>();
    let mut ore = ore.saturating_sub(level.info_count("initialore"));
    let mut crystals = crystals.saturating_sub(level.info_count("initialcrystals"));
    let mut awaited = draft.awaited_base.map(|id| draft.plans[id].focus);

    let mut labour = 0;
    let mut search = 0;
    let mut queue = BinaryHeap::from([Reverse((0, 0, draft.home()))]);
    let mut seen = level.tiles.like(false);
    seen[draft.home()] = true;
    while (ore > 0 || crystals > 0 || awaited.is_some())
        && let Some(Reverse((seconds, steps, at))) = queue.pop()
    {
        if awaited.take_if(|base| *base == at).is_some() {
            // Nobody digs straight to a place that they have yet to find.
            search = seconds * 3;
        }
        let ore_here = level.ore_yield(at, !draft.has(Tag::BarrenRubble)).min(ore);
        let crystals_here = level.crystal_yield(at).min(crystals);
        let loads = ore_here + crystals_here;
        if loads > 0 {
            ore -= ore_here;
            crystals -= crystals_here;
            // Out at a second a tile and back at 1.6, for each thing carried.
            labour += seconds - steps + ore_here * SECONDS_PER_ORE + loads * steps * 26 / 10;
        }
        for to in at.sides().into_iter().filter(|&to| seen.mark(to)) {
            let drilling = match level.tiles[to].material() {
                Material::Dirt => 4,
                Material::LooseRock => 8,
                Material::CrystalSeam | Material::OreSeam => 25,
                Material::HardRock => 60,
                Material::Water if draft.has(Tag::Afloat) => 0,
                Material::Water | Material::Lava | Material::SolidRock | Material::RechargeSeam => {
                    continue;
                }
                _ => 0,
            };
            queue.push(Reverse((seconds + drilling + 1, steps + 1, to)));
        }
    }
    // Some gather while others build.
    let gathering = labour / CREW;
    search + (building.max(gathering) + building.min(gathering) / 4).max(LEAST_SECONDS)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::draft::step::Step;
    use crate::settings::table::Settings;
    use crate::steps::testing::*;

    #[test]
    fn air_outlasts_the_simulated_start_by_the_margin() {
        after_with(
            Settings::default().limited_air(true).air_margin(2.5).ban("bad-air"),
            Step::Aerate,
            |draft| {
                assert!(
                    draft.level.oxygen().unwrap().0 + 1.0
                        >= f64::from(draft.seconds_to_air * CREW) * 2.5
                );
            },
        );
    }

    #[test]
    fn a_bare_start_takes_longer_than_a_working_base() {
        let air = |start| Settings::default().limited_air(true).force(start);
        after_with(air("fresh-start"), Step::Aerate, |draft| {
            assert!((595..2000).contains(&draft.seconds_to_air))
        });
        after_with(air("last-stand"), Step::Aerate, |draft| {
            assert_eq!(draft.seconds_to_air, LEAST_SECONDS)
        });
        after_with(Settings::default().limited_air(false), Step::Aerate, |draft| {
            assert_eq!(draft.level.oxygen(), None)
        });
    }
}
