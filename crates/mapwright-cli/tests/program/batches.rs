//! Commands that take many maps.

use crate::automap::{add_island, edit, island};

#[test]
fn convert_and_render_keep_subfolders_and_go_on_after_a_bad_map() {
    let sandbox = island("maps");
    sandbox.write("maps/broken.tmx", "<map");
    let said =
        sandbox.fail(1, &["tmx", "convert", "maps", "--encoding", "zlib", "-o", "out"]).stderr;
    assert!(said.contains("0 unchanged, 1 failed") && said.contains("failed: maps"), "{said}");
    assert!(sandbox.text("out/island.tmx").contains("\"../maps/sketch.tsx\""));
    assert!(sandbox.text("out/rules/sea.tmx").contains("zlib"));

    let render = ["tmx", "render", "maps/island.tmx", "maps/rules/sea.tmx", "-o", "pictures"];
    sandbox.run(&render);
    assert_eq!(sandbox.names("pictures"), ["island.png", "sea.png"]);
    let smaller = [&render[..], &["--scale", "0.5"]].concat();
    assert!(sandbox.fail(1, &smaller).stderr.contains("--force"));
    sandbox.run(&[&smaller[..], &["--force"]].concat());
    sandbox.fail(2, &["tmx", "render", "maps", "-o", "all.png"]);
}

#[test]
fn a_picture_does_not_replace_an_image_that_a_later_map_needs() {
    let sandbox = island("");
    let blank =
        r#"<map orientation="orthogonal" width="1" height="1" tilewidth="8" tileheight="8"/>"#;
    sandbox.write("sketch.tmx", blank);
    let before = sandbox.read("sketch.png");
    let render = ["tmx", "render", "sketch.tmx", "island.tmx", "-o", ".", "--force", "-j", "1"];
    assert!(sandbox.fail(1, &render).stderr.contains("[output-is-input]"));
    assert_eq!(sandbox.read("sketch.png"), before);
}

#[test]
fn every_map_that_is_left_out_is_accounted_for() {
    let sandbox = island("");
    sandbox.write("draft.tmx", sandbox.read("rules/sea.tmx"));
    edit(&sandbox, "draft.tmx", "../", "");
    let said = sandbox.run(&["automap", "apply", "rules/sea.tmx", ".", "-o", "out"]).stderr;
    for part in ["sea.tmx: skipped", "left out 3 rule maps", "[skipped-map]", "draft.tmx"] {
        assert!(said.contains(part), "{said}");
    }
    assert_eq!(sandbox.names("out"), ["island.tmx"]);
}

#[cfg(unix)]
#[test]
fn a_linked_folder_is_named_and_can_be_taken_in() {
    let sandbox = island("maps");
    add_island(&sandbox, "elsewhere");
    std::os::unix::fs::symlink("../elsewhere", sandbox.path("maps/north")).unwrap();
    let said = sandbox.run(&["automap", "apply", "maps", "--in-place"]).stderr;
    assert!(said.contains("maps/north is a link") && said.contains("1 map:"), "{said}");
    let said = sandbox.run(&["automap", "apply", "maps", "maps/north", "--in-place"]).stderr;
    assert!(!said.contains("is a link") && said.contains("2 maps:"), "{said}");
}

#[test]
fn json_maps_in_a_folder_are_named_until_they_are_asked_for() {
    let sandbox = island("");
    sandbox.run(&["tmx", "convert", "island.tmx", "-o", "export.json"]);
    sandbox.write("package.json", "{}");
    let said = sandbox.run(&["automap", "apply", ".", "-o", "out"]).stderr;
    assert!(said.contains("--json-maps") && said.contains("export.json"), "{said}");
    assert_eq!(sandbox.names("out"), ["island.tmx"]);
    sandbox.run(&["automap", "apply", ".", "--json-maps", "-o", "out"]);
    assert_eq!(sandbox.names("out"), ["export.json", "island.tmx"]);
    assert!(sandbox.text("out/export.json").starts_with('{'));
}
