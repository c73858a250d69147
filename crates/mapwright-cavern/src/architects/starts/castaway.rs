//! A base on an island, in a lake that grows as it is mined. It needs water and a very broad cave.

use crate::kit::*;

pub(super) struct Castaway;

const RADIUS: usize = 9;

fn is_water(site: Site<'_>, at: Pos) -> bool {
    site.tile(at).material() == Material::Water
}

impl Architect for Castaway {
    fn about(&self) -> About {
        let summary = "A base in a lake, with a drilling boat; the walls around it turn to water \
                       when drilled";
        About::new(Role::Start, "castaway", summary)
            .weight(6.0)
            .radius(RADIUS)
            .only_in(&[Biome::Rock, Biome::Ice])
            .brings(Fluid::Water, &[Biome::Rock, Biome::Ice])
            .tagged(Tag::Base)
            .tagged(Tag::Afloat)
            .holding_monsters()
            .lore(lore())
    }

    fn bid(&self, site: Site<'_>) -> f64 {
        let water = if site.plan().holds(Fluid::Water) { 20.0 } else { 1.0 };
        site.bid_for_home(RADIUS) * water
    }

    fn modify(&self, cavern: &mut Founding<'_>, _: &mut Dice) {
        cavern.flood(Fluid::Water);
    }

    fn oyster(&self, _: &Plan) -> Oyster {
        Oyster::new(&[
            Band::new(BandMaterial::Ground, 4, 1),
            Band::new(BandMaterial::Fluid, 3, 1),
            Band::new(BandMaterial::Soft, 2, 0).keeping_fluid(),
        ])
    }

    fn furnish(&self, cave: &mut Furnishing<'_>, dice: &mut Dice) -> Result<(), NoRoom> {
        let harbour = [(Building::Docks, 1), (Building::UpgradeStation, 1)];
        cave.build(cave.site().fit_base(&[&Base::CORE[..3], &harbour].concat(), dice)?);
        // Enough for a second boat, should the first sink.
        cave.stock(4);
        let site = cave.site();
        let is_shore = |&at: &Pos| {
            site.tile(at).is_soft() && at.sides().iter().any(|&side| is_water(site, side))
        };
        let shore: Vec<Pos> = site.plan().tiles().filter(is_shore).collect();
        cave.will_flood(&shore);
        cave.set_marks(shore);
        Ok(())
    }

    fn populate(&self, cave: &mut Populating<'_>, dice: &mut Dice) {
        let site = cave.site();
        let docks = site.building(Building::Docks).unwrap_or(site.plan().focus());
        let lake = site.plan().tiles().filter(|&at| is_water(site, at));
        if let Some(berth) = lake.min_by(|a, b| a.distance(docks).total_cmp(&b.distance(docks))) {
            cave.driven(Vehicle::RapidRider, berth, Some("UpAddDrill"), dice);
        }
        cave.miners(2, dice);
    }

    fn program(&self, cave: &mut Scripting<'_>, _: &mut Dice) {
        let site = cave.site();
        for &at in site.plan().marks() {
            // What lay in the wall would sink with it, so those tiles stay dry.
            if site.crystals_at(at) == 0 {
                cave.script().once(Trigger::Drill(at), Event::Place(at, Tile::WATER));
            }
        }
        cave.hold_waves_until(&[], 600);
    }
}

fn lore() -> Lore {
    Lore::default()
        .titles(&["Castaways", "Atoll", "High Tide", "Moorings"])
        .premises(&[
            "The only firm ground we could find is an island, so we have given you a boat with a \
             drill. The walls along the shore are waterlogged, and will melt into the lake as you \
             cut them.",
            "Your base stands in the middle of a lake. Use the Rapid Rider's drill to break out, \
             and do not expect dry land behind the first wall.",
            "You are marooned, though in some comfort: an island base and a drilling boat. The \
             lake will follow you into every wall that you open on its shore.",
        ])
        .triumphs(&["You may keep the boat.", "We will make a sailor of you yet."])
        .regrets(&["The lake has won this round."])
}
