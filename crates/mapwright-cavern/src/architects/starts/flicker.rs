//! A base whose power comes and goes. It needs a broad, dry cave.

use crate::kit::*;

pub(super) struct Flicker;

const RADIUS: usize = 6;

impl Architect for Flicker {
    fn about(&self) -> About {
        let summary = "Now and then the lights fail and your crystals vanish for up to two minutes";
        About::new(Role::Start, "flicker", summary)
            .weight(5.0)
            .radius(RADIUS)
            .tagged(Tag::Base)
            .holding_monsters()
            .lore(lore())
    }

    fn bid(&self, site: Site<'_>) -> f64 {
        site.bid_for_home(RADIUS)
    }

    fn modify(&self, cavern: &mut Founding<'_>, _: &mut Dice) {
        cavern.drain();
        // The Support Station stops with the lights.
        cavern.scale_air(1.5);
    }

    fn oyster(&self, _: &Plan) -> Oyster {
        Oyster::yard()
    }

    fn furnish(&self, cave: &mut Furnishing<'_>, dice: &mut Dice) -> Result<(), NoRoom> {
        cave.build(cave.site().fit_base(&Base::CORE, dice)?);
        cave.stock(3);
        Ok(())
    }

    fn populate(&self, cave: &mut Populating<'_>, dice: &mut Dice) {
        cave.miners(2, dice);
    }

    fn program(&self, cave: &mut Scripting<'_>, dice: &mut Dice) {
        // Fences and lasers are dead without crystals, so no wave comes in the dark.
        let hold = cave.hold_waves(true);
        let release = cave.hold_waves(false);
        let script = cave.script();
        let stash = script.int("stash", 0);
        let dark =
            script.say("dark", "There goes the power. Sit tight: your crystals will come back.");
        let light = script.say("light", "The power is back, and so are your crystals.");
        let mut events = vec![
            stash.set(Value::Crystals),
            Event::TakeCrystals,
            Event::Disable(Switch::Lights),
            dark,
        ];
        events.extend(hold);
        events.extend([
            Event::Wait(dice.whole(60, 120) as f32),
            Event::GiveCrystals(stash),
            Event::Enable(Switch::Lights),
            light,
        ]);
        events.extend(release);
        let note = "A blackout: the crystals are put aside, and handed back with the lights.";
        script.every("blackout", note, dice.whole(180, 300), 270..=510, &events);
    }
}

fn lore() -> Lore {
    Lore::default()
        .titles(&["Long Night", "Flicker", "Dark Hours", "Eclipse"])
        .premises(&[
            "Something in this rock smothers Energy Crystals. Every so often the lights will fail \
             and your store will read empty, but it all comes back within two minutes.",
            "The base is sound, but its power is not. Expect blackouts of a minute or two, during \
             which your crystals are no use to you.",
            "Magnetic storms sweep this cavern. While one lasts you will have no lights and no \
             crystals, so plan around them.",
        ])
        .triumphs(&[
            "And you did a good part of it in the dark.",
            "The engineers still cannot explain those blackouts.",
        ])
        .regrets(&["Nobody does their best work in the dark."])
}
