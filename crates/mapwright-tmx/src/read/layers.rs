//! Decoding the cells of a map's tile layers.

use mapwright_source::{Diagnostic, Error, Source};

use super::map::optional;
use crate::data::{Fault, FromGid, blocks, decode};
use crate::grid::{CHUNK_HEIGHT, CHUNK_WIDTH, any};
use crate::layer::Tiles;
use crate::parallel::each_mut;
use crate::xml::Element;
use crate::{Grid, Layer, LayerEncoding, LayerKind, Rect};

pub struct MapShape<'a> {
    pub root: &'a Element,
    pub area: Rect,
    pub infinite: bool,
}

struct Job<'a> {
    layer: &'a Layer,
    tiles: Tiles,
    blocks: Vec<(&'a Element, Rect)>,
    failure: Option<Error>,
}

/// Gives every tile layer its grid, after checking that together they are within `limit`.
pub fn read_cells(
    source: &Source,
    layers: &mut [Layer],
    map: &MapShape,
    gids: &FromGid,
    limit: u64,
) -> Result<(), Error> {
    let is_tiles = |layer: &Layer| layer.kind == LayerKind::Tiles;
    let jobs = layers.iter().filter(|layer| is_tiles(layer)).map(|layer| plan(source, layer, map));
    let mut jobs = jobs.collect::<Result<Vec<_>, _>>()?;
    let declared =
        jobs.iter().map(|job| job.stored_cells(map.infinite)).fold(0, u64::saturating_add);
    let cells = declared.max(if map.infinite { 0 } else { map.area.area() });
    if cells > limit {
        let message = format!("the map has {cells} cells in its layers, over the limit of {limit}");
        let problem = source.error(map.root.span(), "limit", message);
        return Err(problem.with_help("`Limits::max_cells` raises the limit").into());
    }
    // Waking threads takes longer than decoding a small map.
    let mut groups: Vec<_> =
        jobs.chunks_mut(if cells < 1 << 17 { usize::MAX } else { 1 }).collect();
    each_mut(&mut groups, |(), group| {
        for job in group.iter_mut() {
            job.failure = job.run(source, gids).err();
        }
    });
    let results = jobs.into_iter().map(|job| job.failure.map_or(Ok(job.tiles), Err));
    let results = results.collect::<Result<Vec<_>, _>>()?;
    for (layer, tiles) in layers.iter_mut().filter(|layer| is_tiles(layer)).zip(results) {
        layer.tiles = Some(tiles);
    }
    Ok(())
}

fn plan<'a>(source: &Source, layer: &'a Layer, map: &MapShape) -> Result<Job<'a>, Error> {
    let width = optional(source, &layer.xml, "width")?.unwrap_or(map.area.width());
    let whole = Rect::new(
        0,
        0,
        width,
        optional(source, &layer.xml, "height")?.unwrap_or(map.area.height()),
    );
    let grid = Grid::new(if map.infinite { Rect::EVERYWHERE } else { whole });
    let tiles = Tiles { grid, encoding: LayerEncoding::Csv, pristine: true };
    let mut job = Job { layer, tiles, blocks: Vec::new(), failure: None };
    let Some(data) = layer.xml.child("data") else { return Ok(job) };
    job.tiles.encoding = LayerEncoding::of(data).ok_or_else(|| {
        let message = "the encoding or compression is not csv, base64, gzip, zlib or zstd";
        job.error(source, data, Fault("unknown-encoding", message.to_owned()))
    })?;
    for (block, area) in blocks(data, whole, map.infinite) {
        let fault =
            || Fault("invalid-attribute", "the chunk has no valid position and size".to_owned());
        job.blocks.push((block, area.ok_or_else(|| job.error(source, block, fault()))?));
    }
    // Sparse lists are quickest to fill in order.
    job.blocks.sort_by_key(|(_, area)| (area.top().div_euclid(CHUNK_HEIGHT), area.left()));
    Ok(job)
}

impl Job<'_> {
    /// The most cells that decoding allocates or inflates.
    fn stored_cells(&self, infinite: bool) -> u64 {
        let rounded = |area: Rect| {
            let out = |from: i32, to: i32, step: i32| {
                from.div_euclid(step) * step..(to + step - 1).div_euclid(step) * step
            };
            Rect::spanning(
                out(area.left(), area.right(), CHUNK_WIDTH),
                out(area.top(), area.bottom(), CHUNK_HEIGHT),
            )
        };
        let mut total = if infinite { 0 } else { self.tiles.grid.extent().area() };
        let (mut stored, mut last) = (0, Rect::default());
        for &(_, area) in &self.blocks {
            // Neighbouring chunks of the file share one of ours.
            let cost = if last == rounded(area) { 0 } else { rounded(area).area() };
            (stored, last) = (cost.saturating_add(stored), rounded(area));
        }
        total =
            total.max(self.blocks.iter().map(|block| block.1.area()).fold(0, u64::saturating_add));
        total.max(stored)
    }

    fn run(&mut self, source: &Source, gids: &FromGid) -> Result<(), Error> {
        for index in 0..self.blocks.len() {
            let ((block, area), grid) = (self.blocks[index], &mut self.tiles.grid);
            let decoded = decode(block, self.tiles.encoding, area, |x, y, row| {
                if !any(row) {
                    return Ok(());
                }
                gids.convert(row).map_err(|(at, why)| {
                    let message =
                        format!("the gid {} at cell {},{y} {why}", row[at], x + at as i32);
                    Fault("unknown-gid", message)
                })?;
                grid.write_row(x, y, row);
                Ok(())
            });
            decoded.map_err(|fault| self.error(source, block, fault))?;
        }
        Ok(())
    }

    fn error(&self, source: &Source, at: &Element, Fault(code, why): Fault) -> Diagnostic {
        source.error(at.span(), code, format!("layer {:?}: {why}", self.layer.name()))
    }
}
