//! `Scatter`, and what else rules built in Rust can do.

use mapwright_automap::tmx::{Flips, Object};
use mapwright_automap::{Accept, Matcher, Options, Rule, RuleSet, Stage};
use proptest::prelude::*;

use crate::scenario::Scenario;
use crate::seams::scenario;
use crate::seeded;
use crate::sketch::{Sketch, applied, cell, map, objects, picture, tiled};

#[test]
fn a_match_wins_only_if_it_outranks_both_neighbours() {
    let rules = tiled([map(&[("input_A", "aa"), ("output_B", "lr")]).with("Scatter", true)]);
    let row = picture(&applied(&rules, map(&[("A", &"a".repeat(6000))])), "B");
    assert!(row.replace("lr", "").chars().all(|symbol| symbol == '.'));
    // One of three ranks is the highest. Taking all that still fit would give 43 in 100.
    assert!((1900..2100).contains(&row.matches("lr").count()));
}

#[test]
fn a_match_that_fails_its_probability_blocks_no_other() {
    let rule_map = map(&[("input_A", "aa"), ("output_B", "lr")])
        .with("Scatter", true)
        .with("Probability", 0.1);
    let row = picture(&applied(&tiled([rule_map]), map(&[("A", &"a".repeat(6000))])), "B");
    // (1 - 0.9³) / 3 of the positions, and not a third of a tenth.
    assert!((470..610).contains(&row.matches("lr").count()));
}

#[test]
fn rules_in_rust_join_loaded_ones_place_objects_and_ignore_flips() {
    let mut lamp = Object::new(8.0, 0.0);
    lamp.set_name("lamp");
    let fill = Rule::new().when("A", (0, 0), Accept::from(cell('x')).ignoring_flips()).put(
        "A",
        (0, 0),
        cell('a'),
    );
    let light = Rule::new().when("B", (-1, 0), cell('b')).place("O", lamp);
    let rules = tiled([map(&[("input_A", "a"), ("output_B", "b")])]);
    let rules = rules.preceded_by([Stage::new("fill").rule(fill)]).unwrap();
    let rules = rules.followed_by([Stage::new("light").rule(light)]).unwrap();
    let mut sketch = map(&[("A", "x...")]);
    sketch.set_cell(sketch.find_layer("A").unwrap(), 2, 0, cell('x').with_flips(Flips::DIAGONAL));
    assert_eq!(objects(&applied(&rules, sketch), "O"), ["lamp 1.5,0", "lamp 3.5,0"]);
}

#[test]
fn a_mirrored_rule_in_rust_mirrors_its_objects() {
    let sketch = map(&[("A", "ab.ba")]);
    let rule = Rule::new().when("A", (0, 0), cell('a')).when("A", (1, 0), cell('b'));
    let rule = rule.place("O", Object::new(4.0, 0.0)).mirror_x(true);
    let compile = |rule| RuleSet::from_stages([Stage::new("").rule(rule)]);
    assert!(compile(rule.clone()).is_err());
    let rules = compile(rule.measured_on(&sketch)).unwrap();
    assert_eq!(objects(&applied(&rules, sketch), "O"), [" 0.25,0", " 4.75,0"]);
}

#[test]
fn a_rule_in_order_scatters_by_what_it_found_before_it_wrote() {
    let rule = Rule::new().when("A", (0, 0), cell('a')).when("A", (-1, 0), cell('a')).put(
        "A",
        (0, 0),
        cell('b'),
    );
    let later = Rule::new().when("A", (0, 0), cell('b')).put("B", (0, 0), cell('c'));
    let stage = Stage::new("").match_in_order(true).rule(rule.scatter(true)).rule(later);
    let mut row = map(&[("A", "aaaa")]);
    RuleSet::from_stages([stage]).unwrap().apply(&mut row, &Options::default()).unwrap();
    assert_eq!([picture(&row, "A"), picture(&row, "B")], ["abbb", ".ccc"]);
}

#[test]
fn a_rule_that_holds_objects_is_as_safe_to_share_as_any() {
    fn shared<T: Send + Sync + std::panic::UnwindSafe + std::panic::RefUnwindSafe>(value: T) -> T {
        value
    }
    let rule = Rule::new().when("A", (0, 0), cell('a')).place("O", Object::new(0.0, 0.0));
    assert!(RuleSet::from_stages([shared(Stage::new("").rule(rule))]).is_ok());
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn matchers_agree_on_rules_that_scatter(seed: u64, is_tiled: bool) {
        let Scenario { map, rules, options } = scenario(seed, is_tiled, false, 70);
        let [fast, plain] = [Matcher::Fast, Matcher::Plain].map(|matcher| {
            let mut map = map.clone();
            rules.apply(&mut map, &options.clone().matcher(matcher)).unwrap();
            map.to_bytes().unwrap()
        });
        prop_assert!(fast == plain);
    }
}
