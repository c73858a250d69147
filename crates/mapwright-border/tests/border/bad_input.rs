//! Damaged borders give an error or a sound drawing, never a panic.

use mapwright_border::{Border, Limits};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed};
use resvg::usvg::roxmltree::Document;

use crate::EVERY_FEATURE;

fn check(text: &str, (width, height): (f64, f64)) {
    let drawn =
        Border::parse_with(text, &Limits::default().max_shapes(20_000)).and_then(|border| {
            assert_eq!(Border::parse(border.to_string()).unwrap(), border);
            border.layout(width, height).map(|layout| layout.to_svg())
        });
    match drawn {
        Ok(svg) => {
            assert!(!svg.contains("NaN") && !svg.contains("inf"), "{text}");
            Document::parse(&svg).unwrap();
        }
        Err(error) => assert!(error.primary().location().is_some(), "{error}"),
    }
}

#[test]
fn a_border_may_be_cut_off_anywhere() {
    for end in 0..EVERY_FEATURE.len() {
        check(&EVERY_FEATURE[..end], (400.0, 300.0));
    }
}

/// Numbers at and near the ends of their range.
fn number() -> impl Strategy<Value = String> {
    let usual = ["0", "0.00001", "0.3", "1", "2.5", "7", "40", "150", "1000000"].map(String::from);
    let tiny = [100, 200, 320].map(|zeros| format!("0.{}1", "0".repeat(zeros)));
    select([&usual[..], &tiny[..]].concat())
}

proptest! {
    #![proptest_config(Config {
        cases: 1_000,
        rng_seed: RngSeed::Fixed(4),
        failure_persistence: None,
        ..Config::default()
    })]

    #[test]
    fn a_border_may_be_edited_at_random(
        edits in prop::collection::vec((any::<Index>(), "[-(){}\\[\\]$,.'\"#0-9LGCK é“\r]?"), 1..4),
    ) {
        let mut letters: Vec<String> = EVERY_FEATURE.chars().map(String::from).collect();
        for (at, replacement) in edits {
            *at.get_mut(&mut letters) = replacement;
        }
        check(&letters.concat(), (400.0, 300.0));
    }

    #[test]
    fn any_numbers_may_meet_any_map(
        form in select(&[
            "O(CLIP,SQOFFSET,-#,#) L(#,G(red,blue)) L(#,red)",
            "O(SQOFFSET,#) [D(#,#,red,#,none) HS(#)]",
            "[HS(#) {E(#,#,red,#,blue) B(#,#,none,0,red)}]",
            "O(SQOFFSET,#) K(#,#,none)",
            "O(SQOFFSET,#) L(#,red) TITLE(\"a b c\",#) INSIDE",
            "[B(#,9,none,0,red) HS(9)] GRATICULE(-#,-#,#,#,#)",
            "VS(-#) C(#,red,VS(-#) [B(#,#,red,#,blue)])",
        ]),
        numbers in prop::collection::vec(number(), 6),
        side in select(&[0.001, 3.0, 400.0, 1e9]),
    ) {
        let text = numbers.iter().fold(form.to_owned(), |text, number| text.replacen('#', number, 1));
        check(&text, (side, 300.0));
    }
}
