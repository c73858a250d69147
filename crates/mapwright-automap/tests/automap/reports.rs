//! Coverage, and what a run would change.

use mapwright_automap::{Options, Transform};

use crate::sketch::{Sketch, cell, map, tiled};

#[test]
fn a_forgotten_rule_shows_as_a_gap_although_its_cells_are_neighbours_in_other_matches() {
    // The middle and the left end of a road have rules, and the right end has none.
    let road = map(&[("input_A", "aaa.?aa"), ("inputnot_A", "....a.."), ("output_B", ".x...y.")])
        .with("Probability", 0.5);
    let target = map(&[("A", "baaab/.aac./bbbab")]);
    let coverage = tiled([road]).coverage(&target, &Options::default()).unwrap();
    let gaps: Vec<_> =
        coverage.gaps().iter().map(|gap| (gap.has_rules, gap.count, gap.place)).collect();
    assert_eq!(
        gaps,
        [(true, 2, (3, 0)), (true, 1, (3, 2)), (false, 6, (0, 0)), (false, 1, (3, 1))]
    );
    assert_eq!(
        coverage.gaps()[0].neighbourhood,
        [[None; 3], ['a', 'a', 'b'].map(|symbol| Some(cell(symbol))), [None; 3]]
    );
    let text = format!("{coverage:.1}");
    assert!(
        text.contains("2 cells of \"A\", as at 3,0")
            && text.contains("and 8 cells in 3 more groups"),
        "{text}"
    );
}

#[test]
fn rules_with_the_same_input_and_rules_that_leave_nothing_are_named() {
    let first = map(&[("input_A", "ab.ba.c"), ("output_B", "x...y.z")]).with("MirrorX", true);
    let second = map(&[("input_A", "c"), ("output_C", "x")]);
    let coverage =
        tiled([first, second]).coverage(&map(&[("A", "abc")]), &Options::default()).unwrap();
    let groups: Vec<Vec<_>> = coverage
        .same_inputs()
        .iter()
        .map(|group| group.iter().map(|rule| rule.index()).collect())
        .collect();
    assert_eq!(groups, [[0, 1]]);
    let [lost] = coverage.overwritten() else { panic!("{coverage}") };
    assert_eq!((lost.rule.index(), lost.place, lost.by.as_ref().unwrap().index()), (0, (0, 0), 1));
}

#[test]
fn a_diff_gives_each_changed_cell_to_its_last_writer() {
    let rule_map = map(&[("input_A", "a.ab"), ("output_B", "x.y.")])
        .with_object("output_O", "lamp", [0.0, 0.0, 1.0, 1.0], &[])
        .with("MirrorX", true)
        .with("TurnTiles", false)
        .with("DeleteTiles", true);
    let target = map(&[("A", "aabaca"), ("B", "....zx")]);
    let diff = tiled([rule_map]).diff(&target, &Options::default()).unwrap();
    let parts: Vec<_> = diff
        .parts()
        .iter()
        .map(|part| {
            (
                part.rule.as_ref().map(|rule| rule.index()),
                part.image,
                part.first_cell,
                part.cells + part.objects,
            )
        })
        .collect();
    let expected = [
        (None, Transform::AsDrawn, Some((4, 0)), 1),
        (Some(0), Transform::AsDrawn, Some((0, 0)), 1),
        (Some(1), Transform::AsDrawn, Some((1, 0)), 1),
        (Some(1), Transform::MirrorX, Some((3, 0)), 1),
        (Some(0), Transform::AsDrawn, None, 4),
    ];
    assert_eq!(parts, expected);
    let text = diff.to_string();
    assert!(
        text.contains("\"B\": 4 cells changed") && text.contains("\"O\" (new): 4 objects added"),
        "{text}"
    );
}
