//! A base on an island, in a lake that grows as it is mined. It needs water and a very broad cave.

use crate::architects::kit::prelude::*;

pub(super) struct Castaway;

pub(super) static ARCHITECT: Castaway = Castaway;

static ABOUT: About = About {
    name: "castaway",
    summary: "A base in a lake, with a drilling boat; the walls around it turn to water when \
              drilled",
    weight: 6.0,
    radius: 9,
    needs: &[Need::Biome(&[Biome::Rock, Biome::Ice]), Need::Fluid(FluidIn::WATER)],
    tags: &[Tag::Base, Tag::Afloat],
    holds_monsters: true,
    lore: Lore {
        titles: &["Castaways", "Atoll", "High Tide", "Moorings"],
        premises: &[
            "The only firm ground we could find is an island, so we have given you a boat with a \
             drill. The walls along the shore are waterlogged, and will melt into the lake as you \
             cut them.",
            "Your base stands in the middle of a lake. Use the Rapid Rider's drill to break out, \
             and do not expect dry land behind the first wall.",
            "You are marooned, though in some comfort: an island base and a drilling boat. The \
             lake will follow you into every wall that you open on its shore.",
        ],
        triumphs: &["You may keep the boat.", "We will make a sailor of you yet."],
        regrets: &["The lake has won this round."],
    },
    ..About::START
};

impl Architect for Castaway {
    fn about(&self) -> &About {
        &ABOUT
    }

    fn bid(&self, draft: &Draft, plan: &Plan) -> f64 {
        let water = if plan.fluid == Some(Fluid::Water) { 20.0 } else { 1.0 };
        kit::bid_for_home(draft, plan, ABOUT.radius) * water
    }

    fn modify(&self, draft: &mut Draft, id: usize, _: &mut Dice) {
        draft.plans[id].fluid = Some(Fluid::Water);
    }

    fn oyster(&self, _: &Plan) -> Oyster {
        recipe![
            band(Stuff::Ground, 4, 1),
            band(Stuff::Fluid, 3, 1),
            band(Stuff::Soft, 2, 0).keeping_fluid()
        ]
    }

    fn furnish(&self, draft: &mut Draft, id: usize, dice: &mut Dice) -> Result<(), Setback> {
        let wanted =
            [&kit::base::CORE[..3], &[(Building::Docks, 1), (Building::UpgradeStation, 1)]]
                .concat();
        kit::base::Base::plan(draft, id, &wanted, dice)?.build(draft);
        // Enough for a second boat, should the first sink.
        kit::base::stock(draft, 4);
        let on_shore = |at: &Pos| at.sides().iter().any(|&side| draft.class(side) == Class::Water);
        let shore: Vec<Pos> =
            draft.tiles_of(id, Class::Soft).into_iter().filter(on_shore).collect();
        draft.floods.extend(&shore);
        draft.plans[id].marks = shore;
        Ok(())
    }

    fn populate(&self, draft: &mut Draft, id: usize, dice: &mut Dice) {
        let docks = kit::base::site_of(draft, Building::Docks).unwrap_or(draft.home());
        let water = draft.tiles_of(id, Class::Water).into_iter();
        if let Some(berth) =
            water.min_by(|one, two| one.distance(docks).total_cmp(&two.distance(docks)))
        {
            kit::crew::driven(draft, Vehicle::RapidRider, berth, Some("UpAddDrill"), dice);
        }
        kit::crew::miners(draft, id, 2, dice);
    }

    fn program(&self, draft: &mut Draft, id: usize, _: &mut Dice) {
        for at in draft.plans[id].marks.clone() {
            // What lay in the wall would sink with it, so those tiles stay dry.
            if draft.level.crystal_yield(at) == 0 {
                draft.script.once(Trigger::Drill(at), Event::Place(at, Tile::WATER));
            }
        }
        kit::waves::hold_until(draft, &[], 600);
    }
}
