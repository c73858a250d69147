//! Automapping while a map is being edited.

use std::collections::VecDeque;
use std::path::PathBuf;

use mapwright_source::{Error, Files};
use mapwright_tmx::{Changes, Map};

use crate::bind::Binding;
use crate::geometry::{Geometry, Measure};
use crate::load_options::LoadOptions;
use crate::matcher::observer::Unobserved;
use crate::options::Options;
use crate::outcome::Outcome;
use crate::region::Region;
use crate::rule_set::RuleSet;
use crate::run::{Edit, Prepared};

/// A map whose rules rerun near each edit, with undo and redo.
///
/// Like the editors, it only adds to the map. [`ExactLive`](crate::ExactLive) always shows what a
/// whole run would.
///
/// ```
/// use mapwright_automap::{Live, RuleSet, tmx::{Cell, Map}};
///
/// let map = Map::open("samples/island/island.tmx")?;
/// let (sketch, terrain) = (map.find_layer("Sketch").unwrap(), map.find_tileset("sketch").unwrap());
/// let rules = RuleSet::for_map(&map)?;
/// let mut live = Live::new(map, rules);
/// let stroke = live.edit(|map| map.set_cell(sketch, 1, 1, Cell::new(terrain, 1)))?;
/// assert!(stroke.changes().cells().any(|change| change.layer != sketch));
/// live.undo();
/// # Ok::<(), mapwright_automap::Error>(())
/// ```
#[derive(Debug)]
pub struct Live {
    map: Map,
    rules: Result<RuleSet, Error>,
    /// How to load the rules again.
    source: Option<RuleSource>,
    /// Kept until layers or tilesets change.
    prepared: Option<Prepared>,
    options: Options,
    done: VecDeque<Changes>,
    undone: Vec<Changes>,
    history: usize,
}

#[derive(Debug)]
struct RuleSource {
    /// Without one, the map's own is looked for.
    manifest: Option<PathBuf>,
    options: LoadOptions,
    /// The rules that editing began with, for the stages that were joined to them.
    first: Option<RuleSet>,
}

impl Live {
    /// Starts editing `map` with these rules. Nothing runs until the first edit.
    pub fn new(map: Map, rules: RuleSet) -> Self {
        let source = rules.0.manifest.clone().map(|manifest| RuleSource {
            manifest: Some(manifest),
            options: rules.0.options.clone(),
            first: Some(rules.clone()),
        });
        Self::with_rules(map, Ok(rules), source)
    }

    /// Starts editing `map` with the rules [found](RuleSet::find) for it.
    ///
    /// If they do not load, [`rules`](Self::rules) says why, and edits go on without them. They
    /// are not tried again until [`reload`](Self::reload).
    pub fn load(map: Map, files: &dyn Files, options: &LoadOptions) -> Self {
        let rules = RuleSet::load_for_map(files, &map, options);
        Self::with_rules(
            map,
            rules,
            Some(RuleSource { manifest: None, options: options.clone(), first: None }),
        )
    }

    fn with_rules(map: Map, rules: Result<RuleSet, Error>, source: Option<RuleSource>) -> Self {
        Self {
            map,
            rules,
            source,
            prepared: None,
            options: Options::default(),
            done: VecDeque::new(),
            undone: Vec::new(),
            history: 1000,
        }
    }

    /// Sets the seed and the like for every run. A region, edited layer or rebuild in them is
    /// ignored.
    #[must_use]
    pub fn options(mut self, options: Options) -> Self {
        self.options = options.whole();
        self
    }

    /// How many steps can be undone. 1,000 by default.
    #[must_use]
    pub fn history(mut self, steps: usize) -> Self {
        self.history = steps;
        self
    }

    /// The map as it is now.
    pub fn map(&self) -> &Map {
        &self.map
    }

    /// Ends editing.
    pub fn into_map(self) -> Map {
        self.map
    }

    /// The rules.
    ///
    /// # Errors
    ///
    /// Why they did not load.
    pub fn rules(&self) -> Result<&RuleSet, &Error> {
        self.rules.as_ref()
    }

    /// Reads the manifest and its rule maps again. Rules that came from no file stay as they are.
    ///
    /// # Errors
    ///
    /// As [`RuleSet::load`]. No rules run after that, as in the editors.
    pub fn reload(&mut self, files: &dyn Files) -> Result<(), Error> {
        if let Some(RuleSource { manifest, options, first }) = &self.source {
            let loaded = match manifest {
                Some(manifest) => RuleSet::load(files, manifest, options),
                None => RuleSet::load_for_map(files, &self.map, options),
            };
            self.rules = match first {
                Some(first) => loaded.map(|rules| rules.joined_like(first)),
                None => loaded,
            };
            self.prepared = None;
        }
        self.rules().map(drop).map_err(Error::clone)
    }

    /// Lets `edit` change the map in any way, then reruns the rules that read the changed tiles
    /// and objects, near them.
    ///
    /// The edit and the run are one undo step, and the outcome's changes cover both.
    ///
    /// # Errors
    ///
    /// If the run passes a [limit](crate::Limits). The edit stays.
    pub fn edit(&mut self, edit: impl FnOnce(&mut Map)) -> Result<Outcome, Error> {
        let never_fails = |map: &mut Map| {
            edit(map);
            Ok::<(), Error>(())
        };
        Ok(self.try_edit(never_fails)?.1)
    }

    /// Like [`edit`](Self::edit), for an edit that gives a value or may fail.
    ///
    /// # Errors
    ///
    /// The error of `edit`, after which all that it changed is taken back; or that of the run.
    pub fn try_edit<T, E: From<Error>>(
        &mut self,
        edit: impl FnOnce(&mut Map) -> Result<T, E>,
    ) -> Result<(T, Outcome), E> {
        let before = self.map.clone();
        let value = edit(&mut self.map).inspect_err(|_| self.map = before.clone())?;
        let edited = Changes::between(&before, &self.map);
        self.forget_binding_after(&edited);
        let outcome = self.run(Some(&edited));
        Ok((value, self.conclude(&before, outcome)?))
    }

    /// Runs all rules on the whole map, as one undo step.
    ///
    /// # Errors
    ///
    /// If the rules did not load, or the run passes a [limit](crate::Limits).
    pub fn apply_all(&mut self) -> Result<Outcome, Error> {
        self.rules().map_err(Error::clone)?;
        let before = self.map.clone();
        let outcome = self.run(None);
        self.conclude(&before, outcome)
    }

    /// Takes back the last step, if there is one, and tells what that changed.
    pub fn undo(&mut self) -> Option<Changes> {
        let step = self.done.pop_back()?;
        let changes = self.go_to(step.before());
        self.undone.push(step);
        Some(changes)
    }

    /// Repeats the step that was last undone, if there is one, and tells what that changed.
    pub fn redo(&mut self) -> Option<Changes> {
        let step = self.undone.pop()?;
        let changes = self.go_to(step.after());
        self.done.push_back(step);
        Some(changes)
    }

    fn go_to(&mut self, state: &Map) -> Changes {
        let changes = Changes::between(&self.map, state);
        self.forget_binding_after(&changes);
        self.map = state.clone();
        changes
    }

    fn forget_binding_after(&mut self, changes: &Changes) {
        let order = |map: &'_ Map| map.layers().map(|layer| layer.id()).collect::<Vec<_>>();
        let (before, after) = (changes.before(), changes.after());
        let is_same = changes.layers().next().is_none()
            && changes.tilesets().next().is_none()
            && before.path() == after.path()
            && before.orientation() == after.orientation()
            && order(before) == order(after);
        if !is_same {
            self.prepared = None;
        }
    }

    /// `None` if there are no rules to run.
    fn run(&mut self, edit: Option<&Changes>) -> Result<Option<Outcome>, Error> {
        let Ok(rules) = &self.rules else { return Ok(None) };
        let is_new = self.prepared.is_none();
        let prepared = match self.prepared.take() {
            Some(prepared) => self.prepared.insert(prepared),
            None => self.prepared.insert(Prepared::new(&rules.0, &self.map)?),
        };
        let mut options = self.options.clone();
        options.skip_existing_objects.get_or_insert(true);
        let Some(edit) = edit else {
            return prepared.run(&self.map, &options, &mut Unobserved).map(Some);
        };
        let mut outcome =
            prepared.run_after(touched(&prepared.binding, edit), &self.map, &options)?;
        // What is wrong with the fit is told once, and again only for a whole run.
        if is_new {
            outcome.warnings.splice(0..0, prepared.binding.warnings.iter().cloned());
        }
        Ok(Some(outcome))
    }

    fn conclude(
        &mut self,
        before: &Map,
        outcome: Result<Option<Outcome>, Error>,
    ) -> Result<Outcome, Error> {
        if let Ok(Some(outcome)) = &outcome {
            self.forget_binding_after(outcome.changes());
            self.map = outcome.changes().after().clone();
        }
        let changes = Changes::between(before, &self.map);
        if !changes.is_empty() {
            self.undone.clear();
            self.done.push_back(changes.clone());
            self.done.drain(..self.done.len().saturating_sub(self.history));
        }
        Ok(match outcome? {
            Some(outcome) => Outcome { changes, ..outcome },
            None => Outcome::of(changes),
        })
    }
}

/// The slots that an edit changed, and the cells that it changed on them.
fn touched(binding: &Binding, changes: &Changes) -> Edit {
    let mut slots = binding.slots.map(|_| false);
    // Says whether the rules name a layer, and marks it if so.
    let mut mark = |layer| {
        let found = binding.slots.entries().find(|(_, slot)| slot.layer == Some(layer));
        if let Some((id, _)) = found {
            slots[id] = true;
        }
        found.is_some()
    };
    let cells = Region::of_cells(
        changes.cells().filter(|cell| mark(cell.layer)).map(|cell| (cell.x, cell.y)),
    );
    let mut footprints = Vec::new();
    for (layer, id, _) in changes.objects().filter(|&(layer, ..)| mark(layer)) {
        for map in [changes.before(), changes.after()] {
            if let Some(object) = map.layer(layer).and_then(|layer| layer.object(id)) {
                footprints.push(Geometry::of(map, Measure::Cells).footprint(map, object).cells());
            }
        }
    }
    Edit { slots, cells: cells.union(footprints) }
}
