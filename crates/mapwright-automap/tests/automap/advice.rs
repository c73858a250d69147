//! Each usual cause of "nothing happens" has a message that leads to the fix.

use mapwright_automap::tmx::{Cell, LayerKind, Map, Rect, Tileset, TilesetId};
use mapwright_automap::{Diagnostic, Options, Rule, RuleSet, Stage};

use crate::codes;
use crate::sketch::{Sketch, applied, cell, map, objects, run, tiled, tilezed};

#[track_caller]
fn assert_only(diagnostics: &[Diagnostic], code: &str, words: &str) {
    assert_eq!(codes(diagnostics), [code]);
    assert!(diagnostics[0].to_string().contains(words), "{}", diagnostics[0]);
}

fn simple() -> Map {
    map(&[("input_Ground", "a"), ("output_Walls", "x")])
}

#[test]
fn rules_that_fit_their_map_give_no_warning() {
    let rules = tiled([simple()]);
    assert!(
        rules.warnings().is_empty() && run(&rules, map(&[("Ground", "ab")])).warnings().is_empty()
    );
}

#[test]
fn a_missing_input_layer_suggests_the_near_name_or_the_other_kind() {
    let rules = tiled([simple()]);
    assert_only(
        run(&rules, map(&[("ground", "a")])).warnings(),
        "missing-input-layer",
        "did you mean \"ground\"?",
    );
    let objects = map(&[("Z", "a")]).with_object("Ground", "", [0.0; 4], &[]);
    assert_only(
        run(&rules, objects).warnings(),
        "missing-input-layer",
        "another kind of layer: object layer",
    );
}

#[test]
fn an_output_layer_that_is_locked_doubled_or_misspelt_is_named() {
    let rules = tiled([simple()]);
    let mut locked = map(&[("Ground", "a"), ("Walls", ".")]);
    locked
        .layer_mut(locked.find_layer("Walls").unwrap())
        .unwrap()
        .set_attribute("locked", Some("1"))
        .unwrap();
    assert_only(run(&rules, locked).warnings(), "locked-layer", "IgnoreLock");
    assert_only(
        run(&rules, map(&[("Ground", "a"), ("Walls", "."), ("Walls", ".")])).warnings(),
        "ambiguous-layer",
        "several",
    );
    assert_only(
        run(&rules, map(&[("Ground", "a"), ("walls", ".")])).warnings(),
        "conflicting-layer",
        "\"walls\"?",
    );
}

#[test]
fn a_tileset_that_only_looks_like_the_maps_says_how_it_differs() {
    let target = |name, image| {
        let mut target = Map::new((1, 1), (16, 16));
        let tileset =
            target.add_tileset(&Tileset::new(name, (16, 16), image, (16 * 26, 16))).unwrap();
        let layer = target.add_layer(LayerKind::Tiles, "Ground");
        target.set_cell(layer, 0, 0, Cell::new(tileset, 0));
        target
    };
    let rules = tiled([simple()]);
    assert_only(
        run(&rules, target("letters", "copy/letters.png")).warnings(),
        "lookalike-tileset",
        "their images are",
    );
    let rules = tilezed([map(&[("Regions", "a"), ("Input_Ground", "a")])]);
    assert_only(
        run(&rules, target("letters_01", "letters.png")).warnings(),
        "lookalike-tileset",
        "goes by the name",
    );
    assert_only(
        run(&rules, target("other", "other.png")).warnings(),
        "foreign-tileset",
        "\"letters\"",
    );
}

#[test]
fn faults_of_the_rules_themselves_are_told_at_load() {
    let contradiction = map(&[("input_A", "..a"), ("inputnot_A", "..a"), ("output_B", "..x")]);
    assert_only(tiled([contradiction]).warnings(), "never-matches", "rule at 2,0");
    assert_only(
        tiled([map(&[("input_A", "a.."), ("output_B", "..x")])]).warnings(),
        "incomplete-rule",
        "must touch",
    );
    let apart = map(&[("input_A", "a"), ("output1_Floor", "x"), ("output2_Walls", "y")]);
    assert_only(tiled([apart]).warnings(), "random-output", "give them one index");
    let wiped = map(&[("input_A", "a"), ("output_A", "x")]).with("DeleteTiles", true);
    assert_only(tiled([wiped]).warnings(), "erases-own-input", "\"A\"");
    assert_only(
        tiled([simple().with("Probability", "0,5")]).warnings(),
        "invalid-property",
        "with a point",
    );
}

#[test]
fn an_empty_input_layer_is_told_apart_from_ground_that_is_only_a_bitmap() {
    let (rules, empty) = (tiled([simple()]), map(&[("Ground", "..")]));
    assert_only(run(&rules, empty.clone()).warnings(), "empty-input-layer", "no tiles");
    let with_bitmap = String::from_utf8(empty.to_bytes().unwrap())
        .unwrap()
        .replace("</map>", "<bmp-image/></map>");
    assert_only(
        run(&rules, Map::parse(with_bitmap).unwrap()).warnings(),
        "bitmap-ground",
        "bitmap",
    );
}

#[test]
fn a_small_edit_with_a_wide_reach_is_told() {
    let options = Options::default().region(Rect::new(0, 0, 1, 1));
    let outcome = tiled([simple().with("AutomappingRadius", 50)])
        .apply(&mut map(&[("Ground", "a")]), &options)
        .unwrap();
    assert_only(outcome.warnings(), "wide-reach", "AutomappingRadius");
}

#[test]
fn objects_pile_up_with_a_warning_unless_existing_ones_are_skipped() {
    let rule_map =
        map(&[("input_A", "a")]).with_object("output_O", "lamp", [0.0, 0.0, 1.0, 1.0], &[]);
    let rules = tiled([rule_map.clone()]);
    let once = applied(&rules, map(&[("A", "a")]));
    let twice = run(&rules, once.clone());
    assert_only(twice.warnings(), "repeated-objects", "already had");
    assert_eq!(objects(twice.changes().after(), "O").len(), 2);
    for rules in [rules, tiled([rule_map.with("DeleteTiles", true)])] {
        let outcome = rules
            .apply(&mut once.clone(), &Options::default().skip_existing_objects(true))
            .unwrap();
        assert!(outcome.changes().is_empty() && outcome.warnings().is_empty());
    }
}

#[test]
fn a_rust_rule_that_writes_a_tileset_which_the_map_lacks_is_told() {
    let stranger = Cell::new(TilesetId::new(9).unwrap(), 0);
    let rule = Rule::new().when("Ground", (0, 0), cell('a')).put("Walls", (0, 0), stranger);
    let rules = RuleSet::from_stages([Stage::new("walls").rule(rule)]).unwrap();
    assert_only(run(&rules, map(&[("Ground", "a")])).warnings(), "unknown-tileset", "tileset 9");
}

#[test]
fn a_second_input_layer_of_the_same_name_is_named() {
    let target = map(&[("Ground", "a"), ("Ground", "a")]);
    assert_only(
        run(&tiled([simple()]), target).warnings(),
        "ambiguous-layer",
        "read only the lowest",
    );
}

#[test]
fn the_bitmap_is_named_wherever_it_fills_gaps_in_a_layer_that_is_read() {
    let bitmap = r#"<bmp-settings><rules><rule bitmapIndex="0" color="1 2 3" targetLayer="Ground"/>
        <rule bitmapIndex="0" color="9 9 9" targetLayer="Roads"/></rules></bmp-settings>
        <bmp-image index="0"><color rgb="1 2 3"/></bmp-image></map>"#;
    let cell = |ground| {
        let text = map(&[("Ground", ground), ("Roads", "a.")]).to_bytes().unwrap();
        Map::parse(String::from_utf8(text).unwrap().replace("</map>", bitmap)).unwrap()
    };
    let rules = tiled([simple(), map(&[("input_Roads", "a"), ("output_Signs", "x")])]);
    for ground in ["..", "a.", "b."] {
        assert_only(run(&rules, cell(ground)).warnings(), "bitmap-ground", "BMP To Layers");
    }
    assert_eq!(run(&rules, cell("ab")).warnings(), []);
}

#[test]
fn reruns_that_lose_a_later_rule_maps_output_are_told_with_a_cure_that_works() {
    let paths = || {
        map(&[("input_A", "b"), ("output_B", "y")])
            .with("DeleteTiles", true)
            .with("AutomappingRadius", 1)
    };
    let trees = || map(&[("input_A", "a."), ("output_B", ".x")]);
    let loses_tiles = |rules: &RuleSet| {
        let edit = Options::default().region(Rect::new(3, 0, 1, 1)).edited("A");
        let mut finished = applied(rules, map(&[("A", "aaaaaaa")]));
        !rules.apply(&mut finished, &edit).unwrap().changes().is_empty()
    };
    let faulty = tiled([paths(), trees().with("AutomappingRadius", 1)]);
    assert_only(faulty.warnings(), "erases-later-output", "AutomappingRadius of 2");
    assert!(loses_tiles(&faulty));
    let cured = tiled([paths(), trees().with("AutomappingRadius", 2)]);
    assert!(cured.warnings().is_empty() && !loses_tiles(&cured));

    let idle = tiled([paths(), map(&[("input_C", "a"), ("output_B", "x")])]);
    assert_only(idle.warnings(), "erases-later-output", "does not run after an edit of \"A\"");
    assert_eq!(RuleSet::open("samples/island/rules.txt").unwrap().warnings(), []);
}
