//! Painting matches that were taken in order, band by band on all threads.

use std::collections::BTreeMap;

use fearless_simd::{Level, dispatch};
use mapwright_tmx::{Grid, Rect};

use crate::bits::{HEIGHT, WIDTH, rows};
use crate::engine::{chunk_numbers, each_mut};
use crate::ids::{SlotId, Table};
use crate::matcher::hits::Hit;
use crate::matcher::paint::{BAND_HEIGHT, Band, Painter};
use crate::matcher::pass::Pass;
use crate::matcher::wrapping;
use crate::region::{dilate, enclosing, shift};

/// Fewer blocks are painted before another thread would wake.
const WORTH_THREADS: usize = 1 << 10;

/// The applied matches of one rule in some rows of one scan.
pub(super) struct Stroke {
    pub rule: usize,
    /// By choice, and then from the top.
    pub hits: Vec<Vec<Hit>>,
}

impl Stroke {
    pub(super) fn block_count(&self) -> usize {
        self.hits.iter().map(Vec::len).sum()
    }

    /// The box around the cells that it writes, if nothing wraps.
    fn written(&self, pass: &Pass) -> Rect {
        let blocks = self.hits.iter().flatten();
        let cells = blocks.map(|hit| Rect::new(hit.x, hit.y, WIDTH as u32, HEIGHT as u32));
        dilate(enclosing(cells), pass.rule(self.rule).write_box)
    }
}

/// A stroke, with the cells that it [writes](Stroke::written).
type Placed<'a> = (&'a Stroke, Rect);

enum Job<'a, 'other> {
    Band(&'a mut Band, &'a [Placed<'a>]),
    Other(&'a mut (dyn FnMut() + Send + 'other)),
}

/// Paints `strokes`, in their order. One thread first does what there is to do `meanwhile`.
pub(super) fn paint(
    pass: &Pass,
    painter: &Painter,
    strokes: &[Stroke],
    grids: &mut Table<SlotId, Grid>,
    meanwhile: Option<&mut (dyn FnMut() + Send)>,
) {
    let mut by_band = BTreeMap::<i32, Vec<Placed>>::new();
    let mut blocks = 0;
    for stroke in strokes {
        let rule = pass.rule(stroke.rule);
        blocks += stroke.block_count() * rule.writes.len() / rule.choices.len();
        let written = stroke.written(pass);
        for (dx, dy) in wrapping::copies(pass, pass.extent, written) {
            let cells = shift(written, -dx, -dy).intersection(pass.extent);
            for number in chunk_numbers(rows(cells), BAND_HEIGHT) {
                let list = by_band.entry(number).or_default();
                if !list.last().is_some_and(|last| std::ptr::eq(last.0, stroke)) {
                    list.push((stroke, written));
                }
            }
        }
    }
    let mut bands: Vec<_> =
        by_band.into_iter().map(|(number, list)| (painter.take(grids, number), list)).collect();
    if blocks < WORTH_THREADS {
        for (band, strokes) in &mut bands {
            paint_band(pass, painter, band, strokes);
        }
        if let Some(work) = meanwhile {
            work();
        }
    } else {
        let mut jobs = Vec::from_iter(meanwhile.map(Job::Other));
        jobs.extend(bands.iter_mut().map(|(band, strokes)| Job::Band(band, strokes)));
        each_mut(&mut jobs, |(), job| match job {
            Job::Other(work) => work(),
            Job::Band(band, strokes) => paint_band(pass, painter, band, strokes),
        });
    }
    for (band, _) in bands {
        painter.put_back(grids, band);
    }
}

fn paint_band(pass: &Pass, painter: &Painter, band: &mut Band, strokes: &[Placed]) {
    let cells = band.cells();
    for &(stroke, written) in strokes {
        let rule = pass.rule(stroke.rule);
        let writes = wrapping::writes(rule, &wrapping::copies(pass, cells, written));
        dispatch!(Level::new(), simd => {
            for write in writes.iter() {
                let hits = &stroke.hits[write.choice];
                let start = hits.partition_point(|hit| hit.y + write.dy + HEIGHT <= cells.top());
                let end = hits.partition_point(|hit| hit.y + write.dy < cells.bottom());
                painter.paint(simd, band, cells, rule, write, &hits[start..end]);
            }
        });
    }
}
