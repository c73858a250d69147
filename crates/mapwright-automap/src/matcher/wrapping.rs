//! `WrapBorder`: a write beyond one edge of the map lands at the other.
//!
//! Picture the map repeated all around itself. A write to a *copy* is the same write, moved back
//! by the copy's offset and cut to the map. So a rule that wraps is painted like any other, with
//! each of its writes once for each copy.

use std::borrow::Cow;

use mapwright_tmx::Rect;
use smallvec::SmallVec;

use super::pass::Pass;
use crate::compiled::stage::{CompiledRule, TileWrite};
use crate::region::{dilate, shift};
use crate::sorting::{reading_order, sort_by_rank};

/// How far a copy lies from the map.
pub(super) type Offset = (i32, i32);

/// Whether all writes fall on the map or its eight neighbours, and no two of one match on the same
/// cell. Only a map that is smaller than its rules fails.
pub(super) fn is_paintable(pass: &Pass) -> bool {
    let (width, height) = (pass.extent.right(), pass.extent.bottom());
    let copies = dilate(pass.extent, Rect::spanning(-width..width + 1, -height..height + 1));
    let rules = &pass.stage.compiled.rules;
    let positions = pass.all_positions(0..rules.len()).bounds();
    rules.iter().map(|rule| rule.write_box).all(|writes| {
        writes.width() <= pass.extent.width()
            && writes.height() <= pass.extent.height()
            && copies.covers(dilate(positions, writes))
    })
}

/// The copies in which `cells` of the map are among the `written` ones. The map itself is always
/// there, and comes first.
pub(super) fn copies(pass: &Pass, cells: Rect, written: Rect) -> SmallVec<[Offset; 4]> {
    let mut offsets = SmallVec::from_slice(&[(0, 0)]);
    if pass.wraps() {
        let cells = cells.intersection(pass.extent);
        for (across, down) in Rect::new(-1, -1, 3, 3).cells().filter(|&copy| copy != (0, 0)) {
            let (dx, dy) = (across * pass.extent.right(), down * pass.extent.bottom());
            if !shift(cells, dx, dy).intersection(written).is_empty() {
                offsets.push((dx, dy));
            }
        }
    }
    offsets
}

/// The writes of `rule` for all of `copies`, in the order of [`CompiledRule::writes`].
#[inline]
pub(super) fn writes<'a>(rule: &'a CompiledRule, copies: &[Offset]) -> Cow<'a, [TileWrite]> {
    if copies.len() == 1 {
        return Cow::Borrowed(&rule.writes);
    }
    let mut writes = Vec::with_capacity(rule.writes.len() * copies.len());
    for write in &rule.writes {
        for (dx, dy) in copies {
            writes.push(TileWrite { dx: write.dx - dx, dy: write.dy - dy, ..*write });
        }
    }
    sort_by_rank(&mut writes, |write| reading_order(-write.dx, -write.dy));
    Cow::Owned(writes)
}
