//! Settle what plans compete for before any writes its script: the camera, and the hold over
//! monsters.

use crate::architect::Roster;
use crate::draft::Draft;
use crate::views::site::Site;

pub(crate) fn run(draft: &mut Draft, roster: &Roster) {
    // The highest bid for each zone, with its plan.
    let mut best = vec![None; draft.zones.tiles.len()];
    for plan in &draft.plans {
        let site = Site::new(draft, plan);
        if site.tile(plan.focus).is_hidden()
            && let Some(zone) = draft.zones.of[plan.focus]
        {
            let bid = roster.of(plan).cutscene_bid(site);
            if bid > 0 {
                best[zone as usize] = best[zone as usize].max(Some((bid, plan.id)));
            }
        }
    }
    for (_, winner) in best.into_iter().flatten() {
        draft.plans[winner].has_cutscene = true;
    }
    if draft.context.monsters && draft.context.about(draft.theme()).holds_monsters {
        draft.script.open_waves_section();
        draft.hold = Some(draft.script.int("held", 0));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::about::goal::{Aim, Goal};
    use crate::dig::Zones;
    use crate::draft::context::Context;
    use crate::draft::plan::{ArchitectId, Plan};
    use crate::draft::step::Step;
    use crate::grid::Pos;
    use crate::level::Level;
    use crate::level::catalog::Biome;
    use crate::level::tile::Tile;
    use crate::settings::table::Settings;
    use crate::steps::testing::*;

    #[test]
    fn each_discovery_moves_the_camera_once_for_its_highest_bidder() {
        let mut cutscenes = 0;
        after_with(Settings::default().unusual_caves(50.0), Step::Preprogram, |draft| {
            let bid =
                |plan: &Plan| Roster::built_in().of(plan).cutscene_bid(Site::new(draft, plan));
            for winner in draft.plans.iter().filter(|plan| plan.has_cutscene) {
                let rivals = draft.plans.iter().filter(|rival| {
                    rival.id != winner.id
                        && draft.zones.of[rival.focus] == draft.zones.of[winner.focus]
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
                draft.context.monsters && draft.context.about(draft.theme()).holds_monsters
            );
        });
        assert!(cutscenes > 24);
    }

    #[test]
    fn two_set_pieces_that_are_revealed_together_share_one_cutscene() {
        let settings = Settings::default().force("strays").force("ghost-base");
        let roster = Roster::built_in();
        let context = Context::resolve(None, &settings, &roster.abouts).unwrap();
        let mut draft = Draft::new(context, 0);
        draft.level = Level::blank(5, Biome::Rock);
        for (id, name) in ["trove", "strays"].into_iter().enumerate() {
            let focus = Pos::new(2, id as i32 + 1);
            let architect = roster.names().iter().position(|&known| known == name).unwrap();
            draft.level.tiles[focus] = Tile::GROUND.with_hidden(true);
            draft.plans.push(Plan { focus, ..Plan::new(id, Vec::new(), true) });
            draft.assign(id, ArchitectId(architect));
        }
        draft.goals.push(Goal::new(Aim::Crystals(5), "", ""));
        draft.zones = Zones::find(&draft.level.tiles);
        run(&mut draft, roster);
        assert_eq!([draft.plans[0].has_cutscene, draft.plans[1].has_cutscene], [false, true]);
    }
}
