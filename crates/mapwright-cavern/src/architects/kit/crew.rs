//! Placing miners, vehicles and monsters.

use super::floor_near_focus;
use crate::dice::Dice;
use crate::generate::Draft;
use crate::{Pos, Unit, Vehicle};

/// Up to `count` tiles near a plan's focus that no unit stands on.
pub(in crate::architects) fn spots(
    draft: &Draft,
    id: usize,
    count: usize,
    dice: &mut Dice,
) -> Vec<Pos> {
    let mut floor = floor_near_focus(draft, id);
    floor.retain(|&at| draft.level.units.iter().all(|unit| unit.pos() != at));
    floor.truncate(count * 3);
    dice.some(floor, count)
}

/// Adds a unit that faces any way, and returns its id.
pub(in crate::architects) fn add(draft: &mut Draft, unit: Unit, dice: &mut Dice) -> u32 {
    draft.level.put_unit(unit.facing(dice.whole(0, 359).into())).id().unwrap_or_default()
}

/// Miners with drills, some of whom have a second tool or a skill.
pub(in crate::architects) fn miners(draft: &mut Draft, id: usize, count: usize, dice: &mut Dice) {
    for at in spots(draft, id, count, dice) {
        let extra =
            dice.one_of(["Shovel", "Shovel", "Hammer", "Spanner", "JobGeologist", "JobEngineer"]);
        add(draft, Unit::miner(at, &["Drill", extra]), dice);
    }
}

/// A vehicle with a trained miner aboard.
pub(in crate::architects) fn driven(
    draft: &mut Draft,
    kind: Vehicle,
    at: Pos,
    upgrade: Option<&str>,
    dice: &mut Dice,
) {
    let bearing = dice.whole(0, 359).into();
    let driver = Unit::miner(at, &["Drill", kind.medium().training().0]).facing(bearing);
    let driver = draft.level.put_unit(driver).id().unwrap_or_default();
    let mut vehicle = Unit::vehicle(kind, at).facing(bearing).with_field("driver", driver);
    if let Some(upgrade) = upgrade {
        vehicle = vehicle.with_field("upgrades", format_args!("{upgrade}/"));
    }
    draft.level.put_unit(vehicle);
}

/// Monsters that sleep until they are disturbed.
pub(in crate::architects) fn sleepers(draft: &mut Draft, id: usize, count: usize, dice: &mut Dice) {
    for at in spots(draft, id, count, dice) {
        let monster = Unit::creature(draft.context.biome.monster(), at).with_field("Sleep", true);
        add(draft, monster, dice);
    }
}
