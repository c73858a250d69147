//! A map, a manifest and its rule maps: load, apply with both matchers, report, expand and write.

#![no_main]

use mapwright_automap::{Dialect, Limits, LoadOptions, Matcher, Options, RuleSet};
use mapwright_fuzz::{accepted, files, show};
use mapwright_tmx::{Loader, Map, MemoryFiles};

const MAX_CELLS: u64 = 1 << 14;

fn apply(store: &MemoryFiles, map: &Map, loading: &LoadOptions) -> Option<()> {
    let rules = accepted(RuleSet::load(store, "rules.txt", loading))?;
    show(rules.warnings());

    let options = Options::default().seed(1);
    let [fast, plain] = [Matcher::Fast, Matcher::Plain].map(|matcher| {
        let mut map = map.clone();
        let outcome = accepted(rules.apply(&mut map, &options.clone().matcher(matcher)))?;
        show(outcome.warnings());
        Some((outcome.match_count(), accepted(map.to_bytes())?))
    });
    // One matcher may stop at a limit that the other does not reach.
    let (fast, plain) = (fast?, plain?);
    assert_eq!(String::from_utf8_lossy(&fast.1), String::from_utf8_lossy(&plain.1));
    assert_eq!(fast.0, plain.0);
    show(accepted(rules.explain(map, 1, 1, &options)));
    show(accepted(rules.coverage(map, &options)));
    show(accepted(rules.diff(map, &options)));
    if let Some(plain) = accepted(rules.expand()) {
        show(plain.warnings());
    }

    let store = store.clone().with("result.tmx", fast.1);
    Loader::new(&store).allow_missing(true).map("result.tmx").expect("the result can be read");
    Some(())
}

fn run(input: &[u8]) -> Option<()> {
    let store = files(input, "map.tmx");
    let maps = mapwright_tmx::Limits::default().max_cells(MAX_CELLS).max_elements(2_000);
    let loaded = Loader::new(&store).limits(maps.clone()).allow_missing(true).map("map.tmx");
    // The limit counts the cells of layers, so a map without any may still be vast.
    let map =
        accepted(loaded).filter(|map| map.is_infinite() || map.bounds().area() <= MAX_CELLS)?;

    let limits = Limits::default()
        .max_entries(12)
        .max_rule_cells(2_000)
        .max_empty_positions(MAX_CELLS)
        .max_objects(500)
        .rule_maps(maps);
    let loading = LoadOptions::default().meant_for(&map).keep_going(true).limits(limits);
    for dialect in [Dialect::Tiled, Dialect::TileZed] {
        apply(&store, &map, &loading.clone().dialect(dialect));
    }
    Some(())
}

mapwright_fuzz::target!(run);
