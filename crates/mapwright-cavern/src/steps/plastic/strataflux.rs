//! Set every corner as near its target as the slope limits allow.
//!
//! Each rule has the form "this corner is at most so much above that one". Among the heights that
//! keep such rules there is a highest set below the targets and a lowest set above them, and the
//! mean of the two keeps the rules as well. So no limit is ever traded for another.

use crate::draft::Draft;
use crate::draft::plan::Plan;
use crate::grid::{Grid, Pos};
use crate::union_find::UnionFind;

pub(crate) fn run(draft: &mut Draft) {
    let relief = Relief::of(draft);
    let mut bounds = vec![[UNBOUNDED; 4]; relief.node.cells.len()];
    for at in relief.node.positions() {
        let own = &mut bounds[relief.node[at] as usize];
        if let Some(&Some(target)) = draft.target_heights.get(at) {
            own[0] = own[0].min(target as i16);
            own[1] = own[1].min(-target as i16);
        }
        if !relief.node.is_interior(at) {
            (own[2], own[3]) = (0, 0);
        }
    }
    relief.relax(&mut bounds);
    draft.level.heights = relief.node.map(|&node| {
        let [below, minus_above, ceiling, minus_floor] = bounds[node as usize].map(i32::from);
        (below - minus_above).div_euclid(2).clamp(-minus_floor, ceiling)
    });
}

/// How steep a site the game lets a player build on is unknown. This much is known to work.
const BASE_SLOPE: i32 = 15;
const UNBOUNDED: i16 = i16::MAX / 2;

/// Four problems that are solved side by side: the highest heights under the targets, the lowest
/// over them, and the same two for the border. "Lowest" is solved upside down, as depths.
type Bounds = [i16; 4];

/// Two nodes, and how far each may rise above the other.
struct Edge {
    nodes: [u32; 2],
    rises: [i16; 2],
}

struct Relief {
    /// The node of each corner. All the corners of a lake share one, which keeps it level.
    node: Grid<u32>,
    edges: Vec<Edge>,
}

impl Relief {
    fn of(draft: &Draft) -> Self {
        let corners = &draft.level.heights;
        let mut level_tiles = draft.level.tiles.find_all(|tile| tile.class().is_fluid());
        level_tiles.extend(draft.erodible.marked().iter().chain(&draft.floods));
        let (mut lakes, mut wet) = (UnionFind::new(corners.cells.len()), corners.like(false));
        for at in level_tiles {
            for corner in at.corners() {
                lakes.join(corners.index_of(at), corners.index_of(corner));
                wet[corner] = true;
            }
        }
        let nodes = (0..corners.cells.len()).map(|index| lakes.leader(index) as u32);
        let node = Grid { rows: corners.rows, cols: corners.cols, cells: nodes.collect() };

        let limits = slope_limits(draft);
        let limit = |at: Pos| limits.get(at).copied().unwrap_or(i32::MAX);
        let mut edges = Vec::with_capacity(2 * corners.cells.len());
        for from in corners.positions() {
            // Each edge lies between the tile `from` and the one beside it.
            for (to, beside) in
                [(from.offset(0, 1), from.offset(-1, 0)), (from.offset(1, 0), from.offset(0, -1))]
            {
                if corners.contains(to) && node[from] != node[to] {
                    let slope = limit(from).min(limit(beside)) as i16;
                    // A lake never rises above its shore.
                    let rises = [from, to].map(|end| if wet[end] { 0 } else { slope });
                    edges.push(Edge { nodes: [node[from], node[to]], rises });
                }
            }
        }
        Self { node, edges }
    }

    /// Lowers each bound until it keeps the rules.
    fn relax(&self, bounds: &mut [Bounds]) {
        let mut lower = |edge: &Edge| {
            let [one, two] = edge.nodes.map(|node| node as usize);
            let [first, second] = edge.rises;
            let capped = |own: Bounds, other: Bounds, rises: Bounds| -> Bounds {
                std::array::from_fn(|lane| own[lane].min(other[lane] + rises[lane]))
            };
            let old = (bounds[one], bounds[two]);
            let new = (
                capped(old.0, old.1, [first, second, first, second]),
                capped(old.1, old.0, [second, first, second, first]),
            );
            // Whether an edge changes is too hard to predict for a branch to pay.
            (bounds[one], bounds[two]) = new;
            (new.0 != old.0) | (new.1 != old.1)
        };
        // Sweeping to and fro settles in a few rounds, since a slope can only reach so far.
        while self.edges.iter().fold(false, |changed, edge| lower(edge) | changed)
            && self.edges.iter().rfold(false, |changed, edge| lower(edge) | changed)
        {}
    }
}

fn slope_limits(draft: &Draft) -> Grid<i32> {
    let context = &draft.context;
    let mut limits = draft
        .playable
        .map(|&playable| if playable { context.hall_slope } else { context.void_slope });
    for (flat, slope) in [(false, context.cave_slope), (true, context.cave_slope.min(BASE_SLOPE))] {
        let caves = draft.plans.iter().filter(|plan| plan.cave && plan.flat == flat);
        for at in caves.flat_map(Plan::tiles) {
            limits[at] = slope;
        }
    }
    limits
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::draft::step::Step;
    use crate::steps::testing::*;

    #[test]
    fn the_border_is_at_zero_slopes_hold_and_lakes_lie_level_and_low() {
        after(Step::Strataflux, |draft| {
            let (level, limits) = (&draft.level, slope_limits(draft));
            let heights = &level.heights;
            assert!(heights.positions().all(|at| heights.is_interior(at) || heights[at] == 0));
            assert!(heights.cells.iter().any(|height| height.abs() > 50));
            for at in limits.positions() {
                assert!(level.slope(at) <= limits[at] as u32);
                if draft.class(at).is_fluid() || draft.erodible[at] {
                    assert_eq!(level.slope(at), 0);
                    assert!(
                        at.corners()
                            .iter()
                            .flat_map(|corner| corner.sides())
                            .all(|shore| heights[shore] >= heights[at])
                    );
                }
            }
            assert!(draft.plans[draft.start].tiles().all(|at| level.slope(at) <= 15));
        });
    }
}
