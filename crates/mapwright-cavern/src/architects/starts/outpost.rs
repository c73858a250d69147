//! A base in working order. It needs a broad, dry cave.

use crate::kit::*;

pub(super) struct Outpost;

const RADIUS: usize = 6;

impl Architect for Outpost {
    fn about(&self) -> About {
        let summary = "A working base, already joined by paths, that has to grow";
        About::new(Role::Start, "outpost", summary)
            .weight(9.0)
            .radius(RADIUS)
            .tagged(Tag::Base)
            .with_goal()
            .lore(lore())
    }

    fn bid(&self, site: Site<'_>) -> f64 {
        site.bid_for_home(RADIUS)
    }

    fn oyster(&self, _: &Plan) -> Oyster {
        Oyster::yard()
    }

    fn furnish(&self, cave: &mut Furnishing<'_>, dice: &mut Dice) -> Result<(), NoRoom> {
        let mut wanted = Base::CORE.to_vec();
        wanted.push((dice.one_of([Building::Canteen, Building::UpgradeStation]), 1));
        cave.build(cave.site().fit_base(&wanted, dice)?);
        cave.stock(3);
        Ok(())
    }

    fn populate(&self, cave: &mut Populating<'_>, dice: &mut Dice) {
        cave.miners(3, dice);
    }

    fn goals(&self, site: Site<'_>, dice: &mut Dice) -> Vec<Goal> {
        let (kind, article) =
            dice.one_of([(Building::OreRefinery, "an"), (Building::SuperTeleport, "a")]);
        let what = format!("{article} {kind}");
        let grow = Goal::new(Aim::Build(kind), &format!("build {what}"), &format!("built {what}"));
        vec![grow, site.crystal_goal(5)]
    }

    fn program(&self, cave: &mut Scripting<'_>, _: &mut Dice) {
        // The start's goal comes before any feature's.
        if let Some(Aim::Build(kind)) = cave.site().goals().first().map(Goal::aim) {
            let praise = format!("The {kind} is up. This is starting to look like a proper base.");
            let praise = cave.script().say("grown", &praise);
            cave.script().once(Trigger::Built(kind), praise);
        }
    }
}

fn lore() -> Lore {
    Lore::default()
        .titles(&["Outpost", "Foothold", "Second Shift", "Depot"])
        .premises(&[
            "The last shift left you a working base, with its paths laid and its lights on.",
            "Our outpost here is up and running, and ready to grow.",
            "For once the hard part is done: the base is built and the Power Station is humming.",
            "You are taking over a tidy little base from a crew that has been called away.",
        ])
        .triumphs(&[
            "The outpost has never looked better.",
            "The next shift will thank you for this.",
        ])
        .regrets(&["That was a perfectly good base when we gave it to you."])
}
