//! Tiles that have a different piece for their mirror image.

use mapwright_source::Error;

use crate::codes;
use crate::group::Orientation;
use crate::maps::Map;
use crate::tile::{Projection, Segment, Tile};

/// The tiles that stand for a left and a right variant, as `variants` lines declare them.
///
/// A metarule with such a tile stands for two: one with every left variant, then one with every
/// right variant. The resolver is asked for the marked tiles.
#[derive(Clone, Debug, Default)]
pub struct MirrorVariants(Map<Tile, [Tile; 2]>);

impl MirrorVariants {
    /// No variants.
    pub fn new() -> Self {
        Self::default()
    }

    /// Declares variants for the tile `chosen & others`, and for its turns and mirror images.
    /// The variants differ in the mark on `chosen`.
    ///
    /// # Errors
    ///
    /// `redefined` if the tile has variants already, and `bad-modifier` if `chosen` is marked.
    pub fn insert(
        &mut self,
        chosen: Segment,
        others: impl IntoIterator<Item = Segment>,
    ) -> Result<(), Error> {
        let tile = Tile::from_segments(others).map_or(chosen.into(), |others| others & chosen);
        if self.0.contains_key(&tile) {
            return Err(Error::new(codes::REDEFINED, format!("{tile} has variants already")));
        }
        let variant = |side| {
            let marked = chosen.project(side)?;
            Ok::<_, Error>(tile.map(|segment| if segment == chosen { marked } else { segment }))
        };
        let left = variant(Projection::Left)?;
        let right = variant(Projection::Right)?;
        for turn in Orientation::ALL {
            self.0.entry(&tile * turn).or_insert_with(|| [&left * turn, &right * turn]);
        }
        Ok(())
    }

    /// The left and the right variant of `tile`, if it has them.
    pub fn get(&self, tile: &Tile) -> Option<&[Tile; 2]> {
        self.0.get(tile)
    }
}
