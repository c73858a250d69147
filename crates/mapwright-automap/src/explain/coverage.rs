//! What a rule set has forgotten, and what it has twice.

use std::fmt;
use std::path::PathBuf;

use indexmap::IndexMap;
use mapwright_source::Error;
use mapwright_tmx::{Cell, Map};
use rustc_hash::FxHashSet;

use super::diff::counted;
use super::gaps::GapFinder;
use super::text::TileNames;
use super::trace::{Trace, Writer};
use crate::bind::stage::BoundStage;
use crate::canvas::Canvas;
use crate::compiled::stage::{Alternative, CompiledRule};
use crate::ids::Id;
use crate::matcher::observer::Observer;
use crate::matcher::pass::Pass;
use crate::matcher::stats::MatchStats;
use crate::options::Options;
use crate::random::Digest;
use crate::rule_map::RuleRef;
use crate::rule_set::RuleSet;
use crate::run::Prepared;
use crate::sorting::sort_by_rank;

/// How well rules cover a map. It displays as a report, with ten gaps for each rule map; a
/// precision, as in `{:.50}`, changes that number.
///
/// ```
/// use mapwright_automap::{Options, RuleSet, tmx::Map};
///
/// let map = Map::open("samples/island/island.tmx")?;
/// let coverage = RuleSet::for_map(&map)?.coverage(&map, &Options::default())?;
/// for hole in coverage.gaps().iter().filter(|gap| gap.has_rules) {
///     println!("{} cells like the one at {:?} have no rule", hole.count, hole.place);
/// }
/// assert!(coverage.same_inputs().is_empty());
/// # Ok::<(), mapwright_automap::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Coverage {
    gaps: Vec<Gap>,
    same_inputs: Vec<Vec<RuleRef>>,
    overwritten: Vec<Overwritten>,
    rule_maps: Vec<PathBuf>,
    names: TileNames,
}

/// Painted cells that no rule of a rule map matches, and whose surroundings look alike to it.
///
/// A rule matches the cells of its input on which its output lands; or, if there are none, those
/// where it wants a tile. It counts even where chance, noise or a step keeps it from being applied.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Gap {
    /// The index in [`RuleSet::rule_maps`].
    pub rule_map: usize,
    /// The name of the input layer.
    pub layer: String,
    /// How many cells there are.
    pub count: u64,
    /// One of them.
    pub place: (i32, i32),
    /// That cell and its neighbours, row by row. `None` where no rule looks.
    pub neighbourhood: [[Option<Cell>; 3]; 3],
    /// Whether the rule map has rules for this tile in other surroundings. Then one is probably
    /// missing. If not, the cells are grouped by their tile alone.
    pub has_rules: bool,
}

/// A rule that writes tiles, of which none is left at the end of the run.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Overwritten {
    /// The rule.
    pub rule: RuleRef,
    /// A cell that it wrote.
    pub place: (i32, i32),
    /// The index of the rule map that had the last word there.
    pub by_rule_map: usize,
    /// Its rule, or `None` for `DeleteTiles`.
    pub by: Option<RuleRef>,
}

impl Coverage {
    /// By rule map, with those that [have rules](Gap::has_rules) first, and then the commonest.
    pub fn gaps(&self) -> &[Gap] {
        &self.gaps
    }

    /// Groups of rules of one rule map that match in the same places, or have images that do.
    pub fn same_inputs(&self) -> &[Vec<RuleRef>] {
        &self.same_inputs
    }

    /// The rules whose output is always overwritten on this map.
    pub fn overwritten(&self) -> &[Overwritten] {
        &self.overwritten
    }

    /// Names a cell of a gap, as in `tile 3 of "terrain"`.
    pub fn describe_cell(&self, cell: Cell) -> String {
        self.names.describe(cell)
    }
}

#[derive(Default)]
struct Survey {
    trace: Trace,
    /// The rule map that is running, and the search on each of its input layers.
    current: Option<usize>,
    finders: Vec<GapFinder>,
    gaps: Vec<Gap>,
}

impl Observer for Survey {
    fn lists_matches(&self) -> bool {
        true
    }

    fn before_erasing(&mut self, canvas: &Canvas) {
        self.trace.before_erasing(canvas);
    }

    fn after_erasing(&mut self, stage: &BoundStage, canvas: &Canvas) {
        self.trace.after_erasing(stage, canvas);
    }

    fn before_pass(&mut self, pass: &Pass, canvas: &Canvas) {
        if self.current.replace(pass.stage.rule_map) != Some(pass.stage.rule_map) {
            self.finders = pass
                .stage
                .input_slots()
                .filter_map(|slot| GapFinder::new(pass, canvas, slot))
                .collect();
        }
    }

    fn after_pass(&mut self, pass: &Pass, canvas: &Canvas, stats: &[MatchStats]) {
        self.trace.after_pass(pass, canvas, stats);
        // A further pass of the same stage may fill some of what the last one left.
        self.gaps.retain(|gap| gap.rule_map != pass.stage.rule_map);
        for finder in &mut self.finders {
            finder.note_pass(pass, canvas, stats);
            self.gaps.extend(finder.gaps(pass));
        }
    }
}

impl RuleSet {
    /// Finds the painted cells of `map` that a rule map leaves out, and the rules that are of no
    /// use. The whole map is looked at, whatever region `options` have, and is not changed.
    ///
    /// # Errors
    ///
    /// As [`apply`](Self::apply).
    pub fn coverage(&self, map: &Map, options: &Options) -> Result<Coverage, Error> {
        let prepared = Prepared::new(&self.0, map)?;
        let whole =
            Options { region: Vec::new(), edited: Vec::new(), selection: false, ..options.clone() };
        let mut survey = Survey::default();
        prepared.run(map, &whole, &mut survey)?;
        let mut gaps = survey.gaps;
        sort_by_rank(&mut gaps, |gap| (gap.place.1.into(), gap.place.0.into(), 0));
        sort_by_rank(&mut gaps, |gap| {
            (gap.rule_map as i64, (!gap.has_rules).into(), -(gap.count as i64))
        });
        Ok(Coverage {
            gaps,
            same_inputs: prepared
                .binding
                .stages
                .iter()
                .flat_map(|stage| self.same_inputs(stage))
                .collect(),
            overwritten: self.overwritten(&survey.trace),
            rule_maps: self.rule_maps().iter().map(|rule_map| rule_map.path().to_owned()).collect(),
            names: TileNames::new(map, &prepared.binding),
        })
    }

    fn same_inputs(&self, stage: &BoundStage) -> Vec<Vec<RuleRef>> {
        let mut by_input = IndexMap::<Digest, Vec<RuleRef>>::new();
        for rule in stage.compiled.rules.iter().filter(|rule| !rule.settings.disabled) {
            let drawn = self.rule_maps()[stage.rule_map].rule_ref(stage.rule_map, rule.source);
            let group = by_input.entry(input_digest(rule)).or_default();
            if group.last() != Some(&drawn) {
                group.push(drawn);
            }
        }
        // Two rules whose images are all alike are one finding.
        let mut seen = FxHashSet::default();
        by_input
            .into_values()
            .filter(|group| group.len() > 1 && seen.insert(group.clone()))
            .collect()
    }

    fn overwritten(&self, trace: &Trace) -> Vec<Overwritten> {
        let placing = trace.objects.keys().map(|&(_, writer)| writer);
        let lasting: FxHashSet<_> =
            trace.last_writers.values().copied().chain(placing).map(Writer::as_drawn).collect();
        let mut found = Vec::new();
        for (&writer, cell) in
            trace.first_cells.iter().filter(|(writer, _)| !lasting.contains(writer))
        {
            let last = trace.last_writers[cell];
            let (_, x, y) = *cell;
            found.extend(self.rule_of(writer).map(|rule| Overwritten {
                rule,
                place: (x, y),
                by_rule_map: last.rule_map as usize,
                by: self.rule_of(last),
            }));
        }
        sort_by_rank(&mut found, |found| {
            (found.rule.rule_map() as i64, found.rule.index() as i64, 0)
        });
        found
    }
}

/// Equal for two rules of one stage that match, and are tried, in the same places.
fn input_digest(rule: &CompiledRule) -> Digest {
    let of_alternative = |alternative: &Alternative| {
        let conditions = alternative.tiles.iter().map(|condition| {
            Digest(condition.test.index() as u64)
                .with(condition.negated.into())
                .with_pair((condition.dx, condition.dy))
        });
        Digest::default().with_set(conditions).with_text(&format!("{:?}", alternative.objects))
    };
    let settings = &rule.settings;
    let line = rule.image.lines.map_or(2, |lines| lines.is_shifted(rule.origin).into());
    let noise = settings
        .noise
        .field(Digest(line))
        .with(settings.noise.min.to_bits())
        .with(settings.noise.max.to_bits());
    noise
        .with_pair(settings.step)
        .with_pair(settings.offset)
        .with_set(rule.alternatives.iter().map(of_alternative))
}

impl Coverage {
    fn write_gap(&self, f: &mut fmt::Formatter<'_>, gap: &Gap) -> fmt::Result {
        let (x, y) = gap.place;
        let own = gap.neighbourhood[1][1].unwrap_or_default();
        let remark = if gap.has_rules { " among:" } else { ", for which it has no rule" };
        writeln!(
            f,
            "  {} of {:?}, as at {x},{y}: {}{remark}",
            counted(gap.count, "cell"),
            gap.layer,
            self.describe_cell(own)
        )?;
        if gap.has_rules {
            let names = gap.neighbourhood.map(|row| {
                row.map(|cell| cell.map_or_else(String::new, |cell| self.names.short(cell, own)))
            });
            let width = names.iter().flatten().map(|name| name.chars().count()).max().unwrap_or(0);
            for [left, middle, right] in
                names.iter().filter(|row| row.iter().any(|name| !name.is_empty()))
            {
                writeln!(
                    f,
                    "{}",
                    format!("      {left:>width$} {middle:>width$} {right:>width$}").trim_end()
                )?;
            }
        }
        Ok(())
    }
}

impl fmt::Display for Coverage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.gaps.is_empty() {
            writeln!(f, "Every painted input cell is matched.")?;
        }
        for gaps in self.gaps.chunk_by(|a, b| a.rule_map == b.rule_map) {
            let cells = |gaps: &[Gap]| counted(gaps.iter().map(|gap| gap.count).sum(), "cell");
            writeln!(
                f,
                "No rule of {} matches {}:",
                self.rule_maps[gaps[0].rule_map].display(),
                cells(gaps)
            )?;
            let (shown, rest) = gaps.split_at(gaps.len().min(f.precision().unwrap_or(10)));
            for gap in shown {
                self.write_gap(f, gap)?;
            }
            if !rest.is_empty() {
                writeln!(
                    f,
                    "  and {} in {}",
                    cells(rest),
                    counted(rest.len() as u64, "more group")
                )?;
            }
        }
        for group in &self.same_inputs {
            writeln!(f, "These rules have the same input:")?;
            for rule in group {
                writeln!(f, "  {rule}")?;
            }
        }
        for Overwritten { rule, place: (x, y), by_rule_map, by } in &self.overwritten {
            let eraser = || format!("DeleteTiles of {}", self.rule_maps[*by_rule_map].display());
            let by = by.as_ref().map_or_else(eraser, ToString::to_string);
            writeln!(f, "The output of {rule} is always overwritten, at {x},{y} by {by}.")?;
        }
        Ok(())
    }
}
