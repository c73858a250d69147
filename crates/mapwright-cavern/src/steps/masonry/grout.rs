//! Fill one-tile caves and puddles, and part water from lava.

use crate::draft::Draft;
use crate::draft::retry::Retry;
use crate::grid::Pos;
use crate::level::tile::{Class, Tile};
use crate::steps::masonry::brace::brace_start;

pub(crate) fn run(draft: &mut Draft) -> Result<(), Retry> {
    // Bracing can make new holes, and filling them can call for new bracing.
    for _ in 0..MOST_PASSES {
        let mut changed = false;
        for at in draft.level.tiles.find_all(|tile| tile.is_floor()) {
            if let Some(filler) = filler(draft, at) {
                draft.retouch(at, filler);
                changed = true;
            }
        }
        if !changed {
            return Ok(());
        }
        brace_start(draft)?;
    }
    Err(Retry::no_room("caves of more than a tile"))
}

const MOST_PASSES: usize = 20;

/// What a floor tile should be instead, if it looks like a mistake.
fn filler(draft: &Draft, at: Pos) -> Option<Tile> {
    let own = draft.class(at);
    let beside = |wanted: Class| at.around().iter().any(|&near| draft.class(near) == wanted);
    if !at.around().iter().any(|&near| draft.class(near).is_floor()) {
        Some(Tile::DIRT)
    } else if own.is_fluid() && at.sides().iter().all(|&side| draft.class(side) != own)
        || own == Class::Lava && beside(Class::Water)
    {
        Some(Tile::GROUND)
    } else {
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dig::Zones;
    use crate::draft::step::Step;
    use crate::steps::testing::*;

    #[test]
    fn no_one_tile_cave_or_puddle_is_left_and_the_walls_still_stand() {
        let flaws = |draft: &Draft| {
            let lone = |&at: &Pos| {
                draft.class(at).is_fluid()
                    && at.sides().iter().all(|&side| draft.class(side) != draft.class(at))
            };
            let caves = Zones::find(&draft.level.tiles).tiles;
            caves.iter().filter(|cave| cave.len() == 1).count()
                + caves.concat().iter().filter(|at| lone(at)).count()
        };
        let mut filled = 0;
        across(Step::Grout, flaws, |before, draft| {
            filled += before;
            assert_eq!((flaws(draft), falling_walls(draft)), (0, 0));
        });
        assert!(filled > 0);
    }
}
