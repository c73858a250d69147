//! Finding a map's land and sea colours.

use crate::colour::Colour;
use crate::tone::Tone;

/// Oklab hues from turquoise to indigo.
const SEA_HUES: std::ops::Range<f64> = 180.0..290.0;
const HUE_STEP: f64 = 15.0;
/// A hue that covers less of the map than this is a road or a label.
const LEAST_SHARE: f64 = 0.02;

/// Pixels of nearly one colour.
#[derive(Clone, Copy, Default)]
struct Heap {
    pixels: u64,
    sums: [u64; 3],
}

impl Heap {
    fn add(&mut self, other: Self) {
        self.pixels += other.pixels;
        self.sums = std::array::from_fn(|part| self.sums[part] + other.sums[part]);
    }

    fn tone(self) -> Tone {
        Tone::of(self.sums.map(|sum| ((sum + self.pixels / 2) / self.pixels.max(1)) as u8))
    }
}

pub(super) fn land_and_sea(rgba: &[u8]) -> (Colour, Colour) {
    let mut by_colour = vec![Heap::default(); 1 << 12];
    for &[red, green, blue, _] in rgba.as_chunks().0.iter().filter(|pixel| pixel[3] >= 128) {
        let rgb = [red, green, blue];
        let index = rgb.iter().fold(0, |index, part| index << 4 | usize::from(part >> 4));
        by_colour[index].add(Heap { pixels: 1, sums: rgb.map(u64::from) });
    }
    let mut by_hue = [Heap::default(); (360.0 / HUE_STEP) as usize];
    for &heap in by_colour.iter().filter(|heap| heap.pixels > 0 && !heap.tone().is_grey()) {
        by_hue[(heap.tone().hue / HUE_STEP) as usize % by_hue.len()].add(heap);
    }
    let least = by_colour.iter().map(|heap| heap.pixels).sum::<u64>() as f64 * LEAST_SHARE;
    let commonest = |sea: bool| {
        let large = by_hue.iter().filter(|heap| heap.pixels as f64 > least);
        let wanted = large.filter(|heap| SEA_HUES.contains(&heap.tone().hue) == sea);
        wanted.max_by_key(|heap| heap.pixels).map(|heap| heap.tone())
    };
    let darker = |tone: Tone| tone.at(tone.lightness * 0.7);
    let (land, sea) = match (commonest(false), commonest(true)) {
        (Some(land), Some(sea)) => (land, sea),
        (Some(land), None) => (land, darker(land)),
        (None, Some(sea)) => (darker(sea), sea),
        (None, None) => (Tone::of([200; 3]), Tone::of([140; 3])),
    };
    (land.colour(), sea.colour())
}
