//! Oysters: recipes that give each ring of a pearl a material.

use crate::Tile;
use crate::dice::Dice;
use crate::generate::{Fluid, Plan};
use crate::grid::Grid;

#[derive(Clone, Copy)]
pub(crate) enum Stuff {
    /// The plan's water or lava.
    Fluid,
    Ground,
    /// Ground, blocked here and there by dirt.
    Patchy,
    Dirt,
    /// Dirt and loose rock.
    Soft,
    Loose,
    /// Loose rock and hard rock.
    Tough,
    Hard,
    Solid,
}

/// What a band may replace.
#[derive(Clone, Copy)]
enum Over {
    Anything,
    /// A river survives crossing a cave's wall.
    Dry,
    /// Overlapping plans blend, and openings stay open.
    Harder,
}

#[derive(Clone, Copy)]
pub(crate) struct Band {
    stuff: Stuff,
    over: Over,
    /// The rings that it always gets.
    least: usize,
    /// Its share of the rings that are left over.
    growth: u32,
}

pub(crate) const fn band(stuff: Stuff, least: usize, growth: u32) -> Band {
    Band { stuff, over: Over::Anything, least, growth }
}

impl Band {
    pub(crate) const fn keeping_fluid(self) -> Self {
        Self { over: Over::Dry, ..self }
    }

    pub(crate) const fn at_most(self) -> Self {
        Self { over: Over::Harder, ..self }
    }
}

/// Bands from the centre outward.
#[derive(Clone, Copy)]
pub(crate) struct Oyster(pub &'static [Band]);

/// An [`Oyster`] of constant bands.
macro_rules! oyster {
    ($($band:expr),* $(,)?) => {
        const { $crate::architects::oyster::Oyster(&[$($band),*]) }
    };
}
pub(crate) use oyster as recipe;

fn hardness(tile: Tile) -> u16 {
    if tile.class().is_fluid() { 0 } else { tile.id() }
}

impl Oyster {
    /// The band of each of `rings` rings. With too few rings, the outer bands are lost.
    fn stretched(self, rings: usize) -> Vec<Band> {
        let spare = rings.saturating_sub(self.0.iter().map(|band| band.least).sum()) as u32;
        let total = self.0.iter().map(|band| band.growth).sum::<u32>().max(1);
        let (mut bands, mut grown, mut given) = (Vec::new(), 0, 0);
        for &band in self.0 {
            grown += band.growth;
            let due = (spare * grown + total / 2) / total;
            bands.extend(std::iter::repeat_n(band, band.least + (due - given) as usize));
            given = due;
        }
        bands.truncate(rings);
        bands
    }

    pub(crate) fn lay(self, plan: &Plan, tiles: &mut Grid<Tile>, dice: &mut Dice) {
        let veins = dice.noise(2.8);
        for (band, ring) in self.stretched(plan.radius).into_iter().zip(&plan.rings) {
            for &at in ring {
                let either =
                    |below: f64, one, other| if veins.at(at) < below { one } else { other };
                let new = match band.stuff {
                    Stuff::Fluid => plan.fluid.map_or(Tile::GROUND, Fluid::tile),
                    Stuff::Ground => Tile::GROUND,
                    Stuff::Patchy => either(0.15, Tile::GROUND, Tile::DIRT),
                    Stuff::Dirt => Tile::DIRT,
                    Stuff::Soft => either(0.0, Tile::LOOSE_ROCK, Tile::DIRT),
                    Stuff::Loose => Tile::LOOSE_ROCK,
                    Stuff::Tough => either(0.0, Tile::HARD_ROCK, Tile::LOOSE_ROCK),
                    Stuff::Hard => Tile::HARD_ROCK,
                    Stuff::Solid => Tile::SOLID_ROCK,
                };
                let replaces = match band.over {
                    Over::Anything => true,
                    Over::Dry => !tiles[at].class().is_fluid(),
                    Over::Harder => hardness(tiles[at]) > hardness(new),
                };
                if replaces {
                    tiles[at] = new;
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bands_keep_their_least_and_share_the_rest_by_growth() {
        let oyster =
            recipe![band(Stuff::Ground, 1, 3), band(Stuff::Dirt, 2, 0), band(Stuff::Hard, 0, 1)];
        let growths =
            |rings| oyster.stretched(rings).iter().map(|band| band.growth).collect::<Vec<_>>();
        assert_eq!(growths(2), [3, 0]);
        assert_eq!(growths(3), [3, 0, 0]);
        assert_eq!(growths(7), [3, 3, 3, 3, 0, 0, 1]);
    }
}
