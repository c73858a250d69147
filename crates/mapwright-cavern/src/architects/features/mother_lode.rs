//! A core of rock that is thick with crystals. It needs a dead end away from the start; on a lake
//! the core is an island.

use crate::architects::kit::prelude::*;

pub(super) struct MotherLode;

pub(super) static ARCHITECT: MotherLode = MotherLode;

static ABOUT: About = About {
    name: "mother-lode",
    summary: "A dead end with crystals around a rock core, sometimes on an island, and heavier \
              attacks",
    weight: 0.55,
    radius: 5,
    most: 2,
    lore: Lore {
        titles: &["Mother Lode", "Bonanza", "Rich Vein"],
        premises: &[
            "One of the dead ends has a pillar that is thick with crystals.",
            "The richest readings come from a single column of rock at the end of a side passage.",
            "Do not ignore the dead ends: at least one is worth the trip.",
        ],
        ..Lore::NONE
    },
    ..About::FEATURE
};

impl Architect for MotherLode {
    fn about(&self) -> &About {
        &ABOUT
    }

    fn bid(&self, draft: &Draft, plan: &Plan) -> f64 {
        f64::from(kit::is_secluded(draft, plan) && plan.hops >= 4)
    }

    fn prime(&self, plan: &mut Plan, _: &mut Dice) {
        if plan.fluid.is_some() {
            plan.radius = plan.radius.max(6);
        }
        if let Some(waves) = &mut plan.waves {
            (waves.per_minute, waves.size) = (waves.per_minute * 1.5, waves.size + 2);
        }
    }

    fn oyster(&self, plan: &Plan) -> Oyster {
        match plan.fluid {
            None => recipe![
                band(Stuff::Hard, 1, 1),
                band(Stuff::Loose, 1, 0),
                band(Stuff::Ground, 2, 2),
                band(Stuff::Soft, 1, 1)
            ],
            Some(_) => recipe![
                band(Stuff::Loose, 2, 0),
                band(Stuff::Ground, 1, 1),
                band(Stuff::Fluid, 2, 1),
                band(Stuff::Soft, 1, 0).keeping_fluid()
            ],
        }
    }

    fn furnish(&self, draft: &mut Draft, id: usize, dice: &mut Dice) -> Result<(), Setback> {
        let mut core = draft.plans[id].rings[..3].concat();
        core.retain(|&at| draft.class(at).is_drillable() && draft.reachable[at]);
        let floor = kit::floor_near_focus(draft, id);
        let (Some(&beside), 4..) = (floor.first(), core.len()) else {
            return Err(Setback::no_room(ABOUT.name));
        };
        for at in dice.some(core.clone(), 3) {
            draft.level.tiles[at] = Tile::CRYSTAL_SEAM;
        }
        kit::heap(draft, &core, dice.whole(12, 20) as u32, dice);
        draft.plans[id].focus = beside;
        Ok(())
    }

    fn cutscene_bid(&self, _: &Draft, _: &Plan) -> u8 {
        1
    }

    fn program(&self, draft: &mut Draft, id: usize, _: &mut Dice) {
        if draft.plans[id].has_cutscene {
            kit::on_discovery(draft, id, "Look at that column! It is more crystal than rock.", []);
        }
    }
}
