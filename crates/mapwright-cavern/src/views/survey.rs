//! Finding lines across a plan: a crack, the rock that seals a hall, the tiles of a rim.

use crate::dice::Dice;
use crate::geometry::{Point, line};
use crate::grid::Pos;
use crate::level::tile::{Class, Tile};
use crate::sorting::{length_key, sort_by_key};
use crate::views::site::Site;

impl Site<'_> {
    /// A crooked line across its [`floor`](Self::floor), from the focus outward both ways.
    pub fn crack(self, dice: &mut Dice) -> Vec<Pos> {
        let floor = self.floor();
        let focus = self.plan.focus;
        let heading = dice.heading();
        let mut crack = Vec::new();
        for side in [1.0, -1.0] {
            let end = Point::from(focus)
                .moved(heading, side * self.plan.radius as f64)
                .moved(heading.turned(), dice.real(-2.0, 2.0));
            let arm = line(focus, end.tile()).into_iter().take_while(|at| floor.contains(at));
            // Both arms begin at the focus.
            crack.extend(arm.skip(usize::from(side < 0.0)));
        }
        sort_by_key(&mut crack, |at| length_key(at.distance(focus)));
        crack
    }

    /// The longest stretch of solid rock on a hall's line, with the tile before it and the tile
    /// after. There is none unless it is two tiles or more, and the player can get to both ends.
    pub fn sealed_stretch(self) -> Option<Vec<Pos>> {
        let core = &self.plan.core;
        let is_sealed = |at: Pos| {
            self.tile(at) == Tile::SOLID_ROCK
                && !self.can_reach(at)
                && self.draft.builders(at).all(|plan| !plan.cave)
        };
        let mut start = 0;
        let mut longest = 0..0;
        for run in core.chunk_by(|&one, &next| is_sealed(one) == is_sealed(next)) {
            if is_sealed(run[0]) && run.len() > longest.len() {
                longest = start..start + run.len();
            }
            start += run.len();
        }
        let stretch = core.get(longest.start.checked_sub(1)?..=longest.end)?;
        let is_mouth = |at: Pos| self.can_reach(at) && self.tile(at).class() != Class::Lava;
        match *stretch {
            [first, _, _, .., last] if is_mouth(first) && is_mouth(last) => Some(stretch.to_vec()),
            _ => None,
        }
    }

    /// The outermost ring that it builds on.
    pub(crate) fn rim(&self) -> &[Pos] {
        let mut rings = self.plan.rings.iter().take(self.plan.radius);
        rings.rfind(|ring| !ring.is_empty()).map_or(&[], Vec::as_slice)
    }

    /// The tiles of its rim that other plans pass through, or else its core.
    pub(crate) fn tripwires(self) -> Vec<Pos> {
        let mut wires = self.rim().to_vec();
        wires.retain(|&at| {
            self.tile(at).class() != Class::Solid
                && self.draft.builders(at).any(|other| other.id != self.plan.id)
        });
        if wires.is_empty() { self.plan.core.clone() } else { wires }
    }
}
