//! A base whose power comes and goes. It needs a broad, dry cave.

use crate::architects::kit::prelude::*;

pub(super) struct Flicker;

pub(super) static ARCHITECT: Flicker = Flicker;

static ABOUT: About = About {
    name: "flicker",
    summary: "Now and then the lights fail and your crystals vanish for up to two minutes",
    weight: 5.0,
    radius: 6,
    tags: &[Tag::Base],
    holds_monsters: true,
    lore: Lore {
        titles: &["Long Night", "Flicker", "Dark Hours", "Eclipse"],
        premises: &[
            "Something in this rock smothers Energy Crystals. Every so often the lights will fail \
             and your store will read empty, but it all comes back within two minutes.",
            "The base is sound, but its power is not. Expect blackouts of a minute or two, during \
             which your crystals are no use to you.",
            "Magnetic storms sweep this cavern. While one lasts you will have no lights and no \
             crystals, so plan around them.",
        ],
        triumphs: &[
            "And you did a good part of it in the dark.",
            "The engineers still cannot explain those blackouts.",
        ],
        regrets: &["Nobody does their best work in the dark."],
    },
    ..About::START
};

impl Architect for Flicker {
    fn about(&self) -> &About {
        &ABOUT
    }

    fn bid(&self, draft: &Draft, plan: &Plan) -> f64 {
        kit::bid_for_home(draft, plan, ABOUT.radius)
    }

    fn modify(&self, draft: &mut Draft, id: usize, _: &mut Dice) {
        draft.plans[id].drain();
        // The Support Station stops with the lights.
        draft.context.air_margin *= 1.5;
    }

    fn oyster(&self, _: &Plan) -> Oyster {
        kit::YARD
    }

    fn furnish(&self, draft: &mut Draft, id: usize, dice: &mut Dice) -> Result<(), Setback> {
        kit::base::Base::plan(draft, id, &kit::base::CORE, dice)?.build(draft);
        kit::base::stock(draft, 3);
        Ok(())
    }

    fn populate(&self, draft: &mut Draft, id: usize, dice: &mut Dice) {
        kit::crew::miners(draft, id, 2, dice);
    }

    fn program(&self, draft: &mut Draft, _: usize, dice: &mut Dice) {
        let stash = draft.script.int("stash", 0);
        let dark = draft
            .script
            .say("dark", "There goes the power. Sit tight: your crystals will come back.");
        let light = draft.script.say("light", "The power is back, and so are your crystals.");
        let mut events = vec![
            stash.set(Value::Crystals),
            Event::TakeCrystals,
            Event::Disable(Switch::Lights),
            dark,
        ];
        // Fences and lasers are dead without crystals, so no wave comes in the dark.
        events.extend(kit::waves::hold(draft, true));
        events.extend([
            Event::Wait(dice.whole(60, 120) as f32),
            Event::GiveCrystals(stash),
            Event::Enable(Switch::Lights),
            light,
        ]);
        events.extend(kit::waves::hold(draft, false));
        let note = "A blackout: the crystals are put aside, and handed back with the lights.";
        draft.script.every("blackout", note, dice.whole(180, 300) as u32, (360, 600), events);
    }
}
