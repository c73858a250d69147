//! Oysters: recipes that give each ring of a pearl a material.

use crate::about::Fluid;
use crate::dice::{Dice, Noise};
use crate::draft::plan::Plan;
use crate::grid::{Grid, Pos};
use crate::level::tile::Tile;

/// What a [`Band`] is made of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum BandMaterial {
    /// The plan's water or lava, or ground if it has none.
    Fluid,
    /// Bare ground.
    Ground,
    /// Ground, blocked here and there by dirt.
    Patchy,
    /// Dirt.
    Dirt,
    /// Veins of dirt and loose rock.
    Soft,
    /// Loose rock.
    Loose,
    /// Veins of loose rock and hard rock.
    Tough,
    /// Hard rock.
    Hard,
    /// Solid rock.
    Solid,
}

impl BandMaterial {
    fn tile(self, plan: &Plan, veins: &Noise, at: Pos) -> Tile {
        let veined = |threshold: f64, low, high| if veins.at(at) < threshold { low } else { high };
        match self {
            Self::Fluid => plan.fluid.map_or(Tile::GROUND, Fluid::tile),
            Self::Ground => Tile::GROUND,
            Self::Patchy => veined(0.15, Tile::GROUND, Tile::DIRT),
            Self::Dirt => Tile::DIRT,
            Self::Soft => veined(0.0, Tile::LOOSE_ROCK, Tile::DIRT),
            Self::Loose => Tile::LOOSE_ROCK,
            Self::Tough => veined(0.0, Tile::HARD_ROCK, Tile::LOOSE_ROCK),
            Self::Hard => Tile::HARD_ROCK,
            Self::Solid => Tile::SOLID_ROCK,
        }
    }
}

/// What a band may replace.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Over {
    Anything,
    Dry,
    Harder,
}

/// Some rings of one material.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Band {
    material: BandMaterial,
    over: Over,
    least: u8,
    growth: u8,
}

impl Band {
    /// A band that always gets `least` rings, and `growth` shares of the rings that are left over.
    pub const fn new(material: BandMaterial, least: u8, growth: u8) -> Self {
        Self { material, over: Over::Anything, least, growth }
    }

    /// Leaves water and lava alone, so that a river survives crossing a cave's wall.
    #[must_use]
    pub const fn keeping_fluid(self) -> Self {
        Self { over: Over::Dry, ..self }
    }

    /// Replaces only what is harder, so that overlapping plans blend and openings stay open.
    #[must_use]
    pub const fn at_most(self) -> Self {
        Self { over: Over::Harder, ..self }
    }
}

/// The bands of a cave or hall, from the centre outward. With none, the rock stays solid.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Oyster(Vec<Band>);

/// The game numbers its walls from the softest up.
fn hardness(tile: Tile) -> u16 {
    if tile.class().is_fluid() { 0 } else { tile.id() }
}

impl Oyster {
    /// These bands. A plan with too few rings loses the outer ones.
    pub fn new(bands: &[Band]) -> Self {
        Self(bands.to_vec())
    }

    /// A floor with a soft rind, for a player to begin in.
    pub fn home() -> Self {
        use BandMaterial::{Dirt, Ground, Loose};
        Self::new(&[Band::new(Ground, 2, 3), Band::new(Dirt, 1, 0), Band::new(Loose, 1, 1)])
    }

    /// A floor that is broad enough for several buildings, given six rings.
    pub fn yard() -> Self {
        use BandMaterial::{Ground, Loose, Soft};
        Self::new(&[Band::new(Ground, 4, 3), Band::new(Soft, 1, 1), Band::new(Loose, 1, 0)])
    }

    /// The band of each of `rings` rings.
    fn stretched(&self, rings: usize) -> Vec<Band> {
        let spare = rings.saturating_sub(self.0.iter().map(|band| usize::from(band.least)).sum());
        let shares = self.0.iter().map(|band| usize::from(band.growth)).sum::<usize>().max(1);
        let mut bands = Vec::new();
        let mut shares_so_far = 0;
        let mut given = 0;
        for &band in &self.0 {
            // Rounding the running total, and not each band, hands out every spare ring.
            shares_so_far += usize::from(band.growth);
            let due = (spare * shares_so_far + shares / 2) / shares;
            bands.extend(std::iter::repeat_n(band, usize::from(band.least) + due - given));
            given = due;
        }
        bands.truncate(rings);
        bands
    }

    pub(crate) fn lay(&self, plan: &Plan, tiles: &mut Grid<Tile>, dice: &mut Dice) {
        let veins = dice.noise(2.8);
        for (band, ring) in self.stretched(plan.radius).into_iter().zip(&plan.rings) {
            for &at in ring {
                let new = band.material.tile(plan, &veins, at);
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
    use super::BandMaterial::{Dirt, Ground, Hard};
    use super::*;

    #[test]
    fn bands_keep_their_least_and_share_the_rest_by_growth() {
        let oyster =
            Oyster::new(&[Band::new(Ground, 1, 3), Band::new(Dirt, 2, 0), Band::new(Hard, 0, 1)]);
        let materials =
            |rings| oyster.stretched(rings).iter().map(|band| band.material).collect::<Vec<_>>();
        assert_eq!(materials(2), [Ground, Dirt]);
        assert_eq!(materials(3), [Ground, Dirt, Dirt]);
        assert_eq!(materials(7), [Ground, Ground, Ground, Ground, Dirt, Dirt, Hard]);
    }
}
