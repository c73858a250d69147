//! Architects from outside the crate.

use mapwright_cavern::kit::*;
use mapwright_cavern::{Cavern, Generator, Limits, Role, Settings, Text, architects};

// Compiled here, the built-in architects can see nothing but the public API.
#[path = "../../src/architects/features/mod.rs"]
mod features;
#[path = "../../src/architects/starts/mod.rs"]
mod starts;
#[path = "../../src/architects/terrain.rs"]
mod terrain;

#[test]
fn every_built_in_architect_is_written_with_the_public_api() {
    let copies = [starts::all(), features::all(), terrain::all()].concat();
    assert_eq!(copies.len(), architects().count());
    for (copy, original) in copies.iter().zip(architects()) {
        assert!(format!("{:?}", copy.about()).contains(original.name()));
    }
}

#[derive(Clone)]
struct Pantry {
    about: About,
    furnish: fn(&mut Furnishing<'_>),
    program: fn(&mut Scripting<'_>),
}

fn pantry() -> Pantry {
    let lore = Lore::default().premises(&["There is a pantry in {place}."]);
    Pantry {
        about: About::new(Role::Feature, "pantry", "A store").weight(0.03).with_goal().lore(lore),
        furnish: |cave| cave.add_crystals(cave.site().plan().focus(), 77),
        program: |cave| cave.on_discovery("Lunch!", &Vec::from_iter(cave.score())),
    }
}

impl Architect for Pantry {
    fn about(&self) -> About {
        self.about.clone()
    }

    fn bid(&self, site: Site<'_>) -> f64 {
        // What later steps decide reads as empty.
        assert!(site.floor().is_empty() && !site.is_reserved(Pos::new(-9, i32::MAX)));
        assert!(site.sealed_stretch().is_none() && site.crystals_in_reach() == 0);
        f64::from(site.plan().is_firm_cave())
    }

    fn prime(&self, plan: &mut Priming<'_>, _: &mut Dice) {
        plan.hide();
    }

    fn oyster(&self, _: &Plan) -> Oyster {
        Oyster::home()
    }

    fn furnish(&self, cave: &mut Furnishing<'_>, _: &mut Dice) -> Result<(), NoRoom> {
        cave.site().require_floor(3)?;
        (self.furnish)(cave);
        Ok(())
    }

    fn goals(&self, _: Site<'_>, _: &mut Dice) -> Vec<Goal> {
        vec![Goal::new(Aim::Tally(1), "find the pantry", "found the pantry")]
    }

    fn program(&self, cave: &mut Scripting<'_>, _: &mut Dice) {
        (self.program)(cave);
    }
}

fn small() -> Settings {
    Settings::default().size(40)
}

#[test]
fn an_outsider_can_be_forced_favoured_and_banned() {
    let generator = Generator::new().architect(pantry());
    let count = |settings: Settings| {
        let has_it = |&seed: &u64| {
            let planning =
                generator.outlines(&settings.clone().seed(seed)).unwrap().planning().unwrap();
            planning.snapshot().plans().iter().any(|plan| plan.architect() == Some("pantry"))
        };
        (1..=20).filter(has_it).count()
    };
    assert_eq!(count(small().force("pantry")), 20);
    assert!(count(small().favour("pantry")) > count(small()) + 2);
    assert_eq!(count(small().favour("pantry").ban("pantry")), 0);
    assert_eq!(Cavern::generate(&small().force("pantry")).unwrap_err().code(), "bad-setting");
}

#[test]
fn a_level_has_its_outsider_and_records_it() {
    let generator = Generator::new().architect(pantry());
    let settings = generator.parse_settings("size = 40\nforce = ['pantry']", &Limits::default());
    let level = generator.generate(&settings.unwrap()).unwrap().into_level();
    assert!(level.tiles().any(|(at, _)| level.crystals(at) >= 77));
    assert!(
        level.text(Text::Briefing).contains("There is a pantry in")
            && level.text(Text::Script).contains("Lunch!")
    );

    let error = Settings::recorded_in(&level).unwrap_err();
    assert!(error.code() == "missing-architect" && error.to_string().contains("pantry"));
    let again = generator.generate(&generator.settings_recorded_in(&level).unwrap());
    assert_eq!(again.unwrap().level(), &level);
}

#[test]
fn an_outsider_that_breaks_the_rules_is_named() {
    let named = |name| About::new(Role::Feature, name, "");
    let described = |about| Pantry { about, ..pantry() };
    let furnished = |furnish| Pantry { furnish, ..pantry() };
    for (architect, words) in [
        (described(named("trove")), "another has that name"),
        (described(named("My Pantry")), "lower-case"),
        (described(named("pantry").weight(f64::NAN)), "weight"),
        (described(named("pantry").lore(Lore::default().premises(&["{oops}"]))), "curly brace"),
        (furnished(|cave| cave.add_crystals(Pos::new(-1, 5), 1)), "pantry, in `fine`"),
        (furnished(|cave| cave.set_tile(cave.site().plan().focus(), Tile::DIRT)), "cannot turn"),
        (furnished(|cave| cave.set_focus(Pos::new(2, 2))), "not in the rings"),
    ] {
        let error =
            Generator::new().architect(architect).generate(&small().force("pantry")).unwrap_err();
        assert!(error.code() == "bad-architect" && error.to_string().contains(words), "{error}");
    }
}

#[test]
fn an_outsider_cannot_make_a_level_that_cannot_be_won() {
    let generator = Generator::new().architect(Pantry { program: |_| {}, ..pantry() });
    let error = generator.generate(&small().size(32).force("pantry")).unwrap_err();
    assert!(error.to_string().contains("pantry"), "{error}");
}
