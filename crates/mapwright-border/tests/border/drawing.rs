//! What the SVG shows.

use mapwright_border::Border;

use crate::picture::Picture;
use crate::{EVERY_FEATURE, layout};

#[test]
fn lines_follow_the_notch_and_the_map_is_cut_there() {
    Picture::of(r#"O(CLIP, SQOFFSET) (L(1,"black") VS(3)) L(3,"black") $"#).assert(&[
        (40.5, 40.5, "teal"),
        (39.5, 39.5, "black"),
        (38.5, 38.5, "none"),
        (29.5, 29.5, "black"),
        (28.5, 28.5, "none"),
        (360.5, 260.5, "black"),
        (5.0, 5.0, "none"),
    ]);
}

#[test]
fn overlapping_frames_enclose_an_empty_square() {
    let text = "{O(CLIP,SQOFFSET,18,40) VS(18) ((L(2,black)) L(8,gold) $)} O(MITER) $";
    Picture::of(text).assert(&[
        (5.0, 5.0, "none"),
        (11.0, 11.0, "black"),
        (16.0, 16.0, "gold"),
        (23.0, 23.0, "teal"),
        (16.0, -1.0, "black"),
        (16.0, -15.0, "gold"),
    ]);
}

#[test]
fn each_side_of_a_scale_is_stretched_to_whole_repeats() {
    let text = r#"(L(1,"black")) [B(6,40,"none",0,"black") B(6,40,"none",0,"white")] $"#;
    Picture::of(text).assert(&[
        (16.1, -4.0, "black"),
        (16.7, -4.0, "white"),
        (56.9, -4.0, "white"),
        (57.5, -4.0, "black"),
        (404.0, 15.0, "black"),
        (404.0, 15.5, "white"),
    ]);
}

#[test]
fn a_short_leg_gets_a_partial_repeat_that_runs_toward_the_inner_vertex() {
    let text = r#"O(CLIP, SQOFFSET) {L(14,"black")} VS(2)
                  [D(10,16,"none",0,"gold") HS(4) B(4,30,"none",0,"white") HS(4)] VS(2)"#;
    let picture = Picture::of(text);
    for (along, colour) in [
        (6.0, "gold"),
        (8.5, "black"),
        (11.5, "black"),
        (12.5, "white"),
        (41.5, "white"),
        (42.5, "black"),
    ] {
        picture.assert(&[
            (along - 7.0, 33.0, colour),
            (33.0, along - 7.0, colour),
            (407.0 - along, 267.0, colour),
        ]);
    }
    picture.assert(&[(60.0, -4.5, "black"), (60.0, -5.5, "white"), (60.0, -9.5, "black")]);
}

#[test]
fn the_sides_run_clockwise() {
    let picture = Picture::of("[B(4,10,none,0,black) B(4,10,none,0,red) B(4,30,none,0,blue)]");
    picture.assert(&[
        (8.0, -2.0, "red"),
        (402.0, 8.0, "red"),
        (392.0, 302.0, "red"),
        (-2.0, 292.0, "red"),
    ]);
    picture.assert(&[(392.0, -2.0, "blue"), (-2.0, 8.0, "blue")]);
}

#[test]
fn a_stack_shares_one_centre_with_later_shapes_on_top() {
    let text = r#"[{D(12,12,"none",0,"gold") D(6,6,"black",1,"white")} HS(4)]"#;
    Picture::of(text).assert(&[
        (-6.0, -6.0, "white"),
        (-3.75, -6.0, "black"),
        (-2.0, -6.0, "gold"),
        (2.0, -6.0, "none"),
    ]);
}

#[test]
fn dashes_leave_gaps() {
    Picture::of(r#"[B(1,6,"none",0,"black") HS(4)]"#).assert(&[
        (2.0, -0.5, "black"),
        (4.5, -0.5, "none"),
        (7.0, -0.5, "black"),
    ]);
}

#[test]
fn an_outline_lies_inside_its_shape() {
    // The top's middle is 420 long, so these are not stretched, and one is centred on (200, -10).
    let across = |shape: &str, points: &[(f64, &str)]| {
        let picture = Picture::of(&format!("[{shape} HS(10)]"));
        for (out, colour) in points {
            picture.assert(&[(200.0, out - 10.0, colour)]);
        }
    };
    across("B(20,20,red,3,blue)", &[(9.5, "red"), (7.4, "red"), (6.5, "blue")]);
    across("E(20,20,red,3,none)", &[(9.5, "red"), (7.4, "red"), (6.5, "none")]);
    across("D(20,20,red,3,blue)", &[(9.0, "red"), (6.2, "red"), (5.0, "blue")]);
    across("D(20,20,red,8,blue)", &[(0.0, "red")]);
    across("B(20,20,none,3,blue)", &[(9.5, "blue")]);
}

#[test]
fn a_gradient_runs_outward_on_every_leg_and_recall_does_not_turn_it() {
    let picture = Picture::of("O(SQOFFSET) (L(20,G(red,lime,blue))) $");
    for (distance, colour) in [(0.2, "red"), (10.0, "lime"), (19.8, "blue"), (20.2, "red")] {
        let (near, far) = (-distance, 40.0 - distance);
        picture.assert(&[
            (200.0, near, colour),
            (near, 150.0, colour),
            (200.0, 300.0 - near, colour),
        ]);
        picture.assert(&[(far, near + 20.0, colour), (near + 20.0, far, colour)]);
    }
    let bead = Picture::of(r#"[E(14,14,"black",1,G("white","dimgray"))]"#);
    bead.assert(&[(-7.0, -7.0, "#b4b4b4")]);
}

#[test]
fn corner_boxes_are_centred_on_the_bands_and_painted_last() {
    let text =
        r#"C(24,"white",L(1,"black") VS(2) L(2,"blue")) (L(1,"black") VS(2)) K(14,5,"red") $"#;
    let picture = Picture::of(text);
    for (at, colour) in [
        (-21.5, "white"),
        (1.5, "white"),
        (2.5, "black"),
        (4.0, "white"),
        (6.0, "blue"),
        (7.5, "teal"),
        (-26.5, "blue"),
    ] {
        picture.assert(&[(at, at, colour), (400.0 - at, 300.0 - at, colour)]);
    }
}

#[test]
fn no_hairline_shows_at_a_mitre_or_a_joint() {
    let bands = [
        "L(12,G(navy,black))",
        "[B(12,9,none,0,navy) B(12,14,black,1,red)]",
        "L(3.3,red) [B(4.4,9,none,0,navy)] L(4.3,G(red,navy))",
    ];
    for (band, notch) in bands.iter().flat_map(|band| [(band, 0.0), (band, 31.0)]) {
        let layout = layout(&format!("O(SQOFFSET,{notch}) {band}"));
        for zoom in [1.0, 1.37, 3.0] {
            let picture = Picture::of_svg(&layout.to_svg(), layout.extent(), zoom);
            for out in (6..42).map(|quarter| f64::from(quarter) / 4.0) {
                let along = (200.0 + out, -6.0);
                for (x, y) in [
                    (notch - out, -out),
                    (-out, notch - out),
                    (notch - out, notch - out),
                    along,
                    (200.0, -out),
                ] {
                    for (x, y) in [(x, y), (400.0 - x, y), (x, 300.0 - y), (400.0 - x, 300.0 - y)] {
                        let alpha = picture.rgba(x, y)[3];
                        assert!(
                            alpha > 250,
                            "{band}, notch {notch}, zoom {zoom}: {alpha} at ({x}, {y})"
                        );
                    }
                }
            }
        }
    }
}

#[test]
fn hiding_the_hairline_paints_nothing_beside_the_shapes() {
    // Past the mitre, the top side's diamond would stick out from under the left side's.
    let picture = Picture::zoomed(&layout("[D(20,60,none,0,black) HS(10)]"), 8.0);
    picture.assert(&[(-17.0, -17.0, "black"), (-18.6, -16.9, "none"), (-16.9, -18.6, "none")]);
}

#[test]
fn a_poster_sized_border_stays_a_small_file() {
    let border = Border::parse(EVERY_FEATURE).unwrap();
    let bytes = |width, height| border.layout(width, height).unwrap().to_svg().len();
    let (page, poster) = (bytes(800.0, 600.0), bytes(40_000.0, 30_000.0));
    assert!(poster < 2 * page && poster < 30_000, "{page} and {poster} bytes");
}

#[test]
fn bundled_repeats_leave_none_out() {
    let picture = Picture::of("[B(2,1,none,0,red) B(2,1,none,0,blue)]");
    for repeat in 1..200 {
        let x = 2.0 * f64::from(repeat) - 1.0;
        picture.assert(&[(x, -1.0, "red"), (x + 1.0, -1.0, "blue")]);
    }
}

#[test]
fn fragments_with_different_prefixes_share_a_document() {
    let [first, second] = [("a", "red"), ("b", "blue")].map(|(prefix, colour)| {
        layout(&format!("O(CLIP,SQOFFSET) VS(-6) [B(6,9,none,0,{colour})]"))
            .fragment(prefix)
            .unwrap()
    });
    let svg = format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="800" height="300">
           <rect width="400" height="300" fill="teal" clip-path="url(#{})"/>{}
           <g transform="translate(400)">{}</g></svg>"#,
        first.clip_id(),
        first.svg(),
        second.svg(),
    );
    let points =
        [(200.0, 3.0, "red"), (600.0, 3.0, "blue"), (200.0, 9.0, "teal"), (9.0, 9.0, "none")];
    Picture::of_svg(&svg, 0.0, 1.0).assert(&points);
    assert!(first.svg().split(" id=\"").skip(1).all(|rest| rest.starts_with("a-")));
}

#[test]
fn a_prefix_cannot_break_out_of_its_attribute() {
    for prefix in ["", "1a", "a b", "a\"/><script>", "a)"] {
        assert_eq!(layout("L(1,red)").fragment(prefix).unwrap_err().code(), "bad-prefix");
    }
}
