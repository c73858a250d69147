//! Reports on a run. This file tells why one cell ended as it did.

pub(crate) mod coverage;
pub(crate) mod diff;
mod evaluate;
mod gaps;
mod left_over;
mod text;
mod trace;
mod watch;

use std::path::PathBuf;

use mapwright_source::{Diagnostic, Error};
use mapwright_tmx::{Cell, Map};

use crate::codes;
use crate::compiled::accept::Accept;
use crate::compiled::policy::Border;
use crate::options::Options;
use crate::outcome::Outcome;
use crate::rule_map::RuleRef;
use crate::rule_set::RuleSet;
use crate::run::Prepared;
use crate::sorting::{Rank, sort_by_rank};
use crate::transform::Transform;
use text::TileNames;
use watch::Watch;

/// One change that a run made to the cell.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Write {
    /// The name of the layer.
    pub layer: String,
    /// What was written.
    pub cell: Cell,
    /// The rule map that did it.
    pub rule_map: PathBuf,
    /// The rule, or `None` if the rule map's `DeleteTiles` erased the cell.
    pub rule: Option<RuleRef>,
    /// The image of the rule.
    pub image: Transform,
}

/// Why a rule did not write a cell.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Miss {
    /// The first cell, in reading order, that did not fit.
    #[non_exhaustive]
    Tile {
        /// The name of the layer.
        layer: String,
        /// Where the cell is in the map.
        cell: (i32, i32),
        /// Where the condition is in the rule map.
        rule_cell: (i32, i32),
        /// What would have fitted.
        expected: Accept,
        /// What was there when the rule ran.
        found: Cell,
    },
    /// An object was lacking, or a forbidden one was there.
    #[non_exhaustive]
    Object {
        /// The name of the layer.
        layer: String,
        /// The cell of the map in which the object's position lies.
        cell: (i32, i32),
        /// The name, or else the class, of the object in the rule map.
        name: String,
        /// Whether the object was there and should not have been.
        is_forbidden: bool,
    },
    /// The rule's input says nothing, so it never matches.
    NoInput,
    /// The rule's input would stick out of the map.
    OutsideMap,
    /// The position is outside the region of the run.
    OutsideRegion,
    /// The rule is disabled.
    Disabled,
    /// `ModX` or `ModY` skips the position.
    Step,
    /// The rule lost the draw for its `Probability`.
    Chance,
    /// Its output would have overlapped an earlier one of its own.
    Overlap,
    /// It matched, and drew an output that leaves the cell alone.
    OtherOutput,
    /// It matched, but the layer is locked.
    #[non_exhaustive]
    Locked {
        /// The name of the layer.
        layer: String,
    },
    /// The noise at the position is outside the rule's range.
    Noise,
}

/// The closest that one rule came to writing the cell.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct NearMiss {
    /// The rule.
    pub rule: RuleRef,
    /// The image of the rule that came closest.
    pub image: Transform,
    /// Where the top left corner of its input lay on the map.
    pub position: (i32, i32),
    /// How many conditions it has.
    pub conditions: usize,
    /// How many of them failed.
    pub failed: usize,
    /// What stopped it.
    pub why: Miss,
    /// If its input [sticks out](Miss::OutsideMap) of the map: a border with which it would fit.
    pub fitting_border: Option<Border>,
}

/// What a run does to one cell, and why. It displays as a report of the five closest misses; a
/// precision, as in `{:.20}`, changes that number.
///
/// ```
/// use mapwright_automap::{Options, RuleSet, tmx::Map};
///
/// let map = Map::open("samples/island/island.tmx")?;
/// let explanation = RuleSet::for_map(&map)?.explain(&map, 0, 0, &Options::default())?;
/// assert!(explanation.writes()[0].rule_map.ends_with("sea.tmx"));
/// println!("{explanation:.3}");
/// # Ok::<(), mapwright_automap::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Explanation {
    cell: (i32, i32),
    writes: Vec<Write>,
    misses: Vec<NearMiss>,
    warnings: Vec<Diagnostic>,
    names: TileNames,
}

impl Explanation {
    /// The writes to the cell, on any layer, in order. The last for each layer stays.
    pub fn writes(&self) -> &[Write] {
        &self.writes
    }

    /// The rules that did not write the cell, closest first. Each is judged at the positions from
    /// which its output would reach the cell, on the map as it was when the rule ran.
    pub fn near_misses(&self) -> &[NearMiss] {
        &self.misses
    }

    /// The warnings of the run, and any about this cell.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }
}

impl RuleSet {
    /// Tells what a run would do to the cell (`x`, `y`), and why. The map is not changed.
    ///
    /// # Errors
    ///
    /// `outside-map` if the map has no such cell; and as [`apply`](Self::apply).
    pub fn explain(
        &self,
        map: &Map,
        x: i32,
        y: i32,
        options: &Options,
    ) -> Result<Explanation, Error> {
        if !map.extent().contains(x, y) {
            let message = format!(
                "the cell {x},{y} is outside the map, which is {}x{}",
                map.size().0,
                map.size().1
            );
            return Err(Diagnostic::error(codes::OUTSIDE_MAP, message)
                .with_file(map.path())
                .with_help("cells count from 0,0")
                .into());
        }
        let prepared = Prepared::new(&self.0, map)?;
        let mut watch = Watch::new(&prepared, (x, y));
        let Outcome { changes, mut warnings, .. } = prepared.run(map, options, &mut watch)?;
        let Watch { writes, mut misses, .. } = watch;
        misses.retain(|miss| writes.iter().all(|write| write.rule.as_ref() != Some(&miss.rule)));
        keep_closest(&mut misses);
        // A partial run leaves alone much that a whole run would write.
        if options.region.is_empty() && options.edited.is_empty() {
            warnings.extend(left_over::check(&prepared, changes.after(), (x, y), &writes));
        }
        let names = TileNames::new(map, &prepared.binding);
        Ok(Explanation { cell: (x, y), writes, misses, warnings, names })
    }
}

/// Keeps the closest miss of each rule, and puts the closest of those first.
fn keep_closest(misses: &mut Vec<NearMiss>) {
    // One that stuck out of the map ranks behind one that failed as many conditions inside it.
    let distance = |miss: &NearMiss| -> Rank {
        let is_outside = matches!(miss.why, Miss::OutsideMap | Miss::OutsideRegion);
        (miss.failed as i64, is_outside.into(), -(miss.conditions as i64))
    };
    sort_by_rank(misses, distance);
    sort_by_rank(misses, |miss| (miss.rule.rule_map() as i64, miss.rule.index() as i64, 0));
    misses.dedup_by(|a, b| a.rule == b.rule);
    sort_by_rank(misses, distance);
    // A rule of which nothing fits is no nearer for being small.
    sort_by_rank(misses, |miss| ((miss.failed > 0 && miss.failed == miss.conditions).into(), 0, 0));
}
