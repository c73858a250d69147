//! The usual reasons why rules do nothing to a map, as far as they show before a run.

use std::collections::BTreeSet;
use std::path::Path;

use mapwright_source::{Diagnostic, did_you_mean};
use mapwright_tmx::{Cell, Image, Layer, LayerKind, Map, Tileset};

use super::{Binding, BoundStage, Slot};
use crate::Dialect;
use crate::rule_set::Shared;

pub(super) fn check(binding: &Binding, shared: &Shared, map: &Map) -> Vec<Diagnostic> {
    let mut warnings = Vec::new();
    if binding.stages.is_empty() && !shared.rule_maps.is_empty() {
        let filters: BTreeSet<_> = shared
            .rule_maps
            .iter()
            .filter_map(|one| Some(format!("[{}]", one.filter()?)))
            .collect();
        let help = format!(
            "the filters are {}; they must match the whole file name, with its extension",
            Vec::from_iter(filters).join(", ")
        );
        warnings.push(
            Diagnostic::warning("filtered-out", "no filter in the manifest lets this map through")
                .with_file(map.path())
                .with_help(help),
        );
    }
    let tilesets_of = |cell: &Cell| cell.tile().map(|(tileset, _)| tileset);
    let written: BTreeSet<_> =
        binding.stages.iter().flat_map(|stage| &stage.palette).filter_map(tilesets_of).collect();
    // Each cause is told once, at the first rule map that meets it.
    let (mut told_inputs, mut told_outputs, mut told_tilesets) =
        (BTreeSet::new(), BTreeSet::new(), BTreeSet::new());
    for stage in &binding.stages {
        let inputs = stage.input_slots().filter(|&slot| told_inputs.insert(slot));
        let mut found: Vec<_> =
            inputs.filter_map(|slot| input_layer(&binding.slots[slot], map)).collect();
        let outputs = stage.output_slots().filter(|&slot| told_outputs.insert(slot));
        found.extend(outputs.filter_map(|slot| output_layer(&binding.slots[slot], stage, map)));
        let read: BTreeSet<_> = stage
            .tests
            .iter()
            .flat_map(|(_, accept)| accept.cells())
            .filter_map(tilesets_of)
            .collect();
        for (id, tileset) in binding
            .new_tilesets
            .iter()
            .filter(|(id, _)| read.contains(id) && told_tilesets.insert(*id))
        {
            found.extend(foreign_tileset(tileset, written.contains(id), map, shared.dialect));
        }
        warnings.extend(
            found
                .into_iter()
                .map(|warning| warning.with_file(shared.rule_maps[stage.rule_map].path())),
        );
    }
    warnings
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
    if slot.layer.is_some() || slot.is_output {
        return None;
    }
    let (name, kind) = (&slot.name, kind_name(slot.kind));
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
    Some(Diagnostic::warning("missing-input-layer", message).with_help(help))
}

fn output_layer(slot: &Slot, stage: &BoundStage, map: &Map) -> Option<Diagnostic> {
    let (name, kind) = (&slot.name, kind_name(slot.kind));
    let other_case =
        || names(map, slot.kind).find(|other| other.trim().eq_ignore_ascii_case(name.trim()));
    let (code, message, help) = if slot.is_locked
        && stage.program.rules.iter().any(|rule| !rule.settings.ignores_locks)
    {
        let help = "unlock it, or give the rule map the property IgnoreLock";
        (
            "locked-layer",
            format!("the layer {name:?} is locked, so output to it is skipped"),
            help.to_owned(),
        )
    } else if slot.has_namesake {
        let message =
            format!("the map has several {kind}s named {name:?}, and output goes to the lowest");
        ("ambiguous-layer", message, "give them different names".to_owned())
    } else if slot.layer.is_some() {
        return None;
    } else if let Some(other) =
        other_kind(slot, map).filter(|other| other.kind() != LayerKind::Group)
    {
        let message =
            format!("output to {name:?} goes to a new {kind}, since the map's is of another kind");
        (
            "conflicting-layer",
            message,
            format!("make the rule map's layer the same kind: {}", kind_name(other.kind())),
        )
    } else {
        let message = format!("output to {name:?} goes to a new {kind}");
        ("conflicting-layer", message, format!("did you mean {:?}?", other_case()?))
    };
    Some(Diagnostic::warning(code, message).with_help(help))
}

/// For a tileset whose tiles the rules look for, and which the map does not have.
fn foreign_tileset(
    tileset: &Tileset,
    is_written: bool,
    map: &Map,
    dialect: Dialect,
) -> Option<Diagnostic> {
    let picture = |one: &Tileset| {
        one.image().and_then(Image::path).and_then(Path::file_name).map(ToOwned::to_owned)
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
            .then(|| Diagnostic::warning("foreign-tileset", message).with_help(help));
    };
    let origin =
        |one: &Tileset| one.path().map_or("embedded".to_owned(), |path| path.display().to_string());
    let image = |one: &Tileset| {
        one.image().and_then(Image::path).unwrap_or(Path::new("")).display().to_string()
    };
    let difference = match dialect {
        Dialect::Tiled if tileset.path().is_some() => {
            format!("the rules' is {}, and the map's is {}", origin(tileset), origin(twin))
        }
        Dialect::Tiled if image(tileset) != image(twin) => {
            format!("their images are {} and {}", image(tileset), image(twin))
        }
        Dialect::TileZed if name != twin.name() => {
            "their names differ, and TileZed goes by the name".to_owned()
        }
        _ => "their tile size, spacing, margin or offset differs".to_owned(),
    };
    let message = format!(
        "the tileset {name:?} only looks like the map's {:?}, so its tiles match nothing there",
        twin.name()
    );
    Some(
        Diagnostic::warning("lookalike-tileset", message)
            .with_help(format!("{difference}; use one tileset in both")),
    )
}
