//! Grow each plan's rings of tiles.
//!
//! A tile's ring is its straight-line distance from the plan's spine, stretched by smooth noise.
//! Counting steps from tile to tile instead would grow diamonds.

use crate::dice::Dice;
use crate::draft::Draft;
use crate::draft::plan::Plan;
use crate::geometry::{Point, line};
use crate::grid::{Grid, Pos};
use crate::steps::planning::spine::Vertebra;

pub(crate) fn run(draft: &mut Draft) {
    let mut last_visitor = Grid::new(draft.canvas(), draft.canvas(), usize::MAX);
    for id in 0..draft.plans.len() {
        let plan = &draft.plans[id];
        let mut dice = draft.dice_for(id);
        let lumpiness =
            if plan.cave { draft.context.cave_lumpiness } else { draft.context.hall_lumpiness };
        let spine = if plan.cave {
            super::spine::of_cave(plan, lumpiness, &mut dice)
        } else {
            // The caves come first, so their cores are there to aim at.
            let end = |cave: usize, plate: usize| {
                let near = |at: &&Pos| {
                    (plan.plates[plate].centre().squared_distance((**at).into()) * 4.0) as i32
                };
                let cave = &draft.plans[plan.neighbours[cave]];
                Point::from(*cave.core.iter().min_by_key(near).unwrap_or(&cave.centre))
            };
            super::spine::of_hall(
                plan,
                [end(0, 0), end(1, plan.plates.len() - 1)],
                lumpiness,
                &mut dice,
            )
        };
        let mut visit = |at: Pos| {
            // Later steps look up to two tiles past a pearl without checking for the edge.
            let inside = last_visitor.contains(at.offset(-2, -2))
                && last_visitor.contains(at.offset(2, 2))
                && draft.frame.is_none_or(|frame| frame.encloses(at));
            inside && std::mem::replace(&mut last_visitor[at], id) != id
        };
        let mut core: Vec<Pos> =
            spine.windows(2).flat_map(|pair| line(pair[0].at.tile(), pair[1].at.tile())).collect();
        core.retain(|&at| visit(at));
        let rings = grow(plan, &core, depth(plan, &spine, lumpiness, &mut dice), visit);
        let plan = &mut draft.plans[id];
        plan.focus = core.get(core.len() / 2).copied().unwrap_or(plan.centre);
        plan.core = core;
        plan.rings = rings;
    }
}

const OUTER_RINGS: usize = 3;

/// How many rings out a tile lies.
fn depth(
    plan: &Plan,
    spine: &[Vertebra],
    lumpiness: f64,
    dice: &mut Dice,
) -> impl Fn(Pos) -> f64 + use<> {
    let lobes = dice.noise((plan.radius as f64 * 1.1).max(3.5));
    let knobs = dice.noise(2.6);
    let swell = lumpiness * if plan.cave { 0.75 } else { 0.4 };
    let fray = lumpiness * 1.5;
    // A set piece may bulge, but must not be pinched.
    let least = if plan.is_reserved() { 0.92 } else { 0.0 };
    let spine: Vec<(Point, f64)> =
        spine.iter().map(|bone| (bone.at, 1.0 / (bone.girth * bone.girth))).collect();
    move |at| {
        let scaled = spine.iter().map(|(point, scale)| point.squared_distance(at.into()) * scale);
        let distance =
            scaled.fold(f64::MAX, |least, next| if next < least { next } else { least }).sqrt();
        let fraying = knobs.at(at) + 0.35 * lobes.speckle(at);
        distance / (1.0 + swell * lobes.at(at)).max(least)
            + fray * fraying * (distance / 3.0).min(1.0)
    }
}

/// Floods outward from the core, so that each ring touches those within it.
fn grow(
    plan: &Plan,
    core: &[Pos],
    depth: impl Fn(Pos) -> f64,
    mut visit: impl FnMut(Pos) -> bool,
) -> Vec<Vec<Pos>> {
    let mut rings = vec![Vec::new(); plan.radius + OUTER_RINGS];
    rings[0] = core.to_vec();
    for ring in 0..rings.len() - 1 {
        // A set piece's moats and seals need every ring to be unbroken.
        let farthest = if plan.is_reserved() { ring + 1 } else { plan.radius };
        let mut next = 0;
        while let Some(&from) = rings[ring].get(next) {
            next += 1;
            for to in from.sides().into_iter().filter(|&to| visit(to)) {
                let own = if ring < plan.radius {
                    (depth(to) as usize).clamp(ring, farthest)
                } else {
                    ring + 1
                };
                rings[own].push(to);
            }
        }
    }
    rings
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::draft::step::Step;
    use crate::steps::testing::*;

    use std::collections::BTreeSet;

    #[test]
    fn rings_are_disjoint_and_each_tile_touches_an_earlier_one() {
        after(Step::Pearl, |draft| {
            for plan in &draft.plans {
                assert_eq!(plan.rings.len(), plan.radius + 3);
                let mut seen = BTreeSet::new();
                for &at in plan.rings.iter().flatten() {
                    assert!(seen.is_empty() || at.sides().iter().any(|side| seen.contains(side)));
                    assert!(seen.insert(at));
                }
            }
        });
    }

    #[test]
    fn large_caves_reach_as_far_along_the_diagonals_as_along_the_axes() {
        let (mut straight, mut diagonal) = (0.0, 0.0);
        after(Step::Pearl, |draft| {
            for plan in draft
                .plans
                .iter()
                .filter(|plan| plan.cave && plan.radius >= 5 && plan.plates.len() == 1)
            {
                let offsets = || {
                    plan.tiles().map(|at| {
                        ((at.row - plan.centre.row).abs(), (at.col - plan.centre.col).abs())
                    })
                };
                straight += f64::from(offsets().map(|(rows, cols)| rows.max(cols)).max().unwrap());
                diagonal += f64::from(offsets().map(|(rows, cols)| rows + cols).max().unwrap())
                    / 2f64.sqrt();
            }
        });
        // A diamond gives 0.71, and a square 1.41.
        assert!((0.9..1.1).contains(&(diagonal / straight)), "{}", diagonal / straight);
    }

    #[test]
    fn long_halls_bend() {
        let (mut long, mut bent) = (0, 0);
        after(Step::Pearl, |draft| {
            for core in draft
                .plans
                .iter()
                .filter(|plan| !plan.cave && plan.core.len() > 16)
                .map(|plan| &plan.core)
            {
                let straight = line(core[0], core[core.len() - 1]);
                long += 1;
                bent += usize::from(
                    core.iter().any(|at| straight.iter().all(|on| on.distance(*at) >= 2.0)),
                );
            }
        });
        assert!(bent * 4 > long * 3, "{bent} of {long}");
    }
}
