//! Which rule wrote each cell last.

use mapwright_tmx::Grid;
use rustc_hash::FxHashMap;

use crate::bind::stage::BoundStage;
use crate::canvas::Canvas;
use crate::ids::{SlotId, Table};
use crate::matcher::observer::Observer;
use crate::matcher::pass::Pass;
use crate::matcher::stats::MatchStats;
use crate::transform::Transform;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Writer {
    pub rule_map: u32,
    /// The drawn rule, or `None` for `DeleteTiles`.
    pub rule: Option<u32>,
    pub image: Transform,
}

#[derive(Default)]
pub(super) struct Trace {
    unerased: Table<SlotId, Grid>,
    pub last_writers: FxHashMap<(SlotId, i32, i32), Writer>,
    /// Each rule that wrote some cell, with one of them. The image is left as drawn.
    pub first_cells: FxHashMap<Writer, (SlotId, i32, i32)>,
    /// How many objects each rule put on each layer.
    pub objects: FxHashMap<(SlotId, Writer), u64>,
}

impl Observer for Trace {
    fn lists_matches(&self) -> bool {
        true
    }

    fn before_erasing(&mut self, canvas: &Canvas) {
        self.unerased = canvas.grids.clone();
    }

    fn after_erasing(&mut self, stage: &BoundStage, canvas: &Canvas) {
        let eraser =
            Writer { rule_map: stage.rule_map as u32, rule: None, image: Transform::AsDrawn };
        let unerased = std::mem::take(&mut self.unerased);
        for slot in stage.output_slots() {
            for (x, y, _) in unerased[slot].iter() {
                if canvas.grids[slot].get(x, y).is_empty() {
                    self.last_writers.insert((slot, x, y), eraser);
                }
            }
        }
    }

    /// Does the writes again. A choice depends only on its position, so it can be asked for again.
    fn after_pass(&mut self, pass: &Pass, _: &Canvas, stats: &[MatchStats]) {
        for (index, stats) in stats.iter().enumerate() {
            let chooser = pass.chooser(index);
            // Threads list them in any order, and of two writes to a cell the later one counts.
            let mut runs = stats.positions.clone();
            runs.sort_unstable_by_key(|run| (run.top(), run.left()));
            for (x, y) in runs.into_iter().flat_map(|run| run.cells()) {
                if let Ok(choice) = chooser.choose(x, y) {
                    self.note(pass, index, choice, (x, y));
                }
            }
        }
    }
}

impl Trace {
    fn note(&mut self, pass: &Pass, index: usize, choice: usize, (x, y): (i32, i32)) {
        let rule = pass.rule(index);
        let choice = &rule.choices[choice];
        let writer = Writer {
            rule_map: pass.stage.rule_map as u32,
            rule: Some(rule.source as u32),
            image: choice.transform,
        };
        for output in &choice.outputs {
            let Some(slot) = pass.writable(rule, output.target) else { continue };
            if !output.objects.is_empty() {
                *self.objects.entry((slot, writer)).or_default() += output.objects.len() as u64;
            }
            for tile in &output.tiles {
                let (x, y) = pass.destination_of(x + tile.dx, y + tile.dy);
                if pass.extent.contains(x, y) {
                    self.last_writers.insert((slot, x, y), writer);
                    self.first_cells.entry(writer.as_drawn()).or_insert((slot, x, y));
                }
            }
        }
    }
}

impl Writer {
    pub(super) fn as_drawn(self) -> Self {
        Self { image: Transform::AsDrawn, ..self }
    }
}
