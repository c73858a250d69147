//! Damaged files, and input past each limit.

use mapwright_ran::Encoding;
use mapwright_ran::{Error, Limits, Map, MemoryFiles, Options, Source, Theme, WeightedSet};
use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::{seeded, terrains};

const THEME: &str = include_str!("../../samples/every-feature.ran");
const EXTRAS: &str = include_str!("../../samples/names-and-extras.ran");
const MAP: &str = include_str!("../../samples/isles.map");

/// `original` with some pieces replaced, and perhaps cut short.
fn damaged(original: Vec<u8>) -> impl Strategy<Value = Vec<u8>> {
    let pieces = "{ } ( ) _ # % \" -- - <x > U \\ ^ , => = \n \r \0 0 99 é “ \u{FEFF} #description \
                  18446744073709551615 18446744073709551616 4294967296";
    let token = select(pieces.split(' ').map(Vec::from).collect::<Vec<_>>());
    let piece = prop_oneof![4 => token, 1 => prop::collection::vec(any::<u8>(), 0..3)];
    let edits = prop::collection::vec((any::<Index>(), 0..6_usize, piece), 0..4);
    (edits, prop::option::weighted(0.3, any::<Index>())).prop_map(move |(edits, cut)| {
        let mut bytes = original.clone();
        for (at, length, piece) in edits {
            let at = at.index(bytes.len());
            bytes.splice(at..(at + length).min(bytes.len()), piece);
        }
        bytes.truncate(cut.map_or(usize::MAX, |cut| cut.index(bytes.len())));
        bytes
    })
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn a_damaged_theme_works_or_names_a_line(bytes in prop_oneof![damaged(THEME.into()), damaged(EXTRAS.into())]) {
        let (map, options) = (Map::parse(MAP).unwrap(), Options::default());
        let run = || {
            let theme = Theme::parse(Source::decode("t.ran", bytes))?;
            theme.explain(&map, 3, &options)?.to_string();
            theme.apply(&map, &options)?.to_files()
        };
        match run() {
            Ok(files) => {
                let written = Map::parse(Source::decode("m.map", files[0].bytes())).unwrap();
                prop_assert_eq!(written.province_count(), 16);
            }
            Err(error) => prop_assert!(error.primary().location().is_some(), "{}", error),
        }
    }

    #[test]
    fn a_damaged_map_is_kept_or_refused_by_name(
        bytes in prop_oneof![damaged(MAP.into()), damaged(Encoding::UTF_16_LE.encode(MAP))],
    ) {
        let files = MemoryFiles::new().with("m.map", bytes.clone());
        match Map::load(&files, "m.map", &Limits::default()) {
            Ok(map) => {
                let write = |theme| {
                    let themed = Theme::parse(theme)?.apply(&map, &Options::default().spare_rings(1));
                    Ok::<_, Error>(themed?.to_files()?[0].bytes().to_vec())
                };
                let plain = write("#Lab = {1}").unwrap();
                prop_assert!(plain.starts_with(&bytes));
                let described = write("#Lab = {1}\n#DescriptionAddition = a").unwrap();
                prop_assert!(described.len() > plain.len());
            }
            Err(error) => prop_assert!(error.primary().file().is_some(), "{}", error),
        }
    }

    #[test]
    fn a_damaged_expression_prints_as_itself_or_names_a_place(
        bytes in damaged(r#"{1-5<x2>, "a b", 20-4000000000}<x3> U {9,} ^ {0-99<x4>, "a b"} \ {3} -- Fin"#.into()),
    ) {
        match WeightedSet::parse(Source::decode("", bytes)) {
            Ok(set) => prop_assert_eq!(WeightedSet::parse(set.to_string()).unwrap(), set),
            Err(error) => prop_assert!(error.primary().location().is_some(), "{}", error),
        }
    }
}

#[track_caller]
fn assert_limit<T: std::fmt::Debug>(
    setter: &str,
    limit: u64,
    run: impl Fn(u64) -> Result<T, Error>,
) {
    run(limit).unwrap();
    let error = run(limit - 1).unwrap_err();
    assert_eq!(error.code(), "limit");
    assert!(error.to_string().contains(setter), "{error}");
}

#[test]
fn each_limit_of_a_reader_is_exact_and_names_its_setter() {
    let limits = Limits::default;
    let files = MemoryFiles::new().with("m.map", "#terrain 7 0").with("t.ran", "#Lab = {1}");
    assert_limit("max_map_bytes", 12, |n| Map::load(&files, "m.map", &limits().max_map_bytes(n)));
    assert_limit("max_map_bytes", 12, |n| {
        Map::parse_with("#terrain 7 0", &limits().max_map_bytes(n))
    });
    assert_limit("max_provinces", 7, |n| {
        Map::load(&files, "m.map", &limits().max_provinces(n as u32))
    });
    assert_limit("max_theme_bytes", 10, |n| {
        Theme::load(&files, "t.ran", &limits().max_theme_bytes(n))
    });
    assert_limit("max_theme_bytes", 3, |n| {
        WeightedSet::parse_with("{1}", &limits().max_theme_bytes(n))
    });
    assert_limit("max_ranges", 5, |n| {
        WeightedSet::parse_with("{1,3} U {5}", &limits().max_ranges(n))
    });
    assert_limit("max_name_bytes", 5, |n| {
        WeightedSet::parse_with("{\"Oasis\"}", &limits().max_name_bytes(n as usize))
    });
    assert_limit("max_count", 200, |n| {
        Theme::parse_with("#UnitsNumber = {200}", &limits().max_count(n))
    });
    assert_limit("max_name_bytes", 5, |n| {
        Theme::parse_with(
            "%MagicSiteNames = {1 => \"Oasis\"}",
            &limits().max_name_bytes(n as usize),
        )
    });
}

#[test]
fn each_limit_of_a_run_is_exact_and_names_its_setter() {
    let theme = Theme::parse("#Lab_TerrainLand(1)_Terrain(0) = {1}").unwrap();
    let map = Map::parse(terrains([0; 3])).unwrap();
    assert_limit("max_draws", 3, |n| theme.apply(&map, &Options::default().max_draws(n)));
    assert_limit("max_rule_tests", 6, |n| theme.apply(&map, &Options::default().max_rule_tests(n)));
}

#[test]
fn a_theme_keeps_the_limits_of_its_runs_unless_the_options_overrule_them() {
    let map = Map::parse(terrains([0; 3])).unwrap();
    let run = |limits: Limits, options: Options| {
        Theme::parse_with("#Lab_TerrainLand(1)_Terrain(0) = {1}", &limits)?.apply(&map, &options)
    };
    let limits = Limits::default;
    assert_limit("Limits::max_draws", 3, |n| {
        run(limits().max_draws(n as usize), Options::default())
    });
    assert_limit("Limits::max_rule_tests", 6, |n| {
        run(limits().max_rule_tests(n as usize), Options::default())
    });
    assert_limit("Options::max_draws", 3, |n| {
        run(limits().max_draws(0), Options::default().max_draws(n))
    });
}

#[test]
fn warnings_past_the_limit_are_counted_and_hide_no_error() {
    let theme = "#Fort_Rain(1) = {1}\n".repeat(5) + "#Lab = {2}";
    let error = Theme::parse_with(theme, &Limits::default().max_diagnostics(2)).unwrap_err();
    assert_eq!((error.code(), error.diagnostics().len()), ("bad-value", 4));
    assert_eq!(error.diagnostics()[3].message(), "not listed: 3 more warnings");
}

#[test]
fn long_lines_need_no_deep_stack() {
    let chain = format!("{{1}}{}", " U {1}".repeat(100_000));
    assert_eq!(WeightedSet::parse(chain).unwrap().weight(1), 100_001);
    assert_eq!(WeightedSet::parse("{".repeat(100_000)).unwrap_err().code(), "syntax");
}
