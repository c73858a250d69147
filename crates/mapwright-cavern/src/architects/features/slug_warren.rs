//! Where slugs live. It needs slugs, and a dry hall for a run of holes or a dry cave for a nest.

use crate::kit::*;

pub(super) struct SlugWarren;

/// More crystals, or slugs, than any game has.
const UNREACHABLE: u32 = 9_999_999;

/// In a hall, the slugs come up when someone passes their holes.
fn program_run(hall: &mut Scripting<'_>, dice: &mut Dice) {
    let plan = hall.site().plan();
    let slugs = hall.slugs(plan.marks(), dice.whole(120, 240));
    for &at in plan.core() {
        if plan.marks().iter().any(|hole| hole.distance(at) < 2.5) {
            hall.script().whenever(Trigger::Enter(at), slugs.clone());
        }
    }
}

/// In a cave, they all come at once when the player is halfway to the crystal goal.
fn program_nest(cave: &mut Scripting<'_>) {
    let site = cave.site();
    let found = cave.discovery(site.plan().focus());
    let script = cave.script();
    // The bar stays out of reach until the nest is found, since slugs need a hole in view.
    let rich = script.int("rich", UNREACHABLE);
    script.once(found, rich.set(site.wanted_crystals().map_or(20, |goal| (goal / 2).max(3))));
    let alarm = "The slugs have smelled our crystals, and the whole nest is on the move!";
    let mut events = vec![script.say("alarm", alarm)];
    // The nest empties however many are about.
    events.extend(script.summon(Creature::SlimySlug, site.plan().marks(), 1, UNREACHABLE));
    let swarm = script.chain("swarm", "The nest empties.", &events);
    script.once(Trigger::Holds(Value::Crystals.at_least(rich)), swarm);
}

impl Architect for SlugWarren {
    fn about(&self) -> About {
        let summary = "A passage with slug holes, or a nest that empties at once when you are rich";
        About::new(Role::Feature, "slug-warren", summary)
            .weight(0.2)
            .radius(4)
            .at_most(2)
            .needs(Need::Slugs)
            .lore(lore())
    }

    fn bid(&self, site: Site<'_>) -> f64 {
        let plan = site.plan();
        if !plan.is_dry() || plan.erodes() || plan.hops() < 2 {
            0.0
        } else if plan.is_cave() {
            0.6
        } else {
            f64::from(plan.perimeter() >= 8.0)
        }
    }

    fn oyster(&self, plan: &Plan) -> Oyster {
        if plan.is_cave() {
            Oyster::new(&[
                Band::new(BandMaterial::Ground, 3, 2),
                Band::new(BandMaterial::Dirt, 1, 1),
            ])
        } else {
            Oyster::new(&[
                Band::new(BandMaterial::Ground, 1, 1).at_most(),
                Band::new(BandMaterial::Dirt, 1, 0).at_most(),
            ])
        }
    }

    fn furnish(&self, cave: &mut Furnishing<'_>, dice: &mut Dice) -> Result<(), NoRoom> {
        let count = if cave.site().plan().is_cave() { 6 } else { 3 };
        let holes = cave.dig_slug_holes(count, dice);
        cave.set_focus(*holes.first().ok_or_else(|| NoRoom::new("slug holes"))?);
        cave.set_marks(holes);
        Ok(())
    }

    fn program(&self, cave: &mut Scripting<'_>, dice: &mut Dice) {
        if cave.site().plan().is_cave() {
            program_nest(cave);
        } else {
            program_run(cave, dice);
        }
    }
}

fn lore() -> Lore {
    Lore::default().titles(&["Warren", "Slime Trail", "Burrows"]).premises(&[
        "Part of this cavern is riddled with slug holes. The more crystals you hold, the more \
             interest they will take.",
        "We have spotted a whole warren of slug holes. They will stay quiet until you have \
             something worth draining.",
        "Watch your step: the Slimy Slugs have dug themselves a home here, and a full store \
             of crystals will bring them out.",
    ])
}
