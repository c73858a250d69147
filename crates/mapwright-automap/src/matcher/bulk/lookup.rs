//! Matching a thousand rules at one position, where planes match one rule at a thousand.
//!
//! For each place that the rules read, and each tile that can be there, a table has one bit for each
//! alternative that this allows. The AND of one entry for each place is all that matches. That
//! beats planes when the rules are small and many, and each condition mixes several planes.

use fearless_simd::Simd;
use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::plan::Plan;
use crate::bind::stage::BoundStage;
use crate::bits::{Block, ROWS, WIDTH, columns, ones, rows, span};
use crate::compiled::stage::CompiledRule;
use crate::ids::{Id, PlaneId};
use crate::matcher::layout::{Content, PlaneLayout};
use crate::matcher::planes::Planes;
use crate::vectors::has_bits;

/// The alternatives that one entry has bits for.
const GROUP: usize = ROWS * 64;
/// More would not stay in the cache.
const MOST_ENTRIES: usize = 1 << 12;
/// Each match is painted alone, so planes are quicker where they lie closer than this.
const CELLS_PER_MATCH: u64 = 8;

/// What is in a cell: 0 if it has a bit in no plane, and else one more than the plane that says
/// most about it.
type Kind = u16;

fn kind_of(plane: PlaneId) -> usize {
    plane.index() + 1
}

/// A cell from a rule's position.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Place {
    /// Its index in the layout.
    layer: usize,
    dx: usize,
    dy: usize,
}

pub(super) struct Tables {
    places: Vec<Place>,
    kinds: usize,
    /// By group of alternatives, then place, then kind.
    entries: Vec<Block>,
    /// For each group, the alternatives that exist.
    groups: Vec<Block>,
}

/// The matches in one window.
#[derive(Default)]
pub(super) struct Matches {
    /// By layer, row and column.
    kinds: Vec<Kind>,
    /// The positions of each alternative of the batch.
    pub positions: Vec<Vec<(i32, i32)>>,
}

impl Tables {
    /// The tables for `rules`, if they promise to be quicker than `plan`.
    pub(super) fn new(
        stage: &BoundStage,
        rules: &[CompiledRule],
        layout: &PlaneLayout,
        plan: &Plan,
    ) -> Option<Self> {
        let alternatives = Vec::from_iter(rules.iter().flat_map(|rule| &rule.alternatives));
        let group_count = alternatives.len().div_ceil(GROUP);
        // A block has as many positions as a group has alternatives, so the two costs compare.
        let cost = plan.cost();
        let is_quicker = |places: usize| places > 0 && 2 * GROUP * group_count * places <= cost;
        // The longest alternative alone reads this many, which spares most batches the count below.
        let fewest_places = alternatives.iter().map(|own| own.tiles.len()).max()?;
        let is_mixed = layout.planes.iter().all(|plane| !matches!(plane.content, Content::Test(_)));
        if !is_mixed || !is_quicker(fewest_places) {
            return None;
        }
        let mut places = IndexSet::<Place, FxBuildHasher>::default();
        let mut numbers = Vec::new();
        for condition in rules.iter().flat_map(CompiledRule::conditions) {
            let slot = stage.tests[condition.test].slot;
            let layer = layout.layers.iter().position(|layer| layer.slot == slot)?;
            let (dx, dy) = (condition.dx.try_into().ok()?, condition.dy.try_into().ok()?);
            numbers.push(places.insert_full(Place { layer, dx, dy }).0);
        }
        let kinds = layout.count() + 1;
        let entry_count = group_count * places.len() * kinds;
        if entry_count > MOST_ENTRIES || !is_quicker(places.len()) {
            return None;
        }

        let mut groups = vec![[0; ROWS]; group_count];
        let mut entries = vec![[u64::MAX; ROWS]; entry_count];
        let mut numbers = numbers.into_iter();
        let mut passes = vec![false; kinds];
        for (number, alternative) in alternatives.into_iter().enumerate() {
            let (group, word, bit) = (number / GROUP, number % GROUP / 64, number % 64);
            groups[group][word] |= 1 << bit;
            for (condition, place) in alternative.tiles.iter().zip(&mut numbers) {
                passes.fill(condition.negated);
                for &part in layout.parts(condition.test) {
                    let members = match layout.planes[part].content {
                        Content::AnyTile => 1..kinds,
                        _ => kind_of(part)..kind_of(part) + 1,
                    };
                    for passes in &mut passes[members] {
                        *passes = !*passes;
                    }
                }
                let entries = &mut entries[(group * places.len() + place) * kinds..];
                for (entry, &passes) in entries.iter_mut().zip(&passes) {
                    entry[word] &= !(u64::from(!passes) << bit);
                }
            }
        }
        Some(Self { places: places.into_iter().collect(), kinds, entries, groups })
    }

    /// Finds the matches that lie wholly in the window of `planes`, and perhaps others near its
    /// edges. It gives up, and says false, if they are so many that planes will be quicker.
    #[inline(always)]
    pub(super) fn find<S: Simd>(
        &self,
        simd: S,
        layout: &PlaneLayout,
        planes: &Planes,
        matches: &mut Matches,
    ) -> bool {
        let window = planes.window;
        // With room to the right and below for what the last positions read.
        let width = window.width() as usize + self.places.iter().map(|at| at.dx).max().unwrap_or(0);
        let height =
            window.height() as usize + self.places.iter().map(|at| at.dy).max().unwrap_or(0);
        matches.kinds.clear();
        matches.kinds.resize(layout.layers.len() * width * height, 0);
        for (layer, kinds) in layout.layers.iter().zip(matches.kinds.chunks_mut(width * height)) {
            // A listed tile is in this plane too, and is entered over it.
            let any = layer.planes.get(&Content::AnyTile);
            for &plane in
                any.into_iter().chain(layer.planes.values().filter(|&own| Some(own) != any))
            {
                enter(planes, plane, kinds, width);
            }
        }

        matches.positions.resize_with(self.groups.len() * GROUP, Vec::new);
        for positions in &mut matches.positions {
            positions.clear();
        }
        let mut allowance = window.area() / CELLS_PER_MATCH;
        let mut lines = Vec::new();
        for (group, exist) in self.groups.iter().enumerate() {
            for (row, y) in rows(window).enumerate() {
                lines.clear();
                for (number, place) in self.places.iter().enumerate() {
                    let start = (place.layer * height + row + place.dy) * width + place.dx;
                    let first = (group * self.places.len() + number) * self.kinds;
                    lines.push((&matches.kinds[start..], &self.entries[first..]));
                }
                for (column, x) in columns(window).enumerate() {
                    let mut found = *exist;
                    for &(kinds, entries) in &lines {
                        let entry = &entries[usize::from(kinds[column])];
                        for word in 0..ROWS {
                            found[word] &= entry[word];
                        }
                    }
                    if !has_bits(simd, &found) {
                        continue;
                    }
                    for (word, bits) in found.into_iter().enumerate() {
                        for bit in ones(bits) {
                            matches.positions[group * GROUP + word * 64 + bit as usize]
                                .push((x, y));
                            allowance = allowance.saturating_sub(1);
                        }
                    }
                }
                if allowance == 0 {
                    return false;
                }
            }
        }
        true
    }
}

/// Notes the kind of each cell that has a bit in `plane`, in rows that are `width` long.
#[inline(always)]
fn enter(planes: &Planes, plane: PlaneId, kinds: &mut [Kind], width: usize) {
    let window = planes.window;
    for column in planes.columns.clone() {
        let inside = span(columns(window), column * WIDTH);
        let first = planes.index(column, window.top()) + plane.index() * planes.plane_stride;
        let words = &planes.words[first..][..window.height() as usize];
        for (word, row) in words.iter().zip(kinds.chunks_mut(width)) {
            for bit in ones(word & inside) {
                row[(column * WIDTH + bit - window.left()) as usize] = kind_of(plane) as Kind;
            }
        }
    }
}
