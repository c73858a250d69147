//! A base that lives on its Support Station. It needs the lava biome, limited air, monsters and a
//! broad, dry cave.

use crate::architects::kit::prelude::*;

pub(super) struct BadAir;

pub(super) static ARCHITECT: BadAir = BadAir;

static ABOUT: About = About {
    name: "bad-air",
    summary: "Little air and no fences; monsters come in bouts, and the Support Station must \
              survive",
    weight: 20.0,
    radius: 6,
    needs: &[Need::Biome(&[Biome::Lava]), Need::LimitedAir, Need::Monsters],
    tags: &[Tag::Base],
    holds_monsters: true,
    lore: Lore {
        titles: &["Last Breath", "Fumes", "Choke", "Firedamp"],
        premises: &[
            "Volcanic gas is seeping in, and only the Support Station keeps it at bay. One spark \
             from an Electric Fence would set it off, so you must hold off each bout of \
             {monster}s by hand.",
            "The fumes down there are thick enough to burn, so Electric Fences are forbidden. The \
             {monster}s attack in bouts, and if they bring down the Support Station we pull you \
             out.",
            "Your Support Station is all that stands between the crew and a lungful of gas. Keep \
             it standing through every bout of {monster}s, and do it without Electric Fences.",
        ],
        triumphs: &[
            "Come up and take a deep breath.",
            "The crew will smell of sulphur for a week, but they are all here.",
        ],
        regrets: &["The gas has the cavern now."],
    },
    ..About::START
};

impl Architect for BadAir {
    fn about(&self) -> &About {
        &ABOUT
    }

    fn bid(&self, draft: &Draft, plan: &Plan) -> f64 {
        kit::bid_for_home(draft, plan, ABOUT.radius)
    }

    fn oyster(&self, _: &Plan) -> Oyster {
        kit::YARD
    }

    fn furnish(&self, draft: &mut Draft, id: usize, dice: &mut Dice) -> Result<(), Setback> {
        kit::base::Base::plan(draft, id, &kit::base::CORE, dice)?
            .essential(&[Building::SupportStation])
            .build(draft);
        kit::base::stock(draft, 4);
        Ok(())
    }

    fn populate(&self, draft: &mut Draft, id: usize, dice: &mut Dice) {
        for at in kit::crew::spots(draft, id, 3, dice) {
            kit::crew::add(draft, Unit::miner(at, &["Drill", "BeamFreezer"]), dice);
        }
    }

    fn air(&self) -> Option<(u32, u32)> {
        Some((500, 1000))
    }

    fn program(&self, draft: &mut Draft, id: usize, dice: &mut Dice) {
        draft.script.once(
            Trigger::Start,
            Event::Disable(Switch::Class(Building::ElectricFence.class_name())),
        );
        if let Some(hold) = kit::waves::hold(draft, true) {
            draft.script.once(Trigger::Start, hold);
        }
        let raid = kit::waves::burst(draft, id, draft.context.wave_size.0 as u32 + 1, dice);
        let raid = draft.script.chain("raid", "Monsters make for the base.", raid);
        let coming = draft
            .script
            .say("coming", "Movement in the walls. Get everyone back to the Support Station!");
        let over = draft.script.say("over", "It has gone quiet. Make your repairs while you can.");
        let mut bout = vec![coming, Event::Shake(2), Event::Wait(15.0), raid];
        bout.extend(kit::waves::hold(draft, false));
        bout.extend([Event::Wait(120.0), over]);
        bout.extend(kit::waves::hold(draft, true));
        draft.script.every(
            "bout",
            "For two minutes every cave may send its monsters.",
            300,
            (360, 540),
            bout,
        );
    }
}
