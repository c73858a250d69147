//! A metarule says the same as its rotated and mirrored forms.

use std::collections::BTreeSet;

use mapwright_metarule::prelude::*;
use mapwright_metarule::{Build, Pair, Piece, Rule};
use proptest::prelude::*;
use proptest::sample::select;

networks! { Road, Rail: symmetrical; Mis, Rhw4: asymmetrical }

/// Tiles of every symmetry group: a segment with its images under one of the groups.
fn tile(network: Network) -> impl Strategy<Value = Tile> {
    let flag = || select(&[0_i16, 0, 2, -2, 1, -3, 11, 13][..]);
    ([flag(), flag(), flag(), flag()], select(&Symmetry::ALL[..])).prop_map(
        move |(flags, group)| {
            Tile::from_segments(group.members().iter().map(|g| network.with(flags) * g)).unwrap()
        },
    )
}

fn four_tiles() -> impl Strategy<Value = [Tile; 4]> {
    let orders = Just([Road, Rail, Mis, Rhw4]).prop_shuffle();
    orders.prop_flat_map(|networks| networks.map(tile))
}

/// The rule as it is, mirrored north to south, turned around, and mirrored west to east.
fn forms([a, b, c, d]: &[Tile; 4]) -> [Metarule; 4] {
    [
        a | b | c | d,
        (a * R2F1) | (b * R2F1) | (c * R2F1) | (d * R2F1),
        (b * R2F0) | (a * R2F0) | (d * R2F0) | (c * R2F0),
        (b * R0F1) | (a * R0F1) | (d * R0F1) | (c * R0F1),
    ]
}

fn table(tiles: &[Tile; 4], orientations: [Orientation; 4]) -> TileTable {
    let mut table = TileTable::new();
    for (id, (tile, orientation)) in (1..).zip(tiles.iter().zip(orientations)) {
        table.insert(tile, (id, orientation)).unwrap();
    }
    table
}

fn orientations() -> impl Strategy<Value = [Orientation; 4]> {
    [(); 4].map(|()| select(&Orientation::ALL[..]))
}

/// Whether the rule contradicts its own mirror image: the old tiles look the same when north and
/// south are exchanged, and the new ones do not. Its forms then disagree, and the first one wins.
fn is_ambiguous(tiles: &[Tile; 4]) -> bool {
    let [a, b, c, d] = tiles.each_ref().map(|tile| tile * R2F1 == *tile);
    a && b && !(c && d)
}

proptest! {
    #![proptest_config(crate::seeded(1500))]

    /// Where the new tiles can lie in only one way, the lines are equivalent one for one.
    #[test]
    fn all_forms_give_equivalent_rules(tiles in four_tiles(), lying in orientations()) {
        let [a, b, c, d] = tiles;
        let lopsided = |tile: Tile, flag| tile & meta!(Road~(0,2,0,flag));
        let tiles = [a, b, lopsided(c, 21), lopsided(d, 31)];
        prop_assume!(!is_ambiguous(&tiles));
        let table = table(&tiles, lying);
        let outputs = forms(&tiles).map(|form| {
            let build = form.transduce(&table).unwrap();
            build.rules().iter().map(|rule| rule.canonical()).collect::<BTreeSet<_>>()
        });
        prop_assert!(!outputs[0].is_empty());
        prop_assert!(outputs.iter().all(|output| *output == outputs[0]), "{outputs:#?}");
    }

    #[test]
    fn all_forms_match_the_same_pairs(tiles in four_tiles(), lying in orientations()) {
        let table = table(&tiles, lying);
        let outputs = forms(&tiles).map(|form| {
            let build = form.transduce(&table).unwrap();
            build.rules().iter().flat_map(|rule| rule.forms().map(Rule::before)).collect::<BTreeSet<_>>()
        });
        prop_assert!(outputs.iter().all(|output| *output == outputs[0]), "{outputs:#?}");
    }

    /// A symmetrical new tile may be left in any orientation that looks the same.
    #[test]
    fn all_forms_give_rules_that_look_the_same(tiles in four_tiles(), lying in orientations()) {
        prop_assume!(!is_ambiguous(&tiles));
        let table = table(&tiles, lying);
        let tidy = |piece: Piece| {
            let at = piece.id() as usize - 1;
            let base = &tiles[at] * lying[at].inverse();
            Piece::new(piece.id(), (&base * piece.orientation()).orientation_from(&base).unwrap())
        };
        let looks = |build: Build| -> BTreeSet<_> {
            let forms = build.rules().iter().flat_map(|rule| rule.forms());
            forms
                .map(|rule| (rule.before(), rule.after()))
                .map(|(before, after)| Rule::new(before, Pair::new(tidy(after.west()), tidy(after.east()))))
                .collect()
        };
        let outputs = forms(&tiles).map(|form| looks(form.transduce(&table).unwrap()));
        prop_assert!(!outputs[0].is_empty());
        prop_assert!(outputs.iter().all(|output| *output == outputs[0]), "{outputs:#?}");
    }
}
