//! A cave that erupts under traffic. It needs a dry cave on the way to somewhere, with no water
//! next to it, and leave to fly over what it becomes.

use crate::architects::kit::prelude::*;

pub(super) struct Fissure;

pub(super) static ARCHITECT: Fissure = Fissure;

static ABOUT: About = About {
    name: "fissure",
    summary: "Traffic through a cave opens a line of lava across it, which then spreads",
    weight: 0.04,
    radius: 5,
    needs: &[Need::Biome(&[Biome::Rock, Biome::Lava]), Need::Fluid(FluidIn::LAVA)],
    shuns: &[Tag::NoCrossing],
    lore: Lore {
        titles: &["Fissure", "Thin Crust", "Hot Foot"],
        premises: &[
            "One cave on your route has a floor like a pie crust, with magma under it. It will \
             not take heavy traffic for long.",
            "There is magma just under one of the larger caves. If the floor there starts to \
             rumble, find another road.",
            "The heat scan shows a bright line under one cave. Too many boots across it and it \
             will open.",
        ],
        ..Lore::NONE
    },
    ..About::FEATURE
};

impl Architect for Fissure {
    fn about(&self) -> &About {
        &ABOUT
    }

    fn bid(&self, draft: &Draft, plan: &Plan) -> f64 {
        let by_water =
            plan.neighbours.iter().any(|&id| draft.plans[id].fluid == Some(Fluid::Water));
        f64::from(
            plan.cave && plan.fluid.is_none() && !plan.is_dead_end() && plan.hops >= 4 && !by_water,
        )
    }

    fn prime(&self, plan: &mut Plan, _: &mut Dice) {
        (plan.secret, plan.erodes) = (true, true);
    }

    fn oyster(&self, _: &Plan) -> Oyster {
        recipe![band(Stuff::Ground, 4, 3), band(Stuff::Soft, 1, 1)]
    }

    fn furnish(&self, draft: &mut Draft, id: usize, dice: &mut Dice) -> Result<(), Setback> {
        let floor = kit::require_floor(draft, id, 20)?;
        let plan = &draft.plans[id];
        let (heart, (rows, cols)) = (crate::generate::Point::from(plan.focus), dice.direction());
        let mut arm = |side: f64| {
            let end = heart
                .moved((rows, cols), side * plan.radius as f64)
                .moved((cols, -rows), dice.real(-2.0, 2.0));
            crate::generate::line(plan.focus, end.tile())
                .into_iter()
                .take_while(|at| floor.contains(at))
        };
        let mut crack: Vec<Pos> = arm(1.0).chain(arm(-1.0).skip(1)).collect();
        crack.sort_by(|one, two| one.distance(plan.focus).total_cmp(&two.distance(plan.focus)));
        draft.floods.extend(&crack);
        draft.plans[id].marks = crack;
        Ok(())
    }

    fn program(&self, draft: &mut Draft, id: usize, dice: &mut Dice) {
        let traffic = draft.script.int("traffic", 0);
        kit::waves::on_crossing(draft, id, traffic.add(1));
        let (plan, script) = (&draft.plans[id], &mut draft.script);
        let warning = script.say(
            "warning",
            "The floor of that cave is getting hot. Do not leave anything parked there.",
        );
        let eruption = [
            Event::Pan(plan.focus),
            Event::Shake(4),
            script.say("alarm", "It is erupting! Get everyone clear!"),
            Event::Wait(5.0),
        ];
        let lava =
            plan.marks.iter().flat_map(|&at| [Event::Place(at, Tile::LAVA), Event::Wait(0.5)]);
        let erupt = script.chain(
            "erupt",
            "The crack opens from its middle outward.",
            eruption.into_iter().chain(lava),
        );
        let later = script.after("erupt", dice.whole(60, 120) as u32, erupt);
        let rumble =
            script.chain("rumble", "The floor has had enough.", [Event::Shake(2), warning, later]);
        script.once(Trigger::Holds(traffic.at_least(dice.whole(25, 50) as u32)), rumble);
    }
}
