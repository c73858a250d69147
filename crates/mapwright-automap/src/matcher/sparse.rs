//! Where an infinite map has tiles, so that the space between can be skipped.

use mapwright_tmx::{Grid, Rect};

use super::bits::{HEIGHT, WIDTH, chunk_rect, chunks, columns, rows};

pub(super) fn stored_cells(grid: &Grid) -> u64 {
    grid.__strips().iter().map(|(_, strip)| strip.iter().count() as u64).sum::<u64>()
        * (WIDTH * HEIGHT) as u64
}

/// The cells of the chunks that `grid` has in `window`, row by row.
pub(super) fn stored_in(grid: &Grid, window: Rect) -> impl Iterator<Item = Rect> {
    grid.__strips().range(chunks(rows(window), HEIGHT)).flat_map(move |(row, strip)| {
        strip.range(chunks(columns(window), WIDTH)).map(move |(column, _)| chunk_rect(column, row))
    })
}

/// The first position of `area` in scan order, from (`x`, `y`) on, at which a box of `size`
/// overlaps a chunk of one of `grids`.
pub(super) fn next_position<'a>(
    grids: impl Iterator<Item = &'a Grid> + Clone,
    size: Rect,
    area: Rect,
    (mut x, mut y): (i32, i32),
) -> Option<(i32, i32)> {
    let (width, height) = (size.right(), size.bottom());
    let reach = area.right() + width - 1;
    while y < area.bottom() {
        let strips =
            grids.clone().flat_map(|grid| grid.__strips().range(chunks(y..y + height, HEIGHT)));
        let firsts = strips.filter_map(|(_, strip)| strip.range(chunks(x..reach, WIDTH)).next());
        if let Some(column) = firsts.map(|(column, _)| column).min().filter(|_| x < area.right()) {
            return Some((x.max(column * WIDTH - width + 1), y));
        }
        let below = Rect::spanning(area.left()..reach, y + 1..area.bottom() + height - 1);
        let top =
            grids.clone().filter_map(|grid| stored_in(grid, below).next()).map(Rect::top).min()?;
        (x, y) = (area.left(), (y + 1).max(top - height + 1));
    }
    None
}
