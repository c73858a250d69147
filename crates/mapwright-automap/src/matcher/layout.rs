//! Which planes some rules need.
//!
//! Mostly each test has a plane of its own. But a thousand rules can ask for five thousand different
//! sets of only 64 tiles. Then each tile gets a plane, and a test is *mixed* from those of its
//! tiles at the moment when a rule gets that far.

use std::ops::Range;

use mapwright_tmx::Cell;
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use crate::bind::stage::{BoundStage, BoundTest};
use crate::compiled::stage::CompiledRule;
use crate::engine::bits;
use crate::ids::{PlaneId, SlotId, Table, TestId};

/// A test that lists more cells is too slow to mix.
const MOST_PARTS: usize = 16;
/// Mixing must save more planes than this.
const WORTH_MIXING: usize = 16;

/// The cells that have a bit in a plane. An empty cell never has.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Content {
    /// Those that pass.
    Test(TestId),
    Tile(Cell),
    AnyTile,
}

impl Content {
    pub(super) fn contains(self, stage: &BoundStage, cell: Cell) -> bool {
        match self {
            Self::Test(test) => stage.tests[test].accept.contains(cell),
            Self::Tile(tile) => tile == cell,
            Self::AnyTile => cell != Cell::EMPTY,
        }
    }
}

pub(super) struct Plane {
    pub content: Content,
    /// The last rule that reads it.
    pub last_reader: usize,
}

/// How the planes of one layer follow from its cells.
///
/// A plane starts as zero, or for an exclusion as the cells that are not empty. Then the cells
/// with each value that it lists are toggled.
pub(super) struct LayerPlanes {
    pub slot: SlotId,
    pub planes: FxHashMap<Content, PlaneId>,
    pub exclusions: Vec<PlaneId>,
    listed: FxHashMap<u32, SmallVec<[PlaneId; 4]>>,
}

impl LayerPlanes {
    /// The planes that list the cell with these bits.
    #[inline(always)]
    pub(super) fn listing(&self, bits: u32) -> &[PlaneId] {
        self.listed.get(&bits).map_or(&[], |planes| planes)
    }
}

/// The planes of some consecutive rules.
pub(super) struct PlaneLayout {
    pub layers: Vec<LayerPlanes>,
    pub planes: Table<PlaneId, Plane>,
    /// For each test of the rules, its place in `parts`.
    recipes: Table<TestId, Option<Range<u32>>>,
    parts: Vec<PlaneId>,
    /// The rules that it serves.
    pub rules: Range<usize>,
}

impl PlaneLayout {
    /// Serves `rules`, but stops before the next drawn rule once it has `most_planes`.
    pub(super) fn new(stage: &BoundStage, rules: Range<usize>, most_planes: usize) -> Self {
        let mixes = is_worth_mixing(stage, &stage.compiled.rules[rules.clone()]);
        let mut layout = Self {
            layers: Vec::new(),
            planes: Table::default(),
            recipes: Table::filled(stage.tests.len(), None),
            parts: Vec::new(),
            rules: rules.start..rules.start,
        };
        for index in rules {
            let rule = &stage.compiled.rules[index];
            if layout.count() >= most_planes && rule.sibling == 0 && !layout.rules.is_empty() {
                break;
            }
            for test in rule.conditions().map(|condition| condition.test) {
                let recipe = layout.recipes[test].clone();
                for part in recipe.unwrap_or_else(|| layout.add_test(stage, test, mixes)) {
                    layout.planes[layout.parts[part as usize]].last_reader = index;
                }
            }
            layout.rules.end += 1;
        }
        layout
    }

    pub(super) fn count(&self) -> usize {
        self.planes.len()
    }

    /// The planes whose XOR has the cells that pass a test of one of its rules.
    #[inline(always)]
    pub(super) fn parts(&self, test: TestId) -> &[PlaneId] {
        let recipe = self.recipes[test].as_ref().expect("the test is one of the rules' own");
        &self.parts[recipe.start as usize..recipe.end as usize]
    }

    fn add_test(&mut self, stage: &BoundStage, test: TestId, mixes: bool) -> Range<u32> {
        let BoundTest { slot, accept } = &stage.tests[test];
        let start = self.parts.len() as u32;
        let tiles = || accept.cells().iter().copied().filter(|&cell| cell != Cell::EMPTY);
        if mixes && accept.cells().len() <= MOST_PARTS {
            if accept.is_exclusion() {
                self.add_part(*slot, Content::AnyTile, true, []);
            }
            for tile in tiles() {
                self.add_part(*slot, Content::Tile(tile), false, [tile]);
            }
        } else {
            self.add_part(*slot, Content::Test(test), accept.is_exclusion(), tiles());
        }
        self.recipes[test].insert(start..self.parts.len() as u32).clone()
    }

    fn add_part(
        &mut self,
        slot: SlotId,
        content: Content,
        is_exclusion: bool,
        listed: impl IntoIterator<Item = Cell>,
    ) {
        let layer = match self.layers.iter().position(|layer| layer.slot == slot) {
            Some(index) => &mut self.layers[index],
            None => self.layers.push_mut(LayerPlanes {
                slot,
                planes: FxHashMap::default(),
                exclusions: Vec::new(),
                listed: FxHashMap::default(),
            }),
        };
        let plane = *layer.planes.entry(content).or_insert_with(|| {
            let plane = self.planes.push(Plane { content, last_reader: 0 });
            if is_exclusion {
                layer.exclusions.push(plane);
            }
            for cell in listed {
                layer.listed.entry(bits(cell)).or_default().push(plane);
            }
            plane
        });
        self.parts.push(plane);
    }
}

/// Whether `rules` make far more tests than those name tiles.
fn is_worth_mixing(stage: &BoundStage, rules: &[CompiledRule]) -> bool {
    if stage.tests.len() <= WORTH_MIXING {
        return false;
    }
    let mut is_counted = Table::filled(stage.tests.len(), false);
    let mut tests = 0;
    let mut tiles = FxHashSet::default();
    for test in rules.iter().flat_map(CompiledRule::conditions).map(|condition| condition.test) {
        let BoundTest { slot, accept } = &stage.tests[test];
        if !std::mem::replace(&mut is_counted[test], true) && accept.cells().len() <= MOST_PARTS {
            tests += 1;
            tiles.extend(accept.cells().iter().map(|&cell| (*slot, cell)));
        }
    }
    tests > tiles.len() + WORTH_MIXING
}
