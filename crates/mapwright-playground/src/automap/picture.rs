//! The map's picture, and where its cells lie in it.

use mapwright::render::Picture;
use mapwright::render::tmx::Options;
use mapwright::tmx::{Error, Map, Rect};
use serde::{Deserialize, Serialize};
use tsify::Tsify;
use wasm_bindgen::prelude::*;

use super::project::Project;
use crate::problems::Problem;

/// The part of the map that the page shows.
#[derive(Debug, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Viewport {
    /// Left, top, width and height, in the map's pixels.
    area: (f64, f64, f64, f64),
    scale: f64,
    is_sketch: bool,
}

/// What an `ImageData` is made from.
#[derive(Debug, Serialize, Tsify)]
pub struct Pixels {
    width: u32,
    height: u32,
    #[serde(with = "serde_bytes")]
    #[tsify(type = "Uint8Array<ArrayBuffer>")]
    rgba: Vec<u8>,
    problems: Vec<Problem>,
}

/// A cell, and its place in the picture.
#[derive(Debug, Serialize, Tsify)]
pub struct Spot {
    x: i32,
    y: i32,
    centre: (f64, f64),
    outline: Vec<(f64, f64)>,
}

impl Viewport {
    pub(super) fn draw(&self, project: &Project) -> Result<Pixels, Error> {
        let map = if self.is_sketch { project.live.painted() } else { project.live.map() };
        let options = Options::default().viewport(self.area.into()).scale(self.scale);
        Ok(Pixels::of(&project.renderer.draw(&project.files, map, &options)?))
    }
}

impl Pixels {
    pub(super) fn of(picture: &Picture) -> Self {
        Self {
            width: picture.width(),
            height: picture.height(),
            rgba: picture.to_rgba(),
            problems: Problem::list(picture.warnings()),
        }
    }
}

impl Spot {
    /// The cell that is `step` from the one at `point`, or else the nearest that the map has.
    pub(super) fn near(map: &Map, point: (f64, f64), step: (i32, i32)) -> Self {
        let (projection, cells) = (map.projection(), map.extent());
        let (x, y) = projection.cell_at(point);
        let x = x.saturating_add(step.0).min(cells.right() - 1).max(cells.left());
        let y = y.saturating_add(step.1).min(cells.bottom() - 1).max(cells.top());
        let (left, top) = projection.cell_origin(x, y);
        let outline = projection.outline().into_iter().map(|(dx, dy)| (left + dx, top + dy));
        Self { x, y, centre: projection.cell_centre(x, y), outline: outline.collect() }
    }
}

/// As many of `cells` as are quick to draw. A million take seconds, and none can be made out.
pub(super) fn middle(cells: Rect) -> Rect {
    const MOST_ON_A_SIDE: u32 = 80;
    let (width, height) = (cells.width().min(MOST_ON_A_SIDE), cells.height().min(MOST_ON_A_SIDE));
    let left = cells.left().saturating_add_unsigned((cells.width() - width) / 2);
    let top = cells.top().saturating_add_unsigned((cells.height() - height) / 2);
    Rect::new(left, top, width, height)
}

/// The cells that a straight line crosses. Each shares a side with the last, so that a path which
/// is drawn at a slant has no gaps.
pub(super) fn cells_along(map: &Map, from: (f64, f64), to: (f64, f64)) -> Vec<(i32, i32)> {
    let projection = map.projection();
    let (start, end) = (projection.cell_at(from), projection.cell_at(to));
    let distance = |one: i32, other: i32| u64::from(one.abs_diff(other));
    let (columns, rows) = (distance(start.0, end.0), distance(start.1, end.1));
    let (mut x, mut y) = start;
    let mut cells = vec![start];
    while (x, y) != end {
        // Step along the axis on which the line leaves this cell first.
        if (2 * distance(start.0, x) + 1) * rows < (2 * distance(start.1, y) + 1) * columns {
            x += (end.0 - x).signum();
        } else {
            y += (end.1 - y).signum();
        }
        cells.push((x, y));
    }
    cells
}
