//! A map that equals a whole run after every edit.
//!
//! Edits go to the painted map, and [`history`] records only those. The result is derived from it:
//! [`scope`] finds the cells that an edit can affect, and [`result`] makes them afresh.

mod history;
mod result;
mod scope;

use std::sync::Arc;

use mapwright_source::{Diagnostic, Error, Files};
use mapwright_tmx::{Changes, Map};

use crate::engine::skip_object_ids;
use crate::options::Options;
use crate::outcome::Outcome;
use crate::rule_set::RuleSet;
use crate::run::Prepared;
use crate::run::furnish::changes_structure;
use history::History;
use result::Derived;
use scope::Plan;

/// A painted map, and beside it the result of a whole run on it, kept current through edits.
///
/// An edit remakes only the cells within the rules' [reach](RuleSet::reach). If that has no bound,
/// each edit costs a whole run. An object that stays keeps its handle and its id, so the ids and
/// the order of objects are all that can differ from a fresh run.
///
/// ```
/// use mapwright_automap::tmx::{Cell, Map};
/// use mapwright_automap::{ExactLive, Options, RuleSet};
///
/// let map = Map::open("samples/island/island.tmx")?;
/// let sketch = map.find_layer("Sketch").unwrap();
/// let land = Cell::new(map.find_tileset("sketch").unwrap(), 1);
/// let rules = RuleSet::for_map(&map)?;
/// let mut live = ExactLive::new(map, rules.clone(), &Options::default())?;
///
/// let stroke = live.edit(|painted| painted.set_cell(sketch, 1, 1, land))?;
/// assert!(stroke.changes().cells().any(|change| change.layer != sketch));
///
/// let mut fresh = live.painted().clone();
/// rules.apply(&mut fresh, &Options::default())?;
/// let ground = fresh.find_layer("Ground").unwrap();
/// assert_eq!(live.map()[ground].tiles(), fresh[ground].tiles());
/// # Ok::<(), mapwright_automap::Error>(())
/// ```
#[derive(Debug)]
pub struct ExactLive {
    rules: RuleSet,
    options: Options,
    plan: Arc<Plan>,
    painted: Map,
    derived: Derived,
    history: History,
}

impl ExactLive {
    /// Empties the [generated](Options::rebuild) layers of `map`, takes the rest as painted, and
    /// runs the rules. The painted map also gets every layer, layer property and tileset that the
    /// rules can write, so that handles never change.
    ///
    /// A region, an edited layer and `skip_existing_objects` in the options are ignored.
    ///
    /// # Errors
    ///
    /// If the run passes a [limit](crate::Limits).
    pub fn new(map: Map, rules: RuleSet, options: &Options) -> Result<Self, Error> {
        let options = options.whole();
        let first = Prepared::new(&rules.0, &map)?;
        let stale = first.stale(&map, &first.binding.slots, &options);
        let mut painted = stale.painted();
        let mut plan = Plan::new(&rules, &mut painted)?;
        plan.prepared.binding.warnings.extend(first.unknown_roles(&map, &options));
        let (derived, _) = Derived::left_in(&stale).remade(&plan, &painted, &options)?;
        skip_object_ids(&mut painted, &derived.map);
        Ok(Self {
            rules,
            options,
            plan: Arc::new(plan),
            painted,
            derived,
            history: History::default(),
        })
    }

    /// How many steps can be undone. 1,000 by default.
    #[must_use]
    pub fn history(mut self, steps: usize) -> Self {
        self.history.capacity = steps;
        self
    }

    /// The result. Its layers, tilesets and painted objects have the handles of the painted map.
    pub fn map(&self) -> &Map {
        &self.derived.map
    }

    /// The map without anything that the rules have made. Save this one if the rules rewrite a
    /// painted layer, since the result has lost what was there.
    pub fn painted(&self) -> &Map {
        &self.painted
    }

    /// Ends editing, and gives the result.
    pub fn into_map(self) -> Map {
        self.derived.map
    }

    /// The rules.
    pub fn rules(&self) -> &RuleSet {
        &self.rules
    }

    /// Signs that the rules do not fit the map, such as an input layer that it lacks.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.plan.prepared.binding.warnings
    }

    /// Lets `edit` change the painted map in any way, as one undo step. The outcome's changes are
    /// what differs in the result, and its matches are those of the part that was remade.
    ///
    /// # Errors
    ///
    /// If the run passes a [limit](crate::Limits). The edit is then taken back.
    pub fn edit(&mut self, edit: impl FnOnce(&mut Map)) -> Result<Outcome, Error> {
        let mut painted = self.painted.clone();
        edit(&mut painted);
        let (edited, outcome) = self.go_to(painted, None)?;
        self.history.record(edited);
        Ok(outcome)
    }

    /// Like [`edit`](Self::edit), for a change that undo must leave alone, such as loading a chunk.
    ///
    /// If it changes more than cells and objects, the steps that did so too can no longer be undone,
    /// nor any before them. If it removes a layer or a tileset, no step can.
    ///
    /// # Errors
    ///
    /// As [`edit`](Self::edit).
    pub fn edit_without_history(&mut self, edit: impl FnOnce(&mut Map)) -> Result<Outcome, Error> {
        let mut painted = self.painted.clone();
        edit(&mut painted);
        let (edited, outcome) = self.go_to(painted, None)?;
        self.history.pass_over(&edited);
        Ok(outcome)
    }

    /// Makes all edits from now on one undo step, as for a drag. It lasts until
    /// [`end_step`](Self::end_step), an undo or a redo.
    pub fn begin_step(&mut self) {
        self.history.begin_step();
    }

    /// Makes each edit a step of its own again.
    pub fn end_step(&mut self) {
        self.history.end_step();
    }

    /// Takes back the last step, if there is one, and tells what that changed in the result.
    ///
    /// # Errors
    ///
    /// If the run passes a [limit](crate::Limits), as it may under other rules. Nothing changes then.
    pub fn undo(&mut self) -> Result<Option<Changes>, Error> {
        let Some(painted) = self.history.before_last_step(&self.painted) else { return Ok(None) };
        let (_, outcome) = self.go_to(painted, None)?;
        self.history.mark_undone();
        Ok(Some(outcome.changes))
    }

    /// Repeats the step that was last undone, if there is one, and tells what that changed.
    ///
    /// # Errors
    ///
    /// As [`undo`](Self::undo).
    pub fn redo(&mut self) -> Result<Option<Changes>, Error> {
        let Some(painted) = self.history.after_next_step(&self.painted) else { return Ok(None) };
        let (_, outcome) = self.go_to(painted, None)?;
        self.history.mark_redone();
        Ok(Some(outcome.changes))
    }

    /// Remakes the result with other rules. It is no undo step, and empties no painted layer.
    ///
    /// # Errors
    ///
    /// If the run passes a [limit](crate::Limits). The old rules then stay.
    pub fn set_rules(&mut self, rules: RuleSet) -> Result<Outcome, Error> {
        // The history need not hear of what these rules add to the painted map: if an undo takes
        // that away, it is added again.
        let (_, outcome) = self.go_to(self.painted.clone(), Some(&rules))?;
        self.rules = rules;
        Ok(outcome)
    }

    /// Remakes the result with another [seed](Options::seed). It is no undo step.
    ///
    /// # Errors
    ///
    /// If the run passes a [limit](crate::Limits). The old seed then stays.
    pub fn set_seed(&mut self, seed: u64) -> Result<Outcome, Error> {
        let old = self.options.clone();
        self.options = old.clone().seed(seed);
        self.set_rules(self.rules.clone()).inspect_err(|_| self.options = old)
    }

    /// Reads the manifest and its rule maps again, and [sets](Self::set_rules) them. Rules that came
    /// from no file stay as they are.
    ///
    /// # Errors
    ///
    /// As [`RuleSet::load`] and [`set_rules`](Self::set_rules). The old rules then stay.
    pub fn reload(&mut self, files: &dyn Files) -> Result<Outcome, Error> {
        let rules = match self.rules.manifest() {
            Some(manifest) => {
                RuleSet::load(files, manifest, &self.rules.0.options)?.joined_like(&self.rules)
            }
            None => self.rules.clone(),
        };
        self.set_rules(rules)
    }

    /// Makes `painted` the painted map, or fails and changes nothing. Also gives the edit that this is.
    fn go_to(
        &mut self,
        mut painted: Map,
        new_rules: Option<&RuleSet>,
    ) -> Result<(Changes, Outcome), Error> {
        skip_object_ids(&mut painted, &self.derived.map);
        let mut edited = Changes::between(&self.painted, &painted);
        let mut plan = self.plan.clone();
        let mut warnings = Vec::new();
        let mut near_edit = None;
        if new_rules.is_some() || changes_structure(&edited) {
            plan = Arc::new(Plan::new(new_rules.unwrap_or(&self.rules), &mut painted)?);
            edited = Changes::between(&self.painted, &painted);
            warnings.clone_from(&plan.prepared.binding.warnings);
        } else {
            near_edit = self.derived.remade_near(&plan, &edited, &self.options)?;
        }
        let (derived, matches) = match near_edit {
            Some(remade) => remade,
            None => self.derived.remade(&plan, &painted, &self.options)?,
        };
        let outcome = Outcome {
            warnings,
            rules: Some(plan.prepared.rules.clone()),
            matches,
            ..Outcome::of(Changes::between(&self.derived.map, &derived.map))
        };
        skip_object_ids(&mut painted, &derived.map);
        self.painted = painted;
        self.derived = derived;
        self.plan = plan;
        Ok((edited, outcome))
    }
}
