//! Soften lone specks of hard rock, which would cost dynamite and hide nothing.

use crate::draft::Draft;
use crate::grid::Pos;
use crate::level::tile::Tile;

pub(crate) fn run(draft: &mut Draft) {
    // One wall for another cannot undo the bracing.
    for at in specks(draft) {
        draft.retouch(at, Tile::LOOSE_ROCK);
    }
}

fn specks(draft: &Draft) -> Vec<Pos> {
    let tiles = &draft.level.tiles;
    let mut hard = tiles.find_all(|&tile| tile == Tile::HARD_ROCK);
    hard.retain(|at| at.sides().iter().all(|&side| tiles[side] != Tile::HARD_ROCK));
    hard
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::draft::step::Step;
    use crate::steps::testing::*;

    #[test]
    fn only_specks_of_hard_rock_go_and_the_walls_still_stand() {
        let hard =
            |draft: &Draft| draft.level.tiles.find_all(|&tile| tile == Tile::HARD_ROCK).len();
        across(
            Step::Sand,
            |draft| (hard(draft), specks(draft).len()),
            |(before, lone), draft| {
                assert!(lone > 0 && specks(draft).is_empty());
                assert_eq!((hard(draft), falling_walls(draft)), (before - lone, 0));
            },
        );
    }
}
