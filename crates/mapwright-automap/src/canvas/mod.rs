//! The layers that rules work on. The map itself changes only when a run has succeeded.

pub(crate) mod claims;
mod object_index;
pub(crate) mod objects;

use mapwright_tmx::{Grid, Layer, Map, Rect};
use rustc_hash::FxHashSet;

use crate::bind::layers::Slot;
use crate::bind::stage::BoundStage;
use crate::compiled::stage::CompiledRule;
use crate::ids::{SlotId, Table};
use objects::Objects;

pub(crate) struct Canvas<'a> {
    /// Copies that share their chunks with the map until they are written. The grid of an object
    /// layer stays empty.
    pub grids: Table<SlotId, Grid>,
    /// The grids as they were when the stage began, if it must not see its own writes.
    frozen: Option<Table<SlotId, Grid>>,
    pub objects: Objects<'a>,
    /// The matches that the current drawn rule applies, if it scatters.
    pub winners: FxHashSet<Match>,
}

/// One match of a drawn rule.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Match {
    /// Which of its compiled rules has matched.
    pub sibling: usize,
    pub x: i32,
    pub y: i32,
}

impl<'a> Canvas<'a> {
    pub(crate) fn new(map: &'a Map, slots: &'a Table<SlotId, Slot>) -> Self {
        let grids = slots.map(|slot| {
            let tiles = slot.layer.and_then(|id| map.layer(id)).and_then(Layer::tiles);
            tiles.cloned().unwrap_or_else(|| Grid::new(map.extent()))
        });
        Self {
            grids,
            frozen: None,
            objects: Objects::new(map, slots),
            winners: FxHashSet::default(),
        }
    }

    /// What matching reads.
    #[inline]
    pub(crate) fn seen(&self) -> &Table<SlotId, Grid> {
        self.frozen.as_ref().unwrap_or(&self.grids)
    }

    /// False for a match that has lost to another, if its rule scatters.
    #[inline]
    pub(crate) fn lets_through(&self, rule: &CompiledRule, x: i32, y: i32) -> bool {
        !rule.settings.scatters || self.winners.contains(&Match { sibling: rule.sibling, x, y })
    }

    /// A table of grids in which no slot has cells.
    pub(crate) fn blank_grids(&self) -> Table<SlotId, Grid> {
        Table::filled(self.grids.len(), Grid::new(Rect::default()))
    }

    /// Gets ready for the matching of a stage.
    pub(crate) fn begin_stage(&mut self, stage: &BoundStage) {
        self.objects.index(stage);
        if !stage.compiled.policy.in_order {
            self.freeze(stage);
        }
    }

    /// Hides the stage's writes from its matching, from now on.
    pub(crate) fn freeze(&mut self, stage: &BoundStage) {
        if stage.reads_own_output() {
            // Only the inputs: a grid that is shared must copy each chunk that it writes.
            let mut frozen = self.blank_grids();
            for slot in stage.input_slots() {
                frozen[slot] = self.grids[slot].clone();
            }
            self.frozen = Some(frozen);
        }
    }

    /// Lets matching see all writes again.
    pub(crate) fn thaw(&mut self) {
        self.frozen = None;
    }
}
