//! Rules from Wang sets, held against the definition of each cell's Wang id.

use std::collections::{BTreeMap, BTreeSet};

use mapwright_automap::tmx::{
    Cell, Flips, LayerKind, Map, Tileset, TilesetId, Transformations, WangColor, WangKind, WangSet,
    WangTile,
};
use mapwright_automap::{Dialect, RuleSet, Terrain};

use crate::scenario::Random;
use crate::seams::assert_seamless;
use crate::sketch::applied;

type WangId = [u8; 8];

const AROUND: [(i32, i32); 8] =
    [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)];
const ART: TilesetId = TilesetId::new(0).unwrap();
const SKETCH: TilesetId = TilesetId::new(1).unwrap();

/// Rows of colours.
struct Colours(Vec<Vec<u8>>);

impl Colours {
    fn random(random: &mut Random, colours: i32) -> Self {
        Self((0..16).map(|_| (0..16).map(|_| random.below(colours + 1) as u8).collect()).collect())
    }

    fn at(&self, x: i32, y: i32) -> u8 {
        self.0[y.clamp(0, 15) as usize][x.clamp(0, 15) as usize]
    }

    /// `None` for a cell that gets nothing.
    fn wang_id(&self, kind: WangKind, x: i32, y: i32) -> Option<WangId> {
        if kind == WangKind::Corner {
            let id =
                AROUND.map(
                    |(dx, dy)| if dx * dy == 0 { 0 } else { self.at(x + dx.max(0), y + dy.max(0)) },
                );
            return (id != [0; 8]).then_some(id);
        }
        let lowest = |(dx, dy): (i32, i32)| {
            let touching =
                [(0, 0), (dx, 0), (0, dy), (dx, dy)].map(|(dx, dy)| self.at(x + dx, y + dy));
            if kind == WangKind::Edge && dx * dy != 0 {
                0
            } else {
                touching.into_iter().min().unwrap()
            }
        };
        (self.at(x, y) > 0).then(|| AROUND.map(lowest))
    }
}

/// A map with a tile for each id, and a sketch tile for each colour.
fn project(kind: WangKind, colours: u8, ids: &[WangId]) -> Map {
    let mut set = WangSet::new("land", kind);
    set.colors =
        (1..=colours).map(|colour| WangColor::new(&format!("c{colour}"), [0; 3])).collect();
    set.tiles = (0..).zip(ids).map(|(tile, &id)| WangTile::new(tile, id)).collect();
    let mut art = Tileset::new("art", (8, 8), "art.png", (512, 512));
    art.set_wang_sets(&[set]);
    let mut map = Map::new((16, 16), (8, 8));
    map.add_tileset(&art).unwrap();
    map.add_tileset(&Tileset::new("sketch", (8, 8), "sketch.png", (512, 8))).unwrap();
    map
}

fn marked(map: &Map, colours: u8) -> Terrain {
    let mark = |terrain: Terrain, colour: u8| {
        terrain.mark(&format!("c{colour}"), Cell::new(SKETCH, colour.into())).unwrap()
    };
    (1..=colours).fold(Terrain::new(map, ART, "land").unwrap(), mark)
}

fn painted(mut map: Map, colours: &Colours) -> Map {
    let layer = map.add_layer(LayerKind::Tiles, "Sketch");
    for (x, y) in map.extent().cells() {
        map.set_cell(layer, x, y, Cell::new(SKETCH, colours.at(x, y).into()));
    }
    map
}

fn both_forms(terrain: &Terrain) -> [RuleSet; 2] {
    let drawn = RuleSet::from_maps([terrain.to_rule_map("Sketch", "Art").unwrap()], Dialect::Tiled)
        .unwrap();
    assert_eq!(drawn.warnings(), []);
    [RuleSet::from_stages([terrain.to_stage("Sketch", "Art").unwrap()]).unwrap(), drawn]
}

#[test]
fn each_cell_gets_its_tile_or_else_a_nearest_one() {
    for seed in 0..12 {
        let random = &mut Random(seed);
        let kind = [WangKind::Corner, WangKind::Edge, WangKind::Mixed][seed as usize % 3];
        let count = 1 + seed as u8 / 4;
        let colours = Colours::random(random, count.into());
        let cells = || (0..16).flat_map(|y| (0..16).map(move |x| (x, y)));
        let needed: BTreeSet<_> =
            cells().filter_map(|(x, y)| colours.wang_id(kind, x, y)).collect();
        let ids: Vec<_> =
            needed.iter().copied().filter(|id| *id != [0; 8] && random.percent(60)).collect();
        let map = project(kind, count, &ids);
        let terrain = marked(&map, count);
        // The edges that are wrong; and the corners, where the edges are right.
        let distance = |a: &WangId, b: &WangId| {
            let wrong = |first| (first..8).step_by(2).filter(|&place| a[place] != b[place]).count();
            (wrong(0), if wrong(0) == 0 { wrong(1) } else { 0 })
        };
        for rules in both_forms(&terrain) {
            let result = applied(&rules, painted(map.clone(), &colours));
            for (x, y) in cells() {
                let found = result
                    .cell(result.find_layer("Art").unwrap(), x, y)
                    .tile()
                    .map(|(_, id)| ids[id as usize]);
                let wanted = colours.wang_id(kind, x, y);
                assert_eq!(found.is_some(), wanted.is_some(), "seed {seed} at {x},{y}");
                if let Some((found, wanted)) = found.zip(wanted) {
                    let least = ids.iter().map(|id| distance(id, &wanted)).min();
                    assert_eq!(Some(distance(&found, &wanted)), least, "seed {seed} at {x},{y}");
                }
            }
        }
        let missing: BTreeSet<_> =
            terrain.missing(usize::MAX).iter().map(|case| case.wang_id).collect();
        assert!(needed.iter().all(|id| missing.contains(id) != ids.contains(id)), "seed {seed}");
    }
}

#[test]
fn one_colour_has_16_road_cases_and_47_blob_cases() {
    for (kind, id, cases) in
        [(WangKind::Edge, [1, 0, 1, 0, 1, 0, 1, 0], 16), (WangKind::Mixed, [1; 8], 47)]
    {
        let missing = Terrain::new(&project(kind, 1, &[id]), ART, "land").unwrap().missing(99);
        assert_eq!(missing.len(), cases - 1);
        assert_eq!(missing[0].to_string(), "0,0,0,0,0,0,0,0 takes tile 0");
    }
}

#[test]
fn transformations_fill_what_is_missing_and_probabilities_count() {
    let corner = |top_left, top_right| [0, top_right, 0, 0, 0, 0, 0, top_left];
    let full = [0, 1, 0, 1, 0, 1, 0, 1];
    let mut map = project(WangKind::Corner, 1, &[full, full, corner(1, 0), corner(0, 1)]);
    let mut allowed = Transformations::default();
    allowed.rotate = true;
    let art = map.tileset_mut(ART).unwrap();
    art.set_transformations(allowed);
    art.set_tile_probability(1, 0.25);
    let mut dot = Colours(vec![vec![0; 16]; 16]);
    dot.0[5][5] = 1;
    for rules in both_forms(&marked(&map, 1)) {
        let result = applied(&rules, painted(map.clone(), &dot));
        let at = |x, y| result.cell(result.find_layer("Art").unwrap(), x, y);
        assert_eq!([at(5, 5), at(4, 5)], [Cell::new(ART, 2), Cell::new(ART, 3)]);
        let half_turn = Cell::new(ART, 2).with_flips(Flips::HORIZONTAL | Flips::VERTICAL);
        assert!(
            [half_turn, Cell::new(ART, 3).with_flips(Flips::DIAGONAL | Flips::HORIZONTAL)]
                .contains(&at(4, 4))
        );

        let result = applied(&rules, painted(map.clone(), &Colours(vec![vec![1; 16]; 16])));
        let mut counts = BTreeMap::<_, i32>::new();
        for (_, _, cell) in result[result.find_layer("Art").unwrap()].tiles().unwrap().iter() {
            *counts.entry(cell).or_default() += 1;
        }
        assert!((counts[&Cell::new(ART, 1)] - 51).abs() < 25, "{counts:?}");
    }
}

#[test]
fn the_rules_grow_with_the_tiles_and_not_with_the_cases() {
    // Twelve colours that each meet the first: 28,560 cases.
    let mut ids = BTreeSet::new();
    for colour in 2..=12 {
        for bits in 0..16 {
            ids.insert(std::array::from_fn(|place| match place % 2 {
                0 => 0,
                _ if bits >> (place / 2) & 1 == 1 => colour,
                _ => 1,
            }));
        }
    }
    let ids = Vec::from_iter(ids);
    let terrain = Terrain::new(&project(WangKind::Corner, 12, &ids), ART, "land").unwrap();
    let rules = RuleSet::from_stages([terrain.to_stage("Sketch", "Art").unwrap()]).unwrap();
    let count = rules.rule_maps()[0].rules().len();
    assert!(count < 6 * ids.len(), "{count}");
    let colours = |id: WangId| BTreeSet::from([id[1], id[3], id[5], id[7]]).len();
    assert!(terrain.missing(20).iter().all(|case| colours(case.wang_id) == 2));
}

#[test]
fn names_that_are_not_there_get_a_guess() {
    let map = project(WangKind::Edge, 1, &[[1, 0, 0, 0, 0, 0, 0, 0]]);
    let error = Terrain::new(&map, ART, "Land").unwrap_err();
    assert!(error.primary().help().unwrap().contains("did you mean"));
    let terrain = Terrain::new(&map, ART, "land").unwrap();
    assert_eq!(terrain.unmarked_colours().collect::<Vec<_>>(), ["c1"]);
    assert_eq!(terrain.to_stage("A", "B").unwrap_err().code(), "empty-terrain");
    assert_eq!(terrain.mark("2", Cell::new(SKETCH, 0)).unwrap_err().code(), "unknown-terrain");
}

#[test]
fn a_terrain_is_the_same_in_windows_and_exact_edits() {
    let corners = |bits: u8| [0, bits & 1, 0, bits >> 1 & 1, 0, bits >> 2 & 1, 0, bits >> 3];
    let map = project(WangKind::Corner, 1, &Vec::from_iter((1..16).map(corners)));
    let rules = RuleSet::from_stages([marked(&map, 1).to_stage("A", "Art").unwrap()]).unwrap();
    assert_seamless(&rules, map, &[Cell::new(SKETCH, 0), Cell::new(SKETCH, 1)]);
}
