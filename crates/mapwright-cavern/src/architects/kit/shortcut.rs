//! A hall that is left as solid rock for a script to open.

use crate::generate::{Draft, Plan, Setback};
use crate::level::tile::Class;
use crate::script::Event;
use crate::{Pos, Tile};

/// Any optional dry hall will do, if there is rock between its caves.
pub(in crate::architects) fn bid(plan: &Plan) -> f64 {
    f64::from(plan.optional && plan.fluid.is_none() && plan.perimeter >= 6.0)
}

/// Nothing is hidden in rock that the player cannot drill.
pub(in crate::architects) fn prime(plan: &mut Plan) {
    (plan.crystals, plan.ore, plan.erodes) = (0, 0, false);
}

/// Marks the longest stretch of solid rock on the hall's line, with the tile before and the tile
/// after it.
pub(in crate::architects) fn survey(draft: &mut Draft, id: usize) -> Result<(), Setback> {
    let core = &draft.plans[id].core;
    let sealed = |at: &Pos| {
        draft.level.tiles[*at] == Tile::SOLID_ROCK
            && !draft.reachable[*at]
            && draft.builders(*at).all(|it| !it.cave)
    };
    let (mut start, mut best) = (0, 0..0);
    for run in core.chunk_by(|one, two| sealed(one) == sealed(two)) {
        if sealed(&run[0]) && run.len() > best.len() {
            best = start..start + run.len();
        }
        start += run.len();
    }
    let with_ends = core.get(best.start.wrapping_sub(1)..best.end + 1).unwrap_or_default().to_vec();
    match with_ends[..] {
        [first, _, _, .., last]
            if [first, last]
                .iter()
                .all(|&end| draft.reachable[end] && draft.class(end) != Class::Lava) =>
        {
            draft.breaches.extend(&core[best]);
            draft.plans[id].focus = with_ends[with_ends.len() / 2];
            draft.plans[id].marks = with_ends;
            Ok(())
        }
        _ => Err(Setback::no_room("a shortcut")),
    }
}

/// The tiles at its two mouths.
pub(in crate::architects) fn mouths(plan: &Plan) -> [Pos; 2] {
    [plan.marks[0], plan.marks[plan.marks.len() - 1]]
}

/// Splits the rock a tile at a time, since two caves revealed in one tick are drawn wrongly.
pub(in crate::architects) fn opening(plan: &Plan) -> Vec<Event> {
    let rock = &plan.marks[1..plan.marks.len() - 1];
    let splits = rock.iter().flat_map(|&at| [Event::Drill(at), Event::Wait(0.25)]);
    [Event::Shake(3)].into_iter().chain(splits).collect()
}
