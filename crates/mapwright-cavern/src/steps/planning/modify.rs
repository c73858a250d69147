//! Let the anchor change the cavern: its own cave, where the player begins, and any setting that
//! no step has used yet.

use crate::architect::Roster;
use crate::draft::Draft;
use crate::views::founding::Founding;

pub(crate) fn run(draft: &mut Draft, roster: &Roster) {
    let mut dice = draft.dice();
    roster.get(draft.theme()).modify(&mut Founding { draft }, &mut dice);
    // The player's first cave must not be eaten by lava, nor cut off by another fluid than its
    // own.
    let start = &mut draft.plans[draft.start];
    start.shown = true;
    start.flat = true;
    start.erodes = false;
    let own = start.fluid;
    for hall in start.neighbours.clone() {
        let hall = &mut draft.plans[hall];
        hall.erodes = false;
        if hall.fluid != own {
            hall.fluid = None;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::draft::step::Step;
    use crate::steps::testing::*;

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
        let used = |Draft { context, .. }: &Draft| {
            (
                context.biome,
                context.size,
                context.caves,
                context.water.plans,
                context.lava.plans,
                context.monsters,
            )
        };
        across(Step::Mod, used, |before, draft| assert_eq!(before, used(draft)));
    }
}
