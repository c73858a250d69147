//! Add buildings, crystals, ore, seams and slug holes. No wall becomes floor, nor the reverse.

use crate::architect::Roster;
use crate::dice::Dice;
use crate::draft::Draft;
use crate::draft::plan::ArchitectId;
use crate::draft::retry::{NoRoom, Retry};
use crate::grid::Pos;
use crate::level::tile::{Class, Tile};
use crate::steps::masonry::deposits::{fund_the_start, place_budget};
use crate::views::furnishing::Furnishing;

pub(crate) fn run(draft: &mut Draft, roster: &Roster) -> Result<(), Retry> {
    let excavation = draft.dig(draft.last_abilities());
    draft.reachable = excavation.reached.clone();
    draft.excavation = Some(excavation);
    let mut streams: Vec<Dice> = (0..draft.plans.len()).map(|id| draft.dice_for(id)).collect();
    for id in draft.order.clone() {
        let architect = roster.of(&draft.plans[id]);
        if let Err(no_room) = architect.furnish(&mut Furnishing { draft, id }, &mut streams[id]) {
            if draft.plans[id].is_by(draft.theme()) {
                return Err(no_room.into());
            }
            make_plain(draft, id);
        }
    }
    let is_absent = |&&forced: &&ArchitectId| draft.plans.iter().all(|plan| !plan.is_by(forced));
    if let Some(&absent) = draft.context.forced.iter().find(is_absent) {
        return Err(Retry::new("force", NoRoom::new(draft.context.about(absent).name).to_string()));
    }
    let mut slugs_due = draft.context.slugs && draft.context.slug_hole_chance > 0.0;
    for id in draft.order.clone() {
        let dice = &mut streams[id];
        let plan = &draft.plans[id];
        let suits_slugs = plan.cave && !plan.is_set_piece() && plan.hops > 0;
        if plan.cave && dice.chance(draft.context.recharge_chance) || id == draft.start {
            recharge_seam(draft, id, dice);
        }
        // The first cave that can have holes does, so that a level with slugs is never without.
        if draft.context.slugs
            && suits_slugs
            && (dice.chance(draft.context.slug_hole_chance) || slugs_due)
        {
            let holes = Furnishing { draft, id }.dig_slug_holes(2, dice);
            slugs_due &= holes.is_empty();
            draft.plans[id].slug_holes = holes;
        }
        // Last, so that a larger budget does not move the seam and the holes.
        place_budget(draft, id, dice);
    }
    fund_the_start(draft, &mut draft.dice())?;
    draft.flag_open_caves();
    Ok(())
}

/// A feature that finds no room leaves plain terrain behind.
fn make_plain(draft: &mut Draft, id: usize) {
    let name = if draft.plans[id].cave { "open-cave" } else { "thin-hall" };
    if let Some(index) = draft.context.abouts.iter().position(|about| about.name == name) {
        draft.assign(id, ArchitectId(index));
    }
}

/// Sets a recharge seam in the solid rock behind a cave's rind, where it blocks nothing and has
/// rock at its back to keep it standing.
fn recharge_seam(draft: &mut Draft, id: usize, dice: &mut Dice) {
    let plan = &draft.plans[id];
    let solid = |at: Pos| draft.class(at) == Class::Solid && !draft.reachable[at];
    let suits = |&at: &Pos| {
        solid(at)
            && draft.builders(at).next().is_none()
            && at.blocks().iter().any(|block| block.iter().all(|&near| solid(near)))
            && at.sides().iter().any(|&side| draft.reachable[side] && !draft.class(side).is_fluid())
    };
    let spots: Vec<Pos> = plan.rings[plan.radius].iter().copied().filter(suits).collect();
    if let Some(at) = dice.pick(&spots) {
        draft.level.tiles[at] = Tile::RECHARGE_SEAM;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::draft::step::Step;
    use crate::settings::table::Settings;
    use crate::steps::testing::*;

    #[test]
    fn budgets_are_placed_in_full_and_walls_stay_walls() {
        let floor = |draft: &Draft| draft.level.tiles.map(|tile| tile.is_floor());
        across(Step::Fine, floor, |before, draft| {
            assert_eq!(before, floor(draft));
            let ore =
                draft.level.tiles().map(|(at, _)| draft.level.ore_yield(at, false)).sum::<u32>();
            assert!(draft.wealth().crystals >= draft.plans.iter().map(|plan| plan.crystals).sum());
            assert!(ore >= draft.plans.iter().map(|plan| plan.ore).sum());
            let footprints = draft.level.units.iter().flat_map(|unit| unit.footprint());
            assert!(footprints.into_iter().all(|at| draft.level.tiles[at] == Tile::FOUNDATION));
            assert!(draft.level.info("opencaves").unwrap().contains(&draft.home().to_string()));
        });
    }

    #[test]
    fn a_poor_cavern_still_funds_the_first_barrier() {
        let poor = Settings::default().cave_crystals(0.0).far_cave_crystals(0.0).hall_crystals(0.0);
        after_with(poor, Step::Fine, |draft| {
            let on_foot = draft.dig(draft.first_abilities()).route;
            assert!(on_foot.iter().map(|&at| draft.level.crystal_yield(at)).sum::<u32>() >= 12);
        });
    }
}
