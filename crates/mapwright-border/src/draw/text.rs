//! Lines of text. This is the one place where a user's text reaches the SVG, and it is escaped here.

use super::svg::Coordinate;
use crate::colour::Colour;
use crate::layout::contour::Point;
use crate::layout::lettering;

/// Fonts with the widths of Times.
const FAMILY: &str = "'Times New Roman',Times,'Liberation Serif',Tinos,serif";
/// How far the baseline lies below the middle of a capital, in sizes.
const BASELINE: f64 = 0.32;

#[derive(Clone, Copy)]
pub(super) struct Pen {
    pub size: f64,
    pub colour: Colour,
}

impl Pen {
    /// `text`, centred on a point and turned clockwise by `degrees`.
    pub(super) fn line(self, text: &str, (x, y): Point, degrees: i32) -> String {
        let length = lettering::width(text) * self.size;
        let [x, y, left, baseline, length, size] =
            [x, y, -length / 2.0, BASELINE * self.size, length, self.size].map(Coordinate);
        let text = text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
        // As a style, since a map's own rules for `text` would overrule attributes.
        let style = format!(
            "font-family:{FAMILY};font-size:{size}px;font-style:normal;font-weight:normal;\
             text-anchor:start;fill:{};stroke:none",
            self.colour.unnamed()
        );
        format!(
            "<text transform=\"translate({x} {y}) rotate({degrees})\" x=\"{left}\" y=\"{baseline}\" \
             textLength=\"{length}\" lengthAdjust=\"spacingAndGlyphs\" style=\"{style}\">{text}</text>\n"
        )
    }
}
