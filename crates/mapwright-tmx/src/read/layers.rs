//! Decoding the cells of a map's tile layers.

use mapwright_source::{Diagnostic, Error, Severity, Source};

use super::attributes::optional;
use crate::data::{
    BadGid, Block, Buffers, DataError, FromGid, GidReader, LayerEncoding, blocks, layer_area,
    stored_cells,
};
use crate::format::Format;
use crate::grid::{Grid, any};
use crate::layer::{Layer, LayerKind, Tiles};
use crate::limits::{Limits, located};
use crate::parallel::each_mut;
use crate::rect::Rect;
use crate::tree::{Element, Spelling};

pub(super) struct MapShape<'a> {
    pub root: &'a Element,
    pub size: (u32, u32),
    pub infinite: bool,
}

/// The decoding of one layer.
struct Job<'a> {
    layer: &'a Layer,
    tiles: Tiles,
    blocks: Vec<Block<'a>>,
    stored_cells: u64,
    failure: Option<Error>,
    /// The first gid that was read as an empty cell.
    dropped: Option<DataError>,
}

/// Gives every tile layer its grid, after checking that together they are within the limit.
pub(super) fn read_cells(
    source: &Source,
    layers: &mut [Layer],
    map: &MapShape,
    gids: &FromGid,
    limits: &Limits,
) -> Result<Vec<Diagnostic>, Error> {
    let mut jobs = Vec::new();
    for layer in layers.iter().filter(|layer| layer.kind == LayerKind::Tiles) {
        jobs.push(plan(source, layer, map)?);
    }
    let declared = jobs.iter().map(|job| job.stored_cells).fold(0, u64::saturating_add);
    let one_layer = if map.infinite { 0 } else { Rect::new(0, 0, map.size.0, map.size.1).area() };
    let cells = declared.max(one_layer);
    limits.check_cells(cells).map_err(|error| located(error, source, map.root.span()))?;
    // Waking threads takes longer than decoding a small map.
    let mut groups: Vec<_> =
        jobs.chunks_mut(if cells < 1 << 17 { usize::MAX } else { 1 }).collect();
    each_mut(&mut groups, |buffers, group| {
        for job in group.iter_mut() {
            job.failure = job.run(source, gids, buffers).err();
        }
    });
    let mut results = Vec::new();
    let mut warnings = Vec::new();
    for job in jobs {
        if let Some(why) = &job.dropped {
            let warning = error(source, job.layer, &job.layer.xml, why).primary().clone();
            warnings.push(
                warning
                    .with_severity(Severity::Warning)
                    .with_help("it is read as empty, as in Tiled"),
            );
        }
        results.push((job.layer.id, job.failure.map_or(Ok(job.tiles), Err)?));
    }
    for (id, tiles) in results {
        layers[id.0 as usize].tiles = Some(tiles);
    }
    Ok(warnings)
}

fn plan<'a>(source: &Source, layer: &'a Layer, map: &MapShape) -> Result<Job<'a>, Error> {
    for side in ["width", "height"] {
        optional::<u32>(source, &layer.xml, side)?;
    }
    let whole = layer_area(&layer.xml, map.size);
    let mut encoding = LayerEncoding::Csv;
    let mut found = Vec::new();
    if let Some(data) = layer.xml.child("data") {
        encoding = LayerEncoding::of(data)
            .ok_or_else(|| error(source, layer, data, &DataError::UnknownEncoding))?;
        found = blocks(data, whole, map.infinite)
            .map_err(|chunk| error(source, layer, chunk, &DataError::MisplacedChunk))?;
    }
    let grid = Grid::new(if map.infinite { Rect::EVERYWHERE } else { whole });
    Ok(Job {
        layer,
        tiles: Tiles { grid, encoding, pristine: true },
        stored_cells: stored_cells(&mut found, whole, map.infinite),
        blocks: found,
        failure: None,
        dropped: None,
    })
}

impl Job<'_> {
    fn run(&mut self, source: &Source, gids: &FromGid, buffers: &mut Buffers) -> Result<(), Error> {
        for block in std::mem::take(&mut self.blocks) {
            self.decode(block, gids, buffers)
                .map_err(|why| error(source, self.layer, block.element, &why))?;
        }
        Ok(())
    }

    fn decode(
        &mut self,
        block: Block,
        gids: &FromGid,
        buffers: &mut Buffers,
    ) -> Result<(), DataError> {
        let is_json = block.element.spelling().is_some_and(|read| read.format() == Format::Json);
        let is_json_list = is_json && self.tiles.encoding == LayerEncoding::Csv;
        if is_json
            && is_json_list == block.element.spelling().is_some_and(Spelling::has_quoted_tail)
        {
            return Err(DataError::Damaged(
                "only base64 is a string, and anything else a list".to_owned(),
            ));
        }
        let text = block.text(self.tiles.encoding);
        let mut reader = GidReader::new(&text, self.tiles.encoding, block.area, buffers)?;
        while let Some(run) = reader.next_run()? {
            if !any(run.gids) {
                continue;
            }
            let mut done = 0;
            while let Err((offset, why)) = gids.convert(&mut run.gids[done..]) {
                let at = done + offset;
                let error = DataError::UnknownGid {
                    gid: run.gids[at],
                    x: run.x + at as i32,
                    y: run.y,
                    why,
                };
                if !is_json_list || why != BadGid::NoTileset {
                    return Err(error);
                }
                self.dropped.get_or_insert(error);
                run.gids[at] = 0;
                done = at + 1;
            }
            self.tiles.grid.write_row(run.x, run.y, run.gids);
        }
        Ok(())
    }
}

fn error(source: &Source, layer: &Layer, at: &Element, why: &DataError) -> Error {
    source.error(at.span(), why.code(), format!("layer {:?}: {why}", layer.name())).into()
}
