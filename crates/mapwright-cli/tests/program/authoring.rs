//! The commands for people who draw rules: coverage, diff, watch, expand and terrain.

use std::io::{BufRead, BufReader};
use std::process::{Child, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use mapwright::render::{Limits, Picture};
use serde_json::Value;

use crate::automap::{edit, island};
use crate::sandbox::Sandbox;

/// The cells of the layer `Ground` that a rule map makes of the island.
fn ground(sandbox: &Sandbox, rules: &str) -> String {
    sandbox.run(&["automap", "apply", "island.tmx", "--rules", rules, "-o", "out.tmx"]);
    let text = sandbox.text("out.tmx");
    text.split("name=\"Ground\"").nth(1).unwrap().split("</data>").next().unwrap().to_owned()
}

#[test]
fn expanded_rules_and_a_terrain_set_give_the_same_coast_as_the_turned_rules() {
    let sandbox = island("");
    let expected = ground(&sandbox, "rules/coast.tmx");
    let said = sandbox.run(&["automap", "expand", "rules.txt", "-o", "plain"]).stderr;
    assert!(said.contains("has noise, which Tiled lacks"), "{said}");
    assert_eq!(sandbox.text("plain/rules.txt"), "sea.tmx\ncoast.tmx\npaths.tmx\ndetails.tmx\n");
    assert!(!sandbox.text("plain/coast.tmx").contains("Rotate"));
    assert_eq!(ground(&sandbox, "plain/coast.tmx"), expected);
    sandbox.fail(1, &["automap", "expand", "rules.txt", "-o", "rules", "--force"]);

    let command =
        "automap terrain terrain.tsx --set coast --input Sketch --output Ground -o rules/shore.tmx";
    let mut arguments: Vec<_> = command.split(' ').map(String::from).collect();
    arguments.extend((1..5).map(|id| format!("--tile=land=sketch.tsx:{id}")));
    let said = sandbox.run(&arguments.iter().map(String::as_str).collect::<Vec<_>>()).stderr;
    assert!(said.contains("a tile for every case"), "{said}");
    assert_eq!(ground(&sandbox, "rules/shore.tmx"), expected);
}

#[test]
fn coverage_finds_the_cells_of_a_forgotten_rule() {
    let sandbox = island("");
    let holes = || {
        let text = sandbox.run(&["automap", "rules", "island.tmx", "--coverage", "--json"]).stdout;
        let json: Value = serde_json::from_str(&text).unwrap();
        let gaps = json["coverage"]["gaps"].as_array().unwrap().iter();
        gaps.filter(|gap| {
            gap["has_rules"] == true && gap["rule_map"].as_str().unwrap().ends_with("coast.tmx")
        })
        .count()
    };
    assert_eq!(holes(), 0);
    edit(
        &sandbox,
        "rules/coast.tmx",
        "\"Rotate\" type=\"bool\" value=\"true\"",
        "\"Rotate\" value=\"false\"",
    );
    assert!(holes() > 10);
    let text = sandbox.run(&["automap", "rules", "island.tmx", "--coverage"]).stdout;
    assert!(text.contains("cells of \"Sketch\", as at"), "{text}");
    sandbox.fail(2, &["automap", "rules", "rules.txt", "--coverage"]);
}

#[test]
fn a_diff_names_layers_and_rules_and_writes_only_its_picture() {
    let sandbox = island("");
    sandbox.run(&["automap", "apply", "island.tmx", "--in-place"]);
    edit(&sandbox, "island.tmx", "\n1,1,1,1,1,1,1,2,2", "\n1,2,1,1,1,1,1,2,2");
    let before = sandbox.read("island.tmx");
    let arguments = [
        "automap",
        "apply",
        "island.tmx",
        "--skip-existing-objects",
        "--diff",
        "--diff-picture",
        "d.png",
    ];
    let text = sandbox.run(&arguments).stdout;
    assert!(
        text.starts_with("\"Ground\": 1 cell changed") && text.contains("coast.tmx, first at 1,1"),
        "{text}"
    );
    assert_eq!(sandbox.read("island.tmx"), before);
    let picture = Picture::decode(&sandbox.read("d.png"), &Limits::default()).unwrap();
    let red = |x, y| picture.pixel(x, y).unwrap()[0];
    assert!(red(17, 17) > red(49, 17) + 40);
    sandbox.fail(1, &[&arguments[..], &["--check"]].concat());
}

struct Watcher {
    process: Child,
    lines: Receiver<String>,
}

impl Watcher {
    fn start(sandbox: &Sandbox, arguments: &[&str]) -> Self {
        let mut process = sandbox.command(arguments).stderr(Stdio::piped()).spawn().unwrap();
        let stderr = BufReader::new(process.stderr.take().unwrap());
        let (sender, lines) = channel();
        std::thread::spawn(move || {
            stderr.lines().map_while(Result::ok).try_for_each(|line| sender.send(line))
        });
        Self { process, lines }
    }

    /// What the next run says.
    fn next_run(&self) -> String {
        let mut said = String::new();
        while !said.contains("watching") {
            said += &self.lines.recv_timeout(Duration::from_secs(60)).unwrap();
        }
        said
    }
}

impl Drop for Watcher {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

#[test]
fn watching_reruns_after_each_save_survives_errors_and_ignores_its_own_output() {
    let sandbox = island("");
    // Files saved in the moment of a run would rightly cause another.
    std::thread::sleep(Duration::from_millis(50));
    let watcher =
        Watcher::start(&sandbox, &["automap", "apply", "island.tmx", "--in-place", "--watch"]);
    assert!(watcher.next_run().contains("3 layers added"));
    // Each run adds the doors again, so one that set itself off would never rest.
    assert!(watcher.lines.recv_timeout(Duration::from_millis(700)).is_err());

    let sea = sandbox.text("rules/sea.tmx");
    sandbox.write("rules/sea.tmx", &sea[..200]);
    assert!(watcher.next_run().contains("error"));
    sandbox.write("rules/sea.tmx", sea.replace("output1_Ground", "output1_Deep"));
    assert!(watcher.next_run().contains("1 layer added"));
    for (file, from, to) in [
        ("rules.txt", "# Rule maps", "# The rule maps"),
        ("terrain.tsx", "name=\"terrain\"", "name=\"land\""),
        ("island.tmx", "\n1,1,1,1,1,1,1,2,2", "\n1,2,1,1,1,1,1,2,2"),
    ] {
        edit(&sandbox, file, from, to);
        assert!(watcher.next_run().contains("matches"), "{file}");
    }
}
