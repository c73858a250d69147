//! A heap of loose crystals. It needs a dry dead end away from the start.

use crate::kit::*;

pub(super) struct Trove;

impl Architect for Trove {
    fn about(&self) -> About {
        let summary = "A heap of loose crystals, often with sleeping guards; the camera shows it \
                       if it would win";
        About::new(Role::Feature, "trove", summary).weight(0.7).radius(4).lore(lore())
    }

    fn bid(&self, site: Site<'_>) -> f64 {
        f64::from(site.plan().is_firm_cave() && site.is_secluded() && site.plan().hops() >= 4)
    }

    fn prime(&self, plan: &mut Priming<'_>, _: &mut Dice) {
        plan.hide();
        plan.set_budget(plan.plan().crystals() / 3, plan.plan().ore());
    }

    fn oyster(&self, _: &Plan) -> Oyster {
        Oyster::new(&[
            Band::new(BandMaterial::Ground, 2, 3),
            Band::new(BandMaterial::Loose, 1, 1),
            Band::new(BandMaterial::Tough, 1, 0),
        ])
    }

    fn furnish(&self, cave: &mut Furnishing<'_>, dice: &mut Dice) -> Result<(), NoRoom> {
        let floor = cave.site().require_floor(7)?;
        cave.heap(&floor[..7], dice.whole(25, 45), dice);
        Ok(())
    }

    fn populate(&self, cave: &mut Populating<'_>, dice: &mut Dice) {
        if cave.site().has_monsters() && dice.chance(0.7) {
            cave.sleepers(dice.whole(1, 3) as usize, dice);
        }
    }

    fn cutscene_bid(&self, site: Site<'_>) -> u8 {
        if site.wanted_crystals().is_some() { 2 } else { 0 }
    }

    fn program(&self, cave: &mut Scripting<'_>, _: &mut Dice) {
        let site = cave.site();
        let (Some(goal), Some(camera)) = (site.wanted_crystals(), cave.cutscene()) else { return };
        let found = cave.discovery(site.plan().focus());
        let here: u32 = site.plan().tiles().map(|at| site.crystals_at(at)).sum();
        let script = cave.script();
        let news = script.say(
            "news",
            "There are enough crystals in this cave to finish the job. Bring them home!",
        );
        let events = [Value::Crystals.below(goal.saturating_sub(here)).stops(), camera, news];
        let note = "Shows the heap, if it would meet the crystal goal.";
        let show = script.chain("found", note, &events);
        script.once(found, show);
    }
}

fn lore() -> Lore {
    Lore::default().titles(&["Trove", "Nest Egg", "Windfall"]).premises(&[
        "Somewhere in here is a heap of crystals that is just lying on the floor.",
        "One sealed cave glows so brightly on the scanner that we had the scanner checked.",
        "Something has been gathering crystals in a far cave. We do not know what, or whether \
             it is coming back.",
    ])
}
