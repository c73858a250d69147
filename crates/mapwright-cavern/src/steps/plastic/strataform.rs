//! Give each cave a height, and each of its tiles a target near that. Halls ramp between.

use crate::about::Fluid;
use crate::draft::Draft;
use crate::grid::Pos;
use crate::level::tile::Class;

pub(crate) fn run(draft: &mut Draft) {
    let spread = draft.context.height_spread;
    let swell = draft.dice().noise(ROLLING);
    let roughness = (1.0 - draft.context.height_fidelity) * f64::from(spread.min(400)) / 2.0;
    draft.target_heights = draft.level.tiles.like(None);
    for id in draft.order.clone() {
        if !draft.plans[id].cave {
            continue;
        }
        // The first plan on the way home is a hall, and the second the cave before.
        let Some(from) = draft.way_home(id).nth(1) else { continue };
        let height = from.height + draft.dice_for(id).signed(-spread, spread) * 2 / 3;
        draft.plans[id].height = height.clamp(-spread, spread);
    }
    for plan in draft.plans.iter().filter(|plan| plan.cave) {
        for at in plan.tiles() {
            let offset = if draft.class(at).is_fluid() {
                -LAKE_DEPTH.min(spread)
            } else {
                (roughness * swell.at(at)) as i32
            };
            draft.target_heights[at] = Some(plan.height + offset);
        }
    }
    mark_erodible(draft);
}

/// The tiles between the bumps of a floor.
const ROLLING: f64 = 4.0;
const LAKE_DEPTH: i32 = 90;

/// Ground that lava can take must lie as level as the lava, so it is chosen before the heights.
fn mark_erodible(draft: &mut Draft) {
    let mut erodible = draft.level.tiles.like(false);
    for plan in draft.plans.iter().filter(|plan| plan.erodes) {
        for at in plan.tiles() {
            let by_water = draft.builders(at).any(|other| other.fluid == Some(Fluid::Water));
            let takes = matches!(draft.class(at), Class::Ground | Class::Soft) && !by_water;
            erodible[at] = takes && !draft.is_reserved_from(plan.id, at);
        }
    }
    // Only what the lava can creep to.
    let mut reached = erodible.like(false);
    let lava = draft.level.tiles.find_all(|tile| tile.class() == Class::Lava);
    let sources = lava.iter().chain(draft.floods.iter().filter(|&&at| erodible[at]));
    reached.flood(sources.copied(), Pos::sides, |_, to| erodible[to]);
    for at in lava {
        reached[at] = false;
    }
    draft.erodible = reached;
}

#[cfg(test)]
mod tests {
    use crate::draft::step::Step;
    use crate::steps::testing::*;

    #[test]
    fn caves_get_differing_heights_within_the_spread() {
        after(Step::Strataform, |draft| {
            let caves = || draft.plans.iter().filter(|plan| plan.cave);
            assert!(caves().all(|plan| plan.height.abs() <= draft.context.height_spread));
            assert!(
                caves().any(|plan| plan.height.abs() > 50) && draft.plans[draft.start].height == 0
            );
            assert!(
                caves().flat_map(|plan| plan.tiles()).all(|at| draft.target_heights[at].is_some())
            );
        });
    }
}
