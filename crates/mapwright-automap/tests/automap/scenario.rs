//! Generated maps and rules that mix every feature of a dialect.

use mapwright_automap::tmx::{Cell, Flips, LayerKind, Map, Rect};
use mapwright_automap::{Dialect, Options, RuleSet};

use crate::sketch::{Sketch, cell, with_tilesets};

pub(crate) struct Random(pub u64);

impl Random {
    pub(crate) fn below(&mut self, end: i32) -> i32 {
        self.0 =
            self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        ((self.0 >> 33) % end as u64) as i32
    }

    pub(crate) fn percent(&mut self, chance: i32) -> bool {
        self.below(100) < chance
    }

    pub(crate) fn pick<T: Copy>(&mut self, among: &[T]) -> T {
        among[self.below(among.len() as i32) as usize]
    }

    pub(crate) fn cell(&mut self, symbols: &str) -> Cell {
        let flips = if self.percent(3) { Flips::HORIZONTAL } else { Flips::NONE };
        cell(self.pick(symbols.as_bytes()).into()).with_flips(flips)
    }

    pub(crate) fn rect(&mut self, within: Rect) -> Rect {
        let (width, height) = (within.width() as i32, within.height() as i32);
        let (x, y) =
            (within.left() - 2 + self.below(width + 2), within.top() - 2 + self.below(height + 2));
        Rect::new(x, y, 1 + self.below(width.min(70)) as u32, 1 + self.below(height.min(20)) as u32)
    }
}

pub(crate) struct Scenario {
    pub map: Map,
    pub rules: RuleSet,
    pub options: Options,
}

impl Scenario {
    /// Maps are up to `side` cells across.
    pub(crate) fn new(seed: u64, dialect: Dialect, side: i32) -> Self {
        let random = &mut Random(seed);
        let is_infinite = dialect == Dialect::Tiled && random.percent(25);
        let size = (1 + random.below(side) as u32, 1 + random.below(side) as u32);
        let mut map = with_tilesets(if is_infinite {
            Map::infinite((16, 16))
        } else {
            Map::new(size, (16, 16))
        });
        let area = if is_infinite {
            Rect::new(-side, -side / 2, 2 * side as u32, side as u32)
        } else {
            map.extent()
        };
        for name in ["A", "B", "C"] {
            let layer = map.add_layer(LayerKind::Tiles, name);
            // Many different tiles in a chunk take another path than few.
            let symbols =
                random.pick(&["aab", "abc.", "a....", "aaaaaaab", "aabbcdefghijklmnopqrstuvwxyz"]);
            let patches = if is_infinite || random.percent(30) {
                vec![random.rect(area), random.rect(area)]
            } else {
                vec![area]
            };
            patches
                .into_iter()
                .flat_map(Rect::cells)
                .for_each(|(x, y)| map.set_cell(layer, x, y, random.cell(symbols)));
            if random.percent(5) {
                map.layer_mut(layer).unwrap().set_attribute("locked", Some("1")).unwrap();
            }
        }
        for place in (0..random.below(12)).map(|_| random.rect(area)).collect::<Vec<_>>() {
            map = map.with_object(
                "O",
                "thing",
                [place.left().into(), place.top().into(), 1.0, 1.0],
                &[],
            );
        }
        let rule_maps: Vec<_> = (0..=random.below(3)).map(|_| rule_map(random, dialect)).collect();
        let mut options = Options::default().seed(seed);
        for _ in 0..random.pick(&[0, 0, 0, 1, 3]) {
            options = options.region(random.rect(area));
        }
        Self { map, rules: RuleSet::from_maps(rule_maps, dialect).unwrap(), options }
    }
}

pub(crate) fn rule_map(random: &mut Random, dialect: Dialect) -> Map {
    let is_tiled = dialect == Dialect::Tiled;
    let places: Vec<_> = (0..=random.below(9))
        .map(|index| {
            Rect::new(index * 5, 0, 1 + random.below(3) as u32, 1 + random.below(3) as u32)
        })
        .collect();
    let mut map = with_tilesets(Map::new((50, 4), (16, 16)));
    let paint = |map: &mut Map, random: &mut Random, name: &str, symbols: &str| {
        let layer = map.add_layer(LayerKind::Tiles, name);
        places
            .iter()
            .flat_map(|place| place.cells())
            .for_each(|(x, y)| map.set_cell(layer, x, y, random.cell(symbols)));
    };
    if !is_tiled || random.percent(25) {
        paint(&mut map, random, "regions_input", "aaa.");
        paint(&mut map, random, "regions_output", "a");
    }
    for _ in 0..=random.below(2) {
        let name = format!(
            "{}_{}",
            random.pick(&["input", "input", "input", "inputnot", "input2"]),
            random.pick(&["A", "A", "B", "D"])
        );
        let symbols =
            if is_tiled { random.pick(&["aab..", "ab...?*_~!", "abcdefg???"]) } else { "aaab.." };
        paint(&mut map, random, &name, symbols);
    }
    let sparse = random.percent(50);
    for _ in 0..=random.below(3) {
        let name = format!(
            "{}_{}",
            random.pick(&["output", "output", "output1", "output2"]),
            random.pick(&["A", "B", "C", "C", "D"])
        );
        let symbols = if sparse && name.ends_with(['A', 'B']) {
            "ab............."
        } else if is_tiled {
            "abc_.."
        } else {
            "abc.."
        };
        paint(&mut map, random, &name, symbols);
        if random.percent(10) {
            map = map.with_on(&name, "from", random.below(3));
        }
    }
    for (layer, chance) in [
        ("output_O", 3),
        ("input_O", if is_tiled { 0 } else { 6 }),
        ("inputnot_O", if is_tiled { 0 } else { 2 }),
    ] {
        for place in places.iter().filter(|_| random.percent(chance)) {
            map = map.with_object(layer, "thing", [place.left().into(), 0.0, 1.0, 1.0], &[]);
        }
    }
    let flags = [
        "DeleteTiles",
        "NoOverlappingRules",
        "MatchOutsideMap",
        "OverflowBorder",
        "WrapBorder",
        "MatchInOrder",
        "MatchInOrder",
    ];
    for flag in flags.iter().take(if is_tiled { 7 } else { 2 }) {
        map = if random.percent(18) { map.with(flag, true) } else { map };
    }
    for number in
        ["AutomappingRadius", "ModX", "ModY", "OffsetX"].iter().take(if is_tiled { 4 } else { 1 })
    {
        map = if random.percent(15) { map.with(number, random.below(4)) } else { map };
    }
    if is_tiled && random.percent(20) { map.with("Probability", 0.6) } else { map }
}
