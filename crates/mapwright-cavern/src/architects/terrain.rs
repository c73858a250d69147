//! The ordinary caves and halls, which differ only in data.

use std::sync::Arc;

use crate::kit::BandMaterial::{Dirt, Fluid, Ground, Hard, Loose, Patchy, Soft, Solid, Tough};
use crate::kit::*;

#[derive(Clone, Copy)]
struct Terrain {
    name: &'static str,
    weight: f64,
    summary: &'static str,
    needs_lakes: bool,
    suits: fn(&Plan) -> bool,
    /// Variants, one of which each plan takes.
    oysters: &'static [&'static [Band]],
    carve: fn(&mut Carving<'_>, &mut Dice),
}

const fn terrain(
    name: &'static str,
    weight: f64,
    summary: &'static str,
    suits: fn(&Plan) -> bool,
    oysters: &'static [&'static [Band]],
) -> Terrain {
    Terrain { name, weight, summary, needs_lakes: false, suits, oysters, carve: |_, _| {} }
}

impl Terrain {
    const fn flooded(self) -> Self {
        Self { needs_lakes: true, ..self }
    }
}

fn dry_cave(plan: &Plan, radius: usize) -> bool {
    plan.is_cave() && plan.is_dry() && plan.radius() >= radius
}

fn wet_cave(plan: &Plan, radius: usize) -> bool {
    plan.is_cave() && !plan.is_dry() && plan.radius() >= radius
}

fn dry_hall(plan: &Plan) -> bool {
    !plan.is_cave() && plan.is_dry()
}

const RIND: Band = Band::new(Soft, 1, 2).keeping_fluid();
const CRUST: Band = Band::new(Tough, 1, 1).at_most();
const SHORE: Band = Band::new(Ground, 0, 2).keeping_fluid();
const BANK: Band = Band::new(Tough, 1, 0).at_most();

static ALL: [Terrain; 12] = [
    terrain(
        "open-cave",
        1.0,
        "A bare floor in a rind of dirt and rock",
        |plan| dry_cave(plan, 0),
        &[
            &[Band::new(Ground, 2, 4).keeping_fluid(), RIND, CRUST],
            &[
                Band::new(Ground, 2, 4).keeping_fluid(),
                Band::new(Dirt, 1, 0).keeping_fluid(),
                Band::new(Loose, 1, 1).keeping_fluid(),
                Band::new(Tough, 0, 2).at_most(),
            ],
            &[
                Band::new(Ground, 2, 4).keeping_fluid(),
                Band::new(Loose, 1, 2).at_most(),
                Band::new(Hard, 1, 1).at_most(),
            ],
        ],
    ),
    terrain(
        "thin-hall",
        1.0,
        "A winding crawl, blocked here and there by dirt",
        dry_hall,
        &[
            &[Band::new(Patchy, 1, 0).at_most(), Band::new(Soft, 0, 1).at_most(), BANK],
            &[Band::new(Ground, 1, 0).at_most(), Band::new(Loose, 1, 1).at_most(), BANK],
        ],
    ),
    terrain(
        "filled-cave",
        0.22,
        "A cave choked with dirt and loose rock",
        |plan| dry_cave(plan, 0) && plan.radius() < 7,
        &[&[
            Band::new(Patchy, 1, 1).keeping_fluid(),
            Band::new(Dirt, 1, 1).keeping_fluid(),
            RIND,
            CRUST,
        ]],
    ),
    terrain(
        "ring-cave",
        0.9,
        "A floor that circles a core of rock",
        |plan| dry_cave(plan, 7),
        &[
            &[
                Band::new(Solid, 1, 1).keeping_fluid(),
                Band::new(Tough, 1, 1).keeping_fluid(),
                Band::new(Ground, 2, 3).keeping_fluid(),
                RIND,
                BANK,
            ],
            &[
                Band::new(Hard, 1, 1).keeping_fluid(),
                Band::new(Soft, 1, 0).keeping_fluid(),
                Band::new(Ground, 2, 3).keeping_fluid(),
                RIND,
                CRUST,
            ],
        ],
    ),
    Terrain {
        carve: |cave, dice| cave.pillars(dice),
        ..terrain(
            "pillared-cave",
            0.7,
            "A broad floor with columns of rock",
            |plan| dry_cave(plan, 6),
            &[&[Band::new(Ground, 4, 6).keeping_fluid(), RIND, CRUST]],
        )
    },
    terrain(
        "lake",
        1.0,
        "A pool of water or lava",
        |plan| wet_cave(plan, 0),
        &[
            &[Band::new(Fluid, 2, 3), SHORE, RIND, CRUST],
            &[Band::new(Fluid, 1, 5), Band::new(Ground, 1, 0).keeping_fluid(), RIND, CRUST],
        ],
    )
    .flooded(),
    terrain(
        "island",
        2.0,
        "A lake around an island",
        |plan| wet_cave(plan, 6),
        &[
            &[Band::new(Ground, 2, 2), Band::new(Fluid, 2, 2), SHORE, RIND, CRUST],
            &[Band::new(Tough, 1, 1), Band::new(Ground, 1, 1), Band::new(Fluid, 2, 2), SHORE, RIND],
        ],
    )
    .flooded(),
    Terrain {
        carve: |cave, dice| cave.spit(dice),
        ..terrain(
            "peninsula",
            1.0,
            "A lake with a spit of land",
            |plan| wet_cave(plan, 6),
            &[&[Band::new(Fluid, 4, 5), SHORE, RIND, CRUST]],
        )
        .flooded()
    },
    terrain(
        "wide-hall",
        0.7,
        "An open gallery",
        |plan| dry_hall(plan) && plan.radius() > 2,
        &[
            &[Band::new(Ground, 2, 0).at_most(), Band::new(Soft, 1, 0).at_most(), BANK],
            &[Band::new(Ground, 1, 0).at_most(), Band::new(Patchy, 1, 0).at_most(), BANK],
        ],
    ),
    terrain(
        "filled-hall",
        0.5,
        "A vein of soft rock to drill along",
        dry_hall,
        &[&[Band::new(Dirt, 1, 0).at_most(), Band::new(Loose, 0, 1).at_most(), BANK]],
    ),
    terrain(
        "river",
        1.0,
        "A stream of water or lava",
        |plan| !plan.is_cave() && !plan.is_dry(),
        &[
            &[Band::new(Fluid, 1, 1), Band::new(Soft, 1, 0).at_most(), BANK],
            &[Band::new(Fluid, 1, 1), Band::new(Loose, 1, 0).at_most()],
        ],
    )
    .flooded(),
    terrain(
        "plug",
        0.25,
        "A hall stopped by hard rock, never near the start",
        |plan| dry_hall(plan) && plan.hops() >= 3,
        &[&[Band::new(Hard, 2, 0).at_most()]],
    ),
];

pub(crate) fn all() -> Vec<Arc<dyn Architect>> {
    ALL.iter().map(|&terrain| Arc::new(terrain) as _).collect()
}

impl Architect for Terrain {
    fn about(&self) -> About {
        let about = About::new(Role::Terrain, self.name, self.summary).weight(self.weight);
        if self.needs_lakes { about.needs(Need::Lakes) } else { about }
    }

    fn bid(&self, site: Site<'_>) -> f64 {
        f64::from((self.suits)(site.plan()))
    }

    fn oyster(&self, plan: &Plan) -> Oyster {
        // A plan's place is as good as a die.
        let place = plan.centre().row + plan.centre().col;
        Oyster::new(self.oysters[place as usize % self.oysters.len()])
    }

    fn carve(&self, cave: &mut Carving<'_>, dice: &mut Dice) {
        (self.carve)(cave, dice);
    }
}
