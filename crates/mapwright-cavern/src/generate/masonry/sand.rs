//! Soften lone specks of hard rock, which would cost dynamite and hide nothing.

use crate::generate::step::Transform;
use crate::generate::{Draft, Setback, Step};
use crate::{Pos, Tile};

pub(in crate::generate) struct Sand;

impl Transform for Sand {
    type After = super::Grout;
    const STEP: Step = Step::Sand;

    fn apply(draft: &mut Draft) -> Result<(), Setback> {
        // One wall for another cannot undo the bracing.
        for at in specks(draft) {
            draft.retouch(at, Tile::LOOSE_ROCK);
        }
        Ok(())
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
    use crate::generate::testing::*;

    #[test]
    fn only_specks_of_hard_rock_go_and_the_walls_still_stand() {
        let hard =
            |draft: &Draft| draft.level.tiles.find_all(|&tile| tile == Tile::HARD_ROCK).len();
        across(
            Step::Sand,
            |draft| (hard(draft), specks(draft).len()),
            |(before, lone), draft| {
                assert!(lone > 0 && specks(draft).is_empty());
                assert_eq!(
                    (hard(draft), super::super::brace::falling_walls(draft)),
                    (before - lone, 0)
                );
            },
        );
    }
}
