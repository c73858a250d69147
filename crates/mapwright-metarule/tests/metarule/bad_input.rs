//! Damaged files give an answer or an error with a place, and never a panic.

use mapwright_metarule::{Drive, Limits, MemoryFiles, Metarules, Rul2};
use proptest::prelude::*;
use proptest::sample::{Index, select};

const META: &str = concat!(
    include_str!("../../samples/every-feature/lib/networks.meta"),
    include_str!("../../samples/every-feature/lib/pieces.meta"),
    include_str!("../../samples/every-feature/rules.meta"),
);

const SCHEME: &str = include_str!("../../samples/interchange.meta");

const RUL2: &str = concat!(
    include_str!("../../samples/rul2/1_lanes.txt"),
    include_str!("../../samples/rul2/2_ramps/ramps.rul"),
);

/// `sample` with a few bytes or stretches changed, and perhaps cut off.
fn damaged(sample: &'static str) -> impl Strategy<Value = Vec<u8>> {
    let byte = prop_oneof![any::<u8>(), select(&b"()|&~%,;=\"/\r\n 0123x-"[..])];
    let edit = (0..5, any::<Index>(), any::<Index>(), 0..40_usize, byte);
    prop::collection::vec(edit, 1..4).prop_map(move |edits| {
        let mut bytes = sample.as_bytes().to_vec();
        for (kind, at, from, length, byte) in edits {
            let (at, from) = (at.index(bytes.len() + 1), from.index(sample.len()));
            match kind {
                0 => bytes.truncate(at),
                1 => bytes.insert(at, byte),
                2 => drop(bytes.splice(at..bytes.len().min(at + 1), [byte])),
                3 => drop(bytes.drain(at..bytes.len().min(at + length))),
                _ => drop(bytes.splice(at..at, sample.bytes().skip(from).take(length))),
            }
        }
        bytes
    })
}

fn load_meta(bytes: Vec<u8>) -> Result<Metarules, mapwright_metarule::Error> {
    let included = ["networks.meta", "lib/networks.meta", "lib/pieces.meta"];
    let files = included.iter().fold(MemoryFiles::new(), |files, name| files.with(name, ""));
    Metarules::load(&files.with("a.meta", bytes), "a.meta", &Limits::default())
}

#[test]
fn the_undamaged_sample_builds() {
    assert!(!load_meta(META.into()).unwrap().build().unwrap().rules().is_empty());
}

proptest! {
    #![proptest_config(crate::seeded(500))]

    #[test]
    fn damaged_metarules_build_or_fail_with_a_place(bytes in damaged(META)) {
        match load_meta(bytes).and_then(|file| file.build()?.stabilise()) {
            Ok(build) => {
                prop_assert!(build.is_stable());
                prop_assert!(Rul2::parse(build.to_string()).unwrap().conflicts().is_empty());
            }
            Err(error) => {
                prop_assert!(error.diagnostics().iter().all(|found| found.location().is_some()));
            }
        }
    }

    #[test]
    fn damaged_queries_are_answered_or_refused(
        bytes in prop_oneof![damaged("(Mis~WE).reverse & Rail~(0,2,0,2)"), damaged("0x57020000,3,0")],
    ) {
        let answer = crate::with_head("").unwrap().resolve(&String::from_utf8_lossy(&bytes));
        prop_assert!(answer.is_err() || !answer.unwrap().is_empty());
    }

    #[test]
    fn damaged_rul2_keeps_its_rules_when_its_tags_are_updated(bytes in damaged(RUL2)) {
        let load = |bytes: &[u8]| {
            Rul2::load(&MemoryFiles::new().with("a.txt", bytes), "a.txt", &Limits::default()).unwrap()
        };
        let before = load(&bytes);
        let after = load(before.update_tags().first().map_or(&bytes, |update| update.bytes()));
        let rules = |rul2: &Rul2| rul2.lines().map(|line| line.to_string()).collect::<Vec<_>>();
        prop_assert_eq!(rules(&after), rules(&before));
        prop_assert!(after.conflicts().iter().all(|conflict| conflict.is_known()));
        for line in after.lines().filter(|line| line.holds_for(Drive::Left)) {
            prop_assert!(after.lookup(line.rule().before(), Drive::Left).is_some());
        }
    }
}

proptest! {
    #![proptest_config(crate::seeded(100))]

    #[test]
    fn a_damaged_scheme_is_checked_or_fails_with_a_place(bytes in damaged(SCHEME)) {
        let diagnostics = match load_meta(bytes).and_then(|file| file.check()) {
            Ok(report) => report.findings().to_vec(),
            Err(error) => error.diagnostics().to_vec(),
        };
        prop_assert!(diagnostics.iter().all(|found| found.location().is_some()));
    }
}
