//! `mapwright automap`.

use std::path::Path;

use serde_json::Value;

use crate::sandbox::Sandbox;

/// A sandbox with the sample island in `folder`.
pub(crate) fn island(folder: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    add_island(&sandbox, folder);
    sandbox
}

pub(crate) fn add_island(sandbox: &Sandbox, folder: &str) {
    let sample = Path::new(env!("CARGO_MANIFEST_DIR")).join("../mapwright-automap/samples/island");
    for part in ["", "rules"] {
        for file in std::fs::read_dir(sample.join(part))
            .unwrap()
            .flatten()
            .filter(|entry| entry.path().is_file())
        {
            let name = Path::new(folder).join(part).join(file.file_name());
            sandbox.write(name.to_str().unwrap(), std::fs::read(file.path()).unwrap());
        }
    }
}

pub(crate) fn edit(sandbox: &Sandbox, name: &str, from: &str, to: &str) {
    assert!(sandbox.text(name).contains(from));
    sandbox.write(name, sandbox.text(name).replace(from, to));
}

#[test]
fn apply_writes_the_result_and_says_what_it_did_in_which_dialect() {
    let sandbox = island("my maps");
    let said = sandbox
        .run(&["automap", "apply", "my maps/island.tmx", "--timings", "-o", "out.tmx"])
        .stderr;
    assert!(
        said.contains("3 objects added, 3 layers added, 1 tileset added; Tiled dialect, because"),
        "{said}"
    );
    assert!(
        said.contains("load_ms=") && said.contains(" automap_ms=") && !said.contains("warning"),
        "{said}"
    );
    assert!(sandbox.text("out.tmx").contains("source=\"my maps/terrain.tsx\""));
}

#[test]
fn check_fails_until_the_map_is_up_to_date_and_writes_nothing() {
    let sandbox = island("");
    let before = sandbox.read("island.tmx");
    assert!(
        sandbox
            .fail(1, &["automap", "apply", "island.tmx", "--check"])
            .stderr
            .contains("would change")
    );
    assert_eq!(sandbox.read("island.tmx"), before);
    sandbox.run(&["automap", "apply", "island.tmx", "--in-place"]);
    sandbox.run(&["automap", "apply", "island.tmx", "--check", "--skip-existing-objects"]);
    assert!(
        sandbox
            .fail(1, &["automap", "apply", "island.tmx", "--check"])
            .stderr
            .contains("already had")
    );
}

#[test]
fn the_result_depends_on_the_seed_and_the_file_name_but_not_on_threads() {
    let sandbox = island("");
    sandbox.write("other.tmx", sandbox.read("island.tmx"));
    let result = |map: &str, more: &[&str]| {
        sandbox.run(&[&["automap", "apply", map, "-o", "out.tmx"], more].concat());
        sandbox.read("out.tmx")
    };
    let usual = result("island.tmx", &[]);
    assert!(
        result("island.tmx", &["--jobs", "1"]) == usual
            && result("island.tmx", &["--seed", "0"]) == usual
    );
    assert!(result("island.tmx", &["--seed", "1"]) != usual && result("other.tmx", &[]) != usual);
    assert!(
        result("island.tmx", &["--origin", "-5,0"]) == result("other.tmx", &["--origin", "-5,0"])
    );
}

#[test]
fn a_folder_run_spares_rule_maps_uses_each_manifest_and_names_the_bad_map_last() {
    let sandbox = island("maps");
    add_island(&sandbox, "maps/north");
    sandbox.write("maps/north/rules.txt", "[isl*]\nrules/sea.tmx\n[other*]\nrules/paths.tmx\n");
    sandbox.write("maps/broken.tmx", "<map");
    let said = sandbox.fail(1, &["automap", "apply", "maps", "-o", "maps/out"]).stderr;
    assert!(
        said.contains("3 maps: 2 changed, 0 unchanged, 1 failed")
            && said.trim_end().ends_with("broken.tmx"),
        "{said}"
    );
    assert!(
        sandbox.text("maps/out/island.tmx").contains("Details")
            && !sandbox.text("maps/out/north/island.tmx").contains("Details")
    );
    assert!(
        !sandbox.path("maps/out/rules").exists() && !sandbox.path("maps/out/north/rules").exists()
    );

    std::fs::remove_file(sandbox.path("maps/broken.tmx")).unwrap();
    sandbox.run(&["automap", "apply", "maps", "-o", "maps/out"]);
    assert!(
        sandbox
            .fail(1, &["automap", "apply", "maps", "--seed", "2", "-o", "maps/out"])
            .stderr
            .contains("--force")
    );
    sandbox.run(&["automap", "apply", "maps", "--seed", "2", "--force", "-o", "maps/out"]);
}

#[test]
fn a_fault_in_shared_rules_is_told_once() {
    let sandbox = island("");
    (0..5).for_each(|copy| sandbox.write(&format!("copy{copy}.tmx"), sandbox.read("island.tmx")));
    edit(&sandbox, "rules.txt", "sea.tmx", "see.tmx");
    let said = sandbox.fail(1, &["automap", "apply", ".", "--check"]).stderr;
    assert!(
        said.matches("cannot find").count() == 1
            && said.contains("rules.txt:2:1")
            && said.contains("6 failed"),
        "{said}"
    );
}

#[test]
fn colliding_outputs_and_rule_maps_as_targets_are_refused() {
    let sandbox = island("a");
    add_island(&sandbox, "b");
    assert!(
        sandbox
            .fail(1, &["automap", "apply", "a/island.tmx", "b/island.tmx", "-o", "out"])
            .stderr
            .contains("would both be")
    );
    assert!(!sandbox.path("out").exists());
    sandbox.fail(2, &["automap", "apply", "a", "-o", "out.tmx"]);
    sandbox.fail(2, &["automap", "apply", "a/island.tmx"]);
    let own = ["automap", "apply", "a/rules/sea.tmx", "--rules", "a/rules.txt", "--in-place"];
    assert!(sandbox.fail(1, &own).stderr.contains("one of the rule maps"));
}

#[test]
fn a_missing_image_stops_the_run_unless_told_to_keep_going() {
    let sandbox = island("");
    std::fs::remove_file(sandbox.path("terrain.png")).unwrap();
    let said = sandbox.fail(1, &["automap", "apply", "island.tmx", "-o", "out.tmx"]).stderr;
    assert!(
        said.contains("cannot find terrain.png")
            && said.contains("--keep-going")
            && !sandbox.path("out.tmx").exists(),
        "{said}"
    );
    sandbox.run(&["automap", "apply", "island.tmx", "--keep-going", "-o", "out.tmx"]);
    assert!(!sandbox.text("out.tmx").contains("Details"));
}

#[test]
fn a_damaged_map_is_left_untouched() {
    let sandbox = island("");
    edit(&sandbox, "island.tmx", "1,1,1\n</data>", "1\n</data>");
    let before = sandbox.read("island.tmx");
    assert!(
        sandbox
            .fail(1, &["automap", "apply", "island.tmx", "--in-place"])
            .stderr
            .contains("has 440 cells, but 26x17 is 442")
    );
    assert_eq!(sandbox.read("island.tmx"), before);
}

#[test]
fn rules_lists_a_manifest_and_for_a_map_its_matches() {
    let sandbox = island("");
    let listed = sandbox.run(&["automap", "rules", "rules.txt"]).stdout;
    assert!(
        listed.contains("coast.tmx: 15 rules")
            && listed.contains("DeleteTiles = true")
            && !listed.contains("matches"),
        "{listed}"
    );
    let json: Value =
        serde_json::from_str(&sandbox.run(&["automap", "rules", "island.tmx", "--json"]).stdout)
            .unwrap();
    assert_eq!((&json["dialect"], &json["rule_maps"][2]["radius"]), (&"tiled".into(), &1.into()));
    assert_eq!(
        json["rule_maps"][3]["rules"]
            .as_array()
            .unwrap()
            .iter()
            .filter(|rule| rule["matches"] == 3)
            .count(),
        1
    );

    edit(&sandbox, "rules/sea.tmx", "input_Sketch", "input Sketch");
    let broken = sandbox.fail(1, &["automap", "rules", "island.tmx"]);
    assert!(
        broken.stdout.contains("sea.tmx: 0 rules, has errors")
            && broken.stdout.contains("15 rules")
    );
    assert!(broken.stderr.contains("did you mean \"input_Sketch\"?"), "{}", broken.stderr);
}

#[test]
fn explain_names_the_writer_and_the_near_misses() {
    let sandbox = island("");
    let text =
        sandbox.run(&["automap", "explain", "island.tmx", "--at", "7,1", "--closest", "2"]).stdout;
    assert!(
        text.contains("\"Ground\" gets tile 20 of \"terrain\" from rule 7 at 5,5")
            && text.matches("conditions hold").count() == 2
    );
    let json: Value = serde_json::from_str(
        &sandbox.run(&["automap", "explain", "island.tmx", "--at", "7,1", "--json"]).stdout,
    )
    .unwrap();
    assert_eq!(json["writes"][0]["rule"]["number"], 7);
    assert_eq!(json["near_misses"][0]["failed_tile"]["found"], "tile 0 of \"sketch\"");
    assert!(
        sandbox
            .fail(1, &["automap", "explain", "island.tmx", "--at", "26,0"])
            .stderr
            .contains("outside the map")
    );
}
