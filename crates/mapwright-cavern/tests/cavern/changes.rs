//! A caller's own steps.

use std::sync::{Arc, Mutex};

use mapwright_cavern::kit::{Event, Trigger};
use mapwright_cavern::{
    Cavern, Change, Creature, Error, Fluid, Generator, PathKind, Pos, Settings, Step, Text, Tile,
    Unit,
};

type Hook = fn(&mut Change<'_>) -> Result<(), Error>;

fn settings() -> Settings {
    Settings::default().seed(2).size(40).force("fresh-start").unusual_caves(0.0)
}

fn with(step: Step, hook: Hook) -> Result<Cavern, Error> {
    Generator::new().after(step, hook).generate(&settings())
}

fn home(change: &Change<'_>) -> Pos {
    change.snapshot().anchor().unwrap().focus()
}

#[test]
fn hooks_run_after_all_32_steps_and_those_that_only_look_change_nothing() {
    let seen = Arc::new(Mutex::new(Vec::new()));
    let mut generator = Generator::new();
    for &step in Step::ALL {
        let seen = Arc::clone(&seen);
        generator = generator.after(step, move |change| {
            change.dice().unit();
            seen.lock().unwrap().push(change.step());
            Ok(())
        });
    }
    let cavern = generator.generate(&settings()).unwrap();
    assert_eq!(*seen.lock().unwrap(), Step::ALL);
    assert_eq!(cavern.level(), Cavern::generate(&settings()).unwrap().level());
}

#[test]
fn each_kind_of_change_reaches_a_sound_level() {
    let cases: [(Step, Hook); 15] = [
        (Step::Partition, |change| change.remove_baseplate(0)),
        (Step::Discriminate, |change| {
            change.move_cave(0, change.snapshot().baseplates().len() - 1)
        }),
        (Step::Weave, |change| change.remove_path(change.snapshot().paths().len() - 1)),
        (Step::Measure, |change| change.set_radius(0, 10)),
        (Step::Flood, |change| {
            (0..5).try_for_each(|plan| change.set_fluid(plan, Some(Fluid::Water)))
        }),
        (Step::Establish, |change| change.set_budget(0, 500, 0)),
        (Step::Sand, |change| change.set_tile(home(change).offset(1, 1), Tile::WATER)),
        (Step::Annex, |change| change.set_tile(home(change).offset(2, 0), Tile::RUBBLE)),
        (Step::Fence, |change| change.set_resources(home(change), 9, 9)),
        (Step::Strataflux, |change| change.set_height((1, 1), 77)),
        (Step::Discover, |change| {
            change.add_unit(Unit::creature(Creature::Bat, home(change))).map(drop)
        }),
        (Step::Aerate, |change| change.set_air(Some(1234))),
        (Step::Enscribe, |change| change.set_name("Mine")),
        (Step::Adjure, |change| {
            change.script().map(|script| script.once(Trigger::Time(9), Event::Shake(1)))
        }),
        (Step::Program, |change| change.level_mut()?.set_info("initialore", 7)),
    ];
    let without_comments = |cavern: Cavern| {
        let mut level = cavern.into_level();
        level.set_text(Text::Comments, "").unwrap();
        level
    };
    let usual = without_comments(Cavern::generate(&settings()).unwrap());
    for (step, hook) in cases {
        let cavern = with(step, hook).unwrap_or_else(|error| panic!("{step}: {error}"));
        assert!(cavern.level().text(Text::Comments).contains(&format!("a change after {step}")));
        assert_ne!(without_comments(cavern), usual, "{step}");
    }
}

#[test]
fn a_change_that_breaks_a_later_step_is_an_error_that_names_it() {
    let no_paths: Hook =
        |change| (0..change.snapshot().paths().len()).try_for_each(|_| change.remove_path(0));
    let cases: [(Step, Hook, &str); 10] = [
        (
            Step::Partition,
            |change| loop {
                change.remove_baseplate(0)?;
            },
            "`discriminate`",
        ),
        (Step::Triangulate, no_paths, "`span`"),
        (Step::Weave, no_paths, "`establish`"),
        (Step::Pearl, |change| change.set_radius(0, 9), "`pearl` has grown"),
        (Step::Span, |change| change.set_tile((5, 5), Tile::DIRT), "needs `rough`"),
        (Step::Rough, |change| change.set_tile(home(change), Tile::LAVA), "`fine`"),
        (Step::Fine, |change| change.set_tile(home(change), Tile::DIRT), "`adjure`"),
        (Step::Discover, |change| change.set_tile((5, 5), Tile::DIRT), "`fence` has cropped"),
        (Step::Sand, |change| change.set_tile((i32::MIN, 5), Tile::DIRT), "off the map"),
        (Step::Serialize, |change| change.level_mut()?.set_objectives([]), "the checker finds"),
    ];
    for (step, hook, words) in cases {
        let error = with(step, hook).unwrap_err();
        let text = error.to_string();
        assert!(error.code() == "bad-change" && text.contains(words), "{text}");
        assert!(text.contains(&format!("`{step}`")), "{text}");
    }
}

#[test]
fn walling_the_start_in_is_refused() {
    let error = with(Step::Sand, |change| {
        let home = home(change);
        let tiles: Vec<Pos> =
            change.snapshot().level().unwrap().tiles().map(|(at, _)| at).collect();
        let mut ring = tiles.into_iter().filter(|at| (3.0..8.0).contains(&at.distance(home)));
        ring.try_for_each(|at| change.set_tile(at, Tile::SOLID_ROCK))
    });
    assert!(error.unwrap_err().to_string().contains("is cut off"));
}

#[test]
fn the_checker_has_the_last_word_on_a_changed_phase() {
    let masonry = Generator::new()
        .outlines(&settings().size(32))
        .unwrap()
        .planning()
        .unwrap()
        .masonry()
        .unwrap();
    let in_a_wall = Unit::creature(Creature::Bat, (0, 0));
    let spoilt = masonry.plastic().unwrap().change(|change| change.add_unit(in_a_wall).map(drop));
    let error = spoilt.unwrap().ephemera().unwrap_err();
    assert_eq!(error.code(), "bad-change");
    assert!(
        ["`serialize`", "`populate`", "in a wall"]
            .iter()
            .all(|words| error.to_string().contains(words)),
        "{error}"
    );
}

#[test]
fn a_path_that_is_added_takes_the_place_of_one_that_is_removed() {
    let outlines = Generator::new().outlines(&settings().best_loops(0).random_loops(0)).unwrap();
    let ends = outlines.snapshot().paths()[0].baseplates().to_vec();
    let changed = outlines.change(|change| {
        change.remove_path(0)?;
        change.add_path(ends[0], ends[ends.len() - 1])
    });
    let changed = changed.unwrap();
    assert!(changed.snapshot().paths().iter().all(|path| path.kind() == PathKind::Spanning));
}
