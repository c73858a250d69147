//! Themes and set expressions: parse, then check against game data, apply to a sample map and
//! explain. An input may bring tables of game data of its own.

#![no_main]

use std::sync::LazyLock;

use mapwright_fuzz::{accepted, cut, files, show};
use mapwright_ran::{
    GameData, Limits, Map, MemoryFiles, Options, Random, Source, Theme, WeightedSet,
};

static MAP: LazyLock<Map> = LazyLock::new(|| {
    let files = MemoryFiles::new()
        .with("isles.map", include_str!("../../mapwright-ran/samples/isles.map"))
        .with("isles_plane2.map", include_str!("../../mapwright-ran/samples/isles_plane2.map"));
    Map::load(&files, "isles.map", &Limits::default()).unwrap()
});

static DATA: LazyLock<GameData> = LazyLock::new(|| {
    GameData::open(concat!(env!("CARGO_MANIFEST_DIR"), "/../mapwright-ran/tests/data")).unwrap()
});

fn check_set(set: &WeightedSet) {
    let printed = set.to_string();
    assert_eq!(WeightedSet::parse(&printed).as_ref().ok(), Some(set), "printed as {printed}");
    show([set.odds_table()]);
    match set.draw(&mut Random::new(1)) {
        Some(value) => {
            assert!(set.contains(value));
            show([set.odds(value).reduced()]);
        }
        None => assert!(set.is_empty()),
    }
}

fn run(input: &[u8]) -> Option<()> {
    let limits = Limits::default()
        .max_ranges(20_000)
        .max_count(8)
        .max_diagnostics(20)
        .max_rule_tests(100_000);
    let own_data = accepted(GameData::load(&files(input, "theme.ran"), "", &limits));
    let data = own_data.as_ref().unwrap_or(&DATA);
    let source = Source::decode("theme.ran", cut(input, "theme.ran")[0].1);
    if let Some(set) = accepted(WeightedSet::parse_with(source.clone(), &limits)) {
        check_set(&set);
    }
    let theme = accepted(Theme::parse_with(source, &limits))?;
    show(theme.warnings());
    show(theme.check(data));
    for (_, set) in theme.sets().take(4) {
        check_set(set);
    }

    let options = Options::default().seed(1).max_draws(5_000);
    let themed = accepted(theme.apply(&MAP, &options))?;
    show(themed.warnings());
    show([themed.summary()]);
    accepted(themed.to_files());
    show(
        accepted(theme.explain(&MAP, 2, &options)).map(|explanation| explanation.with_names(data)),
    );
    Some(())
}

mapwright_fuzz::target!(run);
