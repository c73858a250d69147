//! Whole inputs with recorded outputs.

use std::fs;

use mapwright_metarule::{Metarules, OrientationTable};

#[test]
fn cases_give_the_lines_warnings_and_tables_of_the_original() {
    let folders = fs::read_dir("tests/cases").unwrap().map(|entry| entry.unwrap().path());
    let folders: Vec<_> = folders.filter(|path| path.is_dir()).collect();
    assert!(!folders.is_empty());
    for case in folders {
        let expected = |name| fs::read_to_string(case.join(name)).ok();
        let build = Metarules::open(case.join("rules.meta")).unwrap().build().unwrap();
        assert_eq!(Some(build.to_string()), expected("expected.txt"), "{case:?}");
        assert_eq!(build.to_bytes(), build.to_string().as_bytes(), "{case:?}");

        let silent = build.warnings().iter().filter(|found| found.code() == "no-lines");
        let silent: String = silent
            .map(|found| format!("rules.meta:{}\n", found.location().unwrap().line()))
            .collect();
        let mut recorded: Vec<_> = expected("expected-warnings.txt")
            .unwrap_or_default()
            .lines()
            .map(String::from)
            .collect();
        recorded.dedup();
        assert_eq!(silent.lines().collect::<Vec<_>>(), recorded, "{case:?}");

        let learned =
            (!build.is_stable()).then(|| OrientationTable::stable_for([&build]).to_string());
        assert_eq!(learned, expected("expected-orientations.txt"), "{case:?}");
    }
}

#[test]
fn the_sample_with_every_feature_keeps_its_output() {
    let build = Metarules::open("samples/every-feature/rules.meta").unwrap().build().unwrap();
    assert_eq!(build.to_string(), include_str!("../../samples/every-feature/expected.txt"));
}

/// Large enough for several batches, and so for threads if there are any.
#[test]
fn a_large_input_gives_its_lines_in_order_and_each_once() {
    let count = 40_000;
    let rule = |n| format!("IdTile({n:#x},0,0,Dih2A) | IdTile(0xFFFFF,0,0,Dih4) | % | %\n");
    let text: String = (0..count).chain(0..count).map(rule).collect();
    let build = Metarules::parse(text).unwrap().build().unwrap();
    let first_ids: Vec<_> = build.rules().iter().map(|rule| rule.before().west().id()).collect();
    let per_rule = first_ids.len() / count as usize;
    assert!(per_rule > 0);
    assert!(first_ids.into_iter().eq((0..count).flat_map(|id| vec![id; per_rule])));
    assert_eq!(build.to_bytes(), build.to_string().as_bytes());
}
