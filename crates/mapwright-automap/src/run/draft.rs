//! Runs that change no map, and that need be right only in some cells.

use std::collections::BTreeMap;

use mapwright_source::Error;
use mapwright_tmx::{Grid, LayerKind, Map, ObjectId, Property, Rect};
use rustc_hash::FxHashSet;

use super::{FinishedStage, Prepared, Run};
use crate::canvas::objects::Placed;
use crate::compiled::policy::Sweep;
use crate::geometry::Measure;
use crate::ids::{SlotId, Table};
use crate::influence::{Influence, Runaway, StageView, is_active};
use crate::matcher::observer::Unobserved;
use crate::matcher::pass::Narrowing;
use crate::options::Options;
use crate::outcome::StageCounts;
use crate::region::{Region, dilate};

/// The cells in which a run must give what a whole run would.
#[derive(Clone, Copy)]
pub(crate) struct Focus<'a> {
    pub cells: Rect,
    pub influence: &'a Influence,
    /// The map is a piece of an endless world.
    pub is_endless: bool,
}

impl<'a> Focus<'a> {
    pub(super) fn erased(self, stage: usize) -> Rect {
        dilate(self.cells, self.influence.stages[stage].erased)
    }

    pub(super) fn narrowing(self, stage: usize) -> Narrowing<'a> {
        let offsets = &self.influence.stages[stage].positions;
        Narrowing { cells: self.cells, offsets, is_endless: self.is_endless }
    }

    /// All that such a run can touch.
    pub(crate) fn span(self) -> Rect {
        dilate(self.cells, self.influence.span)
    }
}

/// What a run has made. Outside its focus, it means nothing.
pub(crate) struct Draft {
    pub grids: Table<SlotId, Grid>,
    pub placed: Vec<Placed>,
    pub erased: FxHashSet<ObjectId>,
    /// The properties that each slot ends with, if they differ.
    pub properties: Table<SlotId, Option<BTreeMap<String, Property>>>,
    pub matches: Vec<StageCounts>,
}

impl Prepared {
    /// `area` is that of the whole run.
    pub(crate) fn draft(
        &self,
        map: &Map,
        options: &Options,
        area: Rect,
        focus: Option<Focus>,
    ) -> Result<Draft, Error> {
        let mut run = Run::new(self, map, options, Region::from_rects(vec![area]), None);
        run.focus = focus;
        run.run_stages(&mut Unobserved)?;
        Ok(Draft {
            grids: run.canvas.grids,
            placed: run.canvas.objects.placed,
            erased: run.canvas.objects.erased,
            properties: run.properties,
            matches: run.finished.into_iter().map(FinishedStage::into_counts).collect(),
        })
    }

    /// See [`Influence::of`].
    pub(crate) fn influence(&self, map: &Map, painted_objects: u32) -> Result<Influence, Runaway> {
        let views = self.binding.stages.iter().map(|stage| StageView {
            rule_map: stage.rule_map,
            compiled: &stage.compiled,
            slots: &stage.slots,
            prototypes: &stage.prototypes,
            map: Some(map),
        });
        Influence::of(&views.collect::<Vec<_>>(), self.binding.slots.len(), painted_objects)
    }

    /// Whether each stage of a whole run on a finite map covers the same area, whatever the map
    /// holds. In TileZed a match that needs no tile can lie outside, and widen it for later stages.
    pub(crate) fn has_fixed_areas(&self) -> bool {
        let mut earlier = self.binding.stages.iter().rev().skip(1).map(|stage| &stage.compiled);
        earlier.all(|stage| {
            stage.policy.sweep == Sweep::RuleByRule
                || stage.rules.iter().all(|rule| rule.needs_tile || !is_active(rule))
        })
    }

    /// The object layers that some stage erases from.
    pub(crate) fn erased_object_slots(&self) -> impl Iterator<Item = SlotId> {
        let erasing = self.binding.stages.iter().filter(|stage| stage.compiled.policy.erases);
        let slots = erasing.flat_map(|stage| stage.output_slots());
        slots.filter(|&slot| self.binding.slots[slot].kind == LayerKind::Objects)
    }

    /// How the dialect measures objects.
    pub(crate) fn measure(&self) -> Measure {
        let mut measures = self.binding.stages.iter().map(|stage| stage.compiled.policy.measure);
        measures.find(|&measure| measure == Measure::Cells).unwrap_or_default()
    }
}
