//! Adds a set piece from outside the crate: a shrine that the player must find and walk into.
//!
//! `cargo run -p mapwright-cavern --example own_set_piece`

use mapwright_cavern::kit::*;
use mapwright_cavern::{Error, Generator, Settings, Text};

struct Shrine;

impl Architect for Shrine {
    fn about(&self) -> About {
        let lore = Lore::default()
            .titles(&["Shrine"])
            .premises(&["Somebody paved a floor in {place}, long before we came."])
            .triumphs(&["The historians are beside themselves."]);
        About::new(Role::Feature, "shrine", "A paved floor in a far cave, with an offering")
            .weight(0.5)
            .radius(5)
            .with_goal()
            .lore(lore)
    }

    fn bid(&self, site: Site<'_>) -> f64 {
        f64::from(site.plan().is_firm_cave() && site.plan().hops() >= 4)
    }

    fn prime(&self, plan: &mut Priming<'_>, _: &mut Dice) {
        plan.hide();
        plan.flatten();
    }

    fn oyster(&self, _: &Plan) -> Oyster {
        Oyster::new(&[Band::new(BandMaterial::Ground, 3, 1), Band::new(BandMaterial::Hard, 2, 0)])
    }

    fn furnish(&self, cave: &mut Furnishing<'_>, dice: &mut Dice) -> Result<(), NoRoom> {
        let paving = cave.site().require_floor(9)?[..9].to_vec();
        for &at in &paving {
            cave.set_tile(at, Tile::PATH);
        }
        cave.heap(&paving, dice.whole(8, 12), dice);
        Ok(())
    }

    fn goals(&self, _: Site<'_>, _: &mut Dice) -> Vec<Goal> {
        vec![Goal::new(Aim::Tally(1), "enter the shrine", "entered the shrine")]
    }

    fn cutscene_bid(&self, _: Site<'_>) -> u8 {
        4
    }

    fn program(&self, cave: &mut Scripting<'_>, _: &mut Dice) {
        cave.on_discovery("There is the shrine. Send someone to its middle.", &[]);
        let middle = cave.site().plan().focus();
        let mut events = Vec::from_iter(cave.score());
        let script = cave.script();
        events.extend([Event::Shake(2), script.say("entered", "The floor hums underfoot.")]);
        let entered = script.chain("enter", "Someone stands in the shrine.", &events);
        script.once(Trigger::Enter(middle), entered);
    }
}

fn main() -> Result<(), Error> {
    let generator = Generator::new().architect(Shrine);
    let cavern = generator.generate(&Settings::default().seed(7).force("shrine"))?;
    println!("set pieces: {}\n", cavern.set_pieces().join(", "));
    println!("{}", cavern.level().text(Text::Briefing));
    Ok(())
}
