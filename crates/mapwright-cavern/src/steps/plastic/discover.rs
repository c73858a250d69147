//! Split the floor into zones that are revealed as one, and hide those that do not start open.

use crate::dig::Zones;
use crate::draft::Draft;

pub(crate) fn run(draft: &mut Draft) {
    draft.zones = Zones::find(&draft.level.tiles);
    let open: Vec<Option<u32>> = draft.open_flags().map(|at| draft.zones.of[at]).collect();
    for (zone, tiles) in draft.zones.tiles.iter().enumerate() {
        if !open.contains(&Some(zone as u32)) {
            for &at in tiles {
                draft.level.tiles[at] = draft.level.tiles[at].with_hidden(true);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::draft::step::Step;
    use crate::steps::testing::*;

    #[test]
    fn every_floor_tile_has_one_zone_the_start_is_open_and_secrets_are_hidden() {
        after(Step::Discover, |draft| {
            let tiles = &draft.level.tiles;
            assert!(
                tiles.positions().all(|at| tiles[at].is_floor() == draft.zones.of[at].is_some())
            );
            assert_eq!(
                draft.zones.tiles.concat().len(),
                tiles.find_all(|tile| tile.is_floor()).len()
            );
            assert!(tiles[draft.home()].is_floor() && !tiles[draft.home()].is_hidden());
            let mut secrets =
                draft.plans.iter().filter(|plan| plan.secret).flat_map(|plan| plan.tiles());
            assert!(secrets.all(|at| !tiles[at].is_floor() || tiles[at].is_hidden()));
        });
    }
}
