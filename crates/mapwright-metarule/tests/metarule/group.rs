//! The laws of the group and of its actions, on all members.

use mapwright_metarule::prelude::*;
use mapwright_metarule::{OrientationSet, Piece};

networks! { Road, Rail: symmetrical; Mis: asymmetrical; Avenue: avenuelike }

const ALL: [Orientation; 8] = Orientation::ALL;

fn pairs() -> impl Iterator<Item = (Orientation, Orientation)> {
    ALL.into_iter().flat_map(|g| ALL.map(|h| (g, h)))
}

#[test]
fn the_product_is_associative_with_an_identity_and_inverses() {
    for (g, h) in pairs() {
        assert_eq!((g * R0F0, R0F0 * g), (g, g));
        assert_eq!((g * g.inverse(), g.inverse() * g), (R0F0, R0F0));
        for k in ALL {
            assert_eq!((g * h) * k, g * (h * k));
        }
    }
}

#[test]
fn an_orientation_is_its_turns_followed_by_its_mirror() {
    for (rotation, flip) in (0..4).flat_map(|rotation| [(rotation, 0), (rotation, 1)]) {
        let turned = (0..rotation).fold(R0F0, |g, _| g * R1F0);
        let g = Orientation::new(rotation, flip).unwrap();
        assert_eq!(g, if flip == 1 { turned * R0F1 } else { turned });
        assert_eq!((g.rotation(), g.is_mirrored()), (rotation, flip == 1));
        assert_eq!(g.to_string(), format!("R{rotation}F{flip}"));
    }
    assert_eq!((Orientation::new(4, 0), Orientation::new(0, 2)), (None, None));
}

#[test]
fn the_canonical_order_lists_the_mirrors_backwards() {
    assert!(ALL.is_sorted());
    assert_eq!(OrientationSet::ALL.to_string(), "R0F0 R1F0 R2F0 R3F0 R0F1 R3F1 R2F1 R1F1");
}

#[test]
fn the_ten_groups_are_exactly_the_closed_sets() {
    for bits in 0..256 {
        let set: OrientationSet =
            (0..8).filter(|at| bits >> at & 1 == 1).map(|at| ALL[at]).collect();
        let is_closed = !set.is_empty() && set.iter().all(|g| set * g == set);
        assert_eq!(Symmetry::from_members(set).map(Symmetry::members), is_closed.then_some(set));
    }
}

#[test]
fn representatives_are_the_least_members_of_the_cosets() {
    for group in Symmetry::ALL {
        let least = |g: Orientation| (g * group.members()).iter().min().unwrap();
        assert_eq!(ALL.map(|g| group.representative(g)), ALL.map(least));
        assert_eq!(group.representatives(), ALL.map(least).into());
        assert_eq!(group.representatives().len() * group.members().len(), 8);
    }
}

#[test]
fn each_group_has_a_tile() {
    let tiles = [
        meta!(Road~(0,2,0,11)),
        meta!(Road~(0,11,0,11)),
        meta!(Road~(0,0,0,2)),
        meta!(Road~(0,0,1,3)),
        meta!(Road~(0,0,2,0)),
        meta!(Road~(0,1,3,0)),
        meta!(Road~(11,11,11,11)),
        meta!(Road~(0,2,0,2)),
        meta!(Road~(1,3,1,3)),
        meta!(Road~(2,2,2,2)),
    ];
    assert_eq!(tiles.map(Segment::symmetries), Symmetry::ALL);
}

#[test]
fn a_mirror_exchanges_last_digits_and_the_signs_of_directed_flags() {
    assert_eq!(meta!(Road~(1,2,4,241)) * R1F0, meta!(Road~(241,1,2,4)));
    assert_eq!(meta!(Road~(1,13,4,241)) * R0F1, meta!(Road~(4,11,3,243)));
    assert_eq!(meta!(Mis~(11,-2,-3,0)) * R0F1, meta!(Mis~(1,2,-13,0)));
    assert_eq!(meta!(Road~NS), meta!(Road~SN));
    assert_ne!(meta!(Mis~NS), meta!(Mis~SN));
}

#[test]
fn orientations_act_from_the_right_on_segments_tiles_and_pieces() {
    let values = [0, 2, -1, 13];
    for number in 0..256_usize {
        let flags = Flags::from([0, 2, 4, 6].map(|shift| values[number >> shift & 3]));
        for network in [Road, Mis] {
            let segment = network.with(flags);
            let marked = segment.project_left().unwrap();
            for tile in [segment.into(), marked & Rail.with(NS), segment & (segment * R1F0)] {
                let fixed = ALL.into_iter().filter(|&g| &tile * g == tile).collect();
                assert_eq!(tile.symmetries().members(), fixed, "{tile}");
                for (g, h) in pairs() {
                    assert_eq!(marked * g * h, marked * (g * h));
                    assert_eq!(&tile * g * h, &tile * (g * h));
                }
                for g in ALL {
                    assert_eq!((&tile * g).symmetries(), tile.symmetries().oriented(g));
                    let least = (&tile * g).symmetries().representative(g);
                    assert_eq!((&tile * g).orientation_from(&tile), Some(least));

                    let mut table = TileTable::new();
                    table.insert(&tile, (7, R0F0)).unwrap();
                    assert_eq!(table.get(&tile * g).unwrap().piece(), Piece::new(7, least));
                }
            }
        }
    }
}

#[test]
fn extreme_flags_do_not_overflow() {
    for network in [Road, Mis] {
        let segment = network.with((i16::MIN, i16::MAX, 32761, -32763));
        assert_eq!(segment * R0F1 * R0F1, segment);
        assert_eq!(segment.reverse().unwrap().reverse().unwrap(), segment);
    }
}

#[test]
fn modifiers_refuse_a_second_mark_and_a_shared_diagonal() {
    let marked = meta!(Mis~WE).project_left().unwrap();
    assert_eq!(marked.project_right().unwrap_err().code(), "bad-modifier");
    assert_eq!(marked.reverse().unwrap(), meta!(Mis~EW).project_left().unwrap());
    assert_eq!(meta!(Road~ES).reverse().unwrap(), meta!(Road~ES));
    let shared = meta!(Avenue~SharedDiagLeft);
    assert_eq!(shared.reverse().unwrap_err().code(), "bad-modifier");
    assert!(shared.project_left().unwrap().reverse().is_ok());
    assert!(meta!(Mis~SharedDiagLeft).reverse().is_ok());
}
