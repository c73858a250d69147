//! Bringing a layer's `<data>` up to date with its cells, changing as little text as possible.

use std::collections::BTreeSet;

use super::Writer;
use crate::data::{Encoder, Fault, blocks, chunk_area, decode};
use crate::layer::Tiles;
use crate::parallel::map_each;
use crate::xml::{Element, Node};
use crate::{LayerEncoding, Map, Rect};

pub(super) fn update(writer: &Writer, layer: &mut Element, tiles: &Tiles, depth: usize) {
    let map = writer.map;
    let side = |name, default| layer.number(name).unwrap_or(default);
    let whole = Rect::new(0, 0, side("width", map.size().0), side("height", map.size().1));
    let is_new = layer.child("data").is_none();
    if is_new {
        // A layer that was read without data needs none while it is empty.
        if layer.lead.is_some() && tiles.grid.is_empty() {
            return;
        }
        layer.push(Element::new("data"));
    }
    let Some(data) = layer.child_mut("data") else { return };
    let updater = Updater {
        encoder: Encoder {
            grid: &tiles.grid,
            gids: &writer.gids,
            encoding: tiles.encoding,
            level: map.xml.number("compressionlevel").filter(|&level| level <= 9),
            style: &map.header.wrapping.style,
        },
        same_encoding: !is_new && LayerEncoding::of(data) == Some(tiles.encoding),
        depth: depth + 1,
    };
    if updater.is_current(data, whole, map.is_infinite()) {
        return;
    }
    if !updater.same_encoding {
        tiles.encoding.mark(data);
    }
    if map.is_infinite() {
        updater.rewrite_chunks(data, chunk_size(map, data));
    } else {
        let old =
            Some(data.raw_text()).filter(|_| updater.same_encoding && data.children.is_empty());
        data.tail = Some(updater.encoder.text(whole, depth + 1, old).into());
        data.children.clear();
    }
}

/// That of the layer's first chunk, or else the editor's setting.
fn chunk_size(map: &Map, data: &Element) -> (u32, u32) {
    let setting = map.xml.child("editorsettings").and_then(|settings| settings.child("chunksize"));
    let model = data.child("chunk").or(setting);
    let side =
        |name| model.and_then(|model| model.number(name)).filter(|side| (1..=1024).contains(side));
    (side("width").unwrap_or(16), side("height").unwrap_or(16))
}

struct Updater<'a> {
    encoder: Encoder<'a>,
    same_encoding: bool,
    /// Of the `<data>` element.
    depth: usize,
}

impl Updater<'_> {
    /// How many tiles `block` has, if its text still says what the cells of `area` are.
    fn tiles_if_current(&self, block: &Element, area: Rect) -> Option<usize> {
        let (mut now, mut tiles) = (Vec::new(), 0);
        let mut compare = |x, y, stored: &mut [u32]| {
            now.resize(stored.len(), 0);
            self.encoder.grid.read_row(x, y, &mut now);
            self.encoder.gids.convert(&mut now);
            tiles += now.iter().filter(|&&gid| gid != 0).count();
            if now == stored { Ok(()) } else { Err(Fault("", String::new())) }
        };
        let current =
            self.same_encoding && decode(block, self.encoder.encoding, area, &mut compare).is_ok();
        current.then_some(tiles)
    }

    fn is_current(&self, data: &Element, whole: Rect, infinite: bool) -> bool {
        let blocks = blocks(data, whole, infinite);
        let covers_all = !infinite && matches!(blocks[..], [(_, Some(area))] if area == whole);
        let stored = blocks.into_iter().map(|(block, area)| self.tiles_if_current(block, area?));
        let stored: Option<usize> = stored.sum();
        self.same_encoding
            && stored.is_some_and(|tiles| covers_all || tiles == self.encoder.grid.iter().count())
    }

    /// Keeps the chunks that are current, rewrites the others, and drops those left empty.
    fn rewrite_chunks(&self, data: &mut Element, (width, height): (u32, u32)) {
        let corner =
            |x: i32, y: i32| (y - y.rem_euclid(height as i32), x - x.rem_euclid(width as i32));
        let (mut needed, mut last) = (BTreeSet::new(), Rect::default());
        for (x, y, _) in self.encoder.grid.iter() {
            if !last.contains(x, y) {
                let (top, left) = corner(x, y);
                needed.insert((top, left));
                last = Rect::new(left, top, width, height);
            }
        }
        if data.children.is_empty() {
            data.tail = None;
        }
        let (mut chunks, mut others) = (Vec::new(), Vec::new());
        for node in std::mem::take(&mut data.children) {
            match node {
                Node::Element(chunk) if chunk.name() == "chunk" => {
                    let area = chunk_area(&chunk)
                        .filter(|area| (area.width(), area.height()) == (width, height));
                    if let Some(area) =
                        area.filter(|area| needed.remove(&(area.top(), area.left())))
                    {
                        chunks.push((area, chunk));
                    }
                }
                other => others.push(other),
            }
        }
        let order = |(area, _): &(Rect, Element)| (area.top(), area.left());
        let was_sorted = chunks.is_sorted_by_key(order);
        chunks.extend(needed.into_iter().map(|(top, left)| {
            let area = Rect::new(left, top, width, height);
            let chunk = Element::new("chunk").with("x", area.left()).with("y", area.top());
            (area, chunk.with("width", area.width()).with("height", area.height()))
        }));
        if was_sorted {
            chunks.sort_by_key(order);
        }
        data.children = map_each(chunks, |(area, mut chunk)| {
            if self.tiles_if_current(&chunk, area).is_none() {
                let old = Some(chunk.raw_text()).filter(|_| self.same_encoding);
                chunk.tail = Some(self.encoder.text(area, self.depth + 1, old).into());
            }
            Node::Element(chunk)
        });
        data.children.extend(others);
    }
}
