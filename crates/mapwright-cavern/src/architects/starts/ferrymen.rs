//! Crystals on an island that only monsters can get to. It needs monsters that can cross a moat,
//! so ice or lava, and the largest cave there is.

use crate::kit::*;

pub(super) struct Ferrymen;

const RADIUS: usize = 10;
const ISLAND: std::ops::Range<usize> = 2..4;
const MID_SHORE: usize = 7;
const CROSSINGS: [Vehicle; 4] =
    [Vehicle::RapidRider, Vehicle::CargoCarrier, Vehicle::TunnelScout, Vehicle::TunnelTransport];

impl Architect for Ferrymen {
    fn about(&self) -> About {
        let summary = "200 crystals on an island and no boats; shoot the monsters that carry \
                       them ashore, or dig";
        About::new(Role::Start, "ferrymen", summary)
            .weight(8.0)
            .radius(RADIUS)
            .needs(Need::Monsters)
            .only_in(&[Biome::Ice, Biome::Lava])
            .brings(Fluid::Water, &[Biome::Ice])
            .brings(Fluid::Lava, &[Biome::Lava])
            .tagged(Tag::NoCrossing)
            .with_goal()
            .lore(lore())
    }

    fn bid(&self, site: Site<'_>) -> f64 {
        site.bid_for_home(RADIUS)
    }

    fn modify(&self, cavern: &mut Founding<'_>, _: &mut Dice) {
        // Without boats, any other lake could cut off the crystals that the slow way needs.
        cavern.drain_everything();
        // The moat is of what the biome's monsters can wade through.
        let is_hot = cavern.site().biome() == Biome::Lava;
        cavern.flood(if is_hot { Fluid::Lava } else { Fluid::Water });
    }

    fn oyster(&self, _: &Plan) -> Oyster {
        Oyster::new(&[
            Band::new(BandMaterial::Loose, 2, 0),
            Band::new(BandMaterial::Ground, 2, 0),
            Band::new(BandMaterial::Fluid, 2, 0),
            Band::new(BandMaterial::Ground, 3, 1),
            Band::new(BandMaterial::Soft, 1, 0),
        ])
    }

    fn carve(&self, cave: &mut Carving<'_>, dice: &mut Dice) {
        if let Some(camp) = dice.pick(&cave.site().plan().rings()[MID_SHORE]) {
            cave.set_focus(camp);
        }
    }

    fn furnish(&self, cave: &mut Furnishing<'_>, dice: &mut Dice) -> Result<(), NoRoom> {
        let site = cave.site();
        let mut island = site.plan().tiles_in(ISLAND);
        island.retain(|&at| site.tile(at).is_walkable());
        if island.is_empty() || island.iter().any(|&at| site.can_reach(at)) {
            return Err(NoRoom::new("an island"));
        }
        dice.shuffle(&mut island);
        cave.heap(&island, 200, dice);
        cave.tool_store(dice)
    }

    fn goals(&self, site: Site<'_>, _: &mut Dice) -> Vec<Goal> {
        // High enough to tempt, but counted from what can be dug on foot.
        vec![site.crystal_goal(site.crystals_in_reach() / 4)]
    }

    fn program(&self, cave: &mut Scripting<'_>, _: &mut Dice) {
        let site = cave.site();
        let script = cave.script();
        for kind in CROSSINGS {
            script.once(Trigger::Start, Event::Disable(Switch::Vehicle(kind)));
        }
        let Some(&heart) = site.plan().core().first() else { return };
        // Weapons run on crystals, and nobody is sent before the player can fight.
        let mut events = vec![Value::Crystals.below(3).stops()];
        events.extend(script.summon(
            site.biome().monster(),
            &[heart],
            3,
            site.most_monsters().min(4),
        ));
        let note = "A monster comes out on the island, eats, and heads for the base.";
        script.every("ferry", note, 240, 45..=75, &events);
    }
}

fn lore() -> Lore {
    Lore::default()
        .titles(&["Ferrymen", "Toll", "Far Shore", "Harvest"])
        .premises(&[
            "Two hundred crystals lie on an island, and we can send you neither boats nor flyers. \
             The {monster}s wade across with their bellies full, so meet them on the shore. Or do \
             it the slow way, with a drill.",
            "You will see a fortune just across the moat, and nothing that floats or flies can be \
             teleported here. Let the {monster}s carry it over and make them drop it, unless you \
             would rather dig for every crystal.",
            "No boat or flyer will work in this cavern, which leaves the island's crystals to the \
             {monster}s. Each one that you defeat ashore drops what it has eaten. There is also \
             enough in the walls, if you have the patience.",
        ])
        .triumphs(&["We may put those monsters on the payroll.", "That is one way to run a ferry."])
        .regrets(&["The island keeps its treasure."])
}
