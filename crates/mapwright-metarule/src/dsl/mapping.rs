//! Taking a rule apart, and making other rules of it.

use super::metarule::{Metarule, Place};
use super::pattern::Term;
use crate::tile::{Network, Tile};

impl Metarule {
    /// What stands between its `|`, as it is written.
    pub fn places(&self) -> &[Place] {
        &self.places
    }

    /// Each tile that it stands for, once and in order, with the shorthands worked out. These are
    /// the tiles that need an id. Those that are written by id are among the [`places`](Self::places).
    pub fn tiles(&self) -> Vec<Tile> {
        let mut tiles = Vec::new();
        for rule in self.long_forms() {
            for tile in rule.places.iter().filter_map(Place::tile) {
                if !tiles.contains(&tile) {
                    tiles.push(tile);
                }
            }
        }
        tiles
    }

    /// The rule with its four tiles written out, without `%` and `~>`. With two sets of flags, there
    /// are two. A rule of the wrong shape is given as it is, for a generator to refuse.
    pub fn long_forms(&self) -> Vec<Self> {
        let any = |test: fn(&Term) -> bool| self.places.iter().flat_map(Place::terms).any(test);
        let replaces = any(|term| term.replacement.is_some());
        let or_same = |new, old| if new == &Place::SAME { old } else { new };
        let four = match &self.places[..] {
            [a, b, ..] if [a, b].contains(&&Place::SAME) => return vec![self.clone()],
            [a, b] if replaces => [a, b, a, b],
            [a, b, c, d] if !replaces => [a, b, or_same(c, a), or_same(d, b)],
            _ => return vec![self.clone()],
        };
        let with_flags = |&second: &bool| {
            let places = four.iter().enumerate().map(|(position, place)| {
                place.map_terms(|term| term.segment(second, position >= 2).into())
            });
            Self { places: places.collect(), allowed: self.allowed }
        };
        let has_second = any(|term| term.second_flags.is_some());
        [false, true][..=usize::from(has_second)].iter().map(with_flags).collect()
    }

    /// The rule with `change` applied to each place as it is written, `%` and `0` included.
    #[must_use]
    pub fn map<P: Into<Place>>(&self, mut change: impl FnMut(&Place) -> P) -> Self {
        let places = self.places.iter().map(|place| change(place).into());
        Self { places: places.collect(), allowed: self.allowed }
    }

    /// The [long forms](Self::long_forms), with `change` applied to each tile that has flags.
    ///
    /// ```
    /// use mapwright_metarule::prelude::*;
    ///
    /// networks! { Dirtroad, Rail: symmetrical; Mis: asymmetrical }
    /// let beside_rail = |rule: Metarule| rule.map_tiles(|tile| meta!(tile & Rail~WE));
    /// assert_eq!(
    ///     beside_rail(meta!(Mis~WE | (Dirtroad ~> Mis)~WE))[0].to_string(),
    ///     "Mis~WE & Rail~WE | Dirtroad~WE & Rail~WE | Mis~WE & Rail~WE | Mis~WE & Rail~WE",
    /// );
    /// ```
    pub fn map_tiles<P: Into<Place>>(&self, mut change: impl FnMut(Tile) -> P) -> Vec<Self> {
        let mut changed = |place: &Place| match place.tile() {
            Some(tile) => change(tile).into(),
            None => place.clone(),
        };
        self.long_forms().iter().map(|rule| rule.map(&mut changed)).collect()
    }

    /// The rule with `change` applied to each network, on both sides of a `~>`.
    ///
    /// A segment of a symmetrical network has lost its signs, so a directed network in its place
    /// gets none.
    ///
    /// ```
    /// use mapwright_metarule::prelude::*;
    ///
    /// networks! { Dirtroad: symmetrical; Mis, L1Mis: asymmetrical }
    /// let raised = |network| if network == Mis { L1Mis } else { network };
    /// assert_eq!(
    ///     meta!(Mis~WE | (Dirtroad ~> Mis)~WE).map_networks(raised),
    ///     meta!(L1Mis~WE | (Dirtroad ~> L1Mis)~WE),
    /// );
    /// ```
    #[must_use]
    pub fn map_networks(&self, mut change: impl FnMut(Network) -> Network) -> Self {
        self.map(|place| {
            place.map_terms(|term| {
                let network = change(term.network);
                let term = Term { network, replacement: term.replacement.map(&mut change), ..term };
                if term.is_plain() { term.segment(false, false).into() } else { term }
            })
        })
    }
}
