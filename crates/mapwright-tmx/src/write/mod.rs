//! From the model back to text.

mod data;
mod numbering;

use std::sync::Arc;

use mapwright_source::{Encoding, Error, Source};

pub(crate) use numbering::ids_in_use;

use crate::data::ToGid;
use crate::parallel::map_each;
use crate::xml::{Element, Node, Style};
use crate::{Layer, Map, Object, Tileset};

/// What a file has besides its root element.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Wrapping {
    encoding: Encoding,
    style: Style,
    epilog: String,
}

impl Default for Wrapping {
    fn default() -> Self {
        Self { encoding: Encoding::UTF_8, style: Style::default(), epilog: "\n".to_owned() }
    }
}

impl Wrapping {
    pub fn of(source: &Source, root: &Element, epilog: String) -> Self {
        // An ASCII file that declares Latin-1 must get any new characters in that encoding.
        let prolog = root.lead.as_deref().unwrap_or_default().to_ascii_lowercase();
        let latin = ["iso-8859-1", "windows-1252"].iter().any(|name| prolog.contains(name));
        let is_latin = latin && source.encoding() == Encoding::UTF_8 && source.text().is_ascii();
        let encoding = if is_latin { Encoding::WINDOWS_1252 } else { source.encoding() };
        Self { encoding, style: Style::of(root), epilog }
    }

    fn file(&self, mut root: Element) -> Vec<u8> {
        root.lead.get_or_insert_with(|| "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n".into());
        let mut text = String::new();
        self.style.print(&root, 0, &mut text);
        text.push_str(&self.epilog);
        if self.encoding == Encoding::UTF_8 {
            text.into_bytes()
        } else {
            self.encoding.encode(&text)
        }
    }
}

impl Map {
    /// The map's file. All that has not been edited is as it was read, byte for byte.
    ///
    /// Call [`set_path`](Self::set_path) first if it goes to another folder. Fails if a cell
    /// belongs to no tileset of this map.
    pub fn to_bytes(&self) -> Result<Vec<u8>, Error> {
        let first_gids = numbering::first_gids(self)?;
        let mut kept = self.tilesets.iter().zip(&first_gids);
        let renumbered = kept.any(|(entry, first)| {
            entry.iter().flat_map(|one| one.first_gid).any(|old| old != *first)
        });
        let writer = Writer { map: self, gids: ToGid::new(&first_gids), first_gids, renumbered };
        let mut root = writer.filled(&self.xml, 0);
        for (name, counter) in
            [("nextlayerid", self.counters.layer_id), ("nextobjectid", self.counters.object_id)]
        {
            if let Some(next) = counter.next.filter(|_| counter.advanced) {
                root.set(name, next);
            }
        }
        Ok(self.header.wrapping.file(root))
    }
}

impl Tileset {
    /// The tileset as a TSX file, byte for byte as it was read where it has not been edited.
    ///
    /// Its paths are relative to the file that it came from. Of a JSON tileset, only what this
    /// type can tell is written.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut root = Arc::unwrap_or_clone(self.xml.clone());
        if self.file.is_none() {
            root.unset("firstgid");
            root.reindent();
        }
        self.file.as_deref().cloned().unwrap_or_default().file(root)
    }
}

struct Writer<'a> {
    map: &'a Map,
    /// By tileset handle.
    first_gids: Vec<u32>,
    gids: ToGid,
    /// The gids in the old text no longer hold.
    renumbered: bool,
}

impl Writer<'_> {
    /// `holder`, with the elements that its placeholders stand for.
    fn filled(&self, holder: &Element, depth: usize) -> Element {
        let fill = |node: &Node| match node {
            Node::Layer(id) => Node::Element(self.layer(&self.map[*id], depth + 1)),
            Node::Tileset(id) => self.map.entry(*id).map_or(node.clone(), |entry| {
                let mut element = entry.reference.as_ref().unwrap_or(&entry.tileset.xml).clone();
                let first_gid = self.first_gids[id.index()];
                if element.number("firstgid") != Some(first_gid) {
                    element.set_first("firstgid", first_gid);
                }
                Node::Element(element)
            }),
            other => other.clone(),
        };
        let mut element = holder.clone();
        let nodes = holder.children.iter();
        let is_large = self.map.is_infinite() || self.map.extent().area() >= 1 << 14;
        element.children =
            if is_large { map_each(nodes.collect(), fill) } else { nodes.map(fill).collect() };
        element
    }

    fn layer(&self, layer: &Layer, depth: usize) -> Element {
        let mut element = self.filled(&layer.xml, depth);
        if !layer.objects.is_empty() {
            let marked = element.children.iter().position(|node| *node == Node::Objects);
            let at = marked.unwrap_or(element.children.len());
            element.insert(at, Node::Objects);
            let objects = layer.objects.iter().map(|object| Node::Element(self.object(object)));
            element.children.splice(at..=at, objects);
        }
        if let Some(tiles) = layer.tiles.as_ref().filter(|tiles| self.renumbered || !tiles.pristine)
        {
            data::update(self, &mut element, tiles, depth);
        }
        element
    }

    fn object(&self, object: &Object) -> Element {
        let mut element = Element::clone(&object.xml);
        if object.is_new {
            element.reindent();
        }
        match object.file_id {
            Some(id) if element.number("id") != Some(id) => element.set_first("id", id),
            Some(_) => {}
            None => element.unset("id"),
        }
        let gid = self.gids.gid(object.cell);
        if !object.inherits_cell && element.number("gid").unwrap_or(0) != gid {
            if gid == 0 { element.unset("gid") } else { element.set("gid", gid) }
        }
        for (name, value) in [("x", object.position.0), ("y", object.position.1)] {
            if element.number(name).unwrap_or(0.0_f64).total_cmp(&value).is_ne() {
                element.set(name, value);
            }
        }
        element
    }
}
