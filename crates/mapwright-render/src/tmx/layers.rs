//! The layers that show, with what they inherit from their groups.

use mapwright_tmx::{Layer, Map, Orientation};
use resvg::tiny_skia::Color;

pub(super) struct Shown<'a> {
    pub layer: &'a Layer,
    /// The sum of its own offset and those of its groups.
    pub offset: (f64, f64),
    /// How many pixels higher its storey is than the ground, in TileZed's maps.
    pub lift: f64,
    pub opacity: f32,
}

/// The visible layers, from the back to the front.
pub(super) fn shown(map: &Map) -> Vec<Shown<'_>> {
    let projection = map.projection();
    let mut layers = Vec::new();
    for layer in map.layers() {
        let owners = || std::iter::successors(Some(layer), |layer| map.layer(layer.parent()?));
        if owners().all(Layer::is_visible) {
            layers.push(Shown {
                layer,
                offset: owners()
                    .map(Layer::offset)
                    .fold((0.0, 0.0), |(x, y), (dx, dy)| (x + dx, y + dy)),
                lift: projection.level_lift(level(map, layer)),
                opacity: owners().map(Layer::opacity).product::<f64>().clamp(0.0, 1.0) as f32,
            });
        }
    }
    if map.orientation() == Orientation::LevelIsometric {
        layers.sort_by(|low, high| low.lift.total_cmp(&high.lift));
    }
    layers
}

fn level(map: &Map, layer: &Layer) -> i32 {
    match map.layer_level(layer) {
        // To the automapper `-1_Floor` is only a name, but it is drawn as the basement that it is.
        (0, name) if name.starts_with('-') => {
            name.split_once('_').and_then(|(number, _)| number.parse().ok()).unwrap_or(0)
        }
        (level, _) => level,
    }
}

/// `#RRGGBB` or `#AARRGGBB`.
pub(super) fn colour(text: &str) -> Option<Color> {
    let digits = text.trim_start_matches('#');
    let [alpha, red, green, blue] = u32::from_str_radix(digits, 16).ok()?.to_be_bytes();
    Some(Color::from_rgba8(red, green, blue, if digits.len() == 8 { alpha } else { 255 }))
}
