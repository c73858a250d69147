//! A base in working order. It needs a broad, dry cave.

use crate::architects::kit::prelude::*;

pub(super) struct Outpost;

pub(super) static ARCHITECT: Outpost = Outpost;

static ABOUT: About = About {
    name: "outpost",
    summary: "A working base, already joined by paths, that has to grow",
    weight: 9.0,
    radius: 6,
    tags: &[Tag::Base],
    has_goal: true,
    lore: Lore {
        titles: &["Outpost", "Foothold", "Second Shift", "Depot"],
        premises: &[
            "The last shift left you a working base, with its paths laid and its lights on.",
            "Our outpost here is up and running, and ready to grow.",
            "For once the hard part is done: the base is built and the Power Station is humming.",
            "You are taking over a tidy little base from a crew that has been called away.",
        ],
        triumphs: &[
            "The outpost has never looked better.",
            "The next shift will thank you for this.",
        ],
        regrets: &["That was a perfectly good base when we gave it to you."],
    },
    ..About::START
};

impl Architect for Outpost {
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
        let extra = (dice.one_of([Building::Canteen, Building::UpgradeStation]), 1);
        kit::base::Base::plan(draft, id, &[&kit::base::CORE[..], &[extra]].concat(), dice)?
            .build(draft);
        kit::base::stock(draft, 3);
        Ok(())
    }

    fn populate(&self, draft: &mut Draft, id: usize, dice: &mut Dice) {
        kit::crew::miners(draft, id, 3, dice);
    }

    fn goals(&self, draft: &Draft, dice: &mut Dice) -> Vec<Goal> {
        let (kind, a) =
            dice.one_of([(Building::OreRefinery, "an"), (Building::SuperTeleport, "a")]);
        let grow =
            kit::goal(Aim::Build(kind), format!("build {a} {kind}"), format!("built {a} {kind}"));
        vec![grow, kit::crystal_goal(draft, 5)]
    }

    fn program(&self, draft: &mut Draft, _: usize, _: &mut Dice) {
        let wanted = draft
            .goals
            .iter()
            .find_map(|goal| if let Aim::Build(kind) = goal.aim { Some(kind) } else { None });
        if let Some(kind) = wanted {
            let praise = draft.script.say(
                "grown",
                &format!("The {kind} is up. This is starting to look like a proper base."),
            );
            draft.script.once(Trigger::Built(kind), praise);
        }
    }
}
