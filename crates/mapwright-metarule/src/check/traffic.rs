//! The direction of the traffic across the edge that the two tiles of a rule share.
//!
//! Traffic enters a tile at a negative flag and leaves it at a positive one. So `Mis~WE | Mis~WE`
//! runs east on both sides of the edge, and `Mis~WE | Mis~EW` meets head on. Only directed networks
//! count, and a rule that starts from such a clash is taken to be dealing with it.

use super::findings::{Collector, Site};
use super::ids::Pieces;
use crate::dsl::Check;
use crate::tile::{Network, Tile};
use crate::transduce::Written;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Heading {
    East,
    West,
}

impl Heading {
    fn name(self) -> &'static str {
        match self {
            Self::East => "east",
            Self::West => "west",
        }
    }
}

/// A directed network where it meets the shared edge.
#[derive(Clone, Copy)]
struct Lane {
    network: Network,
    heading: Heading,
}

/// The lanes of the tile at one of the four positions of a rule.
fn lanes(tile: &Tile, position: usize) -> Vec<Lane> {
    let directed = tile.segments().iter().filter(|segment| segment.network().is_directed());
    let lanes = directed.filter_map(|segment| {
        let [west, _, east, _] = segment.flags().edges();
        let eastwards = if position.is_multiple_of(2) { i32::from(east) } else { -i32::from(west) };
        let heading = if eastwards > 0 { Heading::East } else { Heading::West };
        (eastwards != 0).then_some(Lane { network: segment.network(), heading })
    });
    lanes.collect()
}

/// A lane of `these` that runs against `those`, and the one that it runs against.
///
/// A lane is held against those of its own network if there are any, and otherwise against all.
fn opposed(these: &[Lane], those: &[Lane]) -> Option<(Lane, Lane)> {
    these.iter().find_map(|&lane| {
        let has_own = those.iter().any(|other| other.network == lane.network);
        if !has_own && these.len() > 1 {
            return None;
        }
        let mut rivals = those.iter().filter(|other| !has_own || other.network == lane.network);
        let first = *rivals.clone().next()?;
        rivals.all(|other| other.heading != lane.heading).then_some((lane, first))
    })
}

pub(super) fn find_reversed(
    metarule: usize,
    tiles: &[Written; 4],
    pieces: &Pieces,
    collector: &mut Collector,
) {
    let [old_west, old_east, new_west, new_east] = std::array::from_fn(|at| match &tiles[at] {
        Written::Flags(tile) => lanes(tile, at),
        Written::Id(tile) => {
            pieces.tile_of(tile.piece()).map_or_else(Vec::new, |tile| lanes(&tile, at))
        }
        Written::Prevent => Vec::new(),
    });
    if opposed(&old_east, &old_west).is_some() || opposed(&old_west, &old_east).is_some() {
        return;
    }
    let old = [old_west, old_east].concat();
    let clashes = [
        (3, opposed(&new_east, &old), "ran"),
        (2, opposed(&new_west, &old), "ran"),
        (3, opposed(&new_east, &new_west), "runs"),
    ];
    let Some((position, Some((lane, other)), verb)) =
        clashes.into_iter().find(|(_, clash, _)| clash.is_some())
    else {
        return;
    };
    collector.add(Check::ReversedTraffic, Site::Rule(metarule, Some(position)), None, || {
        let message = format!(
            "in the result {} runs {} across the shared edge, where {} {verb} {}",
            lane.network,
            lane.heading.name(),
            other.network,
            other.heading.name(),
        );
        (message, "traffic runs from negative flags to positive ones, so `WE` runs east".to_owned())
    });
}
