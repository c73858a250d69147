//! `mapwright ran`.

use crate::sandbox::Sandbox;

const WORLD: &str = "#imagefile world.tga\r\n#domversion 600\r\n#terrain 1 0\r\n#terrain 2 16\r\n\
                     #terrain 3 4\r\n#neighbour 1 2\r\n#neighbour 2 3\r\n#start 1\r\n";
const THEME: &str =
    "#RandomizationName = Mine\n#PopulationType = {1-999}\n#Lab_TerrainMountain(1) = {1}";

fn sandbox() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("my maps/wörld.map", WORLD);
    sandbox.write("w.map", WORLD);
    sandbox.write("t.ran", THEME);
    sandbox
}

fn words(line: &str) -> Vec<&str> {
    line.split(' ').collect()
}

#[test]
fn apply_writes_beside_the_map_and_sums_up() {
    let sandbox = sandbox();
    let said = sandbox.run(&["ran", "apply", "my maps/wörld.map", "t.ran"]).stderr;
    for part in ["provinces themed: 2 of 3", "left alone, start: 1", "world.tga"] {
        assert!(said.contains(part), "{said}");
    }
    let written = sandbox.text("my maps/wörld_Mine.map");
    assert!(written.starts_with(&format!("{WORLD}\r\n#land 2\r\n#poptype ")));

    let seed = said.lines().find_map(|line| line.strip_prefix("seed ")).unwrap();
    sandbox.run(&["ran", "apply", "w.map", "t.ran", "--seed", seed, "-o", "again.map"]);
    assert_eq!(sandbox.text("again.map"), written);
}

#[test]
fn an_earlier_result_is_replaced_only_with_force() {
    let sandbox = sandbox();
    sandbox.run(&words("ran apply w.map t.ran --seed 1"));
    let first = sandbox.text("w_Mine.map");
    assert!(sandbox.fail(1, &words("ran apply w.map t.ran --seed 2")).stderr.contains("--force"));
    assert_eq!(sandbox.text("w_Mine.map"), first);
    sandbox.run(&words("ran apply w.map t.ran --seed 2 --force"));
    assert_ne!(sandbox.text("w_Mine.map"), first);
}

#[test]
fn all_planes_are_written_or_none() {
    let sandbox = sandbox();
    sandbox.write("w_plane2.map", "#terrain 1 0");
    sandbox.write("w_Mine_plane2.map", "Someone's work");
    sandbox.fail(1, &words("ran apply w.map t.ran"));
    assert!(!sandbox.path("w_Mine.map").exists());
    sandbox.run(&words("ran apply w.map t.ran -o out.map"));
    assert!(sandbox.text("out_plane2.map").contains("#land 1"));
}

#[test]
fn each_option_reaches_the_randomizer() {
    let sandbox = sandbox();
    sandbox.write("w.map", format!("{WORLD}#land 3"));
    for (option, part) in [
        ("--include-starts", "themed: 2 of 3"),
        ("--include-scripted", "themed: 2 of 3"),
        ("--spare-rings=1", "near a start: 1"),
        ("--share=0", "outside the share: 1"),
        ("--share=40%", "outside the share: 1"),
        ("--game-version=4", "Dominions 4"),
    ] {
        let said = sandbox.run(&["ran", "apply", "w.map", "t.ran", "-o", "out.map", option]).stderr;
        assert!(said.contains(part), "{option}: {said}");
    }
    assert!(sandbox.text("out.map").contains("#lab"), "bit 4 is mountains in Dominions 4");
    sandbox.fail(2, &words("ran apply w.map t.ran --share 40"));
    sandbox.fail(2, &words("ran apply w.map t.ran --game-version 7"));
}

#[test]
fn bad_input_shows_the_faults_of_both_files_and_writes_nothing() {
    let sandbox = sandbox();
    sandbox.write("w.map", "#terrain 1 0\n#terrain 2 sea");
    sandbox.write("t.ran", "\n\n#Lab = {2}");
    let said = sandbox.fail(1, &words("ran apply w.map t.ran -o out.map")).stderr;
    assert!(said.contains("w.map:2") && said.contains("t.ran:3"), "{said}");
    assert!(!sandbox.path("out.map").exists());
}

#[test]
fn check_marks_every_fault() {
    let sandbox = sandbox();
    sandbox
        .write("bad.ran", "#Riders = {1}\n#Fort = Ridres\n#Lab_TerainSea(1) = {1}\n#Temple = {1");
    let said = sandbox.fail(1, &words("ran check bad.ran t.ran")).stderr;
    for part in [
        "bad.ran:2:9",
        "#Fort = Ridres",
        "did you mean `Riders`?",
        "did you mean `TerrainSea`?",
        "bad.ran: 2 errors, 1 warning",
        "t.ran: 0 errors, 0 warnings",
    ] {
        assert!(said.contains(part), "{part}: {said}");
    }
}

#[test]
fn warnings_fail_only_a_strict_check() {
    let sandbox = sandbox();
    sandbox.write("t.ran", "#fort = {1}");
    sandbox.run(&words("ran check t.ran"));
    sandbox.fail(1, &words("ran check --strict t.ran"));
}

#[test]
fn explain_shows_what_apply_drew_and_counts_in_the_named_plane() {
    let sandbox = sandbox();
    sandbox.write("w_plane2.map", "#terrain 1 0");
    sandbox.run(&words("ran apply w.map t.ran --seed 5"));
    let report = sandbox.run(&words("ran explain w_plane2.map t.ran --province 1 --seed 5")).stdout;
    assert!(report.contains("1 in 999") && report.contains("line 2: #PopulationType"), "{report}");
    assert!(report.ends_with(sandbox.text("w_Mine_plane2.map").trim_start_matches("#terrain 1 0")));
    assert_eq!(sandbox.run(&words("ran explain w.map t.ran --province 4 --seed 5")).stdout, report);
    sandbox.fail(1, &words("ran explain w.map t.ran --province 5"));
}

#[test]
fn eval_prints_a_set_and_its_odds() {
    let sandbox = sandbox();
    assert_eq!(sandbox.run(&["ran", "eval", "{7}<x2> U {1-5}"]).stdout, "{1-5,7<x2>}\n");
    assert_eq!(
        sandbox.run(&words("ran eval {0<x6>,1-2} --odds")).stdout,
        "{0<x6>,1-2}\n0: 6 in 8 (75.0%)\n1-2: 2 in 8 (25.0%), each 1 in 8\n"
    );
    assert_eq!(sandbox.run(&words(r"ran eval Dragons\Red --theme dragons")).stdout, "{265-266}\n");
    assert!(sandbox.fail(1, &words("ran eval {5-1}")).stderr.contains("backwards"));
}

#[test]
fn built_in_themes_go_by_name_and_can_be_copied() {
    let sandbox = sandbox();
    assert_eq!(sandbox.run(&words("ran themes")).stdout.lines().count(), 6);
    sandbox.write("copy.ran", sandbox.run(&words("ran themes horse-lords")).stdout);
    sandbox.run(&words("ran apply w.map horse-lords --seed 1"));
    sandbox.run(&words("ran apply w.map copy.ran --seed 1 -o copy.map"));
    assert_eq!(sandbox.text("copy.map"), sandbox.text("w_HorseLords.map"));
    assert!(sandbox.fail(1, &words("ran check dragons.ran")).stderr.contains("just `dragons`"));
}

#[test]
fn a_plane_of_an_earlier_map_stops_the_run() {
    let sandbox = sandbox();
    sandbox.write("out_plane2.map", "#terrain 1 0");
    let said = sandbox.fail(1, &words("ran apply w.map t.ran -o out.map")).stderr;
    assert!(said.contains("out_plane2.map") && !sandbox.path("out.map").exists(), "{said}");
}

#[test]
fn check_and_explain_read_the_games_data() {
    let sandbox = sandbox();
    let columns = "id\tname\taquatic\tamphibian\tpooramphibian\thand\thead\tbody\tfoot\tmisc";
    sandbox.write("d/gamedata/BaseU.csv", format!("{columns}\n7\tReeve\t\t\t\t2\t1\t1\t1\t2"));
    sandbox.write("d/gamedata/BaseI.csv", "id\tname\ttype");
    sandbox.write("d/gamedata/MagicSites.csv", "id\tname");
    sandbox.write("t.ran", "#CommanderNumber = {1}\n#CommanderType = {7<x999>, \"Reve\"}");

    sandbox.run(&words("ran check t.ran --strict"));
    let said = sandbox.fail(1, &words("ran check t.ran --data d --strict")).stderr;
    for part in ["did you mean `Reeve`?", "to drown", "t.ran: 0 errors, 2 warnings"] {
        assert!(said.contains(part), "{part}: {said}");
    }
    let report =
        sandbox.run(&words("ran explain w.map t.ran --province 2 --seed 1 --data d")).stdout;
    assert!(report.contains("CommanderType = 7 \"Reeve\""), "{report}");
    assert!(sandbox.fail(1, &words("ran check t.ran --data nowhere")).stderr.contains("BaseU.csv"));
}
