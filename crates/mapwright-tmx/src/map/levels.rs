//! TileZed's levels: the storeys that a map's layers belong to.

use super::Map;
use crate::layer::Layer;

/// Splits `2_Walls` into level 2 and `Walls`. A name cannot give a negative level.
pub fn split_level(name: &str) -> Option<(i32, &str)> {
    let (digits, rest) = name.split_once('_')?;
    if !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        return None;
    }
    Some((digits.parse().ok()?, rest))
}

impl Map {
    /// The level that TileZed puts a layer on, and the layer's name on that level.
    ///
    /// The `level` attribute says it. Without one, and unless the map's `version` is 2.0, the
    /// name `2_Walls` means `Walls` on level 2. Any other layer is on level 0.
    ///
    /// ```
    /// use mapwright_tmx::{LayerKind, Map};
    ///
    /// let mut map = Map::new((8, 8), (64, 32));
    /// let walls = map.add_layer(LayerKind::Tiles, "2_Walls");
    /// assert_eq!(map.layer_level(&map[walls]), (2, "Walls"));
    /// ```
    pub fn layer_level<'a>(&self, layer: &'a Layer) -> (i32, &'a str) {
        if let Some(level) = layer.attribute("level").and_then(|level| level.parse().ok()) {
            return (level, layer.name());
        }
        if self.attribute("version").is_some_and(|version| version == "2.0") {
            return (0, layer.name());
        }
        split_level(layer.name()).unwrap_or((0, layer.name()))
    }
}
