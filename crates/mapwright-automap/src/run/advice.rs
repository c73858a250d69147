//! The surprises that show only once rules have run.

use mapwright_source::__support::did_you_mean;
use mapwright_source::Diagnostic;
use mapwright_tmx::LayerKind;

use super::Run;
use crate::bind::bitmap::bitmap_ground;
use crate::codes;
use crate::engine::bitmap_layers;

pub(super) fn check(run: &Run, repeated_objects: usize) -> Vec<Diagnostic> {
    let mut warnings = Vec::new();
    let mut warn = |code, message: String, help: &str| {
        warnings.push(Diagnostic::warning(code, message).with_file(run.map.path()).with_help(help));
    };
    if repeated_objects > 0 && run.options.skip_existing_objects.is_none() {
        let message =
            format!("the rules added objects that the map already had: {repeated_objects} in all");
        warn(
            codes::REPEATED_OBJECTS,
            message,
            "the editors do so on every run; skip existing objects, or give the rule map DeleteTiles",
        );
    }
    let is_whole = run.options.region.is_empty() && run.edited.is_none();
    let start = run.area.start.area();
    if !is_whole && run.area.widest > 2500 && run.area.widest / 100 > start {
        let message = format!("rules for an area of {start} cells were run on {}", run.area.widest);
        warn(
            codes::WIDE_REACH,
            message,
            "reduce AutomappingRadius, and check whether early outputs trigger later rule maps",
        );
    }
    let is_known = |name: &&String| {
        run.binding.slots.iter().any(|slot| slot.answers_to(name))
            || run.map.find_layer(name).is_some()
    };
    for name in run.options.edited.iter().filter(|name| !is_known(name)) {
        let near = did_you_mean(name, run.map.layers().map(|layer| layer.name()));
        let help = near
            .map_or("name a layer of the map".to_owned(), |near| format!("did you mean {near:?}?"));
        warn(
            codes::UNKNOWN_EDITED_LAYER,
            format!("the edited layer {name:?} is not in the map"),
            &help,
        );
    }
    if !is_whole {
        return warnings;
    }

    let is_idle = |counts: &[u64]| counts.iter().all(|&count| count == 0);
    // Without its rules, a bitmap may feed any layer.
    let has_bitmap = bitmap_layers(run.map).is_empty()
        && run.map.other_elements().any(|name| name == "bmp-image");
    for (index, slot) in run.binding.slots.entries() {
        if !run.finished.iter().any(|done| done.stage.reads(index) && is_idle(&done.counts)) {
            continue;
        }
        if slot.kind != LayerKind::Tiles
            || slot.layer.is_none()
            || slot.is_output
            || !run.canvas.grids[index].is_empty()
        {
            continue;
        }
        let message = format!("the layer {:?}, which the rules read, has no tiles", slot.name);
        let warning = if bitmap_layers(run.map).iter().any(|name| slot.answers_to(name)) {
            // The binding has told of it.
            continue;
        } else if has_bitmap {
            bitmap_ground(message)
        } else {
            Diagnostic::warning(codes::EMPTY_INPUT_LAYER, message)
                .with_help("check that the tiles are painted on this layer")
        };
        warnings.push(warning.with_file(run.map.path()));
    }
    warnings
}
