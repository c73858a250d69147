//! The libraries' limits, the program's `--limit` and the tables of `docs/limits.md` agree.

use std::collections::BTreeSet;

use crate::pages::{Page, code_spans};
use crate::workspace::crates;

/// A setter that the program reaches.
struct Setter {
    library: &'static str,
    name: &'static str,
    /// Whether setting this value leaves the default limits as they are.
    is_default: fn(u64) -> bool,
}

macro_rules! limits {
    ($($function:ident: $library:ident { $($setter:ident),* $(,)? })*) => {
        const SETTERS: &[Setter] = &[$($(Setter {
            library: stringify!($library),
            name: stringify!($setter),
            is_default: |value| {
                let limits = mapwright::$library::Limits::default();
                limits.clone().$setter(narrowed(value)) == limits
            },
        },)*)*];
    };
}

include!("../../src/shell/limit_table.rs");

fn narrowed<T: TryFrom<u64>>(value: u64) -> T {
    T::try_from(value).unwrap_or_else(|_| panic!("{value} is too large for its limit"))
}

#[test]
fn the_program_reaches_every_limit_of_every_library() {
    let mut declared = BTreeSet::new();
    for member in crates() {
        let library = member.name.trim_start_matches("mapwright-");
        for file in member.files.iter().filter(|file| file.text.contains("pub struct Limits")) {
            for rest in file.code().split("pub fn max_").skip(1) {
                declared.insert(format!("{library} max_{}", rest.split('(').next().unwrap()));
            }
        }
    }
    let reached = SETTERS.iter().map(|setter| format!("{} {}", setter.library, setter.name));
    assert_eq!(declared, reached.collect());
}

#[test]
fn the_manual_has_every_limit_with_its_default() {
    let page = Page::read("docs/limits.md");
    for setters in SETTERS.chunk_by(|left, right| left.library == right.library) {
        let library = setters[0].library;
        let table = page.table(&format!("`{library}`"));
        assert_eq!(table.len(), setters.len(), "the limits of {library}");
        for row in table {
            let name = format!("max_{}", code_spans(row[0])[0].replace('-', "_"));
            let setter = setters.iter().find(|setter| setter.name == name).expect(&name);
            assert!((setter.is_default)(number(row[1])), "{library}: {name} is not {}", row[1]);
        }
    }
}

/// Reads `10,000` or `16 MiB`.
fn number(text: &str) -> u64 {
    let (digits, unit) = text.split_once(' ').unwrap_or((text, ""));
    let factor = match unit {
        "" => 1,
        "KiB" => 1 << 10,
        "MiB" => 1 << 20,
        _ => panic!("{text} has an unknown unit"),
    };
    digits.replace(',', "").parse::<u64>().unwrap() * factor
}
