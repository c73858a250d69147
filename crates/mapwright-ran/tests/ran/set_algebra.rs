//! The algebra of ranges, held equal to a plain map of weights.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use mapwright_ran::WeightedSet;
use proptest::prelude::*;

use crate::{seeded, set};

type Plain = BTreeMap<u64, u64>;

/// Values at both ends of `u64`, where the arithmetic on ranges is most likely to go wrong.
fn range() -> impl Strategy<Value = RangeInclusive<u64>> {
    (prop_oneof![3 => 0..40_u64, 1 => u64::MAX - 12..=u64::MAX], 0..10_u64)
        .prop_map(|(first, width)| first..=first.saturating_add(width))
}

fn both_forms() -> impl Strategy<Value = (WeightedSet, Plain)> {
    prop::collection::vec((range(), 0..4_u64), 0..7).prop_map(|ranges| {
        let mut plain = Plain::new();
        for (values, weight) in ranges.iter().filter(|(_, weight)| *weight > 0).cloned() {
            values.for_each(|value| *plain.entry(value).or_default() += weight);
        }
        (WeightedSet::from_ranges(ranges).unwrap(), plain)
    })
}

fn combine(a: &Plain, b: &Plain, weigh: impl Fn(u64, u64) -> u64) -> Plain {
    let weight = |plain: &Plain, value| plain.get(value).copied().unwrap_or(0);
    let all = a.keys().chain(b.keys()).map(|it| (*it, weigh(weight(a, it), weight(b, it))));
    all.filter(|&(_, weight)| weight > 0).collect()
}

#[track_caller]
fn assert_same(set: &WeightedSet, plain: &Plain) {
    assert_eq!(&set.iter().collect::<Plain>(), plain);
    assert_eq!(set.total_weight(), plain.values().sum::<u64>());
    assert_eq!(set.len(), plain.len() as u64);
    assert_eq!(set, &WeightedSet::from_weights(plain.clone()).unwrap(), "stored in two ways");
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn operations_match_the_map((a, pa) in both_forms(), (b, pb) in both_forms(), n in 0..5_u64) {
        assert_same(&a, &pa);
        assert_same(&(&a | &b), &combine(&pa, &pb, |a, b| a + b));
        assert_same(&(&a & &b), &combine(&pa, &pb, u64::min));
        assert_same(&(&a - &b), &combine(&pa, &pb, |a, b| if b > 0 { 0 } else { a }));
        assert_same(&(&a * n), &combine(&pa, &pb, |a, _| a * n));
        assert_same(&a.unweighted(), &combine(&pa, &pb, |a, _| a.min(1)));
    }

    #[test]
    fn text_is_worked_out_from_left_to_right((a, _) in both_forms(), (b, _) in both_forms(), (c, _) in both_forms()) {
        prop_assert_eq!(&set(&a.to_string()), &a);
        prop_assert_eq!(set(&format!("{a} U {b}<x2> ^ {c}")), (&a | (&b * 2)) & &c);
        prop_assert_eq!(set(&format!(r"{a} \ {b} U {c}")), (&a - &b) | &c);
    }

    #[test]
    fn odds_match_the_map((a, plain) in both_forms(), (b, _) in both_forms(), values in range()) {
        let weight_of = |wanted: &dyn Fn(&u64) -> bool| -> u64 {
            plain.iter().filter(|(value, _)| wanted(value)).map(|(_, weight)| weight).sum()
        };
        let (first, last) = values.clone().into_inner();
        prop_assert_eq!(a.odds(first).numerator(), weight_of(&|&it| it == first));
        prop_assert_eq!(a.odds_in(first..=last).numerator(), weight_of(&|it| values.contains(it)));
        prop_assert_eq!(a.odds_in(..last).numerator(), weight_of(&|&it| it < last));
        prop_assert_eq!(a.odds_among(&b).numerator(), weight_of(&|&it| b.contains(it)));
    }

    #[test]
    fn each_value_has_as_many_indexes_as_it_weighs((a, plain) in both_forms()) {
        let mut seen = Plain::new();
        for value in (0..).map_while(|index| a.value_at(index)) {
            *seen.entry(value).or_default() += 1;
        }
        prop_assert_eq!(seen, plain);
    }
}
