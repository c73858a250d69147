//! Themes and set expressions: parse, then apply to a sample map and explain.

#![no_main]

use std::sync::LazyLock;

use mapwright_fuzz::{accepted, show};
use mapwright_ran::{Limits, Map, Options, Random, Source, Theme, WeightedSet};

static MAP: LazyLock<Map> = LazyLock::new(|| {
    Map::parse(include_str!("../../mapwright-ran/samples/isles.map")).unwrap()
});

fn check_set(set: &WeightedSet) {
    let printed = set.to_string();
    assert_eq!(WeightedSet::parse(&printed).as_ref().ok(), Some(set), "printed as {printed}");
    match set.draw(&mut Random::new(1)) {
        Some(value) => {
            assert!(set.contains(value));
            show([set.odds(value).reduced()]);
        }
        None => assert!(set.is_empty()),
    }
}

fn run(input: &[u8]) -> Option<()> {
    let limits = Limits::default().max_ranges(20_000).max_count(8).max_diagnostics(20);
    let source = Source::decode("theme.ran", input);
    if let Some(set) = accepted(WeightedSet::parse_with(source.clone(), &limits)) {
        check_set(&set);
    }
    let theme = accepted(Theme::parse_with(source, &limits))?;
    show(theme.warnings());
    theme.sets().take(4).for_each(|(_, set)| check_set(set));

    let options = Options::default().seed(1).max_draws(5_000).max_rule_tests(100_000);
    let themed = accepted(theme.apply(&MAP, &options))?;
    show(themed.warnings());
    show([themed.summary()]);
    accepted(themed.to_files());
    show(accepted(theme.explain(&MAP, 2, &options)));
    Some(())
}

mapwright_fuzz::target!(run);
