//! What reaches standard output and standard error.

use crate::automap::{edit, island};
use crate::sandbox::Sandbox;

fn status_with_closed_pipe(sandbox: &Sandbox, arguments: &[&str]) -> Option<i32> {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let done = sandbox.command(arguments).stdout(writer).output().unwrap();
    assert!(!String::from_utf8_lossy(&done.stderr).contains("cannot write"));
    done.status.code()
}

#[test]
fn a_closed_pipe_changes_no_status_and_ends_endless_output() {
    let sandbox = island("");
    sandbox.write("a.grammar", "<start> => a");
    let endless = ["grammar", "expand", "a.grammar", "--count", "1000000000000"];
    assert_eq!(status_with_closed_pipe(&sandbox, &endless), Some(0));
    let convert = ["tmx", "convert", "island.tmx", "-o", "-"];
    assert_eq!(status_with_closed_pipe(&sandbox, &convert), Some(0));
    edit(&sandbox, "rules/sea.tmx", "input_Sketch", "input Sketch");
    assert_eq!(status_with_closed_pipe(&sandbox, &["automap", "rules", "rules.txt"]), Some(1));
}

#[test]
fn control_characters_in_a_file_are_shown_and_not_obeyed() {
    let sandbox = island("");
    sandbox.write("bad.txt", "\x1b]0;title\x07\u{9b}2J.tmx");
    sandbox.write("filtered.txt", "[\x1b]0;title\x07\u{9b}2J]\nrules/sea.tmx");
    for (list, status) in [("bad.txt", 1), ("filtered.txt", 0)] {
        let mut program = sandbox.command(&["automap", "rules", list]);
        // With colours on, nothing is stripped on the way out.
        let done = program.env("CLICOLOR_FORCE", "1").env_remove("NO_COLOR").output().unwrap();
        assert_eq!(done.status.code(), Some(status));
        let shown = String::from_utf8([done.stdout, done.stderr].concat()).unwrap();
        assert!(shown.contains("\\u001b]0;title\\u0007\\u009b2J"), "{shown}");
        assert!(!shown.contains("\x1b]") && !shown.contains(['\x07', '\u{9b}']), "{shown:?}");
    }
}
