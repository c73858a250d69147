//! The usual reasons why rules do nothing to a map, as far as they show before a run.

use std::collections::BTreeSet;
use std::path::Path;

use mapwright_source::__support::did_you_mean;
use mapwright_source::Diagnostic;
use mapwright_tmx::{Cell, Image, Layer, LayerKind, Map, Tileset, TilesetId};
use rustc_hash::FxHashSet;

use super::layers::Slot;
use super::stage::BoundStage;
use super::{Binding, bitmap, layout};
use crate::codes;
use crate::dialect::conventions::TilesetIdentity;
use crate::loaded::LoadedRules;

pub(super) fn check(binding: &Binding, rules: &LoadedRules, map: &Map) -> Vec<Diagnostic> {
    if binding.stages.is_empty() && !rules.rule_maps.is_empty() {
        return vec![filtered_out(rules).with_file(map.path())];
    }
    let identity = rules.environment.conventions().tileset_identity;
    let written = tilesets_of(&mut binding.stages.iter().flat_map(|stage| stage.palette.iter()));
    // Each cause is told once, at the first rule map that meets it.
    let mut told_inputs = FxHashSet::default();
    let mut told_outputs = FxHashSet::default();
    let mut told_tilesets = FxHashSet::default();
    let mut warnings = Vec::new();
    for stage in &binding.stages {
        let rule_map = &rules.rule_maps[stage.rule_map];
        let mut found = Vec::new();
        for slot in stage.input_slots().filter(|&slot| told_inputs.insert(slot)) {
            let slot = &binding.slots[slot];
            found.extend(bitmap::check(slot, map).or_else(|| input_layer(slot, map)));
        }
        for slot in stage.output_slots().filter(|&slot| told_outputs.insert(slot)) {
            found.extend(output_layer(&binding.slots[slot], stage, map));
        }
        let read = tilesets_of(&mut stage.tests.iter().flat_map(|test| test.accept.cells()));
        for (id, tileset) in &binding.new_tilesets {
            if read.contains(id) && told_tilesets.insert(*id) {
                found.extend(foreign_tileset(tileset, written.contains(id), map, identity));
            }
        }
        found.extend(layout::check(stage, rule_map));
        if rule_map.map.is_none() {
            found.extend(unknown_tileset(stage, map));
        }
        warnings.extend(found.into_iter().map(|warning| warning.with_file(rule_map.path())));
    }
    warnings
}

fn tilesets_of(cells: &mut dyn Iterator<Item = &Cell>) -> FxHashSet<TilesetId> {
    cells.filter_map(|cell| cell.tile()).map(|(tileset, _)| tileset).collect()
}

fn filtered_out(rules: &LoadedRules) -> Diagnostic {
    let mut filters = BTreeSet::new();
    filters.extend(
        rules.rule_maps.iter().filter_map(|rule_map| Some(format!("[{}]", rule_map.filter()?))),
    );
    let help = format!(
        "the filters are {}; they must match the whole file name, with its extension",
        Vec::from_iter(filters).join(", ")
    );
    Diagnostic::warning(codes::FILTERED_OUT, "no filter in the manifest lets this map through")
        .with_help(help)
}

/// Rules built in Rust bring no tilesets. This is no error, since the caller may still add one.
fn unknown_tileset(stage: &BoundStage, map: &Map) -> Option<Diagnostic> {
    let mut tiles = stage.compiled.written_cells().filter_map(|cell| cell.tile());
    let (handle, _) = tiles.find(|&(handle, _)| map.tileset(handle).is_none())?;
    let message =
        format!("the rules write tiles of tileset {}, which the map does not have", handle.index());
    let help =
        "such a map cannot be saved; build the rules with the handles that its `add_tileset` gives";
    Some(Diagnostic::warning(codes::UNKNOWN_TILESET, message).with_help(help))
}

fn kind_name(kind: LayerKind) -> &'static str {
    match kind {
        LayerKind::Tiles => "tile layer",
        LayerKind::Objects => "object layer",
        LayerKind::Group => "group",
        _ => "image layer",
    }
}

fn other_kind<'a>(slot: &Slot, map: &'a Map) -> Option<&'a Layer> {
    map.layers().find(|layer| layer.kind() != slot.kind && slot.answers_to(layer.name()))
}

fn names(map: &Map, kind: LayerKind) -> impl Iterator<Item = &str> {
    map.layers().filter(move |layer| layer.kind() == kind).map(Layer::name)
}

fn input_layer(slot: &Slot, map: &Map) -> Option<Diagnostic> {
    let name = &slot.name;
    let kind = kind_name(slot.kind);
    if slot.is_output {
        return None;
    } else if slot.has_namesake {
        let message = format!(
            "the map has several {kind}s named {name:?}, and the rules read only the lowest"
        );
        return Some(
            Diagnostic::warning(codes::AMBIGUOUS_LAYER, message)
                .with_help("give them different names"),
        );
    } else if slot.layer.is_some() {
        return None;
    }
    let help = match (other_kind(slot, map), did_you_mean(name, names(map, slot.kind))) {
        (Some(other), _) => {
            format!("its {:?} is another kind of layer: {}", other.name(), kind_name(other.kind()))
        }
        (None, Some(near)) => {
            format!("did you mean {near:?}? The name after the underscore must match exactly")
        }
        (None, None) => {
            format!("its {kind}s are {:?}", names(map, slot.kind).take(12).collect::<Vec<_>>())
        }
    };
    let message = format!("the rules read the {kind} {name:?}, which the map does not have");
    Some(Diagnostic::warning(codes::MISSING_INPUT_LAYER, message).with_help(help))
}

fn output_layer(slot: &Slot, stage: &BoundStage, map: &Map) -> Option<Diagnostic> {
    let name = &slot.name;
    let kind = kind_name(slot.kind);
    let other_case =
        || names(map, slot.kind).find(|other| other.trim().eq_ignore_ascii_case(name.trim()));
    let (code, message, help) = if slot.is_locked
        && stage.compiled.rules.iter().any(|rule| !rule.settings.ignores_locks)
    {
        let help = "unlock it, or give the rule map the property IgnoreLock";
        (
            codes::LOCKED_LAYER,
            format!("the layer {name:?} is locked, so output to it is skipped"),
            help.to_owned(),
        )
    } else if slot.has_namesake {
        let message =
            format!("the map has several {kind}s named {name:?}, and output goes to the lowest");
        (codes::AMBIGUOUS_LAYER, message, "give them different names".to_owned())
    } else if slot.layer.is_some() {
        return None;
    } else if let Some(other) =
        other_kind(slot, map).filter(|other| other.kind() != LayerKind::Group)
    {
        let message =
            format!("output to {name:?} goes to a new {kind}, since the map's is of another kind");
        (
            codes::CONFLICTING_LAYER,
            message,
            format!("make the rule map's layer the same kind: {}", kind_name(other.kind())),
        )
    } else {
        let message = format!("output to {name:?} goes to a new {kind}");
        (codes::CONFLICTING_LAYER, message, format!("did you mean {:?}?", other_case()?))
    };
    Some(Diagnostic::warning(code, message).with_help(help))
}

/// For a tileset whose tiles the rules look for, and which the map does not have.
fn foreign_tileset(
    tileset: &Tileset,
    is_written: bool,
    map: &Map,
    identity: TilesetIdentity,
) -> Option<Diagnostic> {
    let picture = |tileset: &Tileset| {
        tileset.image().and_then(Image::path).and_then(Path::file_name).map(ToOwned::to_owned)
    };
    let resembles = |other: &&Tileset| {
        other.name().eq_ignore_ascii_case(tileset.name())
            || picture(tileset).is_some_and(|name| picture(other) == Some(name))
    };
    let name = tileset.name();
    let Some(twin) = map.tilesets().map(|(_, other)| other).find(resembles) else {
        let message = format!(
            "the rules look for tiles of the tileset {name:?}, which the map does not have"
        );
        let help = "paint the rules' input with the tiles that the map uses";
        return (!is_written)
            .then(|| Diagnostic::warning(codes::FOREIGN_TILESET, message).with_help(help));
    };
    let origin = |tileset: &Tileset| {
        tileset.path().map_or("embedded".to_owned(), |path| path.display().to_string())
    };
    let image = |tileset: &Tileset| {
        tileset.image().and_then(Image::path).unwrap_or(Path::new("")).display().to_string()
    };
    let difference = match identity {
        TilesetIdentity::FileOrImage if tileset.path().is_some() => {
            format!("the rules' is {}, and the map's is {}", origin(tileset), origin(twin))
        }
        TilesetIdentity::FileOrImage if image(tileset) != image(twin) => {
            format!("their images are {} and {}", image(tileset), image(twin))
        }
        TilesetIdentity::Name if name != twin.name() => {
            "their names differ, and TileZed goes by the name".to_owned()
        }
        _ => "their tile size, spacing, margin or offset differs".to_owned(),
    };
    let message = format!(
        "the tileset {name:?} only looks like the map's {:?}, so its tiles match nothing there",
        twin.name()
    );
    Some(
        Diagnostic::warning(codes::LOOKALIKE_TILESET, message)
            .with_help(format!("{difference}; use one tileset in both")),
    )
}
