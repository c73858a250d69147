//! A base that lives on its Support Station. It needs the lava biome, limited air, monsters and a
//! broad, dry cave.

use crate::kit::*;

pub(super) struct BadAir;

const RADIUS: usize = 6;

impl Architect for BadAir {
    fn about(&self) -> About {
        let summary = "Little air and no fences; monsters come in bouts, and the Support Station \
                       must survive";
        About::new(Role::Start, "bad-air", summary)
            .weight(20.0)
            .radius(RADIUS)
            .needs(Need::LimitedAir)
            .needs(Need::Monsters)
            .only_in(&[Biome::Lava])
            .tagged(Tag::Base)
            .holding_monsters()
            .lore(lore())
    }

    fn bid(&self, site: Site<'_>) -> f64 {
        site.bid_for_home(RADIUS)
    }

    fn oyster(&self, _: &Plan) -> Oyster {
        Oyster::yard()
    }

    fn furnish(&self, cave: &mut Furnishing<'_>, dice: &mut Dice) -> Result<(), NoRoom> {
        let base = cave.site().fit_base(&Base::CORE, dice)?;
        cave.build(base.essential(&[Building::SupportStation]));
        cave.stock(4);
        Ok(())
    }

    fn populate(&self, cave: &mut Populating<'_>, dice: &mut Dice) {
        for at in cave.spots(3, dice) {
            cave.add(Unit::miner(at, &["Drill", "BeamFreezer"]), dice);
        }
    }

    fn air(&self) -> Option<(u32, u32)> {
        Some((500, 1000))
    }

    fn program(&self, cave: &mut Scripting<'_>, dice: &mut Dice) {
        let site = cave.site();
        let hold = cave.hold_waves(true);
        let release = cave.hold_waves(false);
        let raid = cave.burst(site, site.first_wave_size() + 1, dice);
        let script = cave.script();
        script.once(Trigger::Start, Event::Disable(Switch::Building(Building::ElectricFence)));
        if let Some(hold) = hold.clone() {
            script.once(Trigger::Start, hold);
        }
        let raid = script.chain("raid", "Monsters make for the base.", &raid);
        let coming = script
            .say("coming", "Movement in the walls. Get everyone back to the Support Station!");
        let over = script.say("over", "It has gone quiet. Make your repairs while you can.");
        let mut events = vec![coming, Event::Shake(2), Event::Wait(15.0), raid];
        events.extend(release);
        events.extend([Event::Wait(120.0), over]);
        events.extend(hold);
        let note = "For two minutes every cave may send its monsters.";
        script.every("bout", note, 300, 225..=405, &events);
    }
}

fn lore() -> Lore {
    Lore::default()
        .titles(&["Last Breath", "Fumes", "Choke", "Firedamp"])
        .premises(&[
            "Volcanic gas is seeping in, and only the Support Station keeps it at bay. One spark \
             from an Electric Fence would set it off, so you must hold off each bout of {monster}s \
             by hand.",
            "The fumes down there are thick enough to burn, so Electric Fences are forbidden. The \
             {monster}s attack in bouts, and if they bring down the Support Station we pull you \
             out.",
            "Your Support Station is all that stands between the crew and a lungful of gas. Keep \
             it standing through every bout of {monster}s, and do it without Electric Fences.",
        ])
        .triumphs(&[
            "Come up and take a deep breath.",
            "The crew will smell of sulphur for a week, but they are all here.",
        ])
        .regrets(&["The gas has the cavern now."])
}
