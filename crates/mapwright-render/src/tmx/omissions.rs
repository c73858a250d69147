//! Warnings about what a map has and its picture does not show. Each kind gets one, however often
//! it occurs.

use mapwright_source::Diagnostic;
use mapwright_tmx::{Layer, LayerKind, Map, Object, Shape};
use resvg::tiny_skia::BlendMode;

use super::area::Area;
use super::layers::{self, Shown};
use super::objects::is_visible;
use crate::codes;

pub(super) fn not_drawn(map: &Map, shown: &[Shown], has_animations: bool) -> Vec<Diagnostic> {
    let mut warnings = Vec::new();
    let mut warn = |message: String, help: &str| {
        warnings.push(Diagnostic::warning(codes::NOT_DRAWN, message).with_help(help));
    };
    if map.other_elements().any(|name| name == "bmp-image") {
        let message =
            "the map's TileZed bitmap is not drawn, nor the ground and plants that it stands for";
        warn(message.into(), "turn it into tiles with TileZed's \"BMP To Layers\" brush");
    }
    if let Some(layers) = named(shown, |layer| has_object(layer, is_lot)) {
        warn(format!("the lots of {layers} are not drawn"), "each is shown as an outline");
    }
    if let Some(layers) = named(shown, |layer| has_object(layer, is_text)) {
        warn(format!("the text of {layers} is not drawn"), "its box is shown as an outline");
    }
    if let Some(layers) = named(shown, has_foreign_blend_mode) {
        let help = "it is drawn as normal: only Tiled's modes are known, and not on groups";
        warn(format!("the blend mode of {layers} is not drawn"), help);
    }
    if let Some(layers) = named(shown, has_parallax) {
        let help = "the picture is the view from the parallax origin, where no layer is moved";
        warn(format!("the parallax of {layers} is not drawn"), help);
    }
    if has_animations {
        warn("animations are not drawn".into(), "an animated tile shows its first frame");
    }
    warnings
}

/// Names the first layer that has something, and counts the others.
fn named(shown: &[Shown], has: fn(&Layer) -> bool) -> Option<String> {
    let mut found = shown.iter().map(|shown| shown.layer).filter(|layer| has(layer));
    let name = found.next()?.name();
    Some(match found.count() {
        0 => format!("the layer {name:?}"),
        others => format!("the layer {name:?} and {others} more"),
    })
}

fn has_object(layer: &Layer, is_wanted: fn(&Object) -> bool) -> bool {
    layer.objects().iter().any(|object| is_wanted(object) && is_visible(object))
}

fn is_text(object: &Object) -> bool {
    matches!(object.shape(), Shape::Text(_))
}

/// TileZed places a building or another map as an object named `lot`, with its file as the type.
fn is_lot(object: &Object) -> bool {
    object.name() == "lot" && !object.class().is_empty()
}

fn has_foreign_blend_mode(layer: &Layer) -> bool {
    layers::blend_mode(layer)
        .is_none_or(|mode| layer.kind() == LayerKind::Group && mode != BlendMode::SourceOver)
}

fn has_parallax(layer: &Layer) -> bool {
    let is_set = |name| layers::number(layer, name).is_some_and(|factor| factor != 1.0);
    is_set("parallaxx") || is_set("parallaxy")
}

/// A warning, if paint that reaches this far sticks out of the view.
pub(super) fn cut_off(view: Area, reach: Area) -> Option<Diagnostic> {
    let beyond = [
        view.left - reach.left,
        view.top - reach.top,
        reach.right - view.right,
        reach.bottom - view.bottom,
    ];
    let most = beyond.into_iter().fold(0.0, f64::max).round();
    if most < 1.0 {
        return None;
    }
    let unit = if most == 1.0 { "pixel" } else { "pixels" };
    let message = format!(
        "parts of the map stick out of its picture by up to {most} {unit}, and are cut off"
    );
    Some(
        Diagnostic::warning(codes::CUT_OFF, message).with_help("`Options::overhang` includes them"),
    )
}
