//! Which planes some rules need, and how to make them from cells.

use std::ops::Range;

use fearless_simd::Simd;
use mapwright_tmx::Cell;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::bind::stage::{BoundStage, BoundTest};
use crate::bits::{Block, ROWS, equal, ones};
use crate::engine::{Row, bits};
use crate::ids::{Id, PlaneId, SlotId, Table, TestId};

/// How the planes of one layer follow from its cells.
///
/// A plane starts as zero, or for an exclusion as the cells that are not empty. Then the cells
/// with each value that it lists are toggled.
pub(super) struct LayerPlanes {
    pub slot: SlotId,
    /// The tests that have a plane.
    pub tests: Vec<TestId>,
    exclusions: Vec<PlaneId>,
    /// The planes that list each value.
    listed: FxHashMap<u32, SmallVec<[PlaneId; 4]>>,
}

/// The planes of some consecutive rules.
pub(super) struct PlaneLayout {
    pub layers: Vec<LayerPlanes>,
    plane_of: Table<TestId, Option<PlaneId>>,
    /// The last rule that reads each plane.
    pub last_reader: Table<PlaneId, usize>,
    /// The rules that it serves.
    pub rules: Range<usize>,
}

impl PlaneLayout {
    /// Serves as many of `rules` as need at most `most_planes`, but at least one.
    pub(super) fn new(stage: &BoundStage, rules: Range<usize>, most_planes: usize) -> Self {
        let mut layout = Self {
            layers: Vec::new(),
            plane_of: Table::filled(stage.tests.len(), None),
            last_reader: Table::default(),
            rules: rules.start..rules.start,
        };
        for index in rules {
            let tests = || stage.compiled.rules[index].conditions().map(|condition| condition.test);
            let new = tests().filter(|&test| layout.plane_of[test].is_none()).count();
            if new > 0 && layout.count() + new > most_planes && !layout.rules.is_empty() {
                break;
            }
            for test in tests() {
                let plane = layout.plane_of[test].unwrap_or_else(|| layout.add(stage, test));
                layout.last_reader[plane] = index;
            }
            layout.rules.end += 1;
        }
        layout
    }

    pub(super) fn count(&self) -> usize {
        self.last_reader.len()
    }

    /// The plane for a test of one of its rules.
    #[inline]
    pub(super) fn plane(&self, test: TestId) -> PlaneId {
        self.plane_of[test].expect("each test of the rules that it serves has a plane")
    }

    fn add(&mut self, stage: &BoundStage, test: TestId) -> PlaneId {
        let BoundTest { slot, accept } = &stage.tests[test];
        let plane = self.last_reader.push(0);
        self.plane_of[test] = Some(plane);
        let layer = match self.layers.iter().position(|layer| layer.slot == *slot) {
            Some(index) => &mut self.layers[index],
            None => self.layers.push_mut(LayerPlanes {
                slot: *slot,
                tests: Vec::new(),
                exclusions: Vec::new(),
                listed: FxHashMap::default(),
            }),
        };
        layer.tests.push(test);
        if accept.is_exclusion() {
            layer.exclusions.push(plane);
        }
        for &cell in accept.cells().iter().filter(|&&cell| cell != Cell::EMPTY) {
            layer.listed.entry(bits(cell)).or_default().push(plane);
        }
        plane
    }
}

impl LayerPlanes {
    /// Enters up to a chunk's rows of cells into the planes of their column. `words` starts at
    /// their first row in plane 0, and planes are `stride` words apart.
    #[inline(always)]
    pub(super) fn enter<S: Simd>(&self, simd: S, cells: &[Row], words: &mut [u64], stride: usize) {
        // With few values listed, comparing with each is quickest.
        const FEW_LISTED: usize = 4;
        // Past this many values in one chunk, looking up cell by cell is.
        const MANY_FOUND: usize = 24;
        let is_few = self.listed.len() <= FEW_LISTED;
        // The tiles that have not been entered yet.
        let mut left = [0; ROWS];
        if !is_few || !self.exclusions.is_empty() {
            for (word, row) in left.iter_mut().zip(cells) {
                *word = !equal(simd, row, 0);
            }
            toggle(words, stride, &self.exclusions, &left);
        }
        if is_few {
            for (&value, planes) in &self.listed {
                toggle(words, stride, planes, &find(simd, cells, 0, value));
            }
            return;
        }
        // Take the values as they turn up: most chunks have only a few.
        let mut row = 0;
        let mut rounds = 0;
        while row < cells.len() {
            if left[row] == 0 {
                row += 1;
            } else if rounds < MANY_FOUND {
                let value = cells[row][left[row].trailing_zeros() as usize];
                let found = find(simd, cells, row, value);
                for (left, found) in left.iter_mut().zip(found) {
                    *left &= !found;
                }
                toggle(words, stride, self.listed.get(&value).map_or(&[], |planes| planes), &found);
                rounds += 1;
            } else {
                for bit in ones(std::mem::take(&mut left[row])) {
                    for plane in self.listed.get(&cells[row][bit as usize]).into_iter().flatten() {
                        words[plane.index() * stride + row] ^= 1 << bit;
                    }
                }
            }
        }
    }
}

#[inline(always)]
fn find<S: Simd>(simd: S, cells: &[Row], first_row: usize, value: u32) -> Block {
    let mut found = [0; ROWS];
    for (word, row) in found[first_row..].iter_mut().zip(&cells[first_row..]) {
        *word = equal(simd, row, value);
    }
    found
}

#[inline(always)]
fn toggle(words: &mut [u64], stride: usize, planes: &[PlaneId], block: &Block) {
    for plane in planes {
        for (word, bits) in words[plane.index() * stride..][..ROWS].iter_mut().zip(block) {
            *word ^= bits;
        }
    }
}
