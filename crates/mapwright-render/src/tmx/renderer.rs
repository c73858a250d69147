//! Drawing a whole map: choosing what its picture shows, painting it, and saying what is missing.

use std::fmt;

use mapwright_source::{Diagnostic, Error, Files};
use mapwright_tmx::{LayerKind, Map, Rect};

use super::area::Area;
use super::art::Art;
use super::canvas::Canvas;
use super::images::Images;
use super::layers::{self, Shown, Tint};
use super::omissions;
use super::options::Options;
use super::painter::Painter;
use super::tiles;
use crate::codes;
use crate::limits::check_scale;
use crate::picture::Picture;

/// Draws a map with the images of its tilesets, which are read from `files`.
///
/// An image that cannot be read is a [warning](Picture::warnings), and each of its tiles is drawn
/// as a colour of its own. Whatever else the picture does not show is a warning too.
///
/// # Errors
///
/// `nothing-to-draw` if a finite map has no cells or the region is outside it, `limit` if the picture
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
        let region = options.region.and(Some(cells));
        let layers = layers::shown(map);
        let mut view = box_around(map, cells, &layers);
        let mut painter = Painter {
            map,
            projection: map.projection(),
            art: Art::new(files, &self.images, &options.limits),
            canvas: Canvas::new(None, view, 1.0),
            tint: Tint::NONE,
            tile_reach: None,
        };
        let mut warnings = Vec::new();
        if let Some(viewport) = options.viewport {
            view = viewport;
        } else if cells.is_empty() {
            // An infinite map without tiles has no edges but those of what is on it.
            paint(&mut painter, &layers, region);
            match painter.canvas.reach() {
                Some(reach) => view = reach.in_whole_pixels(),
                None => warnings.push(Diagnostic::warning(
                    codes::NOTHING_TO_DRAW,
                    "the map has no tiles or objects",
                )),
            }
        } else if options.has_overhang {
            view = with_overhang(&mut painter, view, &layers, region);
        }

        let mut pixels = options
            .limits
            .blank(view.width() * options.scale, view.height() * options.scale)
            .map_err(|error| error.map_diagnostics(|found| found.with_file(map.path())))?;
        if let Some(colour) =
            map.attribute("backgroundcolor").and_then(|text| layers::colour(&text))
        {
            pixels.fill(colour);
        }
        painter.canvas = Canvas::new(Some(pixels), view, options.scale);
        if options.viewport.is_some() {
            painter.tile_reach = Some(tiles::reach(map));
        }
        paint(&mut painter, &layers, region);
        if region.is_none() && options.viewport.is_none() {
            warnings
                .extend(painter.canvas.reach().and_then(|reach| omissions::cut_off(view, reach)));
        }
        for marks in &options.marks {
            marks.draw(map, region, &mut painter.canvas);
        }

        warnings.extend(omissions::not_drawn(map, &layers, painter.art.has_animations));
        warnings.extend(painter.art.warnings());
        let in_map = |found: Diagnostic| {
            if found.file().is_some() { found } else { found.with_file(map.path()) }
        };
        let pixels =
            painter.canvas.pixels.ok_or_else(|| Error::new(codes::PICTURE, "nothing was drawn"))?;
        Ok(Picture::new(pixels, warnings.into_iter().map(in_map).collect()))
    }
}

impl fmt::Debug for Renderer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Renderer").finish_non_exhaustive()
    }
}

/// The cells to draw. There are none only in an infinite map without tiles.
fn cells(map: &Map, options: &Options) -> Result<Rect, Error> {
    let (cells, why_empty) = match options.region {
        Some(region) => (region.intersection(map.extent()), "the region is outside the map"),
        None if map.is_infinite() => return Ok(map.bounds()),
        None => (map.bounds(), "the map has no cells"),
    };
    if cells.is_empty() {
        return Err(Diagnostic::error(codes::NOTHING_TO_DRAW, why_empty)
            .with_file(map.path())
            .into());
    }
    Ok(cells)
}

/// The box around some cells, or around cell (0, 0) if there are none.
fn box_around(map: &Map, cells: Rect, layers: &[Shown]) -> Area {
    let projection = map.projection();
    let cells = if cells.is_empty() { Rect::new(0, 0, 1, 1) } else { cells };
    let ground = Area::from(projection.bounds(cells));
    // TileZed's maps need room for the storeys in use, and for the walls on the highest.
    let mut area = ground;
    for shown in layers.iter().filter(|shown| has_tiles(shown)) {
        area = ground.moved((0.0, -shown.lift)).joined(Some(area));
    }
    area.top -= projection.level_lift(1);
    area
}

fn has_tiles(shown: &Shown) -> bool {
    shown.layer.tiles().is_some_and(|tiles| !tiles.is_empty())
}

/// `plain` grown to hold all paint and, as in Tiled, the same box at each layer's offset.
fn with_overhang<'a>(
    painter: &mut Painter<'a>,
    plain: Area,
    layers: &[Shown<'a>],
    region: Option<Rect>,
) -> Area {
    let mut view = plain;
    for shown in layers {
        // Objects and images belong to no cells, so they would stretch a region over the whole map.
        if region.is_none() || has_tiles(shown) {
            paint(painter, std::slice::from_ref(shown), region);
            view = plain.moved(shown.offset).joined(Some(view));
        }
    }
    // Growing by whole pixels keeps the tiles on the picture's pixels.
    let corner = (plain.left, plain.top);
    let grown = view.joined(painter.canvas.reach()).moved((-corner.0, -corner.1));
    grown.in_whole_pixels().moved(corner)
}

fn paint<'a>(painter: &mut Painter<'a>, layers: &[Shown<'a>], region: Option<Rect>) {
    for shown in layers {
        painter.enter(shown);
        match shown.layer.kind() {
            LayerKind::Tiles => painter.tile_layer(shown.layer, region),
            LayerKind::Objects => painter.object_layer(shown.layer, region),
            LayerKind::Image => painter.image_layer(shown.layer),
            _ => {}
        }
    }
}
