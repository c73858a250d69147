//! Bringing a layer's `<data>` up to date with its cells, changing as little text as possible.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::Writer;
use crate::data::{
    Block, Buffers, Encoder, GidReader, LayerEncoding, blocks, chunk_area, layer_area,
};
use crate::format::Format;
use crate::layer::Tiles;
use crate::map::Map;
use crate::parallel::each_mut;
use crate::rect::Rect;
use crate::tree::{Element, Node};

pub(super) fn update(writer: &Writer, layer: &mut Element, tiles: &Tiles, depth: usize) {
    let map = writer.map;
    let whole = layer_area(layer, map.size());
    let is_new = layer.child("data").is_none();
    // A layer that was read without data needs none while it is empty.
    if is_new && layer.is_in_place() && tiles.grid.is_empty() && !map.header.file.is_converted() {
        return;
    }
    let format = map.format();
    let mut encoding = tiles.encoding;
    if format == Format::Json {
        // JSON has no default for a layer's size, and a list is its plain form of cells.
        for (name, length) in [("width", whole.width()), ("height", whole.height())] {
            if layer.get(name).is_none() {
                layer.set(name, length);
            }
        }
        if encoding == LayerEncoding::Xml {
            encoding = LayerEncoding::Csv;
        }
    }
    let data = layer.child_or_push("data");
    let is_usable = data.spelling().is_some_and(|read| read.format() == format);
    let updater = Updater {
        encoder: Encoder {
            grid: &tiles.grid,
            gids: &writer.gids,
            encoding,
            format,
            deflater: &writer.deflater,
            style: &map.header.file.style,
        },
        same_encoding: is_usable && LayerEncoding::of(data) == Some(encoding),
        depth: depth + 1,
    };
    if updater.is_current(data, whole, map.is_infinite()) {
        return;
    }
    if !updater.same_encoding {
        encoding.mark(data);
    }
    data.unset("startx");
    data.unset("starty");
    if map.is_infinite() {
        updater.rewrite_chunks(data, chunk_size(map, data));
    } else {
        updater.rewrite(data, whole, depth + 1);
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
    /// Whether the old text can be kept, or serve as a model.
    same_encoding: bool,
    /// Of the `<data>` element.
    depth: usize,
}

impl Updater<'_> {
    /// How many tiles `block` has, if its text still says what its cells are.
    fn tiles_if_current(&self, block: Block, buffers: &mut Buffers) -> Option<usize> {
        if !self.same_encoding {
            return None;
        }
        let text = block.text(self.encoder.encoding);
        let mut reader = GidReader::new(&text, self.encoder.encoding, block.area, buffers).ok()?;
        let mut now = Vec::new();
        let mut tiles = 0;
        while let Some(run) = reader.next_run().ok()? {
            now.resize(run.gids.len(), 0);
            self.encoder.read(run.x, run.y, &mut now);
            if now != run.gids {
                return None;
            }
            tiles += now.iter().filter(|&&gid| gid != 0).count();
        }
        Some(tiles)
    }

    fn is_current(&self, data: &Element, whole: Rect, infinite: bool) -> bool {
        let Ok(blocks) = blocks(data, whole, infinite) else { return false };
        let covers_all = !infinite && matches!(blocks[..], [only] if only.area == whole);
        let buffers = &mut Buffers::default();
        let stored: Option<usize> =
            blocks.into_iter().map(|block| self.tiles_if_current(block, buffers)).sum();
        self.same_encoding
            && stored.is_some_and(|tiles| covers_all || tiles == self.encoder.grid.iter().count())
    }

    /// Makes `block`, an element at `depth`, hold the cells of `area` and nothing else.
    fn rewrite(&self, block: &mut Element, area: Rect, depth: usize) {
        let is_model = self.same_encoding && block.children().is_empty();
        let content = self.encoder.content(area, depth, is_model.then(|| block.raw_text()));
        block.children_mut().clear();
        block.set_content(content);
    }

    /// The top and left of each chunk of this size that has a tile.
    fn chunks_in_use(&self, (width, height): (u32, u32)) -> BTreeSet<(i32, i32)> {
        let mut corners = BTreeSet::new();
        let mut last = Rect::default();
        for (x, y, _) in self.encoder.grid.iter() {
            if !last.contains(x, y) {
                let (left, top) = (x - x.rem_euclid(width as i32), y - y.rem_euclid(height as i32));
                corners.insert((top, left));
                last = Rect::new(left, top, width, height);
            }
        }
        corners
    }

    /// Keeps the chunks that are current, rewrites the others, and drops those left empty.
    fn rewrite_chunks(&self, data: &mut Element, (width, height): (u32, u32)) {
        let mut needed = self.chunks_in_use((width, height));
        if data.children().is_empty() {
            data.clear_text();
        }
        let mut chunks = Vec::new();
        let mut others = Vec::new();
        for node in std::mem::take(data.children_mut()) {
            match node {
                Node::Element(chunk) if chunk.name() == "chunk" => {
                    if let Some(area) = chunk_area(&chunk)
                        && (area.width(), area.height()) == (width, height)
                        && needed.remove(&(area.top(), area.left()))
                    {
                        chunks.push((area, chunk));
                    }
                }
                other => others.push(other),
            }
        }
        let order = |(area, _): &(Rect, Arc<Element>)| (area.top(), area.left());
        let was_sorted = chunks.is_sorted_by_key(order);
        for (top, left) in needed {
            let area = Rect::new(left, top, width, height);
            let chunk = Element::new("chunk").with("x", area.left()).with("y", area.top());
            chunks.push((
                area,
                Arc::new(chunk.with("width", area.width()).with("height", area.height())),
            ));
        }
        if was_sorted {
            chunks.sort_unstable_by_key(order);
        }
        each_mut(&mut chunks, |buffers, (area, chunk)| {
            if self.tiles_if_current(Block { element: chunk, area: *area }, buffers).is_none() {
                self.rewrite(Arc::make_mut(chunk), *area, self.depth + 1);
            }
        });
        let chunks = chunks.into_iter().map(|(_, chunk)| Node::Element(chunk));
        data.children_mut().extend(chunks.chain(others));
    }
}
