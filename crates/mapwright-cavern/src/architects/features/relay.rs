//! A building that is wanted in one particular cave. It needs leave to build, and a cave away from
//! the start: a dry one for a Geological Center, or a lava lake for a Support Station on an island.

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
        let summary = "Build and power a top-level Geological Center, or a Support Station on a lava \
             island, in marked caves";
        About::new(Role::Feature, NAME, summary)
            .weight(0.025)
            .radius(5)
            .at_most(2)
            .shuns(Tag::NoBuilding)
            .with_goal()
            .lore(lore())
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
        let (kind, level) = wanted(plan);
        let score = cave.score();
        let script = cave.script();
        let done = script.int("running", 0);
        let arrow = script.arrow("site");
        let built = script.building("candidate", None);
        script.once(Trigger::Start, Event::Show(arrow, plan.focus()));
        let mut events = vec![done.at_least(1).stops(), Event::Save(built)];
        events.extend(outside(built, plan.marks()).map(Test::stops));
        events.extend([
            Value::Level(built).below(level).stops(),
            Value::Powered(built).is(Value::False).stops(),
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
            "The ship wants a permanent station deep in this cavern. An arrow marks where it must \
             go, and it is no use to us without power.",
            "We need a foothold well beyond your base. Follow the arrow, and remember that \
             whatever you build there must have power.",
            "The science team has picked out a building site and marked it with an arrow. They \
             did not stop to think how you would get power to it.",
        ])
        .triumphs(&[
            "The new station is coming through loud and clear.",
            "The science team is delighted, which does not happen often.",
        ])
        .regrets(&["The science team will have to do without its station."])
}
