//! One run: the stages in turn, each on the area that the earlier ones leave it.

mod advice;
mod commit;
mod erase;
mod object_index;
mod objects;
mod place;

use std::collections::{BTreeMap, BTreeSet};

use mapwright_source::Error;
use mapwright_tmx::{Changes, Grid, Layer, LayerKind, Map, Property, Rect, TilesetId};

use crate::bind::{Binding, BoundStage};
use crate::compiled::Sweep;
use crate::explain::Watch;
use crate::matcher::{self, Pass, Positions, Tally};
use crate::random::Digest;
use crate::region::{Region, enclosing, reversed, spread, within};
use crate::{Border, Options, Outcome, RuleSet};
use objects::Objects;

/// The layers that rules work on, by slot. The map itself changes only when a run has succeeded.
pub(crate) struct Canvas<'a> {
    pub grids: Vec<Grid>,
    /// The grids as they were when the stage began, if it must not see its own writes.
    frozen: Option<Vec<Grid>>,
    pub objects: Objects<'a>,
}

impl Canvas<'_> {
    /// What matching reads.
    #[inline]
    pub(crate) fn seen(&self) -> &[Grid] {
        self.frozen.as_deref().unwrap_or(&self.grids)
    }
}

pub(crate) struct Run<'a> {
    rules: &'a RuleSet,
    binding: &'a Binding,
    map: &'a Map,
    options: &'a Options,
    canvas: Canvas<'a>,
    /// Where the run began.
    start: Region,
    area: Region,
    /// The most cells that a stage has covered.
    widest: u64,
    /// After an edit, the slots whose readers must run.
    edited: Option<Vec<bool>>,
    /// The properties that slots end with, if rules gave them any.
    properties: BTreeMap<usize, BTreeMap<String, Property>>,
    /// The tilesets of the tiles that were written.
    written_tilesets: BTreeSet<TilesetId>,
    /// For each stage that ran, its index and the applied matches of each rule.
    matches: Vec<(usize, Vec<u64>)>,
}

impl<'a> Run<'a> {
    pub(crate) fn new(
        rules: &'a RuleSet,
        binding: &'a Binding,
        map: &'a Map,
        options: &'a Options,
    ) -> Self {
        let grid = |layer| map.layer(layer?).and_then(Layer::tiles).cloned();
        let grids = binding
            .slots
            .iter()
            .map(|slot| grid(slot.layer).unwrap_or_else(|| Grid::new(map.extent())));
        let area: Region = match &options.region[..] {
            [] => [whole_area(map)].into_iter().collect(),
            rects => rects.iter().copied().collect(),
        };
        let is_edited =
            |slot: &crate::bind::Slot| options.edited.iter().any(|name| slot.answers_to(name));
        let (properties, written_tilesets, matches) = Default::default();
        Self {
            canvas: Canvas {
                grids: grids.collect(),
                frozen: None,
                objects: Objects::new(map, &binding.slots),
            },
            edited: (!options.edited.is_empty())
                .then(|| binding.slots.iter().map(is_edited).collect()),
            start: area.clone(),
            widest: 0,
            rules,
            binding,
            map,
            options,
            area,
            properties,
            written_tilesets,
            matches,
        }
    }

    /// Runs only what follows from an edit of these slots.
    pub(crate) fn after_edit(self, edited: Vec<bool>) -> Self {
        Self { edited: Some(edited), ..self }
    }

    pub(crate) fn finish(mut self, mut watch: Option<&mut Watch>) -> Result<Outcome, Error> {
        for (index, stage) in self.binding.stages.iter().enumerate() {
            if self
                .edited
                .as_ref()
                .is_none_or(|edited| stage.input_slots().any(|slot| edited[slot]))
            {
                let counts = self.run_stage(
                    stage,
                    index + 1 == self.binding.stages.len(),
                    watch.as_deref_mut(),
                )?;
                self.matches.push((index, counts));
            }
        }
        let (after, repeated_objects) = commit::commit(&self);
        let warnings = advice::check(&self, repeated_objects);
        let stages = &self.binding.stages;
        let matches = self
            .matches
            .into_iter()
            .map(|(stage, counts)| (stages[stage].rule_map, counts))
            .collect();
        Ok(Outcome {
            changes: Changes::between(self.map, &after),
            warnings,
            rules: Some(self.rules.clone()),
            matches,
        })
    }

    fn run_stage(
        &mut self,
        stage: &'a BoundStage,
        is_last: bool,
        mut watch: Option<&mut Watch>,
    ) -> Result<Vec<u64>, Error> {
        let (policy, rules) = (&stage.program.policy, &stage.program.rules);
        let reach = self.area.map(|rect| spread(rect, within(policy.radius)));
        self.widest = self.widest.max(reach.area());
        if policy.erases {
            let before = watch.as_ref().map(|watch| watch.cells(&self.canvas));
            erase::erase(&mut self.canvas, stage, &reach);
            if let Some((watch, before)) = watch.as_mut().zip(before) {
                watch.erased(stage, &before, &self.canvas);
            }
        }
        self.canvas.objects.index(stage);
        if !policy.in_order && stage.reads_own_output() {
            let mut frozen = vec![Grid::new(Rect::default()); self.canvas.grids.len()];
            stage.input_slots().for_each(|slot| frozen[slot] = self.canvas.grids[slot].clone());
            self.canvas.frozen = Some(frozen);
        }

        let (mut counts, mut gained) = (vec![0; rules.len()], Vec::new());
        let passes = if policy.sweep == Sweep::RuleByRule { 1 } else { reach.rects().len() };
        for number in 0..passes {
            let pass = self.pass(stage, &reach, number, is_last);
            let tallies =
                matcher::run(&pass, &mut self.canvas, self.options.matcher, watch.as_deref_mut())?;
            for (index, tally) in tallies.iter().enumerate().filter(|(_, tally)| tally.applied > 0)
            {
                counts[index] += tally.applied;
                self.account(&pass, index, tally);
                let (rule, frontier) = (&rules[index], tally.frontier.iter().copied());
                match policy.sweep {
                    Sweep::RuleByRule => gained.extend(frontier.flat_map(|run| {
                        rule.output_region
                            .iter()
                            .map(move |&part| spread(run, part).intersection(pass.extent))
                    })),
                    Sweep::RectangleByRectangle => {
                        gained.push(spread(enclosing(frontier), rule.input_box))
                    }
                }
            }
        }
        self.canvas.frozen = None;
        self.area = match policy.sweep {
            Sweep::RuleByRule => {
                self.area.union(gained).map(|rect| rect.intersection(self.map.extent()))
            }
            Sweep::RectangleByRectangle => reach.union(gained),
        };
        Ok(counts)
    }

    fn pass(
        &self,
        stage: &'a BoundStage,
        reach: &Region,
        number: usize,
        is_last: bool,
    ) -> Pass<'a> {
        let (policy, rules, extent) =
            (&stage.program.policy, &stage.program.rules, self.map.extent());
        let border = if self.map.is_infinite() { Border::Empty } else { policy.border };
        let positions = Positions::new(rules, |input| match policy.sweep {
            Sweep::RuleByRule => {
                let inside = Rect::spanning(
                    0..extent.right() - input.right() + 1,
                    0..extent.bottom() - input.bottom() + 1,
                );
                let allowed = if border == Border::Closed { inside } else { Rect::EVERYWHERE };
                reach.map(|rect| spread(rect, reversed(input)).intersection(allowed))
            }
            Sweep::RectangleByRectangle => {
                [spread(reach.rects()[number], spread(input, reversed(input)))]
                    .into_iter()
                    .collect()
            }
        });
        let core = self
            .start
            .rects()
            .iter()
            .map(|rect| rect.intersection(extent))
            .max_by_key(|rect| rect.area());
        let is_whole = core == Some(extent);
        let settled = match policy.sweep {
            _ if is_last => None,
            Sweep::RuleByRule => core.filter(|_| !is_whole),
            // Matches that need tiles lie inside the map.
            Sweep::RectangleByRectangle if is_whole && rules.iter().all(|rule| rule.needs_tile) => {
                None
            }
            Sweep::RectangleByRectangle => Some(Rect::default()),
        };
        let name =
            self.map.path().file_name().filter(|_| self.options.vary_by_name).unwrap_or_default();
        Pass {
            stage,
            rule_map: &self.rules.rule_maps()[stage.rule_map],
            slots: &self.binding.slots,
            limits: &self.rules.0.options.limits,
            positions,
            extent,
            border,
            seed: Digest(self.options.seed).with_text(&name.to_string_lossy()),
            origin: self.options.origin,
            settled,
        }
    }

    /// Notes what follows from the choices that a rule took, in the order of their last use.
    fn account(&mut self, pass: &Pass, index: usize, tally: &Tally) {
        let (rule, stage) = (pass.rule(index), pass.stage);
        let mut taken: Vec<_> =
            tally.last_use.iter().zip(&rule.choices).filter(|(last, _)| **last > 0).collect();
        taken.sort_by_key(|(last, _)| **last);
        for output in taken.into_iter().flat_map(|(_, choice)| &choice.outputs) {
            let Some(slot) = pass.writable(rule, output.target) else { continue };
            let has_tiles = pass.slots[slot].kind == LayerKind::Tiles;
            if let Some(edited) =
                self.edited.as_mut().filter(|_| has_tiles && stage.program.policy.passes_edits_on)
            {
                edited[slot] = true;
            }
            if !self.binding.new_tilesets.is_empty() {
                self.written_tilesets.extend(
                    output.tiles.iter().filter_map(|tile| Some(stage.palette[tile.2].tile()?.0)),
                );
            }
            let layer = pass.slots[slot].layer.map(|id| &self.map[id]);
            // Tiled gives none to an object layer that was there before.
            let Some(given) = output.properties.filter(|_| has_tiles || layer.is_none()) else {
                continue;
            };
            let by_name = |property: Property| (property.name.clone(), property);
            let original: BTreeMap<_, _> =
                layer.iter().flat_map(|layer| layer.properties().iter()).map(by_name).collect();
            let mut next = self.properties.get(&slot).unwrap_or(&original).clone();
            next.extend(stage.properties[given].iter().cloned().map(by_name));
            // It also skips an update that would restore what the layer had before the run.
            if next != original {
                self.properties.insert(slot, next);
            }
        }
    }
}

/// Tiled widens the tiles of an infinite map to its own chunks of 16 by 16.
fn whole_area(map: &Map) -> Rect {
    let bounds = map.bounds();
    let widened = |from: i32, to: i32| from.div_euclid(16) * 16..(to + 15).div_euclid(16) * 16;
    match map.is_infinite() {
        true => Rect::spanning(
            widened(bounds.left(), bounds.right()),
            widened(bounds.top(), bounds.bottom()),
        ),
        false => bounds,
    }
}
