//! Adding, changing and removing the tilesets of a map.

use std::sync::Arc;

use mapwright_source::Error;

use super::edit::after;
use super::usage::ids_in_use;
use super::{Map, TilesetEntry};
use crate::codes;
use crate::ids::TilesetId;
use crate::tileset::Tileset;
use crate::tree::Node;

impl Map {
    /// Appends a tileset: a reference to it if it has a file of its own, or else a copy. It may
    /// come from a map in another folder.
    ///
    /// # Errors
    ///
    /// `limit` if the map has [`TilesetId::MAX_COUNT`] tilesets already.
    pub fn add_tileset(&mut self, tileset: &Tileset) -> Result<TilesetId, Error> {
        let id = self.free_tileset_ids().next().ok_or_else(|| {
            let message = format!("a map cannot have more than {} tilesets", TilesetId::MAX_COUNT);
            Error::new(codes::LIMIT, message)
        })?;
        self.add_tileset_as(id, tileset);
        Ok(id)
    }

    /// The handle of a removed tileset comes last, so that a cell kept from before does not come
    /// to mean another tileset until all other handles are used up.
    pub(crate) fn free_tileset_ids(&self) -> impl Iterator<Item = TilesetId> {
        let removed = (0..self.tilesets.len()).filter(|&index| self.tilesets[index].is_none());
        (self.tilesets.len()..TilesetId::MAX_COUNT).chain(removed).filter_map(TilesetId::new)
    }

    pub(crate) fn add_tileset_as(&mut self, id: TilesetId, tileset: &Tileset) {
        let mut tileset = tileset.clone();
        if tileset.path().is_none() {
            tileset.embed_in(Arc::clone(&self.header.base));
        }
        let entries = Arc::make_mut(&mut self.tilesets);
        entries.resize(entries.len().max(id.index() + 1), None);
        entries[id.index()] = Some(TilesetEntry { tileset, reference: None, first_gid: None });
        let xml = self.xml_mut();
        xml.insert(after(xml, |node| matches!(node, Node::Tileset(_))), Node::Tileset(id));
    }

    /// Removes a tileset.
    ///
    /// # Errors
    ///
    /// `tileset-in-use` while a cell or an object uses it.
    pub fn remove_tileset(&mut self, id: TilesetId) -> Result<(), Error> {
        let Some(tileset) = self.tileset(id) else { return Ok(()) };
        if ids_in_use(self)[id.index()] > 0 {
            let message = format!("the tileset {:?} is still in use", tileset.name());
            return Err(Error::new(codes::TILESET_IN_USE, message));
        }
        Arc::make_mut(&mut self.tilesets)[id.index()] = None;
        self.xml_mut().children_mut().retain(|node| *node != Node::Tileset(id));
        Ok(())
    }

    /// The tileset with this handle, for editing. Changes to an external one are not part of the
    /// map's file: save that tileset too.
    pub fn tileset_mut(&mut self, id: TilesetId) -> Option<&mut Tileset> {
        Some(&mut Arc::make_mut(&mut self.tilesets).get_mut(id.index())?.as_mut()?.tileset)
    }
}
