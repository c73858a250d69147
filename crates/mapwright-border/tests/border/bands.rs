//! Where the bands go.

use mapwright_border::{Border, Limits, suggested_scale};

use crate::{describe, failure, layout};

#[track_caller]
fn assert_bands(text: &str, bands: &str, extent: f64) {
    let layout = layout(text);
    assert_eq!((describe(&layout).as_str(), layout.extent()), (bands, extent));
}

fn notches(text: &str) -> Vec<f64> {
    layout(text).bands().iter().map(|band| band.notch()).collect()
}

#[test]
fn a_recall_mirrors_its_save() {
    let one = r#"(L(1,"black") VS(3) L(1, "red") VS(3) L(1, "blue") VS(2)) L(3,"gold") $"#;
    let first = "black 0-1, red 4-5, blue 8-9, gold 11-14";
    assert_bands(one, &format!("{first}, black 24-25, red 20-21, blue 16-17"), 25.0);
    let three =
        r#"(L(1,"black") VS(3)) (L(1, "red") VS(3)) (L(1, "blue") VS(2)) L(3,"gold") $ $ $"#;
    assert_bands(three, &format!("{first}, blue 16-17, red 20-21, black 24-25"), 25.0);
}

#[test]
fn a_save_includes_what_was_recalled_within_it() {
    let bands = "black 0-1, black 3-4, black 7-17, black 23-24, black 20-21";
    assert_bands(r#"((L(1,"black")) VS(2) $ VS(3)) L(10,"black") $"#, bands, 24.0);
}

#[test]
fn a_recalled_background_stays_under_its_pattern() {
    let bands = "navy 0-10, pattern 1-5, navy 10-20, pattern 15-19";
    assert_bands("({L(10,navy)} VS(1) [E(4,4,none,0,gold)] VS(5)) $", bands, 20.0);
}

#[test]
fn offset_corners_cut_the_map() {
    let text = r#"O(CLIP, SQOFFSET) (L(1,"black") VS(3)) L(3,"black") $"#;
    assert_bands(text, "black 0-1, black 4-7, black 10-11", 11.0);
    assert_eq!(notches(text), [40.0; 3]);
    let clip = layout(text).clip().unwrap();
    assert_eq!(clip[..4], [(40.0, 0.0), (360.0, 0.0), (360.0, 40.0), (400.0, 40.0)]);
    assert_eq!((clip.len(), clip[11]), (12, (40.0, 40.0)));
}

#[test]
fn a_save_made_in_braces_is_recalled_with_the_corners_then_in_force() {
    let text = r#"{O(SQOFFSET, 40) O(CLIP, SQOFFSET, 18, 40) VS(18) ((L(2,"black")) L(8,"gold") $)}
                  O(SQOFFSET, 0) $"#;
    let bands = "black 18-20, gold 20-28, black 28-30, black 10-12, gold 2-10, black 0-2";
    assert_bands(text, bands, 30.0);
    assert_eq!(notches(text), [40.0, 40.0, 40.0, 0.0, 0.0, 0.0]);
    assert_eq!(layout(text).clip().unwrap()[11], (22.0, 22.0));
}

#[test]
fn a_notch_outlasts_brackets_and_is_kept_when_no_size_is_given() {
    let text =
        "{O(SQOFFSET,20)} L(1,red) O(SQOFFSET) L(1,red) O(MITER) L(1,red) O(SQOFFSET) L(1,red)";
    assert_eq!(notches(text), [20.0, 20.0, 0.0, 40.0]);
    assert_eq!(layout(text).clip(), None);
}

#[test]
fn clips_add_up_and_are_never_undone() {
    let clip = layout("O(CLIP,SQOFFSET,0,30) O(CLIP,SQOFFSET,-5,0) O(CLIP,SQOFFSET,9,10)").clip();
    assert_eq!(clip.unwrap()[..3], [(30.0, 5.0), (370.0, 5.0), (370.0, 30.0)]);
    let inset = layout("VS(-5) O(CLIP,SQOFFSET,0,0)").clip().unwrap();
    assert_eq!(inset, [(5.0, 5.0), (395.0, 5.0), (395.0, 295.0), (5.0, 295.0)]);
    assert_eq!(layout("VS(50) O(CLIP,SQOFFSET)").clip(), None);
}

#[test]
fn empty_lines_are_no_bands_and_the_extent_is_never_negative() {
    assert_bands("L(3,none) L(0,red) L(1,red) VS(2)", "red 3-4", 6.0);
    assert_bands("VS(-10) L(2,red)", "red -10--8", 0.0);
}

#[test]
fn lace_lies_half_under_the_main_band() {
    let text = r#"{([E(8,8,"black",1,"white")]) VS(8) $} VS(4) L(16,"black")"#;
    assert_bands(text, "pattern 0-8, pattern 16-24, black 4-20", 24.0);
}

#[test]
fn corner_boxes_count_toward_the_extent_and_are_not_recalled() {
    let text =
        r#"(L(1,"black") VS(2)) K(14,5,"red") $ C(24,"white",L(1,"black") VS(2) L(2,"black"))"#;
    assert_bands(text, "black 0-1, knot 3-17, black 19-20", 27.0);
    assert_bands("(L(2,red) C(10,white,L(1,red))) $", "red 0-2, red 2-4", 8.0);
    assert_bands("C(10,white,VS(1))", "", 6.0);
}

#[test]
fn a_border_that_does_not_fit_names_the_element() {
    for (text, column) in [
        ("O(SQOFFSET,150) L(1,red)", 17),
        ("VS(-150) L(1,red)", 10),
        ("(L(1,red)) O(SQOFFSET,200) $", 28),
        ("O(CLIP,SQOFFSET,0,150)", 1),
        ("O(SQOFFSET,10) K(14,5,red)", 16),
        ("C(10,white,O(SQOFFSET) L(1,red))", 24),
    ] {
        let error = failure(text);
        let found = (error.code(), error.primary().location().unwrap().column());
        assert_eq!(found, ("does-not-fit", column), "{text}");
    }
    assert_bands("O(SQOFFSET,149.9) L(1,red)", "red 0-1", 1.0);
}

#[test]
fn a_scale_multiplies_the_border_but_not_the_map() {
    let border = Border::parse("O(CLIP,SQOFFSET,0,10) VS(1) L(2,red)").unwrap();
    let layout = border.layout_scaled(400.0, 300.0, 3.0).unwrap();
    assert_eq!((describe(&layout).as_str(), layout.extent()), ("red 3-9", 9.0));
    assert_eq!((layout.map_size(), layout.clip().unwrap()[1]), ((400.0, 300.0), (370.0, 0.0)));
}

#[test]
fn the_suggested_scale_follows_the_map() {
    let sizes =
        [(800.0, 600.0), (400.0, 300.0), (1280.0, 900.0), (4000.0, 3000.0), (4000.0, 120.0)];
    assert_eq!(
        sizes.map(|(width, height)| suggested_scale(width, height)),
        [1.0, 0.5, 1.5, 5.0, 0.5]
    );
}

#[test]
fn sizes_that_are_no_sizes_are_refused() {
    let border = Border::parse("L(1,red)").unwrap();
    for bad in [0.0, -1.0, f64::NAN, f64::INFINITY] {
        assert_eq!(border.layout(bad, 10.0).unwrap_err().code(), "bad-size");
        assert_eq!(border.layout_scaled(10.0, 10.0, bad).unwrap_err().code(), "bad-size");
    }
}

#[test]
fn each_limit_names_its_setter_and_can_be_raised() {
    let nested = |depth| format!("{}L(1,red){}", "{".repeat(depth), "}".repeat(depth));
    let doubled = |times| format!("{}L(1,red){}", "(".repeat(times), ")$".repeat(times));
    let limits = Limits::default;
    for (text, setter, raised) in [
        (nested(65), "max_nesting", limits().max_nesting(65)),
        (doubled(14), "max_bands", limits().max_bands(1 << 14)),
        ("[B(1,0.005,none,0,red)]".into(), "max_shapes", limits().max_shapes(300_000)),
        ("K(40,0.1,red)".into(), "max_shapes", limits().max_shapes(2_000_000)),
        (
            format!("VS(1){}", " ".repeat(1 << 20)),
            "max_file_bytes",
            limits().max_file_bytes(2 << 20),
        ),
    ] {
        let error = failure(&text);
        assert_eq!(error.code(), "limit");
        assert!(error.primary().help().unwrap().contains(setter), "{error}");
        Border::parse_with(&text, &raised).unwrap().layout(400.0, 300.0).unwrap();
    }
    assert_eq!(layout(&nested(64)).extent(), 1.0);
    assert_eq!(failure(&doubled(60)).code(), "limit");
    for opener in ["(", "C(1,red,"] {
        let deepest = Border::parse_with(opener.repeat(50_000), &limits().max_nesting(u32::MAX));
        assert_eq!(deepest.unwrap_err().code(), "limit");
    }
}
