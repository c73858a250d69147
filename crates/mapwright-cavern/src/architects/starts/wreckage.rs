//! A base after a cave-in. It needs a broad, dry cave.

use crate::architects::kit::prelude::*;

pub(super) struct Wreckage;

pub(super) static ARCHITECT: Wreckage = Wreckage;

static ABOUT: About = About {
    name: "wreckage",
    summary: "A ruined base: broken paths, rubble, landslides and a key building gone",
    weight: 8.0,
    radius: 6,
    tags: &[Tag::Base],
    has_goal: true,
    holds_monsters: true,
    lore: Lore {
        titles: &["Wreckage", "Ruins", "Aftershock", "Salvage"],
        premises: &[
            "A cave-in has torn through our base. The paths are broken, and one building is \
             simply gone.",
            "Last night's quake left the base under rubble, and the walls around it are still \
             moving.",
            "What you are about to see was a fine base until the roof came down on it.",
            "Our base here has taken a beating. Expect rubble, cut power lines and more rock on \
             the way down.",
        ],
        triumphs: &[
            "Nobody would guess that this place was a ruin.",
            "We had written that base off. You proved us wrong.",
        ],
        regrets: &["The rubble can keep what is left."],
    },
    ..About::START
};

const UNSTABLE_WALLS: usize = 16;

fn missing(draft: &Draft) -> Building {
    match kit::base::site_of(draft, Building::PowerStation) {
        Some(_) => Building::SupportStation,
        None => Building::PowerStation,
    }
}

impl Architect for Wreckage {
    fn about(&self) -> &About {
        &ABOUT
    }

    fn bid(&self, draft: &Draft, plan: &Plan) -> f64 {
        kit::bid_for_home(draft, plan, ABOUT.radius)
    }

    fn oyster(&self, _: &Plan) -> Oyster {
        kit::YARD
    }

    fn furnish(&self, draft: &mut Draft, id: usize, dice: &mut Dice) -> Result<(), Setback> {
        let mut base = kit::base::Base::plan(draft, id, &kit::base::CORE, dice)?;
        // The Power Station or the Support Station, whose crystals lie where it stood.
        let fallen = base.buildings.remove(dice.whole(2, 3) as usize);
        let broken: Vec<Pos> = base.paths.extract_if(.., |_| dice.chance(0.5)).collect();
        base.build(draft);
        let strewn: Vec<Pos> =
            kit::floor_near_focus(draft, id).into_iter().filter(|_| dice.chance(0.3)).collect();
        for at in [fallen.footprint(), broken, strewn].concat() {
            draft.level.tiles[at] = Tile::from_id(Tile::RUBBLE.id() + dice.whole(0, 3) as u16);
        }
        draft.level.crystals[fallen.pos()] += 3;
        Ok(())
    }

    fn populate(&self, draft: &mut Draft, id: usize, dice: &mut Dice) {
        kit::crew::miners(draft, id, 2, dice);
        let walls = draft.plans[id].inner().filter(|&at| draft.level.tiles[at].is_plain_rock());
        for at in dice.some(walls.collect(), UNSTABLE_WALLS) {
            crate::level::hazard::enlist(
                &mut draft.level.landslides,
                at,
                dice.one_of([45.0, 75.0]),
                None,
            );
        }
    }

    fn goals(&self, draft: &Draft, _: &mut Dice) -> Vec<Goal> {
        let kind = missing(draft);
        let rebuild = kit::goal(
            Aim::Build(kind),
            format!("rebuild the {kind}"),
            format!("rebuilt the {kind}"),
        );
        vec![rebuild, kit::crystal_goal(draft, 0)]
    }

    fn program(&self, draft: &mut Draft, _: usize, _: &mut Dice) {
        let rebuilt = Trigger::Built(missing(draft));
        let praise = draft.script.say(
            "rebuilt",
            "That is the worst of the damage put right. Now we can get back to mining.",
        );
        draft.script.once(rebuilt, praise);
        kit::waves::hold_until(draft, &[rebuilt], 900);
    }
}
