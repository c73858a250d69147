//! Scanning an infinite map whose tiles lie in patches, with planes for each patch alone.
//!
//! **Invariant.** Each cluster has a *core* that holds its tiles, and around it a *zone* that holds
//! all that a match in the core reads, writes or claims. No two zones overlap, so clusters cannot
//! affect each other, and threads take them in any order.
//!
//! Rules may spread tiles out of a core. No cell has been written by then, so the attempt is
//! dropped and made again with wider cores. Rules that spread without end are left to `on_cells`.

use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering};

use fearless_simd::{Level, dispatch};
use mapwright_tmx::{Cell, Grid, Rect};

use super::effects::Effects;
use super::on_planes::{Access, Scanner};
use super::replay::{self, Stroke};
use crate::bits::{HEIGHT, WIDTH, bounds_of};
use crate::canvas::Canvas;
use crate::compiled::stage::CompiledRule;
use crate::engine::{chunk, each_mut, stored_chunks};
use crate::matcher::layout::PlaneLayout;
use crate::matcher::paint::Painter;
use crate::matcher::pass::Pass;
use crate::matcher::planes::Planes;
use crate::matcher::stats::MatchStats;
use crate::region::{Region, dilate, enclosing, erode, negate, shift, square};
use crate::vectors::find_tiles;

/// By how many cells the cores are widened, in each attempt.
const SLACKS: [i32; 3] = [0, 8, 64];
/// Past so many words of a plane for each stored chunk, cells are quicker.
const WORDS_PER_CHUNK: u64 = 64 * HEIGHT as u64;
/// Even a map with few chunks may have the words of this many more.
const SPARE_CHUNKS: u64 = 16;

/// Whether a rule gives the same when clusters are taken out of order. Objects are numbered, and
/// properties given, in the order of the scan.
pub(super) fn suits(rule: &CompiledRule) -> bool {
    let gives_properties = rule.outputs().any(|output| output.properties.is_some());
    rule.needs_tile && !rule.deals_in_objects() && !(rule.choices.len() > 1 && gives_properties)
}

struct Cluster {
    core: Rect,
    strokes: Vec<Stroke>,
    /// Each with the index of its rule.
    stats: Vec<(usize, MatchStats)>,
}

/// What all clusters share.
struct Work<'a> {
    pass: &'a Pass<'a>,
    canvas: &'a Canvas<'a>,
    layout: PlaneLayout,
    /// For each rule.
    effects: Vec<Effects>,
    /// The offsets of all that is read, from a tile that is read.
    halo: Rect,
}

/// Runs `rules`, which read only in `window`. False if clusters cannot serve them: then nothing has
/// changed.
pub(super) fn run(
    pass: &Pass,
    rules: Range<usize>,
    window: Rect,
    canvas: &mut Canvas,
    stats: &mut [MatchStats],
) -> bool {
    let batch = &pass.stage.compiled.rules[rules.clone()];
    let layout = PlaneLayout::new(pass.stage, rules.clone(), usize::MAX);
    let from_tile = |offsets: &dyn Fn(&CompiledRule) -> Rect| {
        enclosing(batch.iter().map(|rule| dilate(negate(rule.input_box), offsets(rule))))
    };
    let halo = from_tile(&|rule| rule.input_box);
    let margin = from_tile(&|rule| rule.write_box.enclosing(rule.claim_box())).enclosing(halo);
    let mut patches = Vec::new();
    for layer in &layout.layers {
        add_patches(&canvas.seen()[layer.slot], window, &mut patches);
    }
    let effects = rules.clone().map(|index| Effects::new(pass, index, &layout, canvas)).collect();
    let work = Work { pass, canvas, layout, effects, halo };
    let attempt = |slack| work.attempt(cores(&patches, square(slack), margin), patches.len());
    let Some(clusters) = SLACKS.into_iter().find_map(attempt) else { return false };

    let mut strokes = Vec::new();
    for cluster in clusters {
        strokes.extend(cluster.strokes);
        for (index, part) in cluster.stats {
            stats[index].merge(part);
        }
    }
    replay::paint(
        pass,
        &Painter::new(pass, rules, &canvas.grids),
        &strokes,
        &mut canvas.grids,
        None,
    );
    true
}

/// Adds the box around the tiles of each chunk that `grid` has in `window`.
fn add_patches(grid: &Grid, window: Rect, patches: &mut Vec<Rect>) {
    for (column, row) in stored_chunks(grid, window) {
        let Some(chunk) = chunk(grid, column, row) else { continue };
        let tiles = dispatch!(Level::new(), simd => find_tiles(simd, chunk));
        patches.push(bounds_of(&tiles, column * WIDTH, row * HEIGHT));
    }
}

/// Boxes around `patches` and their `slack` that do not overlap, even with their `margin`.
fn cores(patches: &[Rect], slack: Rect, margin: Rect) -> Vec<Rect> {
    let mut zones: Vec<_> =
        patches.iter().map(|&patch| dilate(dilate(patch, slack), margin)).collect();
    loop {
        let count = zones.len();
        zones = Region::from_rects(zones).parts(false).iter().map(Region::bounds).collect();
        // A box around several zones can meet further ones.
        if zones.len() == count {
            break;
        }
    }
    zones.into_iter().map(|zone| erode(zone, margin)).collect()
}

impl Work<'_> {
    /// Finds the strokes of each cluster, unless tiles leave a core or the planes are too large.
    fn attempt(&self, cores: Vec<Rect>, chunks: usize) -> Option<Vec<Cluster>> {
        let words = cores.iter().map(|&core| Planes::words_per_plane(dilate(core, self.halo)));
        let largest = words.clone().max().unwrap_or(0) * self.layout.count() as u64;
        // Patches along a slanting line make one cluster that is nearly empty.
        let is_thin = words.sum::<u64>() > WORDS_PER_CHUNK * (chunks as u64 + SPARE_CHUNKS);
        if is_thin || largest > super::MOST_WORDS {
            return None;
        }
        let new = |core| Cluster { core, strokes: Vec::new(), stats: Vec::new() };
        let mut clusters: Vec<_> = cores.into_iter().map(new).collect();
        let has_failed = AtomicBool::new(false);
        each_mut(&mut clusters, |planes: &mut Planes, cluster| {
            if !has_failed.load(Ordering::Relaxed) && !self.scan(planes, cluster) {
                has_failed.store(true, Ordering::Relaxed);
            }
        });
        (!has_failed.into_inner()).then_some(clusters)
    }

    /// Says whether all tiles have stayed in the core.
    fn scan(&self, planes: &mut Planes, cluster: &mut Cluster) -> bool {
        let Self { pass, layout, .. } = self;
        let core = cluster.core;
        planes.resize(dilate(core, self.halo), layout.count());
        planes.fill(pass, layout, self.canvas.seen(), false);
        let mut scanner = Scanner::new(pass, layout, Access::Following(planes), None);
        for (index, effects) in layout.rules.clone().zip(&self.effects) {
            let positions = dilate(core, negate(pass.rule(index).input_box));
            let mut has_stayed = true;
            let stats = scanner.run(index, effects, positions, &mut |stroke| {
                has_stayed &= self.stays_in(core, &stroke);
                cluster.strokes.push(stroke);
            });
            match stats {
                Ok(stats) if has_stayed && stats.applied == 0 => {}
                Ok(stats) if has_stayed => cluster.stats.push((index, stats)),
                _ => return false,
            }
        }
        true
    }

    /// Whether each tile that later matches could see is written in `core`.
    fn stays_in(&self, core: Rect, stroke: &Stroke) -> bool {
        let stage = self.pass.stage;
        let mut seen = self.pass.rule(stroke.rule).writes.iter().filter(|write| {
            let slot = stage.slots[write.target];
            stage.compiled.policy.in_order
                && stage.palette[write.cell] != Cell::EMPTY
                && self.layout.layers.iter().any(|layer| layer.slot == slot)
        });
        seen.all(|write| {
            let allowed = shift(core, -write.dx, -write.dy);
            let mut boxes =
                stroke.hits[write.choice].iter().map(|hit| bounds_of(&hit.words, hit.x, hit.y));
            boxes.all(|positions| allowed.covers(positions))
        })
    }
}
