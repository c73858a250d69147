//! Where an infinite map has tiles, so that the space between can be skipped.

use mapwright_tmx::{Grid, Rect};

use crate::bits::{HEIGHT, WIDTH};
use crate::engine::{chunk_numbers, chunk_rect, stored_chunks};

pub(super) fn stored_cells(grid: &Grid) -> u64 {
    stored_chunks(grid, Rect::EVERYWHERE).count() as u64 * (WIDTH * HEIGHT) as u64
}

/// The cells of the chunks that `grid` has in `window`, row by row.
pub(super) fn stored_in(grid: &Grid, window: Rect) -> impl Iterator<Item = Rect> {
    stored_chunks(grid, window).map(|(column, row)| chunk_rect(column, row))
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
        // The leftmost chunk that the box meets in the rest of this row.
        let mut leftmost = i32::MAX;
        for row in chunk_numbers(y..y + height, HEIGHT) {
            let ahead = Rect::spanning(x..reach, row * HEIGHT..(row + 1) * HEIGHT);
            for chunk in grids.clone().filter_map(|grid| stored_in(grid, ahead).next()) {
                leftmost = leftmost.min(chunk.left());
            }
        }
        if leftmost < i32::MAX && x < area.right() {
            return Some((x.max(leftmost - width + 1), y));
        }
        let below = Rect::spanning(area.left()..reach, y + 1..area.bottom() + height - 1);
        let top =
            grids.clone().filter_map(|grid| stored_in(grid, below).next()).map(Rect::top).min()?;
        x = area.left();
        y = (y + 1).max(top - height + 1);
    }
    None
}
