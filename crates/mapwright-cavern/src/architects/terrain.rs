//! The ordinary caves and halls, which differ only in data.

use super::kit::carving;
use super::oyster::Stuff::{Dirt, Fluid, Ground, Hard, Loose, Patchy, Soft, Solid, Tough};
use super::oyster::{Band, Oyster, band, recipe};
use super::{About, Architect, Need};
use crate::dice::Dice;
use crate::generate::{Draft, Plan};

pub(crate) struct Terrain {
    about: About,
    suits: fn(&Plan) -> bool,
    /// Variants, one of which each plan takes.
    oysters: &'static [Oyster],
    carve: fn(&mut Draft, usize, &mut Dice),
}

const fn terrain(
    name: &'static str,
    weight: f64,
    summary: &'static str,
    suits: fn(&Plan) -> bool,
    oysters: &'static [Oyster],
) -> Terrain {
    Terrain {
        about: About { name, summary, weight, ..About::TERRAIN },
        suits,
        oysters,
        carve: |_, _, _| {},
    }
}

impl Terrain {
    const fn flooded(mut self) -> Self {
        self.about.needs = &[Need::Lakes];
        self
    }
}

fn dry_cave(plan: &Plan, radius: usize) -> bool {
    plan.cave && plan.fluid.is_none() && plan.radius >= radius
}

fn wet_cave(plan: &Plan, radius: usize) -> bool {
    plan.cave && plan.fluid.is_some() && plan.radius >= radius
}

fn dry_hall(plan: &Plan) -> bool {
    !plan.cave && plan.fluid.is_none()
}

const RIND: Band = band(Soft, 1, 2).keeping_fluid();
const CRUST: Band = band(Tough, 1, 1).at_most();
const SHORE: Band = band(Ground, 0, 2).keeping_fluid();
const BANK: Band = band(Tough, 1, 0).at_most();

pub(crate) static UNASSIGNED: Terrain = terrain("", 0.0, "", |_| false, &[recipe![]]);

pub(super) static ALL: [Terrain; 12] = [
    terrain(
        "open-cave",
        1.0,
        "A bare floor in a rind of dirt and rock",
        |plan| dry_cave(plan, 0),
        &[
            recipe![band(Ground, 2, 4).keeping_fluid(), RIND, CRUST],
            recipe![
                band(Ground, 2, 4).keeping_fluid(),
                band(Dirt, 1, 0).keeping_fluid(),
                band(Loose, 1, 1).keeping_fluid(),
                band(Tough, 0, 2).at_most()
            ],
            recipe![
                band(Ground, 2, 4).keeping_fluid(),
                band(Loose, 1, 2).at_most(),
                band(Hard, 1, 1).at_most()
            ],
        ],
    ),
    terrain(
        "thin-hall",
        1.0,
        "A winding crawl, blocked here and there by dirt",
        dry_hall,
        &[
            recipe![band(Patchy, 1, 0).at_most(), band(Soft, 0, 1).at_most(), BANK],
            recipe![band(Ground, 1, 0).at_most(), band(Loose, 1, 1).at_most(), BANK],
        ],
    ),
    terrain(
        "filled-cave",
        0.22,
        "A cave choked with dirt and loose rock",
        |plan| dry_cave(plan, 0) && plan.radius < 7,
        &[recipe![
            band(Patchy, 1, 1).keeping_fluid(),
            band(Dirt, 1, 1).keeping_fluid(),
            RIND,
            CRUST
        ]],
    ),
    terrain(
        "ring-cave",
        0.9,
        "A floor that circles a core of rock",
        |plan| dry_cave(plan, 7),
        &[
            recipe![
                band(Solid, 1, 1).keeping_fluid(),
                band(Tough, 1, 1).keeping_fluid(),
                band(Ground, 2, 3).keeping_fluid(),
                RIND,
                BANK
            ],
            recipe![
                band(Hard, 1, 1).keeping_fluid(),
                band(Soft, 1, 0).keeping_fluid(),
                band(Ground, 2, 3).keeping_fluid(),
                RIND,
                CRUST
            ],
        ],
    ),
    Terrain {
        carve: carving::pillars,
        ..terrain(
            "pillared-cave",
            0.7,
            "A broad floor with columns of rock",
            |plan| dry_cave(plan, 6),
            &[recipe![band(Ground, 4, 6).keeping_fluid(), RIND, CRUST]],
        )
    },
    terrain(
        "lake",
        1.0,
        "A pool of water or lava",
        |plan| wet_cave(plan, 0),
        &[
            recipe![band(Fluid, 2, 3), SHORE, RIND, CRUST],
            recipe![band(Fluid, 1, 5), band(Ground, 1, 0).keeping_fluid(), RIND, CRUST],
        ],
    )
    .flooded(),
    terrain(
        "island",
        2.0,
        "A lake around an island",
        |plan| wet_cave(plan, 6),
        &[
            recipe![band(Ground, 2, 2), band(Fluid, 2, 2), SHORE, RIND, CRUST],
            recipe![band(Tough, 1, 1), band(Ground, 1, 1), band(Fluid, 2, 2), SHORE, RIND],
        ],
    )
    .flooded(),
    Terrain {
        carve: carving::spit,
        ..terrain(
            "peninsula",
            1.0,
            "A lake with a spit of land",
            |plan| wet_cave(plan, 6),
            &[recipe![band(Fluid, 4, 5), SHORE, RIND, CRUST]],
        )
        .flooded()
    },
    terrain(
        "wide-hall",
        0.7,
        "An open gallery",
        |plan| dry_hall(plan) && plan.radius > 2,
        &[
            recipe![band(Ground, 2, 0).at_most(), band(Soft, 1, 0).at_most(), BANK],
            recipe![band(Ground, 1, 0).at_most(), band(Patchy, 1, 0).at_most(), BANK],
        ],
    ),
    terrain(
        "filled-hall",
        0.5,
        "A vein of soft rock to drill along",
        dry_hall,
        &[recipe![band(Dirt, 1, 0).at_most(), band(Loose, 0, 1).at_most(), BANK]],
    ),
    terrain(
        "river",
        1.0,
        "A stream of water or lava",
        |plan| !plan.cave && plan.fluid.is_some(),
        &[
            recipe![band(Fluid, 1, 1), band(Soft, 1, 0).at_most(), BANK],
            recipe![band(Fluid, 1, 1), band(Loose, 1, 0).at_most()],
        ],
    )
    .flooded(),
    terrain(
        "plug",
        0.25,
        "A hall stopped by hard rock, never near the start",
        |plan| dry_hall(plan) && plan.hops >= 3,
        &[recipe![band(Hard, 2, 0).at_most()]],
    ),
];

/// What a plan falls back to when its set piece finds no room.
pub(crate) fn plainest(cave: bool) -> &'static dyn Architect {
    &ALL[usize::from(!cave)]
}

impl Architect for Terrain {
    fn about(&self) -> &About {
        &self.about
    }

    fn bid(&self, _: &Draft, plan: &Plan) -> f64 {
        f64::from((self.suits)(plan))
    }

    fn oyster(&self, plan: &Plan) -> Oyster {
        // A plan's place is as good as a die.
        self.oysters[(plan.centre.row + plan.centre.col) as usize % self.oysters.len()]
    }

    fn carve(&self, draft: &mut Draft, id: usize, dice: &mut Dice) {
        (self.carve)(draft, id, dice);
    }
}
