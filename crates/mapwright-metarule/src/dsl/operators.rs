//! `&` joins segments into tiles, and `|` joins tiles into rules.

use std::ops::{BitAnd, BitOr};

use super::metarule::{Metarule, Place};
use super::pattern::Pattern;
use crate::tile::{IdTile, Segment, Tile};

fn tile(left: impl Into<Tile>, right: impl Into<Tile>) -> Tile {
    left.into().union(&right.into())
}

fn pattern(left: impl Into<Pattern>, right: impl Into<Pattern>) -> Pattern {
    let mut joined = left.into();
    joined.0.extend(right.into().0);
    joined
}

/// Implements `left & right` for every pair from two lists of types.
macro_rules! join {
    ([$($left:ty),*] & $rights:tt = $output:ty, $join:ident) => {
        $(join!(@one $left, $rights, $output, $join);)*
    };
    (@one $left:ty, [$($right:ty),*], $output:ty, $join:ident) => {$(
        impl BitAnd<$right> for $left {
            type Output = $output;

            fn bitand(self, other: $right) -> $output {
                $join(self, other)
            }
        }
    )*};
}

join!([Segment, Tile, &Tile] & [Segment, Tile, &Tile] = Tile, tile);
join!([Segment, Tile, &Tile] & [Pattern, &Pattern] = Pattern, pattern);
join!([Pattern, &Pattern] & [Segment, Tile, &Tile, Pattern, &Pattern] = Pattern, pattern);

macro_rules! start_rule {
    ($($first:ty),*) => {$(
        impl<P: Into<Place>> BitOr<P> for $first {
            type Output = Metarule;

            fn bitor(self, second: P) -> Metarule {
                Metarule::from_iter([self.into(), second.into()])
            }
        }
    )*};
}

start_rule!(Segment, Tile, &Tile, Pattern, &Pattern, IdTile, Place, &Place);

impl<P: Into<Place>> BitOr<P> for Metarule {
    type Output = Self;

    fn bitor(mut self, next: P) -> Self {
        self.places.push(next.into());
        self
    }
}
