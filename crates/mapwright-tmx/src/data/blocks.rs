//! Which elements of a layer hold its gids, and for which cells.

use std::borrow::Cow;

use super::LayerEncoding;
use crate::grid::chunk::{CHUNK_HEIGHT, CHUNK_WIDTH};
use crate::rect::Rect;
use crate::tree::Element;

/// A `<chunk>`, or a `<data>` without chunks.
#[derive(Clone, Copy)]
pub(crate) struct Block<'a> {
    pub element: &'a Element,
    pub area: Rect,
}

impl<'a> Block<'a> {
    /// The text that a [`GidReader`](super::GidReader) takes.
    pub(crate) fn text(self, encoding: LayerEncoding) -> Cow<'a, str> {
        match encoding {
            LayerEncoding::Xml => self.element.raw_text().into(),
            _ => self.element.text(),
        }
    }
}

/// The cells that a layer declares, in a map of `map_size` cells.
pub(crate) fn layer_area(layer: &Element, map_size: (u32, u32)) -> Rect {
    let width = layer.number("width").unwrap_or(map_size.0);
    Rect::new(0, 0, width, layer.number("height").unwrap_or(map_size.1))
}

/// The chunks of `data`, or else `data` itself, covering `whole`. Fails with a chunk that has no
/// valid place.
pub(crate) fn blocks(
    data: &Element,
    whole: Rect,
    infinite: bool,
) -> Result<Vec<Block<'_>>, &Element> {
    let mut chunks = Vec::new();
    for element in data.all("chunk") {
        chunks.push(Block { element, area: chunk_area(element).ok_or(element)? });
    }
    let may_be_blank = infinite || LayerEncoding::of(data) == Some(LayerEncoding::Xml);
    let is_blank = || !data.raw_text().contains("<tile") && data.text().trim().is_empty();
    if !chunks.is_empty() || (may_be_blank && is_blank()) {
        Ok(chunks)
    } else {
        // An infinite JSON layer without chunks says where its cells start.
        let start = |name| if infinite { data.number(name).unwrap_or(0) } else { 0 };
        let area = Rect::new(start("startx"), start("starty"), whole.width(), whole.height());
        Ok(vec![Block { element: data, area }])
    }
}

pub(crate) fn chunk_area(chunk: &Element) -> Option<Rect> {
    let (width, height) = (chunk.number("width")?, chunk.number("height")?);
    let area = Rect::new(chunk.number("x")?, chunk.number("y")?, width, height);
    ((area.width(), area.height()) == (width, height)).then_some(area)
}

/// The most cells that decoding a layer allocates or inflates. It sorts `blocks` into the order in
/// which a grid is quickest to fill.
pub(crate) fn stored_cells(blocks: &mut [Block], whole: Rect, infinite: bool) -> u64 {
    blocks.sort_by_key(|block| (block.area.top().div_euclid(CHUNK_HEIGHT), block.area.left()));
    let mut inflated = 0_u64;
    let mut allocated = 0_u64;
    let mut last = Rect::default();
    for block in blocks {
        inflated = inflated.saturating_add(block.area.area());
        let storage = block.area.rounded_out(CHUNK_WIDTH, CHUNK_HEIGHT);
        // Neighbouring chunks of the file share one of ours.
        if storage != last {
            allocated = allocated.saturating_add(storage.area());
        }
        last = storage;
    }
    let declared = if infinite { 0 } else { whole.area() };
    declared.max(inflated).max(allocated)
}
