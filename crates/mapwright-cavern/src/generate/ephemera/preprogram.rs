//! Settle what plans compete for before any writes its script: the camera, and the hold over
//! monsters.

use crate::generate::step::Transform;
use crate::generate::{Draft, Setback, Step};
use std::collections::BTreeMap;

pub(in crate::generate) struct Preprogram;

impl Transform for Preprogram {
    type After = super::Enscribe;
    const STEP: Step = Step::Preprogram;

    fn apply(draft: &mut Draft) -> Result<(), Setback> {
        let mut best: BTreeMap<u32, (u8, usize)> = BTreeMap::new();
        for plan in draft.plans.iter().filter(|plan| draft.level.tiles[plan.focus].is_hidden()) {
            let bid = plan.architect.cutscene_bid(draft, plan);
            if let Some(zone) = draft.zones.of[plan.focus].filter(|_| bid > 0) {
                let leader = best.entry(zone).or_default();
                *leader = (*leader).max((bid, plan.id));
            }
        }
        for (_, winner) in best.into_values() {
            draft.plans[winner].has_cutscene = true;
        }
        if draft.context.monsters && draft.theme().about().holds_monsters {
            draft
                .script
                .section("waves", "Waves: no cave sends monsters while waves_held is above 0.");
            draft.hold = Some(draft.script.int("held", 0));
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::generate::testing::*;

    #[test]
    fn each_discovery_moves_the_camera_once_for_its_highest_bidder() {
        let mut cutscenes = 0;
        after_with(crate::Settings::default().unusual_caves(50.0), Step::Preprogram, |draft| {
            let bid = |plan: &crate::Plan| plan.architect.cutscene_bid(draft, plan);
            for winner in draft.plans.iter().filter(|plan| plan.has_cutscene) {
                let rivals = draft.plans.iter().filter(|it| {
                    it.id != winner.id && draft.zones.of[it.focus] == draft.zones.of[winner.focus]
                });
                assert!(
                    rivals
                        .into_iter()
                        .all(|rival| !rival.has_cutscene && bid(rival) <= bid(winner))
                );
                cutscenes += 1;
            }
            assert_eq!(
                draft.hold.is_some(),
                draft.context.monsters && draft.theme().about().holds_monsters
            );
        });
        assert!(cutscenes > 24);
    }

    #[test]
    fn two_set_pieces_that_are_revealed_together_share_one_cutscene() {
        let settings = crate::Settings::default().force("strays").force("ghost-base");
        let context = crate::generate::Context::resolve(&settings).unwrap();
        let mut draft = Draft::new(context, 0);
        draft.level = crate::Level::blank(5, crate::Biome::Rock);
        for (id, name) in ["trove", "strays"].into_iter().enumerate() {
            let focus = crate::Pos::new(2, id as i32 + 1);
            let architect = crate::architects::named(name).unwrap();
            draft.level.tiles[focus] = crate::Tile::GROUND.with_hidden(true);
            draft.plans.push(crate::Plan {
                focus,
                architect,
                ..crate::Plan::new(id, Vec::new(), true)
            });
        }
        draft.goals.push(crate::generate::Goal {
            aim: crate::generate::Aim::Crystals(5),
            task: String::new(),
            feat: String::new(),
        });
        draft.zones = crate::dig::Zones::find(&draft.level.tiles);
        Preprogram::apply(&mut draft).unwrap();
        assert_eq!([draft.plans[0].has_cutscene, draft.plans[1].has_cutscene], [false, true]);
    }
}
