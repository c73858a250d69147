//! Every command and flag that the program's help shows.

use std::collections::BTreeSet;
use std::process::Command;

use crate::promises::hold;

#[test]
fn no_command_or_flag_is_lost_or_added_by_accident() {
    let mut forms = BTreeSet::new();
    collect("mapwright", &mut forms);
    hold("flags.txt", &forms);
}

/// Adds each way to call `command` and its subcommands, such as `mapwright tmx render --scale VALUE`.
fn collect(command: &str, forms: &mut BTreeSet<String>) {
    let mut program = Command::new(env!("CARGO_BIN_EXE_mapwright"));
    let output = program.args(command.split(' ').skip(1)).arg("-h").output().unwrap();
    assert!(output.status.success(), "{command} -h");
    forms.insert(command.to_owned());

    let mut heading = "";
    for line in str::from_utf8(&output.stdout).unwrap().lines() {
        let entry = line.trim_start();
        let indent = line.len() - entry.len();
        if indent == 0 {
            heading = line;
        } else if heading == "Commands:" {
            let name = entry.split(' ').next().unwrap();
            if name != "help" {
                collect(&format!("{command} {name}"), forms);
            }
        } else if entry.starts_with('-') && indent <= "  -x, ".len() {
            forms.extend(flag_forms(entry).iter().map(|form| format!("{command} {form}")));
        }
    }
}

/// The spellings that one line of help allows.
fn flag_forms(entry: &str) -> Vec<String> {
    let (syntax, description) = entry.split_once("  ").unwrap_or((entry, ""));
    let mut values = Vec::new();
    if !syntax.contains('<') || syntax.contains('[') {
        values.push(String::new());
    }
    if syntax.contains('<') {
        values.push(" VALUE".to_owned());
    }
    if let Some((_, listed)) = description.split_once("[possible values: ") {
        let listed = listed.split(']').next().unwrap();
        values.extend(listed.split(", ").map(|value| format!(" {value}")));
    }

    let mut forms = Vec::new();
    for name in syntax.split([' ', ',', '[', '=']).filter(|word| word.starts_with('-')) {
        forms.extend(values.iter().map(|value| format!("{name}{value}")));
    }
    forms
}

#[test]
fn a_line_of_help_gives_each_spelling_and_value() {
    assert_eq!(flag_forms("--check  Change nothing"), ["--check"]);
    assert_eq!(flag_forms("--force [<NAMES>]  Either way"), ["--force", "--force VALUE"]);
    assert_eq!(
        flag_forms("-d, --dialect <NAME>  Whose rules [possible values: tiled]"),
        ["-d VALUE", "-d tiled", "--dialect VALUE", "--dialect tiled"]
    );
}
