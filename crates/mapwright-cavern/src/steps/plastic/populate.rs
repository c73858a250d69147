//! Add miners, vehicles, creatures, landslides and erosion, and aim the camera.

use crate::architect::Roster;
use crate::dice::Dice;
use crate::draft::Draft;
use crate::grid::Pos;
use crate::level::hazard::enlist;
use crate::level::syntax::Transform;
use crate::level::tile::Class;
use crate::views::populating::Populating;

pub(crate) fn run(draft: &mut Draft, roster: &Roster) {
    // The buildings were placed before there were heights.
    for index in 0..draft.level.units.len() {
        draft.level.units[index].transform.position[2] =
            draft.level.resting_height(&draft.level.units[index]);
    }
    draft.sliding = draft.level.tiles.like(false);
    for id in draft.order.clone() {
        let mut dice = draft.dice_for(id);
        roster.of(&draft.plans[id]).populate(&mut Populating { draft, id }, &mut dice);
        landslides(draft, id, &mut dice);
    }
    erosion(draft);
    let mut camera = Transform::centred_on(draft.home());
    camera.position[2] = draft.level.heights[draft.home()].into();
    camera.rotation = [45.0, draft.dice().one_of([-135.0, -90.0, -45.0]), 0.0];
    draft.level.put_info("camerapos", &camera);
    for (key, value) in [("spiderrate", 10), ("spidermin", 2), ("spidermax", 4)] {
        draft.level.put_info(key, &value);
    }
}

const EROSION_INTERVAL: f64 = 30.0;
const EROSION_DELAY: f64 = 10.0;
/// Lava in view begins to eat at once, when the player has nothing to stop it with.
const GRACE: f64 = 240.0;

fn landslides(draft: &mut Draft, id: usize, dice: &mut Dice) {
    let context = &draft.context;
    let plan = &draft.plans[id];
    if !dice.chance(if plan.cave { context.cave_landslides } else { context.hall_landslides }) {
        return;
    }
    let share = dice.real(0.3, 0.9);
    let (fastest, slowest) = context.landslide_interval;
    let spared = |at: Pos| draft.builders(at).any(|other| other.flat);
    let walls = plan.tiles().filter(|&at| draft.level.tiles[at].is_plain_rock() && !spared(at));
    for at in walls.collect::<Vec<_>>() {
        if dice.chance(share) && draft.sliding.mark(at) {
            // A dozen timings are variety enough, and keep the section short.
            let interval = fastest + (slowest - fastest) * dice.whole(0, 13) / 13;
            enlist(&mut draft.level.landslides, at, interval.into(), None);
        }
    }
}

fn erosion(draft: &mut Draft) {
    for at in draft.erodible.marked() {
        let in_view =
            |near: &Pos| draft.class(*near) == Class::Lava && !draft.level.tiles[*near].is_hidden();
        let delay = if at.around().iter().any(in_view) { GRACE } else { EROSION_DELAY };
        enlist(&mut draft.level.erosion, at, EROSION_INTERVAL, Some(delay));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::draft::step::Step;
    use crate::level::catalog::Biome;
    use crate::level::unit::UnitKind;
    use crate::settings::table::Settings;
    use crate::steps::testing::*;

    #[test]
    fn units_rest_on_floor_that_they_can_use() {
        after(Step::Populate, |draft| {
            for unit in &draft.level.units {
                let (floor, (low, high)) =
                    (draft.class(unit.pos()), draft.level.height_span(unit.pos()));
                let rides = matches!(unit.kind, UnitKind::Vehicle(_) | UnitKind::Miner)
                    && floor == Class::Water;
                assert!(floor == Class::Ground || rides, "{unit:?}");
                assert!(
                    (low - 0.01..high + 0.01)
                        .contains(&(unit.world_position()[2] - unit.kind.lift()))
                );
            }
        });
    }

    #[test]
    fn hazards_spare_the_start() {
        after_with(
            Settings::default().ban("wreckage").biome(Biome::Lava),
            Step::Populate,
            |draft| {
                let hazards = draft.level.landslides.iter().chain(&draft.level.erosion);
                let tiles: Vec<Pos> = hazards.flat_map(|line| line.tiles.clone()).collect();
                assert!(
                    !tiles.is_empty()
                        && draft.plans[draft.start].tiles().all(|at| !tiles.contains(&at))
                );
            },
        );
    }
}
