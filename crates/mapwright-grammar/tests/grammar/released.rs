//! A user's grammar and seed give the text that release 0.1.0 gave. Never update these files.

use mapwright_grammar::{Grammar, Options};

const SEEDS: [u64; 4] = [0, 1, 7, u64::MAX];

/// The first `count` expansions, a line each.
fn lines(grammar: &str, options: &Options, count: usize) -> String {
    let grammar = Grammar::parse(grammar).unwrap();
    let mut expander = grammar.expander(options).unwrap();
    (0..count).map(|_| expander.expand().unwrap() + "\n").collect()
}

fn lines_of_each_seed(grammar: &str, count: usize) -> String {
    SEEDS.map(|seed| lines(grammar, &Options::default().seed(seed), count)).concat()
}

#[test]
fn place_names_are_as_released() {
    let made = lines_of_each_seed(include_str!("../released/places.grammar"), 10);
    assert_eq!(made, include_str!("../released/places.txt"));
}

#[test]
fn every_feature_means_what_it_meant() {
    let made = lines_of_each_seed(include_str!("../released/every-feature.grammar"), 1);
    assert_eq!(made, include_str!("../released/every-feature.txt"));
}

#[test]
fn every_kind_of_draw_takes_the_same_random_numbers() {
    let made = lines_of_each_seed(include_str!("../released/every-draw.grammar"), 10);
    assert_eq!(made, include_str!("../released/every-draw.txt"));
}

#[test]
fn a_preset_and_a_start_rule_are_as_released() {
    let options = Options::default().seed(3).start("landmark").preset("town", "Ashby");
    let made = lines(include_str!("../released/places.grammar"), &options, 10);
    assert_eq!(made, include_str!("../released/places-preset.txt"));
}
