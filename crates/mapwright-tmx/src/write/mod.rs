//! From the model back to text.
//!
//! The writer fills the placeholders of the map's tree, brings gids and layer data up to date, and
//! hands the whole tree to a printer. Whatever needs no change is shared, not copied.

mod data;
mod numbering;
mod readable;

use std::sync::Arc;

use mapwright_source::Error;

use crate::data::{Deflater, ToGid};
use crate::ids::TilesetId;
use crate::layer::Layer;
use crate::limits::Limits;
use crate::map::{Map, TilesetEntry};
use crate::parallel::each_mut;
use crate::paths::Rebase;
use crate::tree::{Element, Node};

impl Map {
    /// The map's file, in its [form](Self::format). All that has not been edited is as it was read, byte
    /// for byte.
    ///
    /// Call [`set_path`](Self::set_path) first if it goes to another folder.
    ///
    /// # Errors
    ///
    /// `unknown-tileset` if a cell belongs to no tileset of this map, `invalid-attribute` if an
    /// object was given a position or size that is not a finite number, and `limit` if the
    /// tilesets need more gids than the format has.
    pub fn to_bytes(&self) -> Result<Vec<u8>, Error> {
        Ok(self.header.file.bytes(&self.element()?))
    }

    /// Like [`to_bytes`](Self::to_bytes), but only a file that can be read again under `limits`.
    ///
    /// # Errors
    ///
    /// Also `limit`, if it could not be, or if there is no memory for its text.
    pub fn to_bytes_within(&self, limits: &Limits) -> Result<Vec<u8>, Error> {
        let refuse = |error| readable::refusal(self, &error);
        readable::check_declared_cells(self, limits).map_err(refuse)?;
        let root = self.element()?;
        readable::check_memory(&root)?;
        readable::checked_bytes(self, &root, limits).map_err(refuse)
    }

    /// The whole `<map>` element.
    fn element(&self) -> Result<Element, Error> {
        readable::check_numbers(self)?;
        let first_gids = numbering::first_gids(self)?;
        let renumbered = self.tilesets.iter().zip(&first_gids).any(|(entry, &first)| {
            entry.as_ref().and_then(|entry| entry.first_gid).is_some_and(|old| old != first)
        });
        let deflater =
            Deflater::new(self.xml.number("compressionlevel").filter(|&level| level <= 9));
        let writer =
            Writer { map: self, gids: ToGid::new(&first_gids), first_gids, deflater, renumbered };
        let mut root = writer.filled(&self.xml, 0);
        let counters = self.counters();
        for (name, counter) in
            [("nextlayerid", counters.layer_id), ("nextobjectid", counters.object_id)]
        {
            if counter.advanced
                && let Some(next) = counter.next
            {
                root.set(name, next);
            }
        }
        Ok(root)
    }
}

struct Writer<'a> {
    map: &'a Map,
    /// By tileset handle.
    first_gids: Vec<u32>,
    gids: ToGid,
    deflater: Deflater,
    /// The gids in the old text no longer hold.
    renumbered: bool,
}

impl Writer<'_> {
    /// `parent`, with the layers and tilesets that its placeholders stand for.
    fn filled(&self, parent: &Element, depth: usize) -> Element {
        let fill = |node: &mut Node| match *node {
            Node::Layer(id) => *node = self.layer(&self.map[id], depth + 1).into(),
            Node::Tileset(id) => {
                if let Some(entry) = self.map.entry(id) {
                    *node = self.tileset(id, entry).into();
                }
            }
            _ => {}
        };
        let mut element = parent.clone();
        // Waking threads takes longer than encoding a small map.
        if self.map.extent().area() >= 1 << 14 {
            each_mut(element.children_mut(), |(), node| fill(node));
        } else {
            for node in element.children_mut() {
                fill(node);
            }
        }
        element
    }

    fn tileset(&self, id: TilesetId, entry: &TilesetEntry) -> Element {
        let TilesetEntry { tileset, reference, .. } = entry;
        let base = &self.map.header.base;
        let mut element = match (tileset.identity(), reference) {
            (Some(identity), Some(reference)) if identity == reference.identity => {
                Element::clone(&reference.element)
            }
            (Some(_), _) => Element::new("tileset")
                .with("source", Rebase::new(&tileset.base, base).way_to_file()),
            (None, _) if Rebase::new(&tileset.base, base).is_same_folder => {
                tileset.element(self.map.format())
            }
            // The caller has assigned a tileset of another map to this one.
            (None, _) => {
                let mut copy = tileset.clone();
                copy.embed_in(Arc::clone(base));
                copy.element(self.map.format())
            }
        };
        let first_gid = self.first_gids[id.index()];
        if element.number("firstgid") != Some(first_gid) {
            element.set_first("firstgid", first_gid);
        }
        element
    }

    fn layer(&self, layer: &Layer, depth: usize) -> Element {
        let mut element = self.filled(&layer.xml, depth);
        if !layer.objects().is_empty() {
            let marked = element.children().iter().position(|node| *node == Node::Objects);
            let at = marked.unwrap_or(element.children().len());
            if marked.is_none() {
                element.insert(at, Node::Objects);
            }
            let objects =
                layer.objects().iter().map(|object| object.element(self.gids.gid(object.cell)));
            element.children_mut().reserve_exact(layer.objects().len());
            element.children_mut().splice(at..=at, objects.map(Node::Element));
        }
        let is_stale = self.renumbered || self.map.header.file.is_converted();
        if let Some(tiles) = layer.tiles.as_ref().filter(|tiles| is_stale || !tiles.pristine) {
            data::update(self, &mut element, tiles, depth);
        }
        element
    }
}
