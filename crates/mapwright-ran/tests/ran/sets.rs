//! `WeightedSet` alone.

use mapwright_ran::{Random, WeightedSet};

use crate::set;

#[test]
fn expressions_print_in_their_shortest_ascending_form() {
    for (expression, printed) in [
        ("{9,2,5-5}", "{2,5,9}"),
        ("{1,2,3,7<x2>,4-5}", "{1-5,7<x2>}"),
        ("{1<x2>,2}<x10>", "{1<x20>,2<x10>}"),
        ("{1} U {2}<x3> U {3}", "{1,2<x3>,3}"),
        ("{1-4,3-6<x2>}", "{1-2,3-4<x3>,5-6<x2>}"),
        ("{1,1,2}", "{1<x2>,2}"),
        ("{1<x0>}", "{}"),
        (r"{1,2} \ {2<x0>}", "{1-2}"),
        ("{1}U{2}^{2,3}", "{2}"),
        ("{ 1 - 3 <x 2 > , 007, }", "{1-3<x2>,7}"),
        ("\n{1,2} -- a comment with {3} in it\n", "{1-2}"),
        ("{1-18446744073709551615}", "{1-18446744073709551615}"),
        ("{0-18446744073709551615<x0>}", "{}"),
    ] {
        assert_eq!(set(expression).to_string(), printed, "{expression}");
    }
}

#[test]
fn bad_expressions_are_refused_at_the_fault() {
    for (expression, column, code) in [
        ("", 1, "syntax"),
        ("7", 1, "syntax"),
        ("{-1}", 2, "syntax"),
        ("{,}", 2, "syntax"),
        ("{1 2}", 4, "syntax"),
        ("{1,,2}", 4, "syntax"),
        ("{1-}", 4, "syntax"),
        ("{1--5}", 3, "syntax"),
        ("{1,{2}}", 4, "syntax"),
        ("{1<X2>}", 3, "syntax"),
        ("{1<x2><x3>}", 7, "syntax"),
        ("{1} u {2}", 5, "syntax"),
        ("{1,2} U", 8, "syntax"),
        ("({1})", 1, "syntax"),
        ("{1}\n{2}", 1, "syntax"),
        ("{3,5-1}", 4, "reversed-range"),
        ("{18446744073709551616}", 2, "number-too-large"),
        ("{0-18446744073709551615}", 1, "weight-overflow"),
        ("{1<x18446744073709551615>} U {2} ^ {}", 30, "weight-overflow"),
        ("{1} U Missing", 7, "unknown-set"),
    ] {
        let error = WeightedSet::parse(expression).unwrap_err();
        let found = (error.primary().location().unwrap().column(), error.code());
        assert_eq!(found, (column, code), "{expression}");
    }
}

#[test]
fn a_wide_range_is_one_range_through_every_operation() {
    let wide = ((set("{0-4000000000}") * 3) | set("{4000000001-8000000000<x3>}")) - set("{0}");
    assert_eq!(wide.ranges().collect::<Vec<_>>(), [(1..=8_000_000_000, 3)]);
    assert_eq!(wide.len(), 8_000_000_000);
    assert_eq!(wide.odds_in(..=2_000_000_000).reduced().to_string(), "1 in 4");
    assert_eq!(wide.value_at(23_999_999_999), Some(8_000_000_000));
}

#[test]
fn overflow_is_an_error_in_the_methods() {
    let full = WeightedSet::from_weights([(1, u64::MAX)]).unwrap();
    assert_eq!(full.union(&set("{2}")).unwrap_err().code(), "weight-overflow");
    assert_eq!(full.union(&set("{1}")).unwrap_err().code(), "weight-overflow");
    assert_eq!(full.scale(2).unwrap_err().code(), "weight-overflow");
    assert!(WeightedSet::from_weights([(1, u64::MAX), (1, 1)]).is_err());
}

#[test]
#[should_panic(expected = "overflowed")]
fn overflow_is_a_panic_in_the_operators() {
    let _ = set("{1,2}") * u64::MAX;
}

#[test]
fn assigning_operators_change_the_set() {
    let mut loot: WeightedSet = [1, 2, 2, 3].into_iter().collect();
    loot *= 2;
    loot |= WeightedSet::from(9);
    loot -= &set("{1}");
    loot &= set("{0-9<x3>}");
    assert_eq!(loot, set("{2<x3>,3<x2>,9}"));
}

#[test]
fn odds_compare_by_value_and_never_round_to_certainty() {
    assert_eq!(set("{0<x85>,1<x17>}").odds(1), set("{1-6}").odds(6));
    assert!(set("{1-7}").odds(1) < set("{1-6}").odds(1));
    let lottery = set("{0<x99999>,1}");
    assert_eq!(format!("{:#}", lottery.odds(1)), "1 in 100000 (<0.1%)");
    assert_eq!(format!("{:#}", lottery.odds(0)), "99999 in 100000 (>=99.9%)");
    assert_eq!(format!("{:#}", lottery.odds(2)), "0 in 100000 (0.0%)");
}

#[test]
fn an_empty_set_gives_nothing() {
    let empty = WeightedSet::new();
    assert_eq!(empty.draw(&mut Random::new(1)), None);
    assert_eq!(empty.odds(1).to_string(), "0 in 1");
    assert_eq!((empty.first(), empty.len()), (None, 0));
}

#[test]
fn draws_have_no_bias_when_the_total_is_near_the_word_size() {
    // Reducing a word modulo this total would give the first value twice as often as the second.
    let huge = WeightedSet::from_weights([(1, u64::MAX / 3), (2, u64::MAX / 3)]).unwrap();
    let mut random = Random::new(1);
    let ones = (0..10_000).filter(|_| huge.draw(&mut random) == Some(1)).count();
    assert!((4_800..5_200).contains(&ones), "{ones}");
}

#[cfg(feature = "rand_0_10")]
#[test]
fn a_set_is_a_rand_distribution() {
    use rand::SeedableRng;
    use rand::distr::Distribution;
    let mut rng = rand_pcg::Pcg32::seed_from_u64(1);
    assert_eq!(WeightedSet::new().sample(&mut rng), None);
    let draws = set("{1<x9>,2}").sample_iter(rng).take(10_000);
    let twos = draws.filter(|&value| value == Some(2)).count();
    assert!((900..1_100).contains(&twos), "{twos}");
}
