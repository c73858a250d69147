use mapwright_cavern::{Building, Creature, Objective, Pos, Text, Tile, Unit, UnitKind, Vehicle};

use super::*;

#[test]
fn edits_are_written_and_read_back() {
    let mut level = small();
    level.set_info("LevelName", "\u{3A9}mega").unwrap();
    level.remove_info("oxygen").unwrap();
    level.set_text(Text::Success, "One\r\nTwo").unwrap();
    level.set_landslide((1, 5), Some(12.34)).unwrap();
    level.set_landslide((1, 6), Some(12.26)).unwrap();
    level.set_erosion((8, 4), None).unwrap();
    level.retain_units(|unit| unit.kind() != UnitKind::Creature(Creature::LavaMonster));
    let text = level.to_string();
    assert!(text.contains("45.0:5,2/\r\n12.3:5,1/6,1/\r\n") && text.contains("30.0/10.0:4,9/\r\n"));
    let read = Level::parse(mapwright_cavern::Source::decode("", level.to_bytes())).unwrap();
    assert_eq!((&read, read.oxygen(), read.units().len(), codes(&read)), (&level, None, 4, vec![]));
}

#[test]
fn an_added_unit_gets_its_id_its_height_and_its_foundation() {
    let mut level = small();
    let miner = level.add_unit(Unit::miner((3, 2), &["Drill", "JobDriver"])).unwrap();
    assert_eq!((miner.id(), miner.world_position()), (Some(2), [750.0, 1050.0, 62.15]));
    let scout = Unit::vehicle(Vehicle::HoverScout, (3, 2))
        .with_field("Essential", true)
        .with_field("driver", 2);
    level.add_unit(scout.facing(0.0)).unwrap();
    level.add_unit(Unit::building(Building::PowerStation, (4, 4)).facing(270.0)).unwrap();
    assert_eq!([(4, 4), (4, 3), (3, 4)].map(|at| level.tile(at)), [Some(Tile::FOUNDATION); 3]);
    assert!(level.to_string().contains(
        "Y=-90.000000 R=0.000000 Scale X=1.000 Y=1.000 Z=1.000,driver=2,ID=1,Essential=true"
    ));
    assert_eq!((codes(&level), Level::parse(level.to_string()).unwrap()), (vec![], level));
}

#[test]
fn what_the_file_could_not_hold_is_refused_and_changes_nothing() {
    let mut level = small();
    let sneaky = Objective::Variable { condition: "a>0/b".into(), text: "c".into() };
    let refusals = [
        level.set_text(Text::Briefing, "a\n}\nscript{").unwrap_err(),
        level.set_info("levelname", "a\nbiome:ice").unwrap_err(),
        level.set_info("rowcount", 9).unwrap_err(),
        level.set_tile((12, 0), Tile::GROUND).unwrap_err(),
        level.set_crystals((1, 1), u32::MAX).unwrap_err(),
        level.set_landslide((1, 5), Some(f64::NAN)).unwrap_err(),
        level.set_objectives([sneaky]).unwrap_err(),
        level.add_unit(Unit::building(Building::Docks, Pos::new(i32::MAX, i32::MIN))).unwrap_err(),
        level.add_unit(Unit::miner((2, 2), &["a,b"])).unwrap_err(),
    ];
    let expected = [
        "brace",
        "bad-value",
        "bad-value",
        "range",
        "bad-value",
        "bad-value",
        "bad-value",
        "range",
        "bad-value",
    ];
    assert_eq!((refusals.map(|error| error.code()), level), (expected, small()));
}

#[test]
fn a_name_reaches_the_picture_only_as_dots() {
    let mut level = small();
    level.set_info("levelname", "<script>&").unwrap();
    let svg = level.to_svg();
    assert!(!svg.contains("script") && !svg.contains('&') && svg != small().to_svg());
}

#[test]
fn a_picture_tells_every_latin_1_letter_of_a_name_from_a_question_mark() {
    let mut level = small();
    let mut picture = |letter: char| {
        level.set_info("levelname", format!("Caf{letter}")).unwrap();
        level.to_svg()
    };
    let unknown = picture('?');
    assert!(('\u{C0}'..='\u{FF}').all(|letter| picture(letter) != unknown));
    assert_ne!(picture('\u{E9}'), picture('e'));
    assert_eq!(picture('\u{4E2D}'), unknown);
}
