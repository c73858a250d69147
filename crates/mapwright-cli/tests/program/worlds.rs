//! `mapwright automap apply --rebuild`, and worlds.

use crate::automap::{edit, island};
use crate::sandbox::Sandbox;

#[test]
fn a_rebuild_finds_a_stale_map_and_then_changes_no_byte() {
    let sandbox = island("");
    let rebuild = |last| ["automap", "apply", "island.tmx", "--rebuild", last];
    let said = sandbox.run(&rebuild("--in-place")).stderr;
    assert!(said.contains(r#"generated layers: "Ground", "Details", "Doors""#), "{said}");
    let first = sandbox.read("island.tmx");
    sandbox.run(&rebuild("--in-place"));
    sandbox.run(&rebuild("--check"));
    assert_eq!(sandbox.read("island.tmx"), first);

    // No rule takes the door away, so only a rebuild sees that it is wrong.
    edit(&sandbox, "rules/details.tmx", r#"name="door""#, r#"name="gate""#);
    sandbox.fail(1, &rebuild("--check"));
    sandbox.run(&rebuild("--in-place"));
    assert!(!sandbox.text("island.tmx").contains(r#"name="door""#));
}

#[test]
fn a_misspelt_painted_layer_stops_the_rebuild() {
    let sandbox = island("");
    let before = sandbox.read("island.tmx");
    let arguments =
        ["automap", "apply", "island.tmx", "--rebuild", "--painted", "Skech", "--in-place"];
    assert!(sandbox.fail(1, &arguments).stderr.contains(r#"did you mean "Sketch"?"#));
    assert_eq!(sandbox.read("island.tmx"), before);
}

/// Two copies of the island, the second at pixel `x`.
fn two_islands(x: i32) -> Sandbox {
    let sandbox = island("");
    sandbox.write("east.tmx", sandbox.read("island.tmx"));
    let maps = format!(
        r#"{{"fileName":"island.tmx","x":0,"y":0}},{{"fileName":"east.tmx","x":{x},"y":0}}"#
    );
    sandbox.write("land.world", format!(r#"{{"maps":[{maps}],"type":"world"}}"#));
    sandbox
}

#[test]
fn a_world_goes_to_a_folder_with_its_file() {
    let sandbox = two_islands(416);
    sandbox.fail(1, &["automap", "apply", "land.world", "--rebuild", "--check"]);
    let said =
        sandbox.run(&["automap", "apply", "./land.world", "--rebuild", "-o", "built"]).stderr;
    assert!(
        said.contains("2 maps, 2 changed") && said.contains("held at once, since rule"),
        "{said}"
    );
    assert_eq!(sandbox.names("built"), ["east.tmx", "island.tmx", "land.world"]);
    sandbox.run(&[
        "automap",
        "apply",
        "built/land.world",
        "--rules",
        "rules.txt",
        "--rebuild",
        "--check",
    ]);
}

#[test]
fn a_world_is_saved_whole_or_not_at_all() {
    let sandbox = two_islands(416);
    sandbox.write("built/east.tmx", "mine");
    sandbox.fail(1, &["automap", "apply", "land.world", "-o", "built"]);
    assert_eq!(sandbox.names("built"), ["east.tmx"]);

    let sandbox = two_islands(400);
    let said = sandbox.fail(1, &["automap", "apply", "land.world", "--in-place"]).stderr;
    assert!(said.contains("island.tmx and east.tmx overlap"), "{said}");
    assert_eq!(sandbox.read("east.tmx"), sandbox.read("island.tmx"));
}

#[test]
fn rules_gives_the_reach_or_the_rule_that_has_none() {
    let sandbox = island("");
    assert!(
        sandbox.run(&["automap", "rules", "rules/coast.tmx"]).stdout.contains("reach: 1 cell\n")
    );
    let said = sandbox.run(&["automap", "rules", "rules.txt"]).stdout;
    assert!(said.contains("reach: no bound, since rule") && said.contains("details.tmx"), "{said}");
}
