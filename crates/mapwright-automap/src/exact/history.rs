//! Undo and redo of the painted map.
//!
//! Going back to an old state would also take back the edits that are kept out of the history. So a
//! step is undone as a patch: its cells and objects are changed back in the map as it is now. A step
//! that changed the structure is no patch. There the roles are swapped: the map goes back to the old
//! state, and all that has happened since, which is only cells and objects, is patched into that.

use std::collections::VecDeque;

use mapwright_tmx::{Change, Changes, Map};
use rustc_hash::FxHashMap;

use crate::engine::{restore_objects, skip_object_ids};
use crate::run::furnish::changes_structure;

/// The edits that one undo takes back, in the order in which they were made.
type Step = Vec<Changes>;

#[derive(Debug, PartialEq)]
enum Grouping {
    Off,
    /// The next edit starts a step that later ones join.
    Waiting,
    Joining,
}

#[derive(Debug)]
pub(super) struct History {
    pub capacity: usize,
    done: VecDeque<Step>,
    undone: Vec<Step>,
    grouping: Grouping,
}

impl Default for History {
    fn default() -> Self {
        Self { capacity: 1000, done: VecDeque::new(), undone: Vec::new(), grouping: Grouping::Off }
    }
}

impl History {
    pub(super) fn begin_step(&mut self) {
        self.grouping = Grouping::Waiting;
    }

    pub(super) fn end_step(&mut self) {
        self.grouping = Grouping::Off;
    }

    pub(super) fn record(&mut self, edit: Changes) {
        if edit.is_empty() {
            return;
        }
        self.undone.clear();
        match self.done.back_mut() {
            Some(step) if self.grouping == Grouping::Joining => step.push(edit),
            _ => self.done.push_back(vec![edit]),
        }
        if self.grouping == Grouping::Waiting {
            self.grouping = Grouping::Joining;
        }
        self.done.drain(..self.done.len().saturating_sub(self.capacity));
    }

    /// Forgets the steps that cannot be undone or redone across an edit that is not recorded.
    pub(super) fn pass_over(&mut self, edit: &Changes) {
        if !changes_structure(edit) {
            return;
        }
        let removes = edit.layers().any(|(_, change)| change == Change::Removed)
            || edit.tilesets().any(|(_, change)| change == Change::Removed);
        let is_lost = |step: &Step| removes || step.iter().any(changes_structure);
        if let Some(last) = self.done.iter().rposition(is_lost) {
            self.done.drain(..=last);
        }
        if let Some(last) = self.undone.iter().rposition(is_lost) {
            self.undone.drain(..=last);
        }
    }

    /// What `painted` becomes if the last step is undone.
    pub(super) fn before_last_step(&self, painted: &Map) -> Option<Map> {
        let edits = self.done.back()?.iter().rev();
        Some(edits.fold(painted.clone(), |map, edit| {
            carried(map, &Changes::between(edit.after(), edit.before()))
        }))
    }

    /// What `painted` becomes if the next step is redone.
    pub(super) fn after_next_step(&self, painted: &Map) -> Option<Map> {
        Some(self.undone.last()?.iter().fold(painted.clone(), carried))
    }

    pub(super) fn mark_undone(&mut self) {
        self.end_step();
        self.undone.extend(self.done.pop_back());
    }

    pub(super) fn mark_redone(&mut self) {
        self.end_step();
        self.done.extend(self.undone.pop());
    }
}

/// `map` with `edit` made in it. Where the map differs from the state that the edit began with, the
/// map wins.
fn carried(mut map: Map, edit: &Changes) -> Map {
    if !changes_structure(edit) {
        patch(&mut map, edit, false);
        return map;
    }
    let mut target = edit.after().clone();
    patch(&mut target, &Changes::between(edit.before(), &map), true);
    target
}

/// Makes the changes of cells and objects in `map`. Unless it `insists`, it leaves alone those that
/// are not as the changes found them.
fn patch(map: &mut Map, changes: &Changes, insists: bool) {
    skip_object_ids(map, changes.after());
    for cell in changes.cells() {
        if insists || map.cell(cell.layer, cell.x, cell.y) == cell.before {
            map.set_cell(cell.layer, cell.x, cell.y, cell.after);
        }
    }
    let mut by_layer = FxHashMap::<_, Vec<_>>::default();
    for (layer, id, _) in changes.objects() {
        let Some(current) = map.layer(layer) else { continue };
        let found = changes.before().layer(layer).and_then(|layer| layer.object(id));
        if insists || current.object(id) == found {
            by_layer.entry(layer).or_default().push(id);
        }
    }
    for (layer, ids) in by_layer {
        // Changes list the objects of a layer by their handles.
        map[layer].retain_objects(|object| ids.binary_search(&object.id()).is_err());
        let objects = ids.iter().filter_map(|&id| changes.after().layer(layer)?.object(id));
        restore_objects(map, layer, objects.cloned().collect());
    }
}
