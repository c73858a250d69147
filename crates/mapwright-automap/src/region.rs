//! Sets of cells, as rectangles in the order in which the editors scan them.

use std::ops::Range;

use mapwright_tmx::Rect;

use crate::sorting::{reading_order, sort_by_rank};

/// A set of cells, cut into bands: stacks of adjacent rows that have the same horizontal runs.
/// Each run of a band is one rectangle, listed from the top and then from the left.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Region(Vec<Rect>);

/// All the cells that `offsets` reach from the cells of `rect`.
#[inline]
pub(crate) fn dilate(rect: Rect, offsets: Rect) -> Rect {
    if rect.is_empty() || offsets.is_empty() {
        return Rect::default();
    }
    let columns = rect.left() + offsets.left()..rect.right() + offsets.right() - 1;
    Rect::spanning(columns, rect.top() + offsets.top()..rect.bottom() + offsets.bottom() - 1)
}

/// The cells from which all `offsets` lie in `rect`. It undoes [`dilate`].
#[inline]
pub(crate) fn erode(rect: Rect, offsets: Rect) -> Rect {
    let columns = rect.left() - offsets.left()..rect.right() - offsets.right() + 1;
    Rect::spanning(columns, rect.top() - offsets.top()..rect.bottom() - offsets.bottom() + 1)
}

/// The opposite of each of these offsets.
#[inline]
pub(crate) fn negate(offsets: Rect) -> Rect {
    Rect::spanning(1 - offsets.right()..1 - offsets.left(), 1 - offsets.bottom()..1 - offsets.top())
}

/// The offsets of at most `radius` along each axis.
pub(crate) fn square(radius: i32) -> Rect {
    Rect::spanning(-radius..radius + 1, -radius..radius + 1)
}

#[inline]
pub(crate) fn one_cell(x: i32, y: i32) -> Rect {
    Rect::new(x, y, 1, 1)
}

#[inline]
pub(crate) fn shift(rect: Rect, dx: i32, dy: i32) -> Rect {
    dilate(rect, one_cell(dx, dy))
}

pub(crate) fn enclosing(rects: impl IntoIterator<Item = Rect>) -> Rect {
    rects.into_iter().fold(Rect::default(), Rect::enclosing)
}

impl FromIterator<Rect> for Region {
    fn from_iter<I: IntoIterator<Item = Rect>>(rects: I) -> Self {
        // The work is in a function that is not generic, so that it is compiled once.
        Self::from_rects(rects.into_iter().collect())
    }
}

/// Joins the columns of rectangles, given from the left, that are at most `gap` apart.
pub(crate) fn merge_runs(sorted: &[Rect], gap: i32, runs: &mut Vec<Range<i32>>) {
    runs.clear();
    for rect in sorted {
        match runs.last_mut() {
            Some(last) if rect.left() <= last.end + gap => last.end = last.end.max(rect.right()),
            _ => runs.push(rect.left()..rect.right()),
        }
    }
}

impl Region {
    /// Sweeps down the rectangles, which may overlap. A band ends where one starts or ends.
    pub(crate) fn from_rects(mut waiting: Vec<Rect>) -> Self {
        waiting.retain(|rect| !rect.is_empty());
        if waiting.len() <= 1 {
            return Self(waiting);
        }
        waiting.sort_unstable_by_key(|rect| std::cmp::Reverse(rect.top()));
        let mut region = Self::default();
        let mut active = Vec::<Rect>::new();
        let mut runs = Vec::new();
        let mut last_band = 0;
        let mut y = i32::MIN;
        while let Some(next) = active.first().or(waiting.last()) {
            y = y.max(next.top());
            while let Some(rect) = waiting.pop_if(|rect| rect.top() <= y) {
                active.push(rect);
            }
            active.sort_by_key(|rect| rect.left());
            let next_top = waiting.last().map_or(i32::MAX, |rect| rect.top());
            let end = active.iter().fold(next_top, |end, rect| end.min(rect.bottom()));
            merge_runs(&active, 0, &mut runs);
            last_band = region.push_band(&runs, y..end, last_band);
            y = end;
            active.retain(|rect| rect.bottom() > y);
        }
        region
    }

    pub(crate) fn of_cells(cells: impl Iterator<Item = (i32, i32)>) -> Self {
        let mut runs: Vec<Rect> = Vec::new();
        for (x, y) in cells {
            match runs.last_mut() {
                Some(run) if (run.right(), run.top()) == (x, y) => {
                    *run = run.enclosing(one_cell(x, y))
                }
                _ => runs.push(one_cell(x, y)),
            }
        }
        Self::from_rects(runs)
    }

    /// Appends a band, or extends the one that starts at `last_band`. Returns where the last starts.
    fn push_band(&mut self, runs: &[Range<i32>], rows: Range<i32>, last_band: usize) -> usize {
        let last = &mut self.0[last_band..];
        let continues = |(rect, run): (&Rect, &Range<i32>)| {
            rect.bottom() == rows.start && (rect.left()..rect.right()) == *run
        };
        if last.len() == runs.len() && last.iter().zip(runs).all(continues) {
            for rect in last {
                *rect = Rect::spanning(rect.left()..rect.right(), rect.top()..rows.end);
            }
            return last_band;
        }
        self.0.extend(runs.iter().map(|run| Rect::spanning(run.clone(), rows.clone())));
        self.0.len() - runs.len()
    }

    pub(crate) fn rects(&self) -> &[Rect] {
        &self.0
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(crate) fn area(&self) -> u64 {
        self.0.iter().map(|rect| rect.area()).sum()
    }

    pub(crate) fn bounds(&self) -> Rect {
        enclosing(self.0.iter().copied())
    }

    pub(crate) fn cells(&self) -> impl Iterator<Item = (i32, i32)> {
        self.0.iter().flat_map(|rect| rect.cells())
    }

    pub(crate) fn map(&self, change: impl Fn(Rect) -> Rect) -> Self {
        self.0.iter().copied().map(change).collect()
    }

    pub(crate) fn union(&self, more: impl IntoIterator<Item = Rect>) -> Self {
        self.0.iter().copied().chain(more).collect()
    }

    pub(crate) fn intersection(&self, other: &Self) -> Self {
        self.0.iter().flat_map(|&rect| other.parts_in(rect)).collect()
    }

    /// The rectangles that reach strictly between these columns and rows, either of which may be
    /// a line of no width.
    pub(crate) fn crossing(
        &self,
        columns: Range<i32>,
        rows: Range<i32>,
    ) -> impl Iterator<Item = Rect> {
        let mut rest = &self.0[self.0.partition_point(|rect| rect.bottom() <= rows.start)..];
        let bands = std::iter::from_fn(move || {
            let top = rest.first().map(|rect| rect.top()).filter(|&top| top < rows.end)?;
            let band;
            (band, rest) = rest.split_at(rest.partition_point(|rect| rect.top() == top));
            let band = &band[band.partition_point(|rect| rect.right() <= columns.start)..];
            Some(&band[..band.partition_point(|rect| rect.left() < columns.end)])
        });
        bands.flatten().copied()
    }

    /// The parts of the region that lie in `rect`.
    pub(crate) fn parts_in(&self, rect: Rect) -> impl Iterator<Item = Rect> {
        let crossing = self.crossing(rect.left()..rect.right(), rect.top()..rect.bottom());
        crossing.map(move |part| part.intersection(rect)).filter(|part| !part.is_empty())
    }

    pub(crate) fn contains(&self, x: i32, y: i32) -> bool {
        self.parts_in(one_cell(x, y)).next().is_some()
    }

    /// The connected parts, by the top and then the left of their bounds. With `corners`, cells
    /// that meet only diagonally are connected too.
    pub(crate) fn parts(&self, corners: bool) -> Vec<Self> {
        let index_of = |rect: Rect| {
            self.0.partition_point(|other| (other.top(), other.left()) < (rect.top(), rect.left()))
        };
        let reach = i32::from(corners);
        let mut seen = vec![false; self.0.len()];
        let mut parts = Vec::new();
        for start in 0..self.0.len() {
            if std::mem::replace(&mut seen[start], true) {
                continue;
            }
            let mut members = vec![self.0[start]];
            let mut next = 0;
            while let Some(&rect) = members.get(next) {
                let around = self.crossing(
                    rect.left() - reach..rect.right() + reach,
                    rect.top() - 1..rect.bottom() + 1,
                );
                members.extend(
                    around.filter(|&other| !std::mem::replace(&mut seen[index_of(other)], true)),
                );
                next += 1;
            }
            parts.push(Self::from_rects(members));
        }
        sort_by_rank(&mut parts, |part| {
            let bounds = part.bounds();
            reading_order(bounds.left(), bounds.top())
        });
        parts
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn equal_rows_join_into_bands() {
        let region: Region = [Rect::new(0, 0, 2, 3), Rect::new(2, 0, 1, 2), Rect::new(5, 1, 1, 1)]
            .into_iter()
            .collect();
        let bands = [(0, 0, 3, 1), (0, 1, 3, 1), (5, 1, 1, 1), (0, 2, 2, 1)];
        assert_eq!(
            region.rects(),
            bands.map(|(x, y, width, height)| Rect::new(x, y, width, height))
        );
        assert_eq!(
            Region::of_cells(Rect::new(1, 1, 4, 4).cells()).rects(),
            [Rect::new(1, 1, 4, 4)]
        );
    }

    #[test]
    fn corners_connect_only_when_asked() {
        let region = Region::of_cells([(1, 0), (0, 1), (3, 1)].into_iter());
        assert_eq!((region.parts(true).len(), region.parts(false).len()), (2, 3));
    }
}
