//! Landslides and erosion.

use nom::Parser;
use nom::character::complete::char;
use nom::combinator::{cond, opt};
use nom::sequence::preceded;

use super::syntax::{number, positions, push_number, whole_text};
use crate::grid::Pos;

/// Tiles that slide, or erode, with the same timing.
#[derive(Clone, Debug, PartialEq)]
pub struct Hazard {
    pub(crate) interval: f64,
    pub(crate) delay: Option<f64>,
    pub(crate) tiles: Vec<Pos>,
}

impl Hazard {
    /// The seconds between landslides, or between stages of erosion. The game waits up to twice
    /// as long.
    pub fn interval(&self) -> f64 {
        self.interval
    }

    /// The seconds before erosion begins. Landslides have none.
    pub fn delay(&self) -> Option<f64> {
        self.delay
    }

    /// The tiles.
    pub fn tiles(&self) -> &[Pos] {
        &self.tiles
    }

    /// These two sections alone put the column before the row.
    pub(crate) fn parse(line: &str, erosion: bool) -> Option<Self> {
        let delay = cond(erosion, opt(preceded(char('/'), number)));
        let (interval, delay, tiles) =
            whole_text((number, delay, preceded(char(':'), positions)).parse(line))?;
        let tiles = tiles.into_iter().map(|at| Pos::new(at.col, at.row)).collect();
        Some(Self { interval, delay: delay.flatten(), tiles })
    }

    pub(crate) fn write(&self, out: &mut String) {
        let seconds =
            |time: f64| if time.fract() == 0.0 { format!("{time}.0") } else { time.to_string() };
        out.push_str(&seconds(self.interval));
        if let Some(delay) = self.delay {
            out.push('/');
            out.push_str(&seconds(delay));
        }
        out.push(':');
        for at in &self.tiles {
            push_number(out, at.col.into());
            out.push(',');
            push_number(out, at.row.into());
            out.push('/');
        }
    }
}

/// Lists a tile under a timing, on the one line that the game allows that timing.
pub(crate) fn enlist(lines: &mut Vec<Hazard>, at: Pos, interval: f64, delay: Option<f64>) {
    let tenths = |time: f64| (time * 10.0).round() / 10.0 + 0.0;
    let (interval, delay) = (tenths(interval), delay.map(tenths));
    match lines.iter_mut().find(|line| line.interval == interval && line.delay == delay) {
        Some(line) => line.tiles.push(at),
        None => lines.push(Hazard { interval, delay, tiles: vec![at] }),
    }
}

pub(crate) fn delist(lines: &mut Vec<Hazard>, at: Pos) {
    lines.retain_mut(|line| {
        line.tiles.retain(|&listed| listed != at);
        !line.tiles.is_empty()
    });
}
