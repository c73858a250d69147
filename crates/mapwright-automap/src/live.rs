//! Automapping while a map is being edited.

use std::collections::VecDeque;
use std::path::PathBuf;

use mapwright_source::{Error, Files};
use mapwright_tmx::{Changes, Map, Rect};

use crate::bind::Binding;
use crate::geometry::{Geometry, Measure};
use crate::region::Region;
use crate::run::Run;
use crate::{LoadOptions, Options, Outcome, RuleSet};

/// A map whose rules rerun near each edit, with undo and redo.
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
    /// How to load the rules again. Without a manifest, the map's own is looked for.
    source: Option<(Option<PathBuf>, LoadOptions)>,
    /// Kept until layers or tilesets change.
    binding: Option<Binding>,
    options: Options,
    done: VecDeque<Changes>,
    undone: Vec<Changes>,
    history: usize,
}

impl Live {
    /// Starts editing `map` with these rules. Nothing runs until the first edit.
    pub fn new(map: Map, rules: RuleSet) -> Self {
        let source =
            rules.0.manifest.clone().map(|manifest| (Some(manifest), rules.0.options.clone()));
        Self::with_rules(map, Ok(rules), source)
    }

    /// Starts editing `map` with the rules [found](RuleSet::find) for it.
    ///
    /// If they do not load, [`rules`](Self::rules) says why, and edits go on without them. They
    /// are not tried again until [`reload`](Self::reload).
    pub fn load(map: Map, files: &dyn Files, options: &LoadOptions) -> Self {
        let rules = RuleSet::load_for_map(files, &map, options);
        Self::with_rules(map, rules, Some((None, options.clone())))
    }

    fn with_rules(
        map: Map,
        rules: Result<RuleSet, Error>,
        source: Option<(Option<PathBuf>, LoadOptions)>,
    ) -> Self {
        let (options, done, undone) = Default::default();
        Self { map, rules, source, binding: None, options, done, undone, history: 1000 }
    }

    /// Sets the seed and the like for every run. A region or edited layer in them is ignored.
    #[must_use]
    pub fn options(mut self, options: Options) -> Self {
        self.options =
            Options { region: Vec::new(), edited: Vec::new(), selection: false, ..options };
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

    /// The rules, or why they did not load.
    pub fn rules(&self) -> Result<&RuleSet, &Error> {
        self.rules.as_ref()
    }

    /// Reads the manifest and its rule maps again. After a failure no rules run, as in the editors.
    /// Rules that came from no file stay as they are.
    pub fn reload(&mut self, files: &dyn Files) -> Result<(), Error> {
        if let Some((manifest, options)) = &self.source {
            self.rules = match manifest {
                Some(manifest) => RuleSet::load(files, manifest, options),
                None => RuleSet::load_for_map(files, &self.map, options),
            };
            self.binding = None;
        }
        self.rules().map(drop).map_err(Error::clone)
    }

    /// Lets `edit` change the map in any way, then reruns the rules that read the changed tiles
    /// and objects, near them.
    ///
    /// The edit and the run are one undo step, and the outcome's changes cover both. If the run
    /// fails, the edit stays.
    pub fn edit(&mut self, edit: impl FnOnce(&mut Map)) -> Result<Outcome, Error> {
        let never_fails = |map: &mut Map| {
            edit(map);
            Ok::<(), Error>(())
        };
        Ok(self.try_edit(never_fails)?.1)
    }

    /// Like [`edit`](Self::edit), for an edit that gives a value or may fail. If it does fail, all
    /// that it changed is taken back.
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
    pub fn apply_all(&mut self) -> Result<Outcome, Error> {
        self.rules().map_err(Error::clone)?;
        let (before, outcome) = (self.map.clone(), self.run(None));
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
            && (before.path(), before.orientation(), order(before))
                == (after.path(), after.orientation(), order(after));
        self.binding.take_if(|_| !is_same);
    }

    /// `None` if there are no rules to run.
    fn run(&mut self, edit: Option<&Changes>) -> Result<Option<Outcome>, Error> {
        let Ok(rules) = &self.rules else { return Ok(None) };
        // What is wrong with the fit is told once, and again only for a whole run.
        let tells = self.binding.is_none() || edit.is_none();
        let binding = match self.binding.take() {
            Some(binding) => self.binding.insert(binding),
            None => self.binding.insert(Binding::new(&rules.0, &self.map)?),
        };
        let mut options = self.options.clone();
        options.skip_existing_objects.get_or_insert(true);
        let run = match edit {
            Some(edit) => {
                let (slots, region) = touched(binding, edit);
                options.region = [region.rects(), &[Rect::default()]].concat();
                Run::new(rules, binding, &self.map, &options).after_edit(slots)
            }
            None => Run::new(rules, binding, &self.map, &options),
        };
        Ok(Some(run.finish(None)?.after_warnings(if tells { &binding.warnings } else { &[] })))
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
            None => Outcome { changes, warnings: Vec::new(), rules: None, matches: Vec::new() },
        })
    }
}

/// The slots that an edit changed, and the cells that it changed on them.
fn touched(binding: &Binding, edit: &Changes) -> (Vec<bool>, Region) {
    let mut slots = vec![false; binding.slots.len()];
    let mut is_named = |layer| {
        let slot = binding.slots.iter().position(|slot| slot.layer == Some(layer));
        slot.inspect(|&slot| slots[slot] = true).is_some()
    };
    let cells = Region::of_cells(
        edit.cells().filter(|cell| is_named(cell.layer)).map(|cell| (cell.x, cell.y)),
    );
    let objects =
        edit.objects().filter(|&(layer, ..)| is_named(layer)).flat_map(|(layer, id, _)| {
            [edit.before(), edit.after()].into_iter().filter_map(move |map| {
                Some(
                    Geometry::of(map, Measure::Cells)
                        .footprint(map, map.layer(layer)?.object(id)?)
                        .cells(),
                )
            })
        });
    let region = cells.union(objects);
    (slots, region)
}
