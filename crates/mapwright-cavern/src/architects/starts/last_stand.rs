//! A complete base that cannot be added to or replaced. It needs a very broad, dry cave.

use crate::architects::kit::prelude::*;

pub(super) struct LastStand;

pub(super) static ARCHITECT: LastStand = LastStand;

static ABOUT: About = About {
    name: "last-stand",
    summary: "A full base and a ban on building; lose a vital part and you lose",
    weight: 5.0,
    radius: 7,
    tags: &[Tag::Base, Tag::NoBuilding],
    has_goal: true,
    lore: Lore {
        titles: &["Last Stand", "Citadel", "Holdout", "Bastion"],
        premises: &[
            "The building teleporter has burnt out, so the base that you have is the only one you \
             will get. Lose the Tool Store, Power Station or Support Station and the mission is \
             over.",
            "You have a complete base and no way to add to it. The Tool Store, Power Station and \
             Support Station must all survive.",
            "We have sent down every building that we can spare, and there will be no more. Guard \
             the Tool Store, Power Station and Support Station: we cannot go on without all three.",
        ],
        triumphs: &[
            "And the base is still standing.",
            "You kept the base in one piece, which is more than we dared hope.",
        ],
        regrets: &["With no way to rebuild, there was no room for error."],
    },
    ..About::START
};

const VITAL: [Building; 3] =
    [Building::ToolStore, Building::PowerStation, Building::SupportStation];

impl Architect for LastStand {
    fn about(&self) -> &About {
        &ABOUT
    }

    fn bid(&self, draft: &Draft, plan: &Plan) -> f64 {
        kit::bid_for_home(draft, plan, ABOUT.radius)
    }

    fn oyster(&self, _: &Plan) -> Oyster {
        recipe![band(Stuff::Ground, 5, 1), band(Stuff::Loose, 2, 0)]
    }

    fn furnish(&self, draft: &mut Draft, id: usize, dice: &mut Dice) -> Result<(), Setback> {
        // With these the player can buy a flyer with a drill, which gets everywhere.
        let wanted = [
            (Building::ToolStore, 3),
            (Building::TeleportPad, 2),
            (Building::PowerStation, 2),
            (Building::SupportStation, 2),
            (Building::UpgradeStation, 2),
            (Building::GeologicalCenter, 2),
            (Building::SuperTeleport, 1),
        ];
        kit::base::Base::plan(draft, id, &wanted, dice)?.essential(&VITAL).build(draft);
        kit::base::stock(draft, 4);
        Ok(())
    }

    fn populate(&self, draft: &mut Draft, id: usize, dice: &mut Dice) {
        kit::crew::miners(draft, id, 4, dice);
    }

    fn goals(&self, draft: &Draft, _: &mut Dice) -> Vec<Goal> {
        // With nothing to build, the ore may as well go to the ship.
        let ore = kit::in_fives(f64::from(draft.wealth().1) * draft.context.goal_share / 8.0)
            .clamp(20, 200);
        vec![
            kit::collect(Aim::Ore(ore), &format!("{ore} pieces of ore")),
            kit::crystal_goal(draft, 5),
        ]
    }

    fn program(&self, draft: &mut Draft, _: usize, _: &mut Dice) {
        draft.script.once(Trigger::Start, Event::Disable(Switch::Buildings));
        for kind in VITAL {
            let building = draft.script.building("vital", kit::base::site_of(draft, kind));
            let alarm = draft.script.say(
                "alarm",
                &format!("The {kind} is damaged! If it falls, we are finished here."),
            );
            draft.script.once(Trigger::Hurt(building), alarm);
        }
    }
}
