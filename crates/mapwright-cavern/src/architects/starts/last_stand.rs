//! A complete base that cannot be added to or replaced. It needs a very broad, dry cave.

use crate::kit::*;

pub(super) struct LastStand;

const RADIUS: usize = 7;
const VITAL: [Building; 3] =
    [Building::ToolStore, Building::PowerStation, Building::SupportStation];
/// With these the player can buy a flyer with a drill, which gets everywhere.
const BASE: [(Building, u32); 7] = [
    (Building::ToolStore, 3),
    (Building::TeleportPad, 2),
    (Building::PowerStation, 2),
    (Building::SupportStation, 2),
    (Building::UpgradeStation, 2),
    (Building::GeologicalCenter, 2),
    (Building::SuperTeleport, 1),
];

const NOT_IN_THE_BASE: [Building; 4] =
    [Building::Docks, Building::Canteen, Building::OreRefinery, Building::MiningLaser];

impl Architect for LastStand {
    fn about(&self) -> About {
        let summary = "A full base and a ban on building; lose a vital part and you lose";
        About::new(Role::Start, "last-stand", summary)
            .weight(5.0)
            .radius(RADIUS)
            .tagged(Tag::Base)
            .tagged(Tag::NoBuilding)
            .with_goal()
            .lore(lore())
    }

    fn bid(&self, site: Site<'_>) -> f64 {
        site.bid_for_home(RADIUS)
    }

    fn oyster(&self, _: &Plan) -> Oyster {
        Oyster::new(&[Band::new(BandMaterial::Ground, 5, 1), Band::new(BandMaterial::Loose, 2, 0)])
    }

    fn furnish(&self, cave: &mut Furnishing<'_>, dice: &mut Dice) -> Result<(), NoRoom> {
        cave.build(cave.site().fit_base(&BASE, dice)?.essential(&VITAL));
        cave.stock(4);
        Ok(())
    }

    fn populate(&self, cave: &mut Populating<'_>, dice: &mut Dice) {
        cave.miners(4, dice);
    }

    fn goals(&self, site: Site<'_>, _: &mut Dice) -> Vec<Goal> {
        // With nothing to build, the ore may as well go to the ship.
        let share = f64::from(site.ore_in_reach()) * site.goal_share() / 8.0;
        let ore = ((share / 5.0).round() as u32 * 5).clamp(20, 200);
        let what = format!("{ore} pieces of ore");
        let collect =
            Goal::new(Aim::Ore(ore), &format!("collect {what}"), &format!("collected {what}"));
        vec![collect, site.crystal_goal(5)]
    }

    fn program(&self, cave: &mut Scripting<'_>, _: &mut Dice) {
        let site = cave.site();
        let script = cave.script();
        // The ban on all buildings at once would take Electric Fences too.
        for kind in BASE.map(|(kind, _)| kind).into_iter().chain(NOT_IN_THE_BASE) {
            script.once(Trigger::Start, Event::Disable(Switch::Building(kind)));
        }
        for kind in VITAL {
            let building = script.building("vital", site.building(kind));
            let alarm = format!("The {kind} is damaged! If it falls, we are finished here.");
            let alarm = script.say("alarm", &alarm);
            script.once(Trigger::Hurt(building), alarm);
        }
    }
}

fn lore() -> Lore {
    Lore::default()
        .titles(&["Last Stand", "Citadel", "Holdout", "Bastion"])
        .premises(&[
            "The building teleporter has burnt out, and can lift nothing larger than an Electric \
             Fence. Lose the Tool Store, Power Station or Support Station and the mission is over.",
            "You have a complete base, and can add nothing to it but Electric Fences. The Tool \
             Store, Power Station and Support Station must all survive.",
            "We have sent down every building that we can spare, and have only Electric Fences \
             left. Guard the Tool Store, Power Station and Support Station: we cannot go on \
             without all three.",
        ])
        .triumphs(&[
            "And the base is still standing.",
            "You kept the base in one piece, which is more than we dared hope.",
        ])
        .regrets(&["With no way to rebuild, there was no room for error."])
}
