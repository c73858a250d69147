//! Start the map as solid rock, and tell each tile which plans and rings hold it.

use crate::draft::Draft;
use crate::draft::claims::Claims;
use crate::level::Level;

pub(crate) fn run(draft: &mut Draft) {
    draft.level = Level::blank(draft.canvas(), draft.context.biome);
    draft.claims = Claims::new(draft.canvas());
    for plan in &draft.plans {
        for (ring, tiles) in plan.rings.iter().enumerate() {
            for &at in tiles {
                draft.claims.add(at, plan.id, ring);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::draft::step::Step;
    use crate::steps::testing::*;

    #[test]
    fn claims_and_rings_agree() {
        after(Step::Foundation, |draft| {
            let mut claims = 0;
            for at in draft.level.tiles.positions() {
                for (plan, ring) in draft.claims.on(at) {
                    assert!(draft.plans[plan].rings[ring].contains(&at));
                    claims += 1;
                }
            }
            assert_eq!(claims, draft.plans.iter().flat_map(|plan| &plan.rings).flatten().count());
        });
    }
}
