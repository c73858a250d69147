//! What every command promises of the files that it writes.

use crate::automap::{edit, island};

#[test]
fn no_result_replaces_a_file_that_was_read_as_something_else() {
    let sandbox = island("");
    let commands: [(&[&str], &str); 5] = [
        (&["tmx", "render", "island.tmx"], "sketch.png"),
        (&["tmx", "convert", "island.tmx"], "sketch.png"),
        (&["automap", "apply", "island.tmx"], "rules/../rules/sea.tmx"),
        (&["automap", "apply", "island.tmx"], "rules.txt"),
        (&["border", "generate", "--seed", "1", "--around", "sketch.png"], "sketch.png"),
    ];
    for (command, input) in commands {
        let before = sandbox.read(input);
        let said = sandbox.fail(1, &[command, &["-o", input]].concat()).stderr;
        assert!(said.contains("[output-is-input]"), "{said}");
        assert_eq!(sandbox.read(input), before);
    }
    sandbox.run(&["tmx", "convert", "island.tmx", "--encoding", "zlib", "-o", "./island.tmx"]);
    assert!(sandbox.text("island.tmx").contains("zlib"));
}

#[test]
fn a_map_that_could_not_be_opened_again_is_not_saved() {
    let sandbox = island("");
    let before = sandbox.read("island.tmx");
    let limit = format!("file-bytes={}", before.len());
    let convert = ["tmx", "convert", "island.tmx", "--limit", &limit, "-o", "island.tmx"];
    sandbox.run(&convert);
    let said = sandbox.fail(1, &[&convert[..], &["--encoding", "xml"]].concat()).stderr;
    assert!(said.contains("--limit file-bytes=N"), "{said}");
    assert_eq!(sandbox.read("island.tmx"), before);
}

#[test]
fn a_dash_is_standard_output_and_the_paths_stay() {
    let sandbox = island("maps");
    let printed = sandbox.run(&["tmx", "convert", "maps/island.tmx", "-o", "-"]).stdout;
    assert_eq!(printed, sandbox.text("maps/island.tmx"));
    let picture = sandbox.run(&["tmx", "render", "maps/island.tmx", "-o", "-"]).stdout;
    assert!(picture.contains("PNG\r\n\x1a"));
    sandbox.fail(2, &["tmx", "convert", "maps", "-o", "-"]);
    assert_eq!(sandbox.names(""), ["maps"]);
}

#[cfg(unix)]
#[test]
fn stopping_a_batch_leaves_nothing_behind() {
    use std::os::unix::process::ExitStatusExt;
    use std::process::Command;

    let sandbox = island("");
    // Nobody writes to this pipe, so the run waits with its first result written aside.
    assert!(Command::new("mkfifo").arg(sandbox.path("slow.tmx")).status().unwrap().success());
    let convert = ["tmx", "convert", "island.tmx", "slow.tmx", "-o", "out"];
    for (signal, number) in [("INT", 2), ("TERM", 15)] {
        let mut program = sandbox.command(&convert).spawn().unwrap();
        while sandbox.names("out").is_empty() {
            assert_eq!(program.try_wait().unwrap(), None);
            std::thread::sleep(std::time::Duration::from_millis(5));
        }
        let kill = format!("kill -{signal} {}", program.id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
        assert_eq!(program.wait().unwrap().signal(), Some(number));
        assert!(!sandbox.path("out").exists());
    }
}

#[test]
fn a_limit_names_its_flag_and_the_flag_changes_it() {
    let sandbox = island("");
    let check = ["automap", "rules", "rules.txt", "--limit"];
    for name in ["entries", "rule-cells", "elements", "cells", "file-bytes"] {
        let said = sandbox.fail(1, &[&check[..], &[&format!("{name}=1")]].concat()).stderr;
        assert!(said.contains(&format!("--limit {name}=N")), "{said}");
    }
    assert!(sandbox.fail(2, &[&check[..], &["cell=1"]].concat()).stderr.contains("cells"));

    let deep = "<group>".repeat(1000) + &"</group>".repeat(1000) + "</map>";
    edit(&sandbox, "island.tmx", "</map>", &deep);
    let convert = ["tmx", "convert", "island.tmx", "-o", "out.tmx"];
    assert!(sandbox.fail(1, &convert).stderr.contains("--limit depth=N"));
    sandbox.run(&[&convert[..], &["--limit", "depth=2000"]].concat());
    sandbox.run(&[&["--limit", "depth=2000"], &convert[..], &["--limit", "cells=99999"]].concat());
}

#[cfg(target_os = "linux")]
#[test]
fn the_wrong_letter_case_is_named_or_accepted() {
    let apply = ["automap", "apply", "island.tmx", "-o", "out.tmx"];
    for (name, other) in [
        ("rules.txt", "Rules.txt"),
        ("rules", "RULES"),
        ("terrain.png", "Terrain.PNG"),
        ("sketch.tsx", "Sketch.tsx"),
    ] {
        let sandbox = island("");
        sandbox.run(&apply);
        let expected = sandbox.read("out.tmx");
        std::fs::rename(sandbox.path(name), sandbox.path(other)).unwrap();
        let said = sandbox.fail(1, &apply).stderr;
        assert!(said.contains(other) && said.contains("--ignore-case"), "{said}");
        sandbox.run(&[&apply[..], &["--ignore-case"]].concat());
        assert!(sandbox.read("out.tmx") == expected, "{other}");
    }
}
