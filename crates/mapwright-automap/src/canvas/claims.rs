//! The cells that a rule has used up, if its outputs must not overlap.

use std::ops::Range;

use mapwright_tmx::Rect;
use rustc_hash::FxHashMap;

use crate::bind::stage::BoundStage;
use crate::bits::{Block, HEIGHT, WIDTH, span, straddling};
use crate::compiled::stage::{Choice, CompiledRule};
use crate::ids::SlotId;

/// Where a chunk-sized block of cells is.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct BlockKey {
    slot: SlotId,
    column: i32,
    row: i32,
}

impl BlockKey {
    #[inline]
    pub(super) fn of_cell(slot: SlotId, x: i32, y: i32) -> Self {
        Self { slot, column: x.div_euclid(WIDTH), row: y.div_euclid(HEIGHT) }
    }
}

/// A sparse bit plane for each slot. Claims are neither wrapped nor cut to the map.
#[derive(Default)]
pub(crate) struct Claims(FxHashMap<BlockKey, Block>);

/// Some cells of one row that every choice of a rule claims.
#[derive(Clone, Copy)]
pub(crate) struct CommonClaim {
    slot: SlotId,
    cells: Rect,
}

impl CommonClaim {
    pub(crate) fn of(stage: &BoundStage, rule: &CompiledRule) -> Option<Self> {
        let output = rule.outputs().find(|output| !output.claims.is_empty())?;
        let slot = stage.slots[output.claim_target];
        // Earlier matches lie above, so they are most likely to have the top row.
        let first = output.claims[0];
        let mut cells = Rect::new(first.left(), first.top(), first.width().min(WIDTH as u32), 1);
        for choice in &rule.choices {
            let outputs = choice.outputs.iter().filter(|own| stage.slots[own.claim_target] == slot);
            let parts = outputs.flat_map(|own| &own.claims).map(|claim| claim.intersection(cells));
            cells = parts.max_by_key(|part| part.width())?;
        }
        (!cells.is_empty()).then_some(Self { slot, cells })
    }
}

impl Claims {
    /// The positions in the word at (`x`, `y`) at which one of the `common` cells is taken.
    #[inline]
    pub(crate) fn blocked(&self, common: CommonClaim, x: i32, y: i32) -> u64 {
        let CommonClaim { slot, cells } = common;
        let (x, y) = (x + cells.left(), y + cells.top());
        let [first, second, third] = [0, 1, 2].map(|next| {
            let key = BlockKey::of_cell(slot, x + next * WIDTH, y);
            self.0.get(&key).map_or(0, |taken| taken[y.rem_euclid(HEIGHT) as usize])
        });
        let shift = x.rem_euclid(WIDTH) as u32;
        let (left, right) = (straddling(first, second, shift), straddling(second, third, shift));
        (0..cells.width()).fold(0, |all, dx| all | straddling(left, right, dx))
    }

    pub(crate) fn clear(&mut self) {
        self.0.clear();
    }

    /// Claims the cells of a choice for the match at (`x`, `y`), unless one of them is taken.
    #[inline]
    pub(crate) fn try_claim(
        &mut self,
        stage: &BoundStage,
        choice: &Choice,
        x: i32,
        y: i32,
    ) -> bool {
        let is_free = self.is_free(stage, choice, x, y);
        if is_free {
            self.claim(stage, choice, x, y);
        }
        is_free
    }

    #[inline]
    pub(crate) fn is_free(&self, stage: &BoundStage, choice: &Choice, x: i32, y: i32) -> bool {
        all_parts(stage, choice, x, y, |key, rows, word| {
            self.0
                .get(&key)
                .is_none_or(|taken| taken[rows].iter().fold(0, |all, row| all | row) & word == 0)
        })
    }

    #[inline]
    pub(crate) fn claim(&mut self, stage: &BoundStage, choice: &Choice, x: i32, y: i32) {
        all_parts(stage, choice, x, y, |key, rows, word| {
            for row in &mut self.0.entry(key).or_default()[rows] {
                *row |= word;
            }
            true
        });
    }
}

/// Whether `visit` says yes to each part of a block that a choice claims, given as its rows and
/// columns. It stops at the first no.
#[inline(always)]
fn all_parts(
    stage: &BoundStage,
    choice: &Choice,
    x: i32,
    y: i32,
    mut visit: impl FnMut(BlockKey, Range<usize>, u64) -> bool,
) -> bool {
    for output in &choice.outputs {
        let slot = stage.slots[output.claim_target];
        for &claim in &output.claims {
            let (left, top) = (x + claim.left(), y + claim.top());
            let (right, bottom) = (x + claim.right(), y + claim.bottom());
            let mut row = top.div_euclid(HEIGHT);
            while row * HEIGHT < bottom {
                let inside = |y: i32| (y - row * HEIGHT).clamp(0, HEIGHT) as usize;
                let mut column = left.div_euclid(WIDTH);
                while column * WIDTH < right {
                    let word = span(left..right, column * WIDTH);
                    if !visit(BlockKey { slot, column, row }, inside(top)..inside(bottom), word) {
                        return false;
                    }
                    column += 1;
                }
                row += 1;
            }
        }
    }
    true
}
