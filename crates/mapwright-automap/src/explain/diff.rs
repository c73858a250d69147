//! What a run would change, by layer and rule.

use std::fmt;
use std::path::PathBuf;

use mapwright_source::Error;
use mapwright_tmx::{Change, LayerId, Map};
use rustc_hash::FxHashMap;

use super::text::with_image;
use super::trace::{Trace, Writer};
use crate::ids::SlotId;
use crate::options::Options;
use crate::outcome::Outcome;
use crate::rule_map::RuleRef;
use crate::rule_set::RuleSet;
use crate::run::Prepared;
use crate::sorting::sort_by_rank;
use crate::transform::Transform;

/// What a run would change. It displays as a report.
///
/// ```
/// use mapwright_automap::{Options, RuleSet, tmx::Map};
///
/// let map = Map::open("samples/island/island.tmx")?;
/// let diff = RuleSet::for_map(&map)?.diff(&map, &Options::default())?;
/// let cells: u64 = diff.parts().iter().map(|part| part.cells).sum();
/// assert_eq!(cells, diff.outcome().changes().cell_count());
/// print!("{diff}");
/// # Ok::<(), mapwright_automap::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Diff {
    outcome: Outcome,
    parts: Vec<DiffPart>,
}

/// The changes to one layer that have one cause.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct DiffPart {
    /// The layer, in the changed map.
    pub layer: LayerId,
    /// The rule map. `None` if the layer was emptied before the rules ran.
    pub rule_map: Option<PathBuf>,
    /// The rule that wrote the cells last. `None` if they were erased.
    pub rule: Option<RuleRef>,
    /// The image of the rule.
    pub image: Transform,
    /// How many cells end up different.
    pub cells: u64,
    /// The first of them in reading order.
    pub first_cell: Option<(i32, i32)>,
    /// How many objects the rule placed, if the layer gains any. Some may be there already.
    pub objects: u64,
}

impl Diff {
    /// The outcome of the run. Its changes have the changed map.
    pub fn outcome(&self) -> &Outcome {
        &self.outcome
    }

    /// By layer, and then in the order of the rules.
    pub fn parts(&self) -> &[DiffPart] {
        &self.parts
    }
}

impl RuleSet {
    /// Tells what a run would change, and which rule changes it. The map is not changed.
    ///
    /// # Errors
    ///
    /// As [`apply`](Self::apply).
    pub fn diff(&self, map: &Map, options: &Options) -> Result<Diff, Error> {
        let prepared = Prepared::new(&self.0, map)?;
        let mut trace = Trace::default();
        let outcome = prepared.run(map, options, &mut trace)?;
        let changes = outcome.changes();
        let slots = slots_of_layers(&prepared, map, changes.after());

        let mut parts = FxHashMap::<(LayerId, Option<Writer>), DiffPart>::default();
        for change in changes.cells() {
            let slot = slots.get(&change.layer);
            let writer =
                slot.and_then(|&slot| trace.last_writers.get(&(slot, change.x, change.y))).copied();
            let part = parts
                .entry((change.layer, writer))
                .or_insert_with(|| self.blank_part(change.layer, writer));
            part.cells += 1;
            if part.first_cell.is_none_or(|(x, y)| (change.y, change.x) < (y, x)) {
                part.first_cell = Some((change.x, change.y));
            }
        }
        for (&layer, slot) in &slots {
            if changes.objects().any(|(other, _, change)| other == layer && change == Change::Added)
            {
                for (&(_, writer), &objects) in
                    trace.objects.iter().filter(|((other, _), _)| other == slot)
                {
                    parts.insert(
                        (layer, Some(writer)),
                        DiffPart { objects, ..self.blank_part(layer, Some(writer)) },
                    );
                }
            }
        }

        let order: Vec<_> = changes.after().layers().map(|layer| layer.id()).collect();
        let mut parts = Vec::from_iter(parts);
        sort_by_rank(&mut parts, |&((layer, writer), _)| {
            let height = order.iter().position(|&other| other == layer).unwrap_or(0) as i64;
            let Some(Writer { rule_map, rule, image }) = writer else { return (height, -1, 0) };
            (height, rule_map.into(), rule.map_or(-1, |rule| 8 * i64::from(rule) + image as i64))
        });
        Ok(Diff { parts: parts.into_iter().map(|(_, part)| part).collect(), outcome })
    }

    pub(super) fn rule_of(&self, writer: Writer) -> Option<RuleRef> {
        let rule_map = writer.rule_map as usize;
        Some(self.rule_maps()[rule_map].rule_ref(rule_map, writer.rule? as usize))
    }

    fn blank_part(&self, layer: LayerId, writer: Option<Writer>) -> DiffPart {
        DiffPart {
            layer,
            rule_map: writer
                .map(|writer| self.rule_maps()[writer.rule_map as usize].path().to_owned()),
            rule: writer.and_then(|writer| self.rule_of(writer)),
            image: writer.map(|writer| writer.image).unwrap_or_default(),
            cells: 0,
            first_cell: None,
            objects: 0,
        }
    }
}

/// The slot of each layer that the rules write, also of those that the run has made.
fn slots_of_layers(prepared: &Prepared, before: &Map, after: &Map) -> FxHashMap<LayerId, SlotId> {
    let mut slots = FxHashMap::default();
    for (id, slot) in prepared.binding.slots.entries().filter(|(_, slot)| slot.is_output) {
        let mut new = after
            .layers()
            .filter(|layer| before.layer(layer.id()).is_none() && layer.kind() == slot.kind);
        let made = new.find(|layer| match &slot.level {
            Some(name) => after.layer_level(layer) == (name.level, &*name.bare),
            None => layer.name() == slot.name,
        });
        slots.extend(slot.layer.or(made.map(|layer| layer.id())).map(|layer| (layer, id)));
    }
    slots
}

pub(super) fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

impl fmt::Display for Diff {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let changes = self.outcome.changes();
        if changes.is_empty() {
            return writeln!(f, "Nothing would change.");
        }
        for layer in changes.after().layers() {
            let parts = self.parts.iter().filter(|part| part.layer == layer.id());
            let objects = |kind| {
                changes
                    .objects()
                    .filter(|&(id, _, change)| id == layer.id() && change == kind)
                    .count() as u64
            };
            let old = changes.before().layer(layer.id());
            let amounts = [
                (parts.clone().map(|part| part.cells).sum(), "cell", "changed"),
                (objects(Change::Added), "object", "added"),
                (objects(Change::Removed), "object", "removed"),
            ];
            let amounts = amounts.iter().filter(|(count, ..)| *count > 0);
            let mut said: Vec<_> = amounts
                .map(|(count, noun, verb)| format!("{} {verb}", counted(*count, noun)))
                .collect();
            if old.is_some_and(|old| !old.properties().iter().eq(layer.properties().iter())) {
                said.push("properties changed".to_owned());
            }
            if !said.is_empty() || old.is_none() {
                let said = if said.is_empty() { "empty".to_owned() } else { said.join(", ") };
                writeln!(
                    f,
                    "{:?}{}: {said}",
                    layer.name(),
                    if old.is_none() { " (new)" } else { "" }
                )?;
            }
            for part in parts {
                let cause = match (&part.rule, &part.rule_map) {
                    (Some(rule), _) => with_image(rule, part.image),
                    (None, Some(rule_map)) => format!("DeleteTiles of {}", rule_map.display()),
                    (None, None) => "emptied before the run".to_owned(),
                };
                let place =
                    part.first_cell.map(|(x, y)| format!(", first at {x},{y}")).unwrap_or_default();
                writeln!(f, "  {:>8}  {cause}{place}", part.cells + part.objects)?;
            }
        }
        for (id, change) in changes.tilesets() {
            if let Some(tileset) = changes.after().tileset(id) {
                writeln!(
                    f,
                    "The tileset {:?} is {}.",
                    tileset.name(),
                    if change == Change::Added { "added" } else { "changed" }
                )?;
            }
        }
        Ok(())
    }
}
