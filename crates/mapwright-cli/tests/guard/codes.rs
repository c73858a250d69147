//! The codes of errors and warnings, which each crate declares in its `codes.rs`.
//!
//! A code that is declared and never raised is dead code, which the compiler reports.

use std::collections::BTreeSet;
use std::fmt::Write;
use std::fs;
use std::path::Path;

use crate::promises::{HOW_TO_BLESS, hold, is_blessing};
use crate::workspace::{Crate, crates, root};

const INTRODUCTION: &str = "\
# Error and warning codes

Every error and warning has a code: `Diagnostic::code` in Rust, and the word in brackets in the
program's messages. Match on codes, since they stay while messages may be reworded. The codes of
`mapwright-source` can come from any crate.

This page is generated from each crate's `src/codes.rs`.
";

struct Code {
    name: String,
    meaning: String,
}

fn declared_in(member: &Crate) -> Vec<Code> {
    let Some(file) = member.files.iter().find(|file| file.path == Path::new("codes.rs")) else {
        return Vec::new();
    };
    let mut codes = Vec::new();
    let mut comment = Vec::new();
    for line in file.text.lines() {
        if let Some(words) = line.strip_prefix("/// ") {
            comment.push(words);
        } else if let Some(name) = line.strip_suffix("\";").and_then(|line| line.rsplit('"').next())
        {
            assert!(!comment.is_empty(), "{} does not say what `{name}` means", member.name);
            codes.push(Code { name: name.to_owned(), meaning: comment.join(" ") });
            comment.clear();
        }
    }
    codes.sort_by(|left, right| left.name.cmp(&right.name));
    codes
}

#[test]
fn no_code_is_lost_or_added_by_accident() {
    let names: BTreeSet<String> =
        crates().iter().flat_map(declared_in).map(|code| code.name).collect();
    hold("codes.txt", &names);
}

#[test]
fn no_code_bypasses_its_declaration() {
    let takers = ["Diagnostic::error(", "Diagnostic::warning(", "Error::new("];
    for member in crates() {
        for file in &member.files {
            let code: String = file.code().split_whitespace().collect();
            for taker in takers {
                let is_literal = code.contains(&format!("{taker}\""));
                assert!(!is_literal, "{}: {} has a literal code", member.name, file.path.display());
            }
        }
    }
}

#[test]
fn the_manual_lists_every_code() {
    let mut page = INTRODUCTION.to_owned();
    for member in crates() {
        let codes = declared_in(&member);
        if !codes.is_empty() {
            write!(page, "\n## {}\n\n| Code | Meaning |\n|---|---|\n", member.name).unwrap();
        }
        for code in codes {
            writeln!(page, "| `{}` | {} |", code.name, code.meaning.replace('|', "\\|")).unwrap();
        }
    }
    let path = root().join("docs/codes.md");
    if is_blessing() {
        fs::write(path, page).unwrap();
    } else {
        assert!(
            fs::read_to_string(path).unwrap() == page,
            "docs/codes.md is stale: {HOW_TO_BLESS}"
        );
    }
}
