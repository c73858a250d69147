//! Sizing a title's cartouche, and finding its place on the top side.
//!
//! It is centred across the border where the border is wide enough, and otherwise stands on the
//! border's inner edge, so that it hides none of the map. A graticule must stay readable, so there
//! it stands on the labels instead.

use super::contour::{Area, LegKind};
use super::lettering;
use crate::bands::band::{Band, BandKind};
use crate::bands::plan::Plan;
use crate::syntax::Title;

/// From one baseline to the next, in sizes.
pub(crate) const LEADING: f64 = 1.2;
/// The room above and below the lines, rims included.
const PADDING: f64 = 6.0;
/// The room at each end of the text, in sizes.
const END_ROOM: f64 = 1.1;
/// How much of the border shows between the cartouche and a corner, at least.
const CLEARANCE: f64 = 10.0;
const SMALLEST_SIZE: f64 = 8.0;
const MOST_LINES: usize = 3;

/// In the border's own units. It is centred on the top side.
#[derive(Clone, Debug)]
pub(crate) struct Cartouche {
    pub lines: Vec<String>,
    pub size: f64,
    pub width: f64,
    pub height: f64,
    /// The distance of its lower edge from the map.
    pub inner: f64,
}

impl Cartouche {
    /// `None` if the title cannot be read at the size that would fit.
    pub(super) fn new(title: &Title, plan: &Plan, map: Area) -> Option<Self> {
        let (lines, size) = set(title, room(plan, map))?;
        let width = ((widest(&lines) + 2.0 * END_ROOM) * size).ceil();
        let mut height = (lines.len() as f64 * LEADING * size + 2.0 * PADDING).round();
        let least = plan.bands.iter().map(Band::inner).reduce(f64::min).unwrap_or(0.0);
        let greatest = plan.bands.iter().map(Band::outer).reduce(f64::max).unwrap_or(0.0);
        let labels = plan.bands.iter().filter(|band| band.kind == BandKind::Graticule);
        let inner = match labels.map(Band::outer).reduce(f64::max) {
            Some(_) if plan.is_inside => least - height + 1.0,
            Some(labels) => labels.max(((labels + greatest - height) / 2.0).round()),
            None => {
                // A sliver of the border above and below would look like a mistake.
                if greatest - least < height + 2.0 * PADDING {
                    height = height.max(greatest - least);
                }
                let centred = ((least + greatest - height) / 2.0).round();
                if plan.is_inside { centred.min(-height) } else { centred.max(least) }
            }
        };
        let fits = -inner < map.height / 2.0;
        fits.then_some(Self { lines, size, width, height, inner })
    }

    pub(crate) fn outer(&self) -> f64 {
        self.inner + self.height
    }
}

/// The length of the top side between its notches and corner boxes.
fn room(plan: &Plan, map: Area) -> f64 {
    let top = |band: &Band| map.contour(band.inner, band.notch).length(LegKind::Level);
    let mut room = plan.bands.iter().map(top).fold(map.width, f64::min);
    if let Some(boxes) = &plan.boxes {
        room = room.min(map.width + 2.0 * (boxes.centre - boxes.frame.extent) - boxes.size);
    }
    room - 2.0 * CLEARANCE
}

/// The lines and their size. A title shrinks by up to a quarter before it takes another line.
fn set(title: &Title, room: f64) -> Option<(Vec<String>, f64)> {
    let written: Vec<Vec<&str>> =
        title.text.trim().lines().map(|line| line.split_whitespace().collect()).collect();
    let ways: Vec<Vec<String>> = match written.as_slice() {
        [words] => (1..=MOST_LINES).map(|count| broken(words, count)).collect(),
        _ => vec![written.iter().map(|words| words.join(" ")).collect()],
    };
    let mut best = (Vec::new(), 0.0);
    for lines in ways {
        let size = title.size.min(room / (widest(&lines) + 2.0 * END_ROOM));
        if size >= 0.75 * title.size {
            return Some((lines, size));
        } else if size > best.1 {
            best = (lines, size);
        }
    }
    Some(best).filter(|&(_, size)| size >= SMALLEST_SIZE)
}

/// The words in at most `count` lines of about one length.
fn broken(words: &[&str], count: usize) -> Vec<String> {
    let spaced = |word: &str| lettering::width(word) + lettering::width(" ");
    let line_width = words.iter().map(|word| spaced(word)).sum::<f64>() / count as f64;
    let mut lines = vec![Vec::new(); count];
    let mut before = 0.0;
    for &word in words {
        // A word goes to the line in which its middle would lie.
        let line = ((before + spaced(word) / 2.0) / line_width) as usize;
        lines[line.min(count - 1)].push(word);
        before += spaced(word);
    }
    lines.iter().filter(|line| !line.is_empty()).map(|line| line.join(" ")).collect()
}

fn widest(lines: &[String]) -> f64 {
    lines.iter().map(|line| lettering::width(line)).fold(0.0, f64::max)
}
