//! The layers that show, with what they inherit from their groups.

use mapwright_tmx::{Layer, LayerKind, Map, Orientation};
use resvg::tiny_skia::{BlendMode, Color, Pixmap};

use super::area::Point;

pub(super) struct Shown<'a> {
    pub layer: &'a Layer,
    pub offset: Point,
    /// How many pixels higher its storey is than the ground, in TileZed's maps.
    pub lift: f64,
    pub opacity: f32,
    pub tint: Tint,
    pub blend_mode: BlendMode,
}

/// The visible layers, from the back to the front.
pub(super) fn shown(map: &Map) -> Vec<Shown<'_>> {
    let mut layers = Vec::new();
    for layer in map.layers() {
        if owners(map, layer).all(Layer::is_visible) {
            let opacity = owners(map, layer).map(Layer::opacity).product::<f64>();
            let tints =
                owners(map, layer).filter_map(|owner| colour(&owner.attribute("tintcolor")?));
            layers.push(Shown {
                layer,
                offset: offset(map, layer),
                lift: lift(map, layer),
                opacity: opacity.clamp(0.0, 1.0) as f32,
                tint: tints.fold(Tint::NONE, Tint::times),
                blend_mode: blend_mode(layer).unwrap_or_default(),
            });
        }
    }
    if map.orientation() == Orientation::LevelIsometric {
        layers.sort_by(|low, high| low.lift.total_cmp(&high.lift));
    }
    layers
}

/// A layer and the groups around it.
fn owners<'a>(map: &'a Map, layer: &'a Layer) -> impl Iterator<Item = &'a Layer> {
    std::iter::successors(Some(layer), |layer| map.layer(layer.parent()?))
}

/// The sum of a layer's offset and those of its groups.
pub(super) fn offset(map: &Map, layer: &Layer) -> Point {
    let (mut x, mut y) = (0.0, 0.0);
    // Before Tiled 0.15 an image layer had a position instead.
    if layer.kind() == LayerKind::Image && layer.offset() == (0.0, 0.0) {
        (x, y) = (number(layer, "x").unwrap_or(0.0), number(layer, "y").unwrap_or(0.0));
    }
    for (dx, dy) in owners(map, layer).map(Layer::offset) {
        x += dx;
        y += dy;
    }
    (x, y)
}

pub(super) fn number(layer: &Layer, attribute: &str) -> Option<f64> {
    layer.attribute(attribute)?.trim().parse().ok()
}

pub(super) fn lift(map: &Map, layer: &Layer) -> f64 {
    let level = match map.layer_level(layer) {
        // To the automapper `-1_Floor` is only a name, but it is drawn as the basement that it is.
        (0, name) if name.starts_with('-') => {
            name.split_once('_').and_then(|(number, _)| number.parse().ok()).unwrap_or(0)
        }
        (level, _) => level,
    };
    map.projection().level_lift(level)
}

/// `None` for a mode that the format does not have.
pub(super) fn blend_mode(layer: &Layer) -> Option<BlendMode> {
    Some(match layer.attribute("mode").as_deref().unwrap_or("normal") {
        "normal" => BlendMode::SourceOver,
        "add" => BlendMode::Plus,
        "multiply" => BlendMode::Multiply,
        "screen" => BlendMode::Screen,
        "overlay" => BlendMode::Overlay,
        "darken" => BlendMode::Darken,
        "lighten" => BlendMode::Lighten,
        "color-dodge" => BlendMode::ColorDodge,
        "color-burn" => BlendMode::ColorBurn,
        "hard-light" => BlendMode::HardLight,
        "soft-light" => BlendMode::SoftLight,
        "difference" => BlendMode::Difference,
        "exclusion" => BlendMode::Exclusion,
        _ => return None,
    })
}

/// Factors for red, green, blue and alpha, in 255ths.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Tint([u8; 4]);

impl Tint {
    pub(super) const NONE: Self = Self([255; 4]);

    fn times(self, colour: Color) -> Self {
        let colour = colour.to_color_u8();
        let other = [colour.red(), colour.green(), colour.blue(), colour.alpha()];
        Self(std::array::from_fn(|channel| multiply(self.0[channel], other[channel])))
    }

    pub(super) fn apply(self, pixels: &mut Pixmap) {
        // The pixels' colours are multiplied by their alpha, so the factors must be too.
        let [red, green, blue, alpha] = self.0;
        let factors = [red, green, blue, 255].map(|factor| multiply(factor, alpha));
        for (sample, factor) in pixels.data_mut().iter_mut().zip(factors.into_iter().cycle()) {
            *sample = multiply(*sample, factor);
        }
    }
}

fn multiply(a: u8, b: u8) -> u8 {
    ((u16::from(a) * u16::from(b) + 127) / 255) as u8
}

/// `#RRGGBB` or `#AARRGGBB`.
pub(super) fn colour(text: &str) -> Option<Color> {
    let digits = text.trim_start_matches('#');
    let [alpha, red, green, blue] = u32::from_str_radix(digits, 16).ok()?.to_be_bytes();
    Some(Color::from_rgba8(red, green, blue, if digits.len() == 8 { alpha } else { 255 }))
}
