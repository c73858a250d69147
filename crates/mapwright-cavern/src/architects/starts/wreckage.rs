//! A base after a cave-in. It needs a broad, dry cave.

use crate::kit::*;

pub(super) struct Wreckage;

const RADIUS: usize = 6;
const UNSTABLE_WALLS: usize = 16;

fn missing(site: Site<'_>) -> Building {
    match site.building(Building::PowerStation) {
        Some(_) => Building::SupportStation,
        None => Building::PowerStation,
    }
}

impl Architect for Wreckage {
    fn about(&self) -> About {
        let summary = "A ruined base: broken paths, rubble, landslides and a key building gone";
        About::new(Role::Start, "wreckage", summary)
            .weight(8.0)
            .radius(RADIUS)
            .tagged(Tag::Base)
            .with_goal()
            .holding_monsters()
            .lore(lore())
    }

    fn bid(&self, site: Site<'_>) -> f64 {
        site.bid_for_home(RADIUS)
    }

    fn oyster(&self, _: &Plan) -> Oyster {
        Oyster::yard()
    }

    fn furnish(&self, cave: &mut Furnishing<'_>, dice: &mut Dice) -> Result<(), NoRoom> {
        let mut base = cave.site().fit_base(&Base::CORE, dice)?;
        let fallen = base.remove(dice.one_of([Building::PowerStation, Building::SupportStation]));
        let fallen = fallen.ok_or_else(|| NoRoom::new("a ruin"))?;
        let mut rubble = fallen.footprint();
        rubble.extend(base.break_paths(0.5, dice));
        cave.build(base);
        rubble.extend(cave.site().floor().into_iter().filter(|_| dice.chance(0.3)));
        for at in rubble {
            // The game's four thicknesses of rubble have ids in a row.
            cave.set_tile(at, Tile::from_id(Tile::RUBBLE.id() + dice.whole(0, 3) as u16));
        }
        // Its crystals lie where it stood.
        cave.add_crystals(fallen.pos(), 3);
        Ok(())
    }

    fn populate(&self, cave: &mut Populating<'_>, dice: &mut Dice) {
        cave.miners(2, dice);
        let site = cave.site();
        let walls = site.plan().tiles().filter(|&at| site.tile(at).is_plain_rock()).collect();
        for at in dice.some(walls, UNSTABLE_WALLS) {
            cave.landslide(at, dice.one_of([45, 75]));
        }
    }

    fn goals(&self, site: Site<'_>, _: &mut Dice) -> Vec<Goal> {
        let kind = missing(site);
        let rebuild = Goal::new(
            Aim::Build(kind),
            &format!("rebuild the {kind}"),
            &format!("rebuilt the {kind}"),
        );
        vec![rebuild, site.crystal_goal(0)]
    }

    fn program(&self, cave: &mut Scripting<'_>, _: &mut Dice) {
        let rebuilt = Trigger::Built(missing(cave.site()));
        let praise = cave.script().say(
            "rebuilt",
            "That is the worst of the damage put right. Now we can get back to mining.",
        );
        cave.script().once(rebuilt, praise);
        cave.hold_waves_until(&[rebuilt], 900);
    }
}

fn lore() -> Lore {
    Lore::default()
        .titles(&["Wreckage", "Ruins", "Aftershock", "Salvage"])
        .premises(&[
            "A cave-in has torn through our base. The paths are broken, and one building is \
             simply gone.",
            "Last night's quake left the base under rubble, and the walls around it are still \
             moving.",
            "What you are about to see was a fine base until the roof came down on it.",
            "Our base here has taken a beating. Expect rubble, cut power lines and more rock on \
             the way down.",
        ])
        .triumphs(&[
            "Nobody would guess that this place was a ruin.",
            "We had written that base off. You proved us wrong.",
        ])
        .regrets(&["The rubble can keep what is left."])
}
