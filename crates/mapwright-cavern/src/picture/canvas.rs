//! An SVG drawing of a map, with a legend of whatever was drawn.

use super::font::{ADVANCE, glyph};
use crate::geometry::Point;
use crate::grid::Pos;

/// Pixels to a tile.
const TILE: i32 = 10;
const PANEL_LETTERS: usize = 18;
/// Pixels to a dot of the font.
const DOT: i32 = 2;
const LINE: i32 = 20;
const PADDING: i32 = 12;
pub(super) const BACKGROUND: &str = "#17151c";

/// A mark that fits a tile.
#[derive(Clone, Copy)]
pub(super) enum Mark {
    Fill,
    Square,
    Dot,
    Disc,
    Cross,
    Corner,
    Frame,
    Pointer,
}

impl Mark {
    /// Its outline, from the tile's top left corner.
    fn path(self) -> &'static str {
        match self {
            Self::Fill => "h10v10h-10z",
            Self::Square => "m1 1h8v8h-8z",
            Self::Dot => "m4 3h2v1h1v2h-1v1h-2v-1h-1v-2h1z",
            Self::Disc => "m3 1h4v1h1v1h1v4h-1v1h-1v1h-4v-1h-1v-1h-1v-4h1v-1h1z",
            Self::Cross => "m4 2h2v2h2v2h-2v2h-2v-2h-2v-2h2z",
            Self::Corner => "h3v1h-1v1h-1v1h-1z",
            Self::Frame => "h10v10h-10zm2 2v6h6v-6z",
            Self::Pointer => "m-1 0h12v2h-1v2h-1v2h-1v2h-2v2h-2v-2h-2v-2h-1v-2h-1v-2h-1z",
        }
    }
}

pub(super) struct Canvas {
    rows: i32,
    cols: i32,
    body: String,
    caption: Vec<String>,
    legend: Vec<(String, String, Mark)>,
}

impl Canvas {
    pub(super) fn new(rows: i32, cols: i32) -> Self {
        Self { rows, cols, body: String::new(), caption: Vec::new(), legend: Vec::new() }
    }

    /// Adds text above the legend, wrapped to fit.
    pub(super) fn caption(&mut self, text: &str) {
        const MOST_LINES: usize = 6;
        let mut lines = vec![String::new()];
        for word in text.split_whitespace() {
            let word: String = word.chars().take(PANEL_LETTERS).collect();
            match lines.last_mut() {
                Some(line) if line.is_empty() => *line = word,
                Some(line) if line.chars().count() + word.chars().count() < PANEL_LETTERS => {
                    *line += &format!(" {word}")
                }
                _ => lines.push(word),
            }
        }
        self.caption.extend(lines.into_iter().take(MOST_LINES));
    }

    /// Draws a mark on each tile. If there is any, a `label` that is not empty goes in the legend.
    pub(super) fn marks(
        &mut self,
        label: &str,
        colour: &str,
        mark: Mark,
        tiles: impl IntoIterator<Item = Pos>,
    ) {
        self.mark_all(label, colour, mark, tiles.into_iter().collect());
    }

    fn mark_all(&mut self, label: &str, colour: &str, mark: Mark, tiles: Vec<Pos>) {
        let mut tiles = tiles
            .into_iter()
            .filter(|at| (0..self.rows).contains(&at.row) && (0..self.cols).contains(&at.col))
            .peekable();
        let mut path = String::new();
        while let Some(at) = tiles.next() {
            path += &format!("M{} {}", at.col * TILE, at.row * TILE);
            let mut run = 1;
            while matches!(mark, Mark::Fill) && tiles.next_if_eq(&at.offset(0, run)).is_some() {
                run += 1;
            }
            match run {
                1 => path += mark.path(),
                _ => path += &format!("h{0}v{TILE}h-{0}z", run * TILE),
            }
        }
        self.shape(label, colour, mark, &path, &format!("fill='{colour}'"));
    }

    /// Outlines the region of `tiles`, for which `inside` is true.
    pub(super) fn outline(
        &mut self,
        label: &str,
        colour: &str,
        tiles: impl IntoIterator<Item = Pos>,
        inside: impl Fn(Pos) -> bool,
    ) {
        let mut path = String::new();
        for at in tiles {
            let edges = [(0, 0, 'h'), (0, 1, 'v'), (1, 0, 'h'), (0, 0, 'v')];
            for (_, (row, col, way)) in
                at.sides().into_iter().zip(edges).filter(|edge| !inside(edge.0))
            {
                path += &format!("M{} {}{way}{TILE}", (at.col + col) * TILE, (at.row + row) * TILE);
            }
        }
        self.shape(
            label,
            colour,
            Mark::Frame,
            &path,
            &format!("stroke='{colour}' stroke-width='2' stroke-linecap='square'"),
        );
    }

    /// Draws lines through points, `width` tiles thick. A line of one point is a disc.
    pub(super) fn lines(&mut self, label: &str, colour: &str, width: f64, lines: Vec<Vec<Point>>) {
        let pixel = |tiles: f64| (tiles + 0.5) * f64::from(TILE);
        let mut path = String::new();
        for line in lines {
            for (index, point) in line.iter().chain(line.last()).enumerate() {
                path += &format!(
                    "{}{:.1} {:.1}",
                    if index == 0 { 'M' } else { 'L' },
                    pixel(point.col),
                    pixel(point.row)
                );
            }
        }
        let width = width * f64::from(TILE);
        let style = format!(
            "fill='none' stroke='{colour}' stroke-width='{width:.1}' stroke-linecap='round' \
             stroke-linejoin='round'"
        );
        self.shape(label, colour, Mark::Disc, &path, &style);
    }

    fn shape(&mut self, label: &str, colour: &str, mark: Mark, path: &str, style: &str) {
        if path.is_empty() {
            return;
        }
        self.body += &format!("<path {style} d='{path}'/>\n");
        if !label.is_empty() && self.legend.iter().all(|entry| entry.0 != label) {
            self.legend.push((label.into(), colour.into(), mark));
        }
    }

    pub(super) fn finish(self) -> String {
        let left = self.cols * TILE + PADDING;
        let mut top = PADDING;
        let mut letters = String::new();
        let mut swatches = String::new();
        for line in &self.caption {
            letters += &lettering(line, left, top);
            top += LINE;
        }
        top += LINE / 2;
        for (label, colour, mark) in &self.legend {
            swatches += &format!("<path fill='#5c5866' d='M{left} {top}h14v14h-14z'/>");
            swatches +=
                &format!("<path fill='{colour}' d='M{} {}{}'/>\n", left + 2, top + 2, mark.path());
            letters += &lettering(label, left + LINE + DOT, top);
            top += LINE;
        }
        let width = left + PANEL_LETTERS as i32 * ADVANCE * DOT + PADDING;
        let height = (self.rows * TILE).max(top + PADDING);
        format!(
            "<svg xmlns='http://www.w3.org/2000/svg' width='{width}' height='{height}' viewBox='0 \
             0 {width} {height}'>\n<path fill='{BACKGROUND}' d='M0 \
             0h{width}v{height}H0z'/>\n{}{swatches}<path fill='#e6e2ee' d='{letters}'/>\n</svg>\n",
            self.body
        )
    }
}

/// The dots of a line of text, as a path. A user's text reaches the SVG in no other way.
fn lettering(text: &str, left: i32, top: i32) -> String {
    let mut path = String::new();
    for (place, letter) in (0..).zip(text.chars()) {
        for (row, dots) in (0..).zip(glyph(letter)) {
            for col in (0..ADVANCE).filter(|col| dots >> col & 1 == 1) {
                let (x, y) = (left + (place * ADVANCE + col) * DOT, top + row * DOT);
                path += &format!("M{x} {y}h{DOT}v{DOT}h-{DOT}z");
            }
        }
    }
    path
}
