//! A core of rock that is thick with crystals. It needs a dead end away from the start; on a lake
//! the core is an island.

use crate::kit::*;

pub(super) struct MotherLode;

impl Architect for MotherLode {
    fn about(&self) -> About {
        let summary = "A dead end with crystals around a rock core, sometimes on an island, and \
                       heavier attacks";
        About::new(Role::Feature, "mother-lode", summary)
            .weight(0.55)
            .radius(5)
            .at_most(2)
            .lore(lore())
            .lore_for_several(lore_for_several())
    }

    fn bid(&self, site: Site<'_>) -> f64 {
        f64::from(site.is_secluded() && site.plan().hops() >= 4)
    }

    fn prime(&self, plan: &mut Priming<'_>, _: &mut Dice) {
        if !plan.plan().is_dry() {
            plan.widen(6);
        }
        plan.provoke(1.5, 2);
    }

    fn oyster(&self, plan: &Plan) -> Oyster {
        if plan.is_dry() {
            Oyster::new(&[
                Band::new(BandMaterial::Hard, 1, 1),
                Band::new(BandMaterial::Loose, 1, 0),
                Band::new(BandMaterial::Ground, 2, 2),
                Band::new(BandMaterial::Soft, 1, 1),
            ])
        } else {
            Oyster::new(&[
                Band::new(BandMaterial::Loose, 2, 0),
                Band::new(BandMaterial::Ground, 1, 1),
                Band::new(BandMaterial::Fluid, 2, 1),
                Band::new(BandMaterial::Soft, 1, 0).keeping_fluid(),
            ])
        }
    }

    fn furnish(&self, cave: &mut Furnishing<'_>, dice: &mut Dice) -> Result<(), NoRoom> {
        let site = cave.site();
        let mut core = site.plan().tiles_in(0..3);
        core.retain(|&at| site.tile(at).is_drillable() && site.can_reach(at));
        let beside = match site.floor().first() {
            Some(&beside) if core.len() >= 4 => beside,
            _ => return Err(NoRoom::new("a mother lode")),
        };
        for at in dice.some(core.clone(), 3) {
            cave.set_tile(at, Tile::CRYSTAL_SEAM);
        }
        cave.heap(&core, dice.whole(12, 20), dice);
        cave.set_focus(beside);
        Ok(())
    }

    fn cutscene_bid(&self, _: Site<'_>) -> u8 {
        1
    }

    fn program(&self, cave: &mut Scripting<'_>, _: &mut Dice) {
        if cave.cutscene().is_some() {
            cave.on_discovery("Look at that column! It is more crystal than rock.", &[]);
        }
    }
}

fn lore() -> Lore {
    Lore::default().titles(&["Mother Lode", "Bonanza", "Rich Vein"]).premises(&[
        "One of the dead ends has a pillar that is thick with crystals.",
        "The richest readings come from a single column of rock at the end of a side \
             passage.",
        "Do not ignore the dead ends: at least one is worth the trip.",
    ])
}

fn lore_for_several() -> Lore {
    lore().premises(&[
        "More than one dead end has a pillar that is thick with crystals.",
        "The richest readings come from columns of rock at the ends of side passages.",
        "Do not ignore the dead ends: some are worth the trip.",
    ])
}
