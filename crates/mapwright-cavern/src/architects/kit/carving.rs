//! Shapes that are not rings.

use crate::dice::Dice;
use crate::generate::{Draft, Point, line};
use crate::{Pos, Tile};

/// Stands 2x2 columns on a cave's floor, with room to pass on every side.
pub(in crate::architects) fn pillars(draft: &mut Draft, id: usize, dice: &mut Dice) {
    let (plan, tiles) = (&draft.plans[id], &mut draft.level.tiles);
    let mut left = plan.radius - 1;
    for at in dice.some(plan.inner().collect(), usize::MAX) {
        let clear = |tile: &Pos| tile.around().iter().all(|&near| tiles[near] == Tile::GROUND);
        if left > 0 && at.corners().iter().all(clear) {
            let rock = dice.one_of([Tile::SOLID_ROCK, Tile::HARD_ROCK, Tile::LOOSE_ROCK]);
            at.corners().into_iter().for_each(|tile| tiles[tile] = rock);
            left -= 1;
        }
    }
}

/// Runs a tongue of ground from a lake's shore to its focus, where it swells to a head. It starts
/// by a dry hall if there is one.
pub(in crate::architects) fn spit(draft: &mut Draft, id: usize, dice: &mut Dice) {
    let plan = &draft.plans[id];
    let rim = plan.rings[..plan.radius]
        .iter()
        .rfind(|ring| !ring.is_empty())
        .cloned()
        .unwrap_or_default();
    let by_dry_hall = |at: &Pos| {
        plan.neighbours
            .iter()
            .any(|&hall| draft.plans[hall].fluid.is_none() && draft.plans[hall].core.contains(at))
    };
    let Some(root) = rim.iter().copied().find(by_dry_hall).or(dice.pick(&rim)) else { return };
    let bend = Point::from(root).toward(plan.focus.into(), 0.5).moved(dice.direction(), 1.2).tile();
    let tongue =
        [line(root, bend), line(bend, plan.focus)].concat().into_iter().flat_map(Pos::corners);
    let head = plan.inner().filter(|at| at.distance(plan.focus) < plan.radius as f64 * 0.33);
    for at in tongue.chain(head) {
        if draft.level.tiles[at].class().is_fluid() && draft.level.tiles.is_interior(at) {
            draft.level.tiles[at] = Tile::GROUND;
        }
    }
}
