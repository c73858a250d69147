//! A building that is wanted in one particular cave. It needs leave to build, and a cave away from
//! the start: a dry one for a Geological Center, or a lava lake for a Support Station on an island.

use crate::architects::kit::prelude::*;

pub(super) struct Relay;

pub(super) static ARCHITECT: Relay = Relay;

static ABOUT: About = About {
    name: "relay",
    summary: "Build and power a top-level Geological Center, or a Support Station on a lava \
              island, in marked caves",
    weight: 0.025,
    radius: 5,
    most: 2,
    shuns: &[Tag::NoBuilding],
    has_goal: true,
    lore: Lore {
        titles: &["Relay", "Listening Post", "Far Station", "Signal"],
        premises: &[
            "The ship wants a permanent station deep in this cavern. An arrow marks where it must \
             go, and it is no use to us without power.",
            "We need a foothold well beyond your base. Follow the arrow, and remember that \
             whatever you build there must have power.",
            "The science team has picked out a building site and marked it with an arrow. They \
             did not stop to think how you would get power to it.",
        ],
        triumphs: &[
            "The new station is coming through loud and clear.",
            "The science team is delighted, which does not happen often.",
        ],
        regrets: &["The science team will have to do without its station."],
    },
    ..About::FEATURE
};

const SITE_RINGS: usize = 3;

/// The building, and its level.
fn wanted(plan: &Plan) -> (Building, u32) {
    if plan.fluid.is_some() {
        (Building::SupportStation, 1)
    } else {
        (Building::GeologicalCenter, 5)
    }
}

impl Architect for Relay {
    fn about(&self) -> &About {
        &ABOUT
    }

    fn bid(&self, draft: &Draft, plan: &Plan) -> f64 {
        let island = plan.cave && plan.fluid == Some(Fluid::Lava);
        let first = draft.plans_by(self).next();
        if plan.hops < 4
            || !(island || kit::is_dry_cave(plan))
            || first.is_some_and(|first| first.fluid != plan.fluid)
        {
            return 0.0;
        }
        (if island { 3.0 } else { 1.0 }) * if first.is_some() { 4.0 } else { 1.0 }
    }

    fn prime(&self, plan: &mut Plan, _: &mut Dice) {
        (plan.flat, plan.erodes, plan.secret) = (true, false, plan.fluid.is_none());
        if plan.fluid.is_some() {
            plan.radius = plan.radius.max(6);
        }
    }

    fn oyster(&self, plan: &Plan) -> Oyster {
        match plan.fluid {
            Some(_) => recipe![
                band(Stuff::Ground, SITE_RINGS, 0),
                band(Stuff::Fluid, 2, 1),
                band(Stuff::Loose, 1, 0).keeping_fluid()
            ],
            None => recipe![
                band(Stuff::Ground, SITE_RINGS, 2),
                band(Stuff::Soft, 1, 1),
                band(Stuff::Tough, 1, 0)
            ],
        }
    }

    fn furnish(&self, draft: &mut Draft, id: usize, dice: &mut Dice) -> Result<(), Setback> {
        let mut site = kit::require_floor(draft, id, 14)?;
        // An island needs a Power Station of its own, so both must fit.
        kit::base::Base::plan(
            draft,
            id,
            &[(Building::PowerStation, 1), (wanted(&draft.plans[id]).0, 1)],
            dice,
        )?;
        if draft.plans[id].fluid.is_some() {
            site = draft.plans[id].rings[..SITE_RINGS].concat();
        }
        draft.plans[id].marks = site;
        Ok(())
    }

    fn goals(&self, draft: &Draft, _: &mut Dice) -> Vec<Goal> {
        let sites: Vec<&Plan> = draft.plans_by(self).collect();
        let which = if sites.len() == 1 { "the" } else { "each" };
        let what = match sites[0].fluid {
            Some(_) => format!("a Support Station on {which} marked island"),
            None => format!("a level 5 Geological Center in {which} marked cave"),
        };
        vec![kit::goal(
            Aim::Tally { target: sites.len() as u32 },
            format!("set up and power {what}"),
            format!("set up and powered {what}"),
        )]
    }

    fn cutscene_bid(&self, _: &Draft, _: &Plan) -> u8 {
        3
    }

    fn program(&self, draft: &mut Draft, id: usize, _: &mut Dice) {
        let tally = kit::tally(draft, self);
        let (plan, script) = (&draft.plans[id], &mut draft.script);
        let ((kind, level), (first, last)) = (wanted(plan), crate::grid::bounds(&plan.marks));
        let (done, arrow, built) =
            (script.int("running", 0), script.arrow("site"), script.building("candidate", None));
        script.once(Trigger::Start, Event::Show(arrow, plan.focus));
        let wrong = [
            Value::Row(built).below(first.row as u32),
            Value::Row(built).above(last.row as u32),
            Value::Column(built).below(first.col as u32),
            Value::Column(built).above(last.col as u32),
            Value::Level(built).below(level),
            Value::Powered(built).is(Value::False),
        ];
        let mut events = vec![done.at_least(1).stops(), Event::Save(built)];
        events.extend(wrong.map(|test| test.stops()));
        events.extend([
            done.set(1),
            Event::Hide(arrow),
            script.say("online", &format!("The {kind} is online. Good work.")),
        ]);
        events.extend(tally.map(|tally| tally.add(1)));
        let inspect = script.chain(
            "inspect",
            "Counts the building if it is in this cave, high enough and powered.",
            events,
        );
        script.whenever(Trigger::PoweredOn(kind), inspect.clone());
        script.whenever(Trigger::Upgraded(kind), inspect);
        if plan.has_cutscene {
            kit::on_discovery(draft, id, &format!("This is the place for the {kind}."), []);
        }
    }
}
