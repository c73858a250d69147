//! How far rules look, and which rule is to blame if there is no bound.

use mapwright_automap::UnboundedCause::{FeedsItself, NoOverlap, Wraps};
use mapwright_automap::{Options, Windows};

use crate::codes;
use crate::sketch::{Sketch, map, tiled};

#[test]
fn reach_adds_up_only_along_what_is_read() {
    let first = || map(&[("input_A", "aa"), ("output_B", "b.")]);
    assert_eq!(tiled([first()]).reach(), Ok(1));
    assert_eq!(tiled([first(), map(&[("input_B", "bbb"), ("output_C", "c..")])]).reach(), Ok(3));
    assert_eq!(tiled([first(), map(&[("input_A", "aaa"), ("output_C", "c..")])]).reach(), Ok(2));
}

#[test]
fn each_cause_is_named_with_its_rule() {
    let in_order =
        |input, output| map(&[("input_A", input), ("output_A", output)]).with("MatchInOrder", true);
    let pair = || map(&[("input_A", "a.aa"), ("output_B", "b.bb")]);
    let table = [
        (in_order("ab", ".a"), Err((0, FeedsItself))),
        // The scan has passed the cell that is written.
        (in_order("ab", "b."), Ok(1)),
        (in_order("ab", ".a").with("Scatter", true), Ok(1)),
        (in_order("ab", ".a").with("Disabled", true), Ok(0)),
        (pair().with("NoOverlappingOutput", true), Err((1, NoOverlap))),
        (pair().with("NoOverlappingOutput", true).with("ModX", 2), Ok(1)),
        (pair().with("Scatter", true), Ok(2)),
        (pair().with("WrapBorder", true), Err((0, Wraps))),
    ];
    for (row, (rule_map, expected)) in table.into_iter().enumerate() {
        let reach = tiled([rule_map]).reach().map_err(|why| (why.rule().index(), why.cause()));
        assert_eq!(reach, expected, "row {row}");
    }
}

#[test]
fn windows_refuse_rules_without_a_bound() {
    let rules =
        tiled([map(&[("input_A", "aa"), ("output_B", "bb")]).with("NoOverlappingOutput", true)]);
    let error = Windows::new(&rules, &map(&[("A", "a")]), &Options::default()).unwrap_err();
    assert_eq!(codes(error.diagnostics()), ["unbounded-reach"]);
    assert!(error.to_string().contains("rule 1 at 0,0"));
}
