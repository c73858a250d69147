//! Keeping planes up to date with writes.

use std::ops::Range;

use super::effects::{PlaneWrite, unrepeated};
use crate::bits::{ROWS, aligned, columns, ones, rows, span, span_in};
use crate::compiled::policy::Border;
use crate::ids::Id;
use crate::matcher::hits::Hit;
use crate::matcher::pass::Pass;
use crate::matcher::planes::Planes;

/// Follows one write of all matches in a block. The edges must not repeat.
#[inline(always)]
pub(super) fn block(planes: &mut Planes, write: &PlaneWrite, hit: &Hit) {
    let clip = planes.window.intersection(write.extent);
    let (x, y) = (hit.x + write.dx, hit.y + write.dy);
    let (top, bottom) = (y.max(clip.top()), clip.bottom().min(y + ROWS as i32));
    let across = span(columns(clip), x);
    if across == 0 || top >= bottom {
        return;
    }
    let mut words = hit.words;
    if bottom - top < ROWS as i32 {
        words = [0; ROWS];
        let kept = &hit.words[(top - y) as usize..(bottom - y) as usize];
        words[..kept.len()].copy_from_slice(kept);
    }
    for part in aligned(across, x).into_iter().filter(|part| part.word != 0) {
        // Turning a word brings each of its two parts into place.
        let mut block = [0; ROWS];
        for row in 0..ROWS {
            block[row] = words[row].rotate_left(x as u32) & part.word;
        }
        let index = planes.index(part.column, top);
        for effect in &write.effects {
            let stored =
                &mut planes.words[index + effect.plane.index() * planes.plane_stride..][..ROWS];
            for row in 0..ROWS {
                stored[row] ^= (stored[row] ^ effect.fill) & block[row];
            }
        }
    }
}

/// Follows a write to the cells of a word at (`x`, `y`). `on_change` hears of each word of places
/// in which a plane of the rule itself has changed.
#[inline(always)]
pub(super) fn word(
    pass: &Pass,
    planes: &mut Planes,
    write: &PlaneWrite,
    (x, y): (i32, i32),
    word: u64,
    mut on_change: impl FnMut(i32, i32, u64),
) {
    let mut single = word;
    if pass.repeats_edges() {
        single &= span_in(unrepeated(pass, planes.window), x, y);
        for bit in ones(word ^ single) {
            repeated_cell(pass, planes, write, (x + bit, y), &mut on_change);
        }
    }
    let changed = update(planes, write, x, y, single & span_in(write.extent, x, y));
    if changed != 0 {
        on_change(x, y, changed);
    }
}

/// Follows a write near the edge, at every place that stands for its cell.
#[inline(never)]
fn repeated_cell(
    pass: &Pass,
    planes: &mut Planes,
    write: &PlaneWrite,
    (x, y): (i32, i32),
    on_change: &mut dyn FnMut(i32, i32, u64),
) {
    let (x, y) = pass.destination_of(x, y);
    if !write.extent.contains(x, y) {
        return;
    }
    let window = planes.window;
    for y in repeats(pass.border, y, pass.extent.bottom(), rows(window)) {
        for x in repeats(pass.border, x, pass.extent.right(), columns(window)) {
            if update(planes, write, x, y, 1) != 0 {
                on_change(x, y, 1);
            }
        }
    }
}

/// The coordinates that stand for `at`, as far as they are `seen`, on an axis of this size.
fn repeats(border: Border, at: i32, size: i32, seen: Range<i32>) -> impl Iterator<Item = i32> {
    if border == Border::Wrap {
        return (seen.start + (at - seen.start).rem_euclid(size)..seen.end).step_by(size as usize);
    }
    let start = if at == 0 { seen.start } else { at };
    let end = if at == size - 1 { seen.end } else { at + 1 };
    (start..end).step_by(1)
}

/// Updates the places of a word that are in the window. Gives those at which a plane of the rule
/// itself has changed.
#[inline(always)]
fn update(planes: &mut Planes, write: &PlaneWrite, x: i32, y: i32, word: u64) -> u64 {
    if !rows(planes.window).contains(&y) {
        return 0;
    }
    let mut changed = 0;
    for part in aligned(word & span(columns(planes.window), x), x) {
        if part.word != 0 {
            let index = planes.index(part.column, y);
            for effect in &write.effects {
                let stored = &mut planes.words[index + effect.plane.index() * planes.plane_stride];
                let flipped = (*stored ^ effect.fill) & part.word;
                *stored ^= flipped;
                changed |= if effect.is_read_now { flipped } else { 0 };
            }
        }
    }
    // The two parts have no bit in common, and turning undoes their alignment.
    changed.rotate_right(x as u32)
}
