//! Keeping relative paths right when their holder moves.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use mapwright_source::{normalize_path, relative_path};

use crate::xml::Element;
use crate::{Map, Object, Property, Value};

/// Rewrites paths that are written in one file for use in another.
pub(crate) struct Rebase {
    from: PathBuf,
    to: PathBuf,
}

fn absolute(path: &Path) -> PathBuf {
    let path = Path::new(".").join(path);
    normalize_path(&std::path::absolute(&path).unwrap_or(path))
}

impl Rebase {
    pub fn new(from_file: &Path, to_file: &Path) -> Self {
        let folder = |file: &Path| normalize_path(file.parent().unwrap_or(Path::new("")));
        Self { from: folder(from_file), to: folder(to_file) }
    }

    fn is_identity(&self) -> bool {
        self.from == self.to || absolute(&self.from) == absolute(&self.to)
    }

    /// The way from the new holder to what `path` meant in the old one.
    pub fn path(&self, path: &str) -> String {
        let slashed = path.replace('\\', "/");
        if is_built_in(&slashed) {
            return slashed;
        }
        let target = self.from.join(slashed);
        let (to, whole) = (absolute(&self.to), absolute(&target));
        let way = relative_path(&to, &whole).or_else(|| relative_path(&self.to, &target));
        way.unwrap_or_else(|| whole.to_string_lossy().replace('\\', "/"))
    }

    /// Like [`path`](Self::path), but absolute paths and URLs stay as they are.
    fn reference(&self, path: &str) -> String {
        let scheme = path.split_once(':').is_some_and(|(start, _)| !start.contains(['/', '\\']));
        let fixed = path.is_empty() || scheme || path.starts_with(['/', '\\']);
        if fixed { path.to_owned() } else { self.path(path) }
    }

    pub fn element(&self, element: &mut Element) {
        if !self.is_identity() {
            self.descend(element);
        }
    }

    fn descend(&self, element: &mut Element) {
        let attribute = match element.name() {
            "tileset" | "image" => "source",
            "object" => "template",
            "export" => "target",
            "rules-file" | "blends-file" => "file",
            "property" | "item" if element.get("type").is_some_and(|kind| kind == "file") => {
                "value"
            }
            _ => "",
        };
        if let Some(path) = element.get(attribute).map(|path| self.reference(&path)) {
            element.set(attribute, path);
        }
        element.elements_mut().for_each(|child| self.descend(child));
    }

    fn value(&self, value: &mut Value) {
        match value {
            Value::File(path) => *path = self.reference(path),
            Value::Class(parts) | Value::List(parts) => {
                parts.iter_mut().for_each(|part| self.value(&mut part.value));
            }
            _ => {}
        }
    }
}

/// Tiled names its own resources `:/name`.
pub(crate) fn is_built_in(path: &str) -> bool {
    path.starts_with(":/")
}

impl Map {
    /// Prepares the map for saving at `path`, by rewriting its relative paths: those of tilesets,
    /// images, templates, `file` properties and the export target.
    pub fn set_path(&mut self, path: impl AsRef<Path>) {
        let rebase = Rebase::new(self.path(), path.as_ref());
        Arc::make_mut(&mut self.header).path = path.as_ref().to_owned();
        if rebase.is_identity() {
            return;
        }
        rebase.descend(self.xml_mut());
        for entry in Arc::make_mut(&mut self.tilesets).iter_mut().flatten() {
            if let Some(reference) = &mut entry.reference {
                rebase.descend(reference);
            } else {
                rebase.descend(Arc::make_mut(&mut entry.tileset.xml));
                entry.tileset.holder = path.as_ref().to_owned();
            }
        }
        for layer in self.layers.iter_mut().flatten().map(Arc::make_mut) {
            rebase.descend(layer.xml_mut());
            for object in Arc::make_mut(&mut layer.objects) {
                rebase.descend(object.xml_mut());
            }
        }
    }

    /// A copy of an object of the map `from`, with its paths rewritten for this map, and showing
    /// `cell`: the same tile in this map's tilesets.
    pub fn adopt_object(&self, object: &Object, from: &Map, cell: crate::Cell) -> Object {
        let mut copy = Object { cell, ..object.clone() };
        Rebase::new(from.path(), self.path()).element(copy.xml_mut());
        copy
    }

    /// A copy of a property of the map `from`, with its paths rewritten for this map.
    pub fn adopt_property(&self, property: &Property, from: &Map) -> Property {
        let (mut copy, rebase) = (property.clone(), Rebase::new(from.path(), self.path()));
        if !rebase.is_identity() {
            rebase.value(&mut copy.value);
        }
        copy
    }
}
