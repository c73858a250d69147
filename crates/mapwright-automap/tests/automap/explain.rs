//! Why a cell ended as it did.

use mapwright_automap::tmx::Map;
use mapwright_automap::tmx::Rect;
use mapwright_automap::{Accept, Border, Dialect, Explanation, Miss, Options, RuleSet};
use proptest::prelude::*;

use crate::scenario::{Random, Scenario};
use crate::sketch::{Sketch, cell, map, tiled, tilezed};
use crate::{codes, seeded};

fn explain(rules: &RuleSet, target: &Map, x: i32) -> Explanation {
    rules.explain(target, x, 0, &Options::default()).unwrap()
}

#[test]
fn it_names_the_writer_and_the_first_failed_condition_of_the_closest_rule() {
    let rules = tiled([map(&[("input_A", "a.ccc.abb"), ("output_B", "x.y...z..")])]);
    let explanation = explain(&rules, &map(&[("A", "abc")]), 0);
    let write = &explanation.writes()[0];
    assert_eq!(
        (&*write.layer, write.cell, write.rule.as_ref().unwrap().index()),
        ("B", cell('x'), 0)
    );
    let miss = &explanation.near_misses()[0];
    assert_eq!(
        (miss.rule.index(), miss.rule.place().left(), miss.failed, miss.conditions),
        (2, 6, 1, 3)
    );
    let Miss::Tile { cell: at, rule_cell, expected, found, .. } = &miss.why else {
        panic!("{miss:?}")
    };
    assert_eq!(
        (*at, *rule_cell, expected, *found),
        ((2, 0), (8, 0), &Accept::from(cell('b')), cell('c'))
    );
    assert!(
        explanation
            .to_string()
            .contains("it wants tile 1 of \"letters\", and found tile 2 of \"letters\"")
    );
}

#[test]
fn it_judges_the_map_as_the_rule_saw_it() {
    let stage = |from, to| map(&[("input_A", from), ("output_A", to)]);
    let explanation = explain(
        &tiled([stage("a", "b"), stage("a", "x"), stage("b", "a")]),
        &map(&[("A", "a")]),
        0,
    );
    assert_eq!(
        explanation.writes().iter().map(|write| write.cell).collect::<Vec<_>>(),
        [cell('b'), cell('a')]
    );
    assert!(
        matches!(explanation.near_misses()[0].why, Miss::Tile { found, .. } if found == cell('b'))
    );
}

#[test]
fn a_rule_whose_tiles_fit_gets_the_other_reason() {
    let pair = || map(&[("input_A", "aa"), ("output_B", "x?")]);
    let why = |rule_map: Map, x| {
        explain(&tiled([rule_map]), &map(&[("A", "aaa")]), x).near_misses()[0].why.clone()
    };
    assert_eq!(why(pair(), 2), Miss::OutsideMap);
    assert_eq!(why(pair().with("Disabled", true), 1), Miss::Disabled);
    assert_eq!(why(pair().with("ModX", 2), 1), Miss::Step);
    assert_eq!(why(pair().with("Probability", 0), 1), Miss::Chance);
    assert_eq!(why(pair().with("NoOverlappingOutput", true), 1), Miss::Overlap);
}

#[test]
fn a_lacking_object_is_named() {
    let rule_map = map(&[("Regions", "a"), ("Output_B", "x")]).with_object(
        "Input_O",
        "door",
        [0.0, 0.0, 1.0, 1.0],
        &[],
    );
    let explanation = explain(
        &tilezed([rule_map]),
        &map(&[("B", "..")]).with_object("O", "gate", [1.0, 0.0, 1.0, 1.0], &[]),
        1,
    );
    assert!(
        explanation.to_string().contains("at 1,0 on \"O\" it wants the object \"door\""),
        "{explanation}"
    );
}

#[test]
fn old_output_is_pointed_out_and_its_erasure_too() {
    let (rule_map, target) =
        (map(&[("input_A", "a"), ("output_B", "x")]), map(&[("A", "b"), ("B", "x")]));
    assert_eq!(codes(explain(&tiled([rule_map.clone()]), &target, 0).warnings()), ["old-output"]);
    let erased = explain(&tiled([rule_map.with("DeleteTiles", true)]), &target, 0);
    assert!(
        erased.warnings().is_empty() && erased.to_string().contains("no tile from DeleteTiles")
    );
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn the_writes_add_up_to_what_the_run_leaves(seed: u64, is_tiled: bool) {
        let Scenario { map, rules, options } = Scenario::new(seed, if is_tiled { Dialect::Tiled } else { Dialect::TileZed }, 70);
        let (mut result, random) = (map.clone(), &mut Random(seed));
        let changed: Vec<_> = rules.apply(&mut result, &options).unwrap().changes().cells().map(|one| (one.x, one.y)).collect();
        let (x, y) = if changed.is_empty() { (0, 0) } else { random.pick(&changed) };
        let explanation = rules.explain(&map, x, y, &options).unwrap();
        for layer in result.layers().filter(|layer| layer.tiles().is_some()) {
            let last = explanation.writes().iter().rfind(|write| write.layer == layer.name());
            prop_assert_eq!(last.map_or(map.cell(layer.id(), x, y), |write| write.cell), result.cell(layer.id(), x, y));
        }
    }
}

#[test]
fn delete_tiles_is_offered_only_where_it_would_clear_the_tile() {
    let rules = tiled([map(&[("input_A", "a"), ("output_B", "x")])]);
    let target = map(&[("A", "b.a"), ("B", "xxx")]);
    let help = |x| explain(&rules, &target, x).warnings()[0].help().unwrap().to_owned();
    assert!(help(0).starts_with("give this rule map"));
    assert!(help(1).contains("none has here"));
    let elsewhere = Options::default().region(Rect::new(0, 0, 1, 1));
    assert_eq!(rules.explain(&target, 2, 0, &elsewhere).unwrap().warnings(), []);
}

#[test]
fn a_border_is_offered_only_if_the_rule_would_then_fit() {
    let cure = |input| {
        let rules = tiled([map(&[("input_A", input), ("output_B", "x?")])]);
        explain(&rules, &map(&[("A", "aaa")]), 2).near_misses()[0].fitting_border
    };
    assert_eq!(cure("a_"), Some(Border::Empty));
    assert_eq!(cure("aa"), Some(Border::Overflow));
    assert_eq!(cure("ab"), None);
    assert_eq!(cure("b_"), None);
}
