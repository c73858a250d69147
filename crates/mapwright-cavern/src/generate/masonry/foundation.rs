//! Start the map as solid rock, and tell each tile which plans and rings hold it.

use crate::Level;
use crate::generate::claims::Claims;
use crate::generate::step::Transform;
use crate::generate::{Draft, Setback, Step};

pub(in crate::generate) struct Foundation;

impl Transform for Foundation {
    type After = crate::generate::planning::Pearl;
    const STEP: Step = Step::Foundation;

    fn apply(draft: &mut Draft) -> Result<(), Setback> {
        draft.level = Level::blank(draft.canvas(), draft.context.biome);
        draft.claims = Claims::new(draft.canvas());
        for plan in &draft.plans {
            for (ring, tiles) in plan.rings.iter().enumerate() {
                tiles.iter().for_each(|&at| draft.claims.add(at, plan.id, ring));
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::generate::testing::*;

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
