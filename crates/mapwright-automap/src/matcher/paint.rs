//! Turning matches into cells, in bands of rows that one thread each can write.

use std::ops::Range;

use fearless_simd::Simd;
use mapwright_tmx::{Grid, Rect};

use super::hits::Hit;
use super::pass::Pass;
use crate::bits::{HEIGHT, ROWS, WIDTH, columns, rows, span};
use crate::compiled::stage::{CompiledRule, TileWrite};
use crate::engine::{self, bits, put_band, take_band};
use crate::ids::{SlotId, Table};
use crate::vectors::{fill, rows_with};

/// The rows of chunks in one band.
const STRIPS: usize = 4;
pub(super) const BAND_HEIGHT: i32 = STRIPS as i32 * HEIGHT;

/// The layers that some rules write.
pub(super) struct Painter<'a> {
    pass: &'a Pass<'a>,
    /// In the order of [`Band::strips`].
    slots: Vec<SlotId>,
    layers: Table<SlotId, Option<OutputLayer>>,
}

#[derive(Clone, Copy)]
struct OutputLayer {
    /// Its place in [`Band::strips`].
    index: usize,
    /// The cells that exist.
    extent: Rect,
}

/// Some rows of the output layers, taken out of their grids.
pub(super) struct Band {
    top: i32,
    strips: Vec<[engine::Band; STRIPS]>,
}

impl Band {
    pub(super) fn cells(&self) -> Rect {
        let all = Rect::EVERYWHERE;
        Rect::spanning(all.left()..all.right(), self.top..self.top + BAND_HEIGHT)
    }
}

impl<'a> Painter<'a> {
    pub(super) fn new(
        pass: &'a Pass<'a>,
        rules: Range<usize>,
        grids: &Table<SlotId, Grid>,
    ) -> Self {
        let mut layers = Table::filled(grids.len(), None);
        let mut slots = Vec::new();
        for rule in &pass.stage.compiled.rules[rules] {
            for slot in rule.outputs().filter_map(|output| pass.writable(rule, output.target)) {
                if layers[slot].is_none() {
                    let extent = grids[slot].extent().intersection(pass.extent);
                    layers[slot] = Some(OutputLayer { index: slots.len(), extent });
                    slots.push(slot);
                }
            }
        }
        Self { pass, slots, layers }
    }

    /// Takes the band that starts at row `number * BAND_HEIGHT`.
    pub(super) fn take(&self, grids: &mut Table<SlotId, Grid>, number: i32) -> Band {
        let first = number * STRIPS as i32;
        let strips = self.slots.iter().map(|&slot| {
            std::array::from_fn(|strip| take_band(&mut grids[slot], first + strip as i32))
        });
        Band { top: number * BAND_HEIGHT, strips: strips.collect() }
    }

    pub(super) fn put_back(&self, grids: &mut Table<SlotId, Grid>, band: Band) {
        for (&slot, strips) in self.slots.iter().zip(band.strips) {
            for (strip, row) in strips.into_iter().zip(band.top.div_euclid(HEIGHT)..) {
                put_band(&mut grids[slot], row, strip);
            }
        }
    }

    /// Does one write for all of `hits`, as far as it falls in `window`, a part of the band.
    #[inline(always)]
    pub(super) fn paint<S: Simd>(
        &self,
        simd: S,
        band: &mut Band,
        window: Rect,
        rule: &CompiledRule,
        write: &TileWrite,
        hits: &[Hit],
    ) {
        let slot = self.pass.writable(rule, write.target);
        let Some(layer) = slot.and_then(|slot| self.layers[slot]) else { return };
        let strips = &mut band.strips[layer.index];
        let clip = window.intersection(layer.extent);
        let value = bits(self.pass.stage.palette[write.cell]);
        for hit in hits {
            // The block lies on up to four chunks.
            let (x, y) = (hit.x + write.dx, hit.y + write.dy);
            let (across, down) = (span(columns(clip), x), span(rows(clip), y));
            let (shift, drop) = (x.rem_euclid(WIDTH) as u32, y.rem_euclid(HEIGHT) as usize);
            let on_left = u64::MAX >> shift;
            for (mask, right) in [(across & on_left, 0), (across & !on_left, 1)] {
                if mask == 0 {
                    continue;
                }
                let filled = (rows_with(simd, &hit.words, mask) & down) << drop;
                for (rows, below) in [(filled as u16, 0), ((filled >> ROWS) as u16, 1)] {
                    if rows == 0 {
                        continue;
                    }
                    let strip = &mut strips[((y - band.top).div_euclid(HEIGHT) + below) as usize];
                    if let Some(brush) = strip.brush(x.div_euclid(WIDTH) + right, value) {
                        fill(
                            simd,
                            brush,
                            rows,
                            #[inline(always)]
                            |row| (hit.words[(row + ROWS - drop) % ROWS] & mask).rotate_left(shift),
                        );
                    }
                }
            }
        }
    }
}
