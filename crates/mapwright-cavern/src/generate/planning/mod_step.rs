//! Let the anchor change the cavern: its own cave, where the player begins, and any setting that
//! no step has used yet.

use crate::generate::step::Transform;
use crate::generate::{Draft, Setback, Step};

pub(in crate::generate) struct Mod;

impl Transform for Mod {
    type After = super::Anchor;
    const STEP: Step = Step::Mod;

    fn apply(draft: &mut Draft) -> Result<(), Setback> {
        let (theme, anchor) = (draft.theme(), draft.anchor);
        theme.modify(draft, anchor, &mut draft.dice());
        // The player's first cave must not be eaten by lava, nor cut off by another fluid than its
        // own.
        let start = &mut draft.plans[draft.start];
        (start.shown, start.flat, start.erodes) = (true, true, false);
        let own = start.fluid;
        for hall in start.neighbours.clone() {
            let hall = &mut draft.plans[hall];
            (hall.fluid, hall.erodes) = (hall.fluid.filter(|_| hall.fluid == own), false);
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::generate::testing::*;

    #[test]
    fn the_start_has_dry_halls_unless_it_is_on_a_lake() {
        after(Step::Mod, |draft| {
            let start = &draft.plans[draft.start];
            for hall in start.neighbours.iter().map(|&id| &draft.plans[id]) {
                assert!(!hall.erodes && (hall.fluid.is_none() || hall.fluid == start.fluid));
            }
        });
    }

    #[test]
    fn the_settings_that_have_been_used_do_not_change() {
        let used = |Draft { context: it, .. }: &Draft| {
            (it.biome, it.size, it.caves, it.water.plans, it.lava.plans, it.monsters)
        };
        across(Step::Mod, used, |before, draft| assert_eq!(before, used(draft)));
    }
}
