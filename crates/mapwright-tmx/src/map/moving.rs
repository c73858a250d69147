//! Moving a map, or a part of one, to another folder.

use std::path::Path;
use std::sync::Arc;

use mapwright_source::Files;

use super::Map;
use crate::cell::Cell;
use crate::object::Object;
use crate::paths::{BaseFile, Rebase};
use crate::properties::Property;

impl Map {
    /// Prepares the map for saving at `path`, by rewriting its relative paths: those of tilesets,
    /// images, templates, `file` properties, the export target, and TileZed's lots and rule files.
    ///
    /// For a map that was read from disk, the disk is asked which folders are the same.
    pub fn set_path(&mut self, path: impl AsRef<Path>) {
        let base = Arc::clone(&self.header.base);
        base.with_own_store(&mut |files| self.set_path_in(files, path.as_ref()));
    }

    /// Like [`set_path`](Self::set_path), where `files` says which folders are the same.
    pub fn set_path_in(&mut self, files: &dyn Files, path: &Path) {
        self.settle();
        let to = BaseFile::new(files, path);
        let from = std::mem::replace(&mut Arc::make_mut(&mut self.header).base, Arc::clone(&to));
        let rebase = Rebase::new(&from, &to);
        if rebase.is_same_folder {
            return;
        }
        rebase.tree(&mut self.xml);
        for entry in Arc::make_mut(&mut self.tilesets).iter_mut().flatten() {
            if let Some(reference) = &mut entry.reference {
                rebase.tree(&mut reference.element);
            }
            if entry.tileset.path().is_none() {
                entry.tileset.rebase(Arc::clone(&to));
            }
        }
        for layer in self.layers.iter_mut().flatten().map(Arc::make_mut) {
            rebase.tree(&mut layer.xml);
            for object in layer.objects_mut() {
                rebase.tree(&mut object.xml);
            }
        }
    }

    /// A copy of an object of the map `from`, with its paths rewritten for this map, and showing
    /// `cell`: the same tile in this map's tilesets.
    pub fn adopt_object(&self, object: &Object, from: &Map, cell: Cell) -> Object {
        let mut copy = Object { cell, ..object.clone() };
        Rebase::new(&from.header.base, &self.header.base).tree(&mut copy.xml);
        copy
    }

    /// A copy of a property of the map `from`, with its paths rewritten for this map.
    pub fn adopt_property(&self, property: &Property, from: &Map) -> Property {
        let mut copy = property.clone();
        Rebase::new(&from.header.base, &self.header.base).value(&mut copy.value);
        copy
    }
}
