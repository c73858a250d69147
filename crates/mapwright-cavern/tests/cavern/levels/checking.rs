use mapwright_cavern::{Objective, Text, Tile, UnitKind, Verdict};

use super::*;

#[track_caller]
fn assert_finds(changes: &[(&str, &str)], expected: &[&str]) {
    let level = Level::parse(altered(changes)).unwrap();
    assert_eq!(codes(&level), expected, "{changes:?}: {:#?}", level.check().findings());
}

#[track_caller]
fn assert_script(lines: &str, expected: &[&str]) {
    assert_finds(&[("int Opened=0\n", &format!("int Opened=0\n{lines}\n\n"))], expected);
}

#[test]
fn the_sample_can_be_won() {
    let report = small().check();
    assert!(report.findings().is_empty() && report.is_winnable());
    assert_eq!(report.reachable_crystals(), 25);
}

#[test]
fn a_finding_names_its_tile_and_marks_its_value_even_after_an_edit() {
    let mut level = small();
    level.set_tile((3, 2), Tile::DIRT).unwrap();
    let report = level.check();
    let [finding] = report.findings() else { panic!("{report:?}") };
    let at = finding.location().unwrap();
    assert!(finding.code() == "collapse" && finding.message().contains("3,2") && !report.passes());
    assert_eq!(level.to_string().lines().nth(at.line() - 1), Some(at.excerpt()));
    assert_eq!((&at.excerpt()[at.marked()], at.column()), ("26", 6));
}

#[test]
fn hidden_floor_holds_a_thin_wall_up() {
    let mut level = small();
    for row in [1, 2] {
        level.set_tile((row, 6), Tile::GROUND.with_hidden(true)).unwrap();
    }
    assert_eq!(codes(&level), [""; 0]);
}

#[test]
fn faults_of_structure_are_found() {
    for (old, new, code) in [
        ("biome:lava", "biome:sand", "info"),
        ("initialore:20", "initialore:20\ninitalcrystals:2", "info"),
        ("oxygen:2000/3000", "oxygen:4000/3000", "info"),
        ("2023-08-14-1", "23-8-14", "info"),
        ("blocks{", "extras{", "section"),
        ("Well done.", "Well {done}.", "brace"),
        ("tiles{\n38,", "tiles{\n30,", "border"),
        ("38,42,42,38,38,", "38,42,42,38,99,", "tile-id"),
        ("111,101,", "111,1,", "open-cave"),
        ("height{\n0,", "height{\n5,", "height"),
        ("0,0,20,", "0,0,400,", "slope"),
        ("38,14,14,", "38,14,1,", "foundation"),
        ("Level=2", "Level=4", "building"),
        ("driver=0", "driver=7", "entity"),
        ("UpEngine/", "UpLaser/", "entity"),
        ("Drill/JobPilot", "Drill/Shovel/Hammer/Spanner/JobPilot", "entity"),
        ("X=1050.000 Y=2850.000", "X=2550.000 Y=2850.000", "placement"),
        ("Z=137.150", "Z=90.000", "sunk"),
        ("45.0:5,1/5,2/", "45.0:5,1/\n45.0:5,2/", "hazard"),
        ("45.0:5,1/5,2/", "45.0:2,3/2,4/", "hazard"),
        ("findminer:1", "findminer:5", "objective"),
        ("discovertile:2,9", "discovertile:2,90", "range"),
    ] {
        assert_finds(&[(old, new)], &[code]);
    }
}

#[test]
fn faults_of_the_script_are_found() {
    for (lines, code) in [
        ("if(time:1)[msg:Helo]", "script-undefined"),
        ("if(time:1)[Hello]", "script-undefined"),
        ("miner Who=9", "script-undefined"),
        ("int opened", "script-duplicate"),
        ("int air", "script-reserved"),
        ("when(change:8,1)[Found]", "script-trigger"),
        ("if(time:1) [Found]", "script-space"),
        ("Run::;\nFound; ", "script-space"),
        ("Run::;\n\nFound;", "script-syntax"),
        ("Run::;\nOpened=-1;", "script-syntax"),
        ("Run::;\nOpened=1+2+3;", "script-syntax"),
        ("if(time:1)[wait:1]", "script-syntax"),
        ("string Cut=\"a # b\"", "script-syntax"),
        ("Run::;\npan:1,99;", "range"),
        ("Run::;\nplace:2,2,11;\nplace:2,3,6;", "script-place"),
        ("if(change:8,2:1)[Found]", "undocumented"),
        ("arrow Far\nif(time:1)[showarrow:10,10,Far]", "arrow"),
    ] {
        assert_script(lines, &[code]);
    }
    assert_script(
        "Run::;\nplace:2,2,11;\nwait:1;\n?place:2,3,6;\n((Opened>get(1)(1)))[return][Run]; # fine",
        &[],
    );
}

#[test]
fn only_what_stops_a_level_loading_or_being_won_fails_it() {
    let script = |lines: &str| format!("int Opened=0\n{lines}\n\n");
    for (old, new, passes) in [
        ("0,0,20,", "0,0,1900,".into(), true),
        ("height{\n0,", "height{\n5,".into(), true),
        ("X=1050.000 Y=2850.000", "X=2550.000 Y=2850.000".into(), true),
        ("int Opened=0\n", script("Run::;\n\nFound;"), true),
        ("int Opened=0\n", script("int opened\nif(time:1) [Found]\nif(time:2)[msg:Helo]"), true),
        ("int Opened=0\n", script("if(time:1)[Opend=1]"), false),
        ("int Opened=0\n", script("if(Opend>0)[Found]"), false),
        ("Opened>0", "Opened>>0".into(), false),
        ("Well done.", "Well {done}.".into(), false),
        ("resources: 20", "resources: 26".into(), false),
    ] {
        let report = Level::parse(altered(&[(old, &new)])).unwrap().check();
        assert!(!report.findings().is_empty() && report.passes() == passes, "{new}: {report:?}");
    }
}

#[test]
fn allowing_a_code_drops_its_findings_but_leaves_the_verdict() {
    let report = Level::parse(altered(&[("resources: 20", "resources: 26")])).unwrap().check();
    assert!(!report.clone().allow("slope").passes());
    let allowed = report.allow("win-resources");
    assert!(allowed.passes() && allowed.verdict() == Verdict::Unwinnable);
}

#[test]
fn a_misspelt_name_and_a_curly_quote_are_explained() {
    let text = |new| {
        Level::parse(altered(&[("msg:Hello;", new)])).unwrap().check().findings()[0].to_string()
    };
    assert!(text("msg:Helo;").contains("`Helo` is not declared\n  help: did you mean `Hello`?"));
    assert!(text("Hello=\u{201C}Hi\u{201D};").contains("curly quote"));
}

#[test]
fn the_playthrough_climbs_the_ladder_of_costs() {
    let ban = |switches: &str| format!("int Opened=0\ninit::;\n{switches}\n\n");
    let (no_boats, no_building) = (ban("disable:vehicles;"), ban("disable:buildings;"));
    assert_finds(&[("resources: 20", "resources: 26")], &["win-resources"]);
    assert_finds(&[("int Opened=0\n", &no_boats)], &["win-resources"]);
    assert_finds(
        &[("int Opened=0\n", &no_building)],
        &["win-air", "win-resources", "win-objective"],
    );
    assert_finds(&[("int Opened=0\n", &(no_boats + "if(enter:4,4)[enable:vehicles]\n"))], &[]);
    assert_finds(&[("Opened>0", "Opened>1")], &["win-objective"]);
    assert_finds(&[("Opened>0", "Opened>1"), ("if(change:8,1)", "when(enter:8,1)")], &[]);
}

#[test]
fn solid_rock_bars_the_way_until_a_script_drills_it() {
    let mut level = small();
    for at in [(7, 1), (7, 2)] {
        level.set_tile(at, Tile::SOLID_ROCK).unwrap();
    }
    assert!(!level.check().is_winnable());
    let script = format!("if(enter:5,1)[drill:7,1]\n{}", level.text(Text::Script));
    level.set_text(Text::Script, &script).unwrap();
    assert!(level.check().is_winnable());
}

#[test]
fn a_level_needs_a_start_and_something_left_to_do() {
    let mut level = small();
    level.set_objectives([Objective::Resources { crystals: 0, ore: 20, studs: 0 }]).unwrap();
    assert_eq!(codes(&level), ["objective"]);
    level.set_objectives([]).unwrap();
    level.retain_units(|unit| matches!(unit.kind(), UnitKind::Creature(_)));
    assert_eq!(codes(&level), ["win-start", "objective"]);
}
