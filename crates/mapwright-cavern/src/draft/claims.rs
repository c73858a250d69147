//! Which plans hold each tile, and in which of their rings.

use crate::grid::{Grid, Pos};

#[derive(Clone)]
struct Claim {
    plan: u16,
    ring: u16,
    /// The claim on the same tile before this one.
    earlier: u32,
}

const NONE: u32 = u32::MAX;

/// A linked list for each tile, all in one vector.
#[derive(Clone, Default)]
pub(crate) struct Claims {
    latest: Grid<u32>,
    all: Vec<Claim>,
}

impl Claims {
    pub(crate) fn new(side: i32) -> Self {
        Self { latest: Grid::new(side, side, NONE), all: Vec::new() }
    }

    pub(crate) fn add(&mut self, at: Pos, plan: usize, ring: usize) {
        let earlier = std::mem::replace(&mut self.latest[at], self.all.len() as u32);
        self.all.push(Claim { plan: plan as u16, ring: ring as u16, earlier });
    }

    /// Each plan that holds a tile, with the ring.
    pub(crate) fn on(&self, at: Pos) -> impl Iterator<Item = (usize, usize)> {
        let claim = |index: u32| self.all.get(index as usize);
        let latest = self.latest.get(at).and_then(|&index| claim(index));
        let claims = std::iter::successors(latest, move |later| claim(later.earlier));
        claims.map(|claim| (claim.plan.into(), claim.ring.into()))
    }

    pub(crate) fn crop(&mut self, origin: Pos, side: i32) {
        self.latest = self.latest.crop(origin, side, NONE);
    }
}
