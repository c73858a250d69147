//! The cells that a rule has used up, if its outputs must not overlap.

use rustc_hash::FxHashMap;

use crate::bind::stage::BoundStage;
use crate::bits::{WIDTH, columns, rows, span};
use crate::compiled::stage::Choice;
use crate::engine::chunk_numbers;
use crate::ids::SlotId;
use crate::region::shift;

/// Where a word of 64 cells is.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct WordKey {
    pub slot: SlotId,
    /// Of chunks.
    pub column: i32,
    pub y: i32,
}

/// A sparse bit plane for each slot. Claims are neither wrapped nor cut to the map.
#[derive(Default)]
pub(crate) struct Claims(FxHashMap<WordKey, u64>);

impl Claims {
    pub(crate) fn clear(&mut self) {
        self.0.clear();
    }

    /// Claims the cells of a choice for the match at (`x`, `y`), unless one of them is taken.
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
        all_words(stage, choice, x, y, |key, word| {
            self.0.get(&key).is_none_or(|taken| taken & word == 0)
        })
    }

    #[inline]
    pub(crate) fn claim(&mut self, stage: &BoundStage, choice: &Choice, x: i32, y: i32) {
        all_words(stage, choice, x, y, |key, word| {
            *self.0.entry(key).or_default() |= word;
            true
        });
    }
}

/// Whether `visit` says yes to each word that a choice claims. It stops at the first no.
#[inline]
fn all_words(
    stage: &BoundStage,
    choice: &Choice,
    x: i32,
    y: i32,
    mut visit: impl FnMut(WordKey, u64) -> bool,
) -> bool {
    for output in &choice.outputs {
        let slot = stage.slots[output.claim_target];
        for &claim in &output.claims {
            let cells = shift(claim, x, y);
            for y in rows(cells) {
                for column in chunk_numbers(columns(cells), WIDTH) {
                    if !visit(WordKey { slot, column, y }, span(columns(cells), column * WIDTH)) {
                        return false;
                    }
                }
            }
        }
    }
    true
}
