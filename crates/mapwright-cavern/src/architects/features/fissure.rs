//! A cave that erupts under traffic. It needs a dry cave on the way to somewhere, with no water
//! next to it, and leave to fly over what it becomes.

use crate::kit::*;

pub(super) struct Fissure;

impl Architect for Fissure {
    fn about(&self) -> About {
        let summary = "Traffic through a cave opens a line of lava across it, which then spreads";
        About::new(Role::Feature, "fissure", summary)
            .weight(0.04)
            .radius(5)
            .only_in(&[Biome::Rock, Biome::Lava])
            .brings(Fluid::Lava, &[Biome::Rock, Biome::Lava])
            .shuns(Tag::NoCrossing)
            .lore(lore())
    }

    fn bid(&self, site: Site<'_>) -> f64 {
        let plan = site.plan();
        let is_by_water = site.neighbours().any(|hall| hall.plan().holds(Fluid::Water));
        let is_on_the_way = plan.is_cave() && !plan.is_dead_end() && plan.hops() >= 4;
        f64::from(is_on_the_way && plan.is_dry() && !is_by_water)
    }

    fn prime(&self, plan: &mut Priming<'_>, _: &mut Dice) {
        plan.hide();
        plan.set_erodes(true);
    }

    fn oyster(&self, _: &Plan) -> Oyster {
        Oyster::new(&[Band::new(BandMaterial::Ground, 4, 3), Band::new(BandMaterial::Soft, 1, 1)])
    }

    fn furnish(&self, cave: &mut Furnishing<'_>, dice: &mut Dice) -> Result<(), NoRoom> {
        cave.site().require_floor(20)?;
        let crack = cave.site().crack(dice);
        cave.will_flood(&crack);
        cave.set_marks(crack);
        Ok(())
    }

    fn program(&self, cave: &mut Scripting<'_>, dice: &mut Dice) {
        let site = cave.site();
        let traffic = cave.script().int("traffic", 0);
        cave.on_crossing(site, traffic.add(1));
        let script = cave.script();
        let warning = script.say(
            "warning",
            "The floor of that cave is getting hot. Do not leave anything parked there.",
        );
        let mut events = vec![
            Event::Pan(site.plan().focus()),
            Event::Shake(4),
            script.say("alarm", "It is erupting! Get everyone clear!"),
            Event::Wait(5.0),
        ];
        for &at in site.plan().marks() {
            events.extend([Event::Place(at, Tile::LAVA), Event::Wait(0.5)]);
        }
        let erupt = script.chain("erupt", "The crack opens from its middle outward.", &events);
        let later = Event::Wait(dice.whole(60, 120) as f32);
        let events = [Event::Shake(2), warning, later, erupt];
        let rumble = script.chain("rumble", "The floor has had enough.", &events);
        script.once(Trigger::Holds(traffic.at_least(dice.whole(25, 50))), rumble);
    }
}

fn lore() -> Lore {
    Lore::default().titles(&["Fissure", "Thin Crust", "Hot Foot"]).premises(&[
        "One cave on your route has a floor like a pie crust, with magma under it. It will \
             not take heavy traffic for long.",
        "There is magma just under one of the larger caves. If the floor there starts to \
             rumble, find another road.",
        "The heat scan shows a bright line under one cave. Too many boots across it and it \
             will open.",
    ])
}
