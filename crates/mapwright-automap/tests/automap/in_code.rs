//! Rules built in Rust, and a game's own grid.

use std::collections::HashMap;

use mapwright_automap::tmx::{Cell, Map, Rect};
use mapwright_automap::{Accept, Border, Dialect, Options, Rule, RuleSet, Stage, TileGrid};
use proptest::prelude::*;

use crate::scenario::Scenario;
use crate::seeded;
use crate::sketch::{Sketch, applied, cell, map, picture, tiled};

struct Board {
    size: (u32, u32),
    cells: HashMap<(String, i32, i32), Cell>,
    reads: std::cell::Cell<usize>,
}

impl Board {
    fn of(map: &Map) -> Self {
        let layers = map.layers().filter_map(|layer| Some((layer.name(), layer.tiles()?)));
        let cells = layers.flat_map(|(name, tiles)| {
            tiles.iter().map(move |(x, y, cell)| ((name.to_owned(), x, y), cell))
        });
        Self { size: map.size(), cells: cells.collect(), reads: 0.into() }
    }
}

impl TileGrid for Board {
    fn size(&self) -> (u32, u32) {
        self.size
    }

    fn cell(&self, layer: &str, x: i32, y: i32) -> Cell {
        self.reads.update(|reads| reads + 1);
        self.cells.get(&(layer.to_owned(), x, y)).copied().unwrap_or_default()
    }

    fn set_cell(&mut self, layer: &str, x: i32, y: i32, cell: Cell) {
        self.cells.insert((layer.to_owned(), x, y), cell);
        self.cells.retain(|_, cell| !cell.is_empty());
    }
}

#[test]
fn a_rule_built_in_rust_does_what_its_drawing_does() {
    let drawn = map(&[("input_A", "a*/.b"), ("output_A", "x./_y")])
        .with("MatchInOrder", true)
        .with("OverflowBorder", true);
    let built = Rule::new()
        .when("A", (-1, -1), cell('a'))
        .when("A", (0, -1), Accept::none_of([Cell::EMPTY]))
        .when("A", (0, 0), cell('b'))
        .put("A", (-1, -1), cell('x'))
        .put("A", (-1, 0), Cell::EMPTY)
        .put("A", (0, 0), cell('y'));
    let built = RuleSet::from_stages([Stage::new("s")
        .match_in_order(true)
        .border(Border::Overflow)
        .rule(built)])
    .unwrap();
    for rules in [built, tiled([drawn])] {
        assert_eq!(picture(&applied(&rules, map(&[("A", "aaca/abbb")])), "A"), "xxcx/..y.");
    }
}

#[test]
fn variants_chance_steps_and_overlap_are_available() {
    let result = |rule: Rule| {
        let rules = RuleSet::from_stages([Stage::new("s").rule(rule.when("A", (0, 0), cell('a')))])
            .unwrap();
        picture(&applied(&rules, map(&[("A", &"a".repeat(400))])), "A")
    };
    let put = |symbol| Rule::new().put("A", (0, 0), cell(symbol));
    assert!(result(put('x').every((3, 1), (1, 0))).starts_with("axaaxaax"));
    assert!(result(put('x').put("A", (1, 0), cell('y')).no_overlap(true)).starts_with("xyxyxy"));
    assert!((70..130).contains(&result(put('x').chance(0.25)).matches('x').count()));
    let varied = result(put('x').variant(1.0).variant(3.0).put("A", (0, 0), cell('y')));
    assert!((70..130).contains(&varied.matches('x').count()) && !varied.contains('a'));
}

#[test]
fn a_rule_without_a_condition_or_with_a_huge_offset_is_refused() {
    for rule in [Rule::new(), Rule::new().when("A", (i32::MIN, 0), cell('a'))] {
        assert_eq!(
            RuleSet::from_stages([Stage::new("s").rule(rule)]).unwrap_err().code(),
            "invalid-rule"
        );
    }
}

#[test]
fn a_region_reads_only_the_cells_near_it() {
    let rules = tiled([map(&[("input_A", "a"), ("output_B", "x")])]);
    let tile = Cell::new(rules.tileset("letters").unwrap(), 0);
    let mut board = Board {
        size: (100_000, 100_000),
        cells: [(("A".to_owned(), 70, 70), tile)].into(),
        reads: 0.into(),
    };
    rules.apply_to_grid(&mut board, &Options::default().region(Rect::new(70, 70, 1, 1))).unwrap();
    assert!(board.cells.contains_key(&("B".to_owned(), 70, 70)) && board.reads.get() < 100);
}

#[test]
fn rule_sets_and_maps_can_be_shared_between_threads() {
    let (rules, target) =
        (tiled([map(&[("input_A", "a"), ("output_B", "x")])]), map(&[("A", "ab")]));
    let result = std::thread::scope(|scope| scope.spawn(|| applied(&rules, target.clone())).join());
    assert_eq!(picture(&result.unwrap(), "B"), "x.");
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn an_own_grid_ends_as_a_map_would(seed: u64) {
        let Scenario { mut map, rules, options } = Scenario::new(seed, Dialect::Tiled, 30);
        prop_assume!(!map.is_infinite() && !map.layers().any(|layer| layer.is_locked()));
        let mut board = Board::of(&map);
        rules.apply_to_grid(&mut board, &options).unwrap();
        rules.apply(&mut map, &options).unwrap();
        prop_assert!(board.cells == Board::of(&map).cells);
    }
}
