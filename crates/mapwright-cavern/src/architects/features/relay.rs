//! A building that is wanted in one particular cave. It needs leave to build, and a cave away from
//! the start: a dry one for a Geological Center, or a lava lake for a Support Station on an island.

use super::compass;
use crate::kit::*;

pub(super) struct Relay;

const NAME: &str = "relay";
const SITE_RINGS: u8 = 3;

/// The building, and its level.
fn wanted(plan: &Plan) -> (Building, u32) {
    if plan.is_dry() { (Building::GeologicalCenter, 5) } else { (Building::SupportStation, 1) }
}

/// The tests, any of which rules out a building that is to stand among `tiles`.
fn outside(building: BuildingVar, tiles: &[Pos]) -> [Test; 4] {
    let rows = || tiles.iter().map(|at| at.row as u32);
    let cols = || tiles.iter().map(|at| at.col as u32);
    [
        Value::Row(building).below(rows().min().unwrap_or(0)),
        Value::Row(building).above(rows().max().unwrap_or(0)),
        Value::Column(building).below(cols().min().unwrap_or(0)),
        Value::Column(building).above(cols().max().unwrap_or(0)),
    ]
}

impl Architect for Relay {
    fn about(&self) -> About {
        let summary = "Build and power a top-level Geological Center, or a Support Station on a \
                       lava island, in marked caves";
        About::new(Role::Feature, NAME, summary)
            .weight(0.025)
            .radius(5)
            .at_most(2)
            .shuns(Tag::NoBuilding)
            .with_goal()
            .lore(lore())
            .lore_for_several(lore_for_several())
    }

    fn bid(&self, site: Site<'_>) -> f64 {
        let plan = site.plan();
        let is_island = plan.is_cave() && plan.holds(Fluid::Lava);
        if plan.hops() < 4 || !(is_island || plan.is_firm_cave()) {
            return 0.0;
        }
        let bid = if is_island { 3.0 } else { 1.0 };
        // One objective covers both sites, so a second has to want the same building.
        match site.all_by(NAME).next() {
            Some(first) if first.plan().fluid() == plan.fluid() => bid * 4.0,
            Some(_) => 0.0,
            None => bid,
        }
    }

    fn prime(&self, plan: &mut Priming<'_>, _: &mut Dice) {
        plan.flatten();
        plan.set_erodes(false);
        if plan.plan().is_dry() {
            plan.hide();
        } else {
            plan.widen(6);
        }
    }

    fn oyster(&self, plan: &Plan) -> Oyster {
        if plan.is_dry() {
            Oyster::new(&[
                Band::new(BandMaterial::Ground, SITE_RINGS, 2),
                Band::new(BandMaterial::Soft, 1, 1),
                Band::new(BandMaterial::Tough, 1, 0),
            ])
        } else {
            Oyster::new(&[
                Band::new(BandMaterial::Ground, SITE_RINGS, 0),
                Band::new(BandMaterial::Fluid, 2, 1),
                Band::new(BandMaterial::Loose, 1, 0).keeping_fluid(),
            ])
        }
    }

    fn furnish(&self, cave: &mut Furnishing<'_>, dice: &mut Dice) -> Result<(), NoRoom> {
        let site = cave.site();
        let plan = site.plan();
        let floor = site.require_floor(14)?;
        // An island needs a Power Station of its own, so both must fit.
        site.fit_base(&[(Building::PowerStation, 1), wanted(plan)], dice)?;
        let ground = if plan.is_dry() { floor } else { plan.tiles_in(0..SITE_RINGS.into()) };
        cave.set_marks(ground);
        Ok(())
    }

    fn goals(&self, site: Site<'_>, _: &mut Dice) -> Vec<Goal> {
        let sites = site.all_by(NAME).count() as u32;
        let which = if sites == 1 { "the" } else { "each" };
        let what = if site.plan().is_dry() {
            format!("a level 5 Geological Center in {which} marked cave")
        } else {
            format!("a Support Station on {which} marked island")
        };
        let task = format!("set up and power {what}");
        vec![Goal::new(Aim::Tally(sites), &task, &format!("set up and powered {what}"))]
    }

    fn cutscene_bid(&self, _: Site<'_>) -> u8 {
        3
    }

    fn program(&self, cave: &mut Scripting<'_>, _: &mut Dice) {
        let plan = cave.site().plan();
        let way = compass::directions(cave.site().start().plan().focus(), plan.focus());
        let found = cave.discovery(plan.focus());
        let is_second =
            cave.site().all_by(NAME).take(1).any(|first| first.plan().index() != plan.index());
        let (kind, level) = wanted(plan);
        let score = cave.score();
        let script = cave.script();
        let done = script.int("running", 0);
        let arrow = script.arrow("site");
        let built = script.building("candidate", None);
        let article = if is_second { "Another" } else { "A" };
        let advice =
            script.say("way", &format!("{article} {kind} is wanted {way} of where you began."));
        // One message would hide another that came at the same time.
        script.once(Trigger::Time(if is_second { 25 } else { 15 }), advice);
        script.once(found, Event::Show(arrow, plan.focus()));
        let mut events = vec![done.at_least(1).stops(), Event::Save(built)];
        events.extend(outside(built, plan.marks()).map(Test::stops));
        events.extend([
            Value::Level(built).below(level).stops(),
            Value::Powered(built).below(1).stops(),
            done.set(1),
            Event::Hide(arrow),
            script.say("online", &format!("The {kind} is online. Good work.")),
        ]);
        events.extend(score);
        let note = "Counts the building if it is in this cave, high enough and powered.";
        let inspect = script.chain("inspect", note, &events);
        script.whenever(Trigger::PoweredOn(kind), inspect.clone());
        script.whenever(Trigger::Upgraded(kind), inspect);
        if cave.cutscene().is_some() {
            cave.on_discovery(&format!("This is the place for the {kind}."), &[]);
        }
    }
}

fn lore() -> Lore {
    Lore::default()
        .titles(&["Relay", "Listening Post", "Far Station", "Signal"])
        .premises(&[
            "The ship wants a permanent station deep in this cavern. An arrow will mark the site \
             once you break through to it, and it is no use to us without power.",
            "We need a foothold well beyond your base. We will tell you which way to dig, and \
             whatever you build there must have power.",
            "The science team has picked out a building site, and will mark it when you get there. \
             They did not stop to think how you would get power to it.",
        ])
        .triumphs(&[
            "The new station is coming through loud and clear.",
            "The science team is delighted, which does not happen often.",
        ])
        .regrets(&["The science team will have to do without its station."])
}

fn lore_for_several() -> Lore {
    lore()
        .premises(&[
            "The ship wants two permanent stations deep in this cavern. An arrow will mark each \
             site once you break through to it, and they are no use to us without power.",
            "We need two footholds well beyond your base. We will tell you which ways to dig, and \
             whatever you build there must have power.",
            "The science team has picked out two building sites, and will mark each when you get \
             there. They did not stop to think how you would get power to them.",
        ])
        .triumphs(&[
            "Both new stations are coming through loud and clear.",
            "The science team is delighted, which does not happen often.",
        ])
        .regrets(&["The science team will have to do without its stations."])
}
