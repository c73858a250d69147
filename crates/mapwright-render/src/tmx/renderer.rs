//! Drawing a whole map: sizing its picture, then each layer in turn.

use std::fmt;

use mapwright_source::{Diagnostic, Error, Files};
use mapwright_tmx::{Map, Rect};

use super::art::Art;
use super::canvas::Canvas;
use super::images::Images;
use super::layers::{self, Shown};
use super::options::Options;
use super::tiles::Painter;
use crate::codes;
use crate::limits::check_scale;
use crate::picture::Picture;

/// Draws a map with the images of its tilesets, which are read from `files`.
///
/// An image that cannot be read is a [warning](Picture::warnings), and each of its tiles is drawn
/// as a colour of its own.
///
/// # Errors
///
/// `nothing-to-draw` if the map has no cells or the region is outside it, `limit` if the picture
/// would have too many pixels, and `picture` if the scale is not above 0.
pub fn draw(files: &dyn Files, map: &Map, options: &Options) -> Result<Picture, Error> {
    Renderer::new().draw(files, map, options)
}

/// Draws many maps, from any number of threads, and decodes each image only once.
///
/// It keeps every image that it has read or failed to read, so make a new one when they change.
///
/// ```
/// use mapwright_render::{DiskFiles, tmx};
/// use mapwright_tmx::Map;
///
/// let renderer = tmx::Renderer::new();
/// for map in [Map::new((8, 8), (16, 16)), Map::new((8, 20), (16, 16))] {
///     let thumbnail = renderer.draw(&DiskFiles, &map, &tmx::Options::default().scale(0.25))?;
///     assert_eq!(thumbnail.width(), 32);
/// }
/// # Ok::<(), mapwright_render::Error>(())
/// ```
#[derive(Default)]
pub struct Renderer {
    images: Images,
}

impl Renderer {
    /// A renderer that has read nothing yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Draws a map.
    ///
    /// # Errors
    ///
    /// As [`draw`].
    pub fn draw(&self, files: &dyn Files, map: &Map, options: &Options) -> Result<Picture, Error> {
        check_scale(options.scale)?;
        let cells = cells(map, options)?;
        let layers = layers::shown(map);
        let [left, top, width, height] = bounds(map, cells, &layers);
        let scale = options.scale;
        let mut pixels = options
            .limits
            .blank(width * scale, height * scale)
            .map_err(|error| error.map_diagnostics(|found| found.with_file(map.path())))?;
        if let Some(colour) =
            map.attribute("backgroundcolor").and_then(|text| layers::colour(&text))
        {
            pixels.fill(colour);
        }
        let mut painter = Painter {
            map,
            projection: map.projection(),
            art: Art::new(files, &self.images, &options.limits),
            canvas: Canvas { pixels, scale, origin: (0.0, 0.0), opacity: 1.0 },
        };
        for Shown { layer, offset: (dx, dy), lift, opacity } in layers {
            painter.canvas.origin = (dx - left, dy - top - lift);
            painter.canvas.opacity = opacity;
            if let Some(tiles) = layer.tiles() {
                painter.tile_layer(tiles, cells);
            }
            painter.object_layer(layer, options.region.and(Some(cells)));
            if let Some(source) = layer.image_source().filter(|source| !source.is_empty())
                && let Some(image) = painter.art.image(&files.resolve(map.path(), &source), None)
            {
                painter.canvas.stamp(&image, painter.canvas.at((0.0, 0.0)));
            }
        }
        Ok(Picture::new(painter.canvas.pixels, Vec::from_iter(painter.art.warning())))
    }
}

impl fmt::Debug for Renderer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Renderer").finish_non_exhaustive()
    }
}

fn cells(map: &Map, options: &Options) -> Result<Rect, Error> {
    let (cells, why_empty) = match options.region {
        Some(region) => (region.intersection(map.extent()), "the region is outside the map"),
        None => (map.bounds(), "the map has no cells"),
    };
    if cells.is_empty() {
        return Err(Diagnostic::error(codes::NOTHING_TO_DRAW, why_empty)
            .with_file(map.path())
            .into());
    }
    Ok(cells)
}

/// The part of the map's plane that the picture shows, as `[left, top, width, height]`.
fn bounds(map: &Map, cells: Rect, layers: &[Shown]) -> [f64; 4] {
    let projection = map.projection();
    let [left, top, width, height] = projection.bounds(cells);
    // TileZed's maps need room for the storeys in use, and for the walls on the highest.
    let in_use =
        layers.iter().filter(|shown| shown.layer.tiles().is_some_and(|tiles| !tiles.is_empty()));
    let lifts = Vec::from_iter(in_use.map(|shown| shown.lift));
    let above = lifts.iter().copied().fold(0.0, f64::max) + projection.level_lift(1);
    let below = -lifts.iter().copied().fold(0.0, f64::min);
    [left, top - above, width, height + above + below]
}
