//! One run: the stages in turn, each on the area that the earlier ones leave it.

mod advice;
pub(crate) mod area;
pub(crate) mod commit;
pub(crate) mod draft;
mod erase;
pub(crate) mod furnish;
pub(crate) mod keep;
pub(crate) mod place;
pub(crate) mod rebuild;

use std::collections::BTreeMap;
use std::sync::Arc;

use mapwright_source::Error;
use mapwright_tmx::{Changes, LayerKind, Map, Property, TilesetId};
use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use crate::bind::Binding;
use crate::bind::stage::BoundStage;
use crate::canvas::Canvas;
use crate::compiled::policy::Border;
use crate::compiled::stage::{CompiledRule, Output};
use crate::engine::map_identity;
use crate::ids::{SlotId, Table};
use crate::loaded::LoadedRules;
use crate::matcher::observer::{Observer, Unobserved};
use crate::matcher::pass::Pass;
use crate::matcher::stats::{Listed, MatchStats};
use crate::matcher::{self, Schedule};
use crate::options::Options;
use crate::outcome::{Outcome, StageCounts};
use crate::random::Digest;
use crate::region::Region;
use crate::sorting::sort_by_rank;
use area::Area;
use draft::Focus;
use rebuild::Stale;

/// A rule set that is ready to run on one map. It holds until the map's layers or tilesets change.
#[derive(Debug)]
pub(crate) struct Prepared {
    pub rules: Arc<LoadedRules>,
    pub binding: Binding,
    /// For each stage of the binding.
    schedules: Vec<Schedule>,
}

/// What an edit has changed.
pub(crate) struct Edit {
    pub slots: Table<SlotId, bool>,
    pub cells: Region,
}

impl Prepared {
    pub(crate) fn new(rules: &Arc<LoadedRules>, map: &Map) -> Result<Self, Error> {
        let binding = Binding::new(rules, map)?;
        let schedules = binding.stages.iter().map(Schedule::new).collect();
        Ok(Self { rules: rules.clone(), binding, schedules })
    }

    /// Runs where `options` say. The outcome has the changed map, and all warnings.
    pub(crate) fn run(
        &self,
        map: &Map,
        options: &Options,
        observer: &mut dyn Observer,
    ) -> Result<Outcome, Error> {
        if options.rebuild {
            return self.rebuild(map, options, observer);
        }
        let is_whole = options.region.is_empty();
        let start = Region::from_rects(if is_whole {
            vec![area::whole_map(map)]
        } else {
            options.region.clone()
        });
        let edited = (!options.edited.is_empty()).then(|| {
            self.binding.slots.map(|slot| options.edited.iter().any(|name| slot.answers_to(name)))
        });
        let mut outcome = Run::new(self, map, options, start, edited).finish(observer)?;
        outcome.warnings.splice(0..0, self.binding.warnings.iter().cloned());
        Ok(outcome)
    }

    /// Runs only what follows from an edit. The warnings of the binding are left out.
    pub(crate) fn run_after(
        &self,
        edit: Edit,
        map: &Map,
        options: &Options,
    ) -> Result<Outcome, Error> {
        Run::new(self, map, options, edit.cells, Some(edit.slots)).finish(&mut Unobserved)
    }
}

struct Run<'a> {
    prepared: &'a Prepared,
    binding: &'a Binding,
    map: &'a Map,
    options: &'a Options,
    canvas: Canvas<'a>,
    area: Area,
    /// After an edit, the slots whose readers must run.
    edited: Option<Table<SlotId, bool>>,
    /// The properties that each slot ends with, by name, if rules gave it any.
    properties: Table<SlotId, Option<BTreeMap<String, Property>>>,
    /// The tilesets of the tiles that were written.
    written_tilesets: FxHashSet<TilesetId>,
    finished: Vec<FinishedStage<'a>>,
    /// The only cells that must come out right.
    focus: Option<Focus<'a>>,
    /// In a rebuild, the map that the result goes into. `map` is then its painted part.
    stale: Option<&'a Stale<'a>>,
}

struct FinishedStage<'a> {
    stage: &'a BoundStage,
    /// The applied matches of each drawn rule.
    counts: Vec<u64>,
}

impl FinishedStage<'_> {
    fn into_counts(self) -> StageCounts {
        StageCounts { rule_map: self.stage.rule_map, counts: self.counts }
    }
}

impl<'a> Run<'a> {
    fn new(
        prepared: &'a Prepared,
        map: &'a Map,
        options: &'a Options,
        start: Region,
        edited: Option<Table<SlotId, bool>>,
    ) -> Self {
        let binding = &prepared.binding;
        Self {
            prepared,
            binding,
            map,
            options,
            canvas: Canvas::new(map, &binding.slots),
            area: Area::new(map, start),
            edited,
            properties: Table::filled(binding.slots.len(), None),
            written_tilesets: FxHashSet::default(),
            finished: Vec::new(),
            focus: None,
            stale: None,
        }
    }

    fn run_stages(&mut self, observer: &mut dyn Observer) -> Result<(), Error> {
        for (index, stage) in self.binding.stages.iter().enumerate() {
            let is_triggered = self
                .edited
                .as_ref()
                .is_none_or(|edited| stage.input_slots().any(|slot| edited[slot]));
            if is_triggered {
                let counts = self.run_stage(index, observer)?;
                self.finished.push(FinishedStage { stage, counts });
            }
        }
        Ok(())
    }

    fn finish(mut self, observer: &mut dyn Observer) -> Result<Outcome, Error> {
        self.run_stages(observer)?;
        let committed = commit::commit(&self);
        let before = self.stale.map_or(self.map, |stale| stale.map);
        Ok(Outcome {
            warnings: advice::check(&self, committed.repeated_objects),
            rules: Some(self.prepared.rules.clone()),
            matches: self.finished.into_iter().map(FinishedStage::into_counts).collect(),
            ..Outcome::of(Changes::between(before, &committed.map))
        })
    }

    /// Tells how often each drawn rule was applied.
    fn run_stage(&mut self, index: usize, observer: &mut dyn Observer) -> Result<Vec<u64>, Error> {
        let Prepared { rules, binding, schedules } = self.prepared;
        let stage = &binding.stages[index];
        let compiled = &*stage.compiled;
        let mut reach = self.area.reach(compiled);
        if compiled.policy.erases {
            observer.before_erasing(&self.canvas);
            let narrowed =
                self.focus.map(|focus| reach.cells.parts_in(focus.erased(index)).collect());
            erase::erase(&mut self.canvas, stage, narrowed.as_ref().unwrap_or(&reach.cells));
            observer.after_erasing(stage, &self.canvas);
        }
        self.canvas.begin_stage(stage);

        let border = if self.map.is_infinite() { Border::Empty } else { compiled.policy.border };
        let is_last = index + 1 == binding.stages.len();
        // A focus is used only where the growth of the area cannot affect it.
        let growing = if is_last || self.focus.is_some() {
            Listed::None
        } else {
            self.area.growing_positions(compiled)
        };
        let mut counts = vec![0; compiled.drawn.len()];
        for number in 0..reach.pass_count() {
            let pass = Pass {
                stage,
                rule_map: &rules.rule_maps[stage.rule_map],
                slots: &binding.slots,
                limits: &rules.options.limits,
                positions: reach.positions(number, border),
                extent: self.map.extent(),
                border,
                seed: self.seed(),
                origin: self.options.origin,
                listed: if observer.lists_matches() { Listed::All } else { growing },
                narrowing: self.focus.map(|focus| focus.narrowing(index)),
            };
            observer.before_pass(&pass, &self.canvas);
            let stats = matcher::run(
                &pass,
                &schedules[index],
                &mut self.canvas,
                self.options.matcher,
                observer,
            )?;
            observer.after_pass(&pass, &self.canvas, &stats);
            for (rule, stats) in
                compiled.rules.iter().zip(&stats).filter(|(_, stats)| stats.applied > 0)
            {
                counts[rule.source] += stats.applied;
                self.account(&pass, rule, stats);
                if growing != Listed::None {
                    reach.gain(rule, stats);
                }
            }
        }
        self.canvas.thaw();
        self.area.grow(reach);
        Ok(counts)
    }

    fn seed(&self) -> Digest {
        // The file's own name, however it was spelt. A map made in code may have none.
        let has_name = self.options.vary_by_name && self.map.path().file_name().is_some();
        let name = if has_name { map_identity(self.map).file_name() } else { None };
        Digest(self.options.seed).with_text(&name.unwrap_or_default().to_string_lossy())
    }

    /// Notes what follows from the choices that a rule took, in the order of their last use.
    fn account(&mut self, pass: &Pass, rule: &CompiledRule, stats: &MatchStats) {
        let mut taken: SmallVec<[_; 4]> =
            stats.last_use.iter().zip(&rule.choices).filter(|(last, _)| **last > 0).collect();
        sort_by_rank(&mut taken, |(last, _)| (**last as i64, 0, 0));
        for output in taken.into_iter().flat_map(|(_, choice)| &choice.outputs) {
            let Some(slot) = pass.writable(rule, output.target) else { continue };
            if pass.stage.compiled.policy.passes_edits_on
                && pass.slots[slot].kind == LayerKind::Tiles
                && let Some(edited) = &mut self.edited
            {
                edited[slot] = true;
            }
            if !self.binding.new_tilesets.is_empty() {
                let tiles =
                    output.tiles.iter().filter_map(|tile| pass.stage.palette[tile.cell].tile());
                self.written_tilesets.extend(tiles.map(|(tileset, _)| tileset));
            }
            self.give_properties(pass.stage, output, slot);
        }
    }

    fn give_properties(&mut self, stage: &BoundStage, output: &Output, slot: SlotId) {
        let Some(given) = output.properties else { return };
        let layer = self.binding.slots[slot].layer.map(|id| &self.map[id]);
        // Tiled gives none to an object layer that was there before.
        if layer.is_some_and(|layer| layer.kind() != LayerKind::Tiles) {
            return;
        }
        let by_name = |property: Property| (property.name.clone(), property);
        let mut original = BTreeMap::new();
        original.extend(layer.iter().flat_map(|layer| layer.properties().iter()).map(by_name));
        let mut next = self.properties[slot].as_ref().unwrap_or(&original).clone();
        next.extend(stage.properties[given].iter().cloned().map(by_name));
        // It also skips an update that would restore what the layer had before the run. A rebuild
        // must not, or each one would undo the last.
        if next != original || self.stale.is_some() {
            self.properties[slot] = Some(next);
        }
    }
}
