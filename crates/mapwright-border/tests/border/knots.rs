//! Knots, on a map whose legs hold whole cells: K(18,4) has cells of 8, and a span of 16.

use mapwright_border::Border;

use crate::picture::Picture;

/// The middle contour is then (-9, -9) to (87, 71), and the cells' corners lie at 8i - 17.
fn knot(text: &str) -> Picture {
    Picture::zoomed(&Border::parse(text).unwrap().layout(78.0, 62.0).unwrap(), 12.0)
}

/// Checks that the strand along (1, `slope`) is unbroken at (x, y), and cuts the other with rims.
#[track_caller]
fn assert_on_top(picture: &Picture, (x, y): (f64, f64), slope: f64, core: &str) {
    let rim = 4.0 * 5.0 / 12.0 / 2.0_f64.sqrt();
    for side in [-rim, rim] {
        picture
            .assert(&[(x + side, y + slope * side, core), (x + side, y - slope * side, "black")]);
    }
}

#[test]
fn the_same_strand_is_on_top_at_every_upright_edge_and_the_other_at_level_ones() {
    let picture = knot("K(18,4,red)");
    let is_cell = |i: i32, j: i32| {
        (0..14).contains(&i)
            && (0..12).contains(&j)
            && !((2..12).contains(&i) && (2..10).contains(&j))
    };
    let mut crossings = 0;
    for (i, j) in (0..14).flat_map(|i| (0..12).map(move |j| (i, j))).filter(|&(i, j)| is_cell(i, j))
    {
        let (x, y) = (f64::from(8 * i - 13), f64::from(8 * j - 13));
        picture.assert(&[(x, y, "none")]);
        for (beside, at, slope) in
            [((i + 1, j), (x + 4.0, y), 1.0), ((i, j + 1), (x, y + 4.0), -1.0)]
        {
            if is_cell(beside.0, beside.1) {
                assert_on_top(&picture, at, slope, "red");
                crossings += 1;
            }
        }
    }
    assert_eq!(crossings, 132);
}

#[test]
fn the_plait_goes_on_round_the_inner_vertex_of_a_notch() {
    // The square on that vertex is centred on (15, 15), and joins legs on its left and above it.
    let picture = knot("O(CLIP,SQOFFSET,0,24) K(18,4,red)");
    assert_on_top(&picture, (7.0, 19.0), 1.0, "red");
    assert_on_top(&picture, (19.0, 7.0), -1.0, "red");
    picture.assert(&[(22.0, 19.0, "red"), (19.0, 22.0, "red"), (5.0, 5.0, "none")]);
}

#[test]
fn a_cord_of_no_colour_is_see_through_between_its_rims() {
    assert_on_top(&knot("{L(18,yellow)} K(18,4,none)"), (31.0, -13.0), 1.0, "yellow");
}

#[test]
fn a_knot_stays_in_its_band() {
    let picture = Picture::of("VS(2) K(14,5,red) VS(2)");
    for step in 0..1600 {
        let x = f64::from(step) / 4.0;
        picture.assert(&[(x, -1.9, "none"), (x, -16.1, "none")]);
    }
}
