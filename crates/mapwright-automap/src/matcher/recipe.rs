//! Which planes some rules need, and how to make them from cells.

use std::ops::Range;

use fearless_simd::Simd;
use mapwright_tmx::Cell;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::bits::{Block, ROWS, equal, ones};
use crate::bind::BoundStage;

/// How the planes of one layer follow from its cells.
///
/// A plane starts as zero, or for an exclusion as the cells that are not empty. Then the cells
/// with each value that it lists are toggled.
#[derive(Default)]
pub(super) struct LayerRecipe {
    pub slot: usize,
    /// Each plane, with its test.
    pub planes: Vec<(usize, usize)>,
    exclusions: Vec<usize>,
    listed: FxHashMap<u32, SmallVec<[usize; 2]>>,
}

pub(super) struct Recipe {
    pub layers: Vec<LayerRecipe>,
    /// By test.
    pub plane_of: Vec<usize>,
    /// By plane: the last rule that reads it.
    pub last_reader: Vec<usize>,
    /// The rules that it serves.
    pub rules: Range<usize>,
}

impl Recipe {
    /// Serves as many of `rules` as need at most `most_planes`, but at least one.
    pub(super) fn new(stage: &BoundStage, rules: Range<usize>, most_planes: usize) -> Self {
        const UNUSED: usize = usize::MAX;
        let plane_of = vec![UNUSED; stage.tests.len()];
        let mut recipe = Self {
            layers: Vec::new(),
            plane_of,
            last_reader: Vec::new(),
            rules: rules.start..rules.start,
        };
        for index in rules {
            let tests = || stage.program.rules[index].conditions().map(|condition| condition.test);
            let new = tests().filter(|&test| recipe.plane_of[test] == UNUSED).count();
            if new > 0 && recipe.count() + new > most_planes && !recipe.rules.is_empty() {
                break;
            }
            for test in tests() {
                if recipe.plane_of[test] == UNUSED {
                    recipe.add(stage, test);
                }
                recipe.last_reader[recipe.plane_of[test]] = index;
            }
            recipe.rules.end += 1;
        }
        recipe
    }

    pub(super) fn count(&self) -> usize {
        self.last_reader.len()
    }

    fn add(&mut self, stage: &BoundStage, test: usize) {
        let ((slot, accept), plane) = (&stage.tests[test], self.count());
        self.plane_of[test] = plane;
        self.last_reader.push(0);
        let known = self.layers.iter().position(|layer| layer.slot == *slot);
        let index = known.unwrap_or_else(|| {
            self.layers.push(LayerRecipe { slot: *slot, ..LayerRecipe::default() });
            self.layers.len() - 1
        });
        let layer = &mut self.layers[index];
        layer.planes.push((plane, test));
        layer.exclusions.extend(accept.is_exclusion().then_some(plane));
        for cell in accept.cells().iter().filter(|&&cell| cell != Cell::EMPTY) {
            layer.listed.entry(cell.__bits()).or_default().push(plane);
        }
    }
}

impl LayerRecipe {
    /// Enters up to a chunk's rows of cells into the planes of their column. `words` starts at
    /// their first row in plane 0, and planes are `stride` words apart.
    #[inline(always)]
    pub(super) fn enter<S: Simd>(
        &self,
        simd: S,
        cells: &[[u32; 64]],
        words: &mut [u64],
        stride: usize,
    ) {
        // With few values listed, comparing with each is quickest.
        const FEW_LISTED: usize = 4;
        // Past this many values in one chunk, looking up cell by cell is.
        const MANY_FOUND: usize = 24;
        let is_few = self.listed.len() <= FEW_LISTED;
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
        let (mut row, mut rounds) = (0, 0);
        while row < cells.len() {
            if left[row] == 0 {
                row += 1;
            } else if rounds < MANY_FOUND {
                let value = cells[row][left[row].trailing_zeros() as usize];
                let found = find(simd, cells, row, value);
                left.iter_mut().zip(found).for_each(|(left, found)| *left &= !found);
                toggle(words, stride, self.listed.get(&value).map_or(&[], |planes| planes), &found);
                rounds += 1;
            } else {
                for bit in ones(std::mem::take(&mut left[row])) {
                    for plane in self.listed.get(&cells[row][bit as usize]).into_iter().flatten() {
                        words[plane * stride + row] ^= 1 << bit;
                    }
                }
            }
        }
    }
}

#[inline(always)]
fn find<S: Simd>(simd: S, cells: &[[u32; 64]], first_row: usize, value: u32) -> Block {
    let mut found = [0; ROWS];
    for (word, row) in found[first_row..].iter_mut().zip(&cells[first_row..]) {
        *word = equal(simd, row, value);
    }
    found
}

#[inline(always)]
fn toggle(words: &mut [u64], stride: usize, planes: &[usize], block: &Block) {
    for plane in planes {
        for (word, bits) in words[plane * stride..][..ROWS].iter_mut().zip(block) {
            *word ^= bits;
        }
    }
}
