//! Writing SVG. Only numbers, colours and checked ids reach this part, so nothing needs escaping.

use std::collections::BTreeMap;
use std::fmt::{self, Display, Write};

use crate::colour::Colour;
use crate::layout::contour::Point;
use crate::syntax::Paint;

/// Appends formatted text to a `String`, which cannot fail.
macro_rules! put {
    ($text:expr, $($format:tt)*) => {{
        use std::fmt::Write as _;
        let _ = write!($text, $($format)*);
    }};
}
pub(super) use put;

/// Displays a coordinate to four decimals.
#[derive(Clone, Copy)]
pub(super) struct Coordinate(pub f64);

impl Display for Coordinate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // Adding zero turns -0 into 0.
        write!(f, "{}", (self.0 * 1e4).round() / 1e4 + 0.0)
    }
}

/// Displays a point as `x y`.
pub(super) struct At(pub Point);

impl Display for At {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self((x, y)) = *self;
        write!(f, "{} {}", Coordinate(x), Coordinate(y))
    }
}

/// Displays points as closed path data.
pub(super) struct Outline<'a>(pub &'a [Point]);

impl Display for Outline<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, &point) in self.0.iter().enumerate() {
            write!(f, "{}{}", if index == 0 { 'M' } else { ' ' }, At(point))?;
        }
        f.write_char('Z')
    }
}

/// A `<use>` of `id` whose x and y axes point along `x` and `y`.
pub(super) fn placed(id: &str, origin: Point, x: Point, y: Point) -> String {
    let (origin, x, y) = (At(origin), At(x), At(y));
    format!(r##"<use xlink:href="#{id}" transform="matrix({x} {y} {origin})"/>"##)
}

/// A `<use>` of `id`, moved along the x axis.
pub(super) fn shifted(id: &str, x: f64) -> String {
    format!(r##"<use xlink:href="#{id}" x="{}"/>"##, Coordinate(x))
}

/// The `<defs>` of a drawing. Whatever is defined twice is written once.
pub(super) struct Definitions<'a> {
    prefix: &'a str,
    text: String,
    /// By the text of the element without its id.
    ids: BTreeMap<String, String>,
}

impl<'a> Definitions<'a> {
    pub(super) fn new(prefix: &'a str) -> Self {
        Self { prefix, text: String::new(), ids: BTreeMap::new() }
    }

    pub(super) fn text(&self) -> &str {
        &self.text
    }

    /// Defines `<tag attributes>content</tag>`, and gives its id.
    pub(super) fn define(&mut self, tag: &str, attributes: &str, content: &str) -> String {
        let number = self.ids.len();
        let rest = format!("{attributes}>{content}</{tag}>");
        let id = self.ids.entry(rest).or_insert_with_key(|rest| {
            let id = format!("{}-{number}", self.prefix);
            put!(self.text, "<{tag} id=\"{id}\"{rest}\n");
            id
        });
        id.clone()
    }

    pub(super) fn group(&mut self, content: &str) -> String {
        self.define("g", "", content)
    }

    /// The value of `fill` for something `width` wide, centred on the x axis, with y outward.
    pub(super) fn fill(&mut self, paint: &Paint, width: f64) -> String {
        match paint {
            Paint::Colour(colour) => colour.unnamed().to_string(),
            Paint::Gradient(colours) => format!("url(#{})", self.gradient(colours, width)),
        }
    }

    fn gradient(&mut self, colours: &[Colour], width: f64) -> String {
        let mut stops = String::new();
        for (index, colour) in colours.iter().enumerate() {
            let offset = Coordinate(index as f64 / (colours.len() - 1) as f64);
            put!(stops, r#"<stop offset="{offset}" stop-color="{}"/>"#, colour.unnamed());
        }
        let (from, to) = (Coordinate(-width / 2.0), Coordinate(width / 2.0));
        let axis =
            format!(r#" gradientUnits="userSpaceOnUse" x1="0" y1="{from}" x2="0" y2="{to}""#);
        self.define("linearGradient", &axis, &stops)
    }

    /// `count` copies of `id` along the x axis, `step` apart from `start` on.
    ///
    /// Copies are bundled, and the bundles bundled, so the text grows with the count's logarithm.
    pub(super) fn row(&mut self, id: &str, start: f64, step: f64, count: u64) -> String {
        const BUNDLE: u64 = 6;
        let copies = |from: u64, to: u64, origin: f64| -> String {
            (from..to).map(|index| shifted(id, origin + index as f64 * step)).collect()
        };
        if count < 2 * BUNDLE {
            return copies(0, count, start);
        }
        let bundle = self.group(&copies(0, BUNDLE, 0.0));
        self.row(&bundle, start, step * BUNDLE as f64, count / BUNDLE)
            + &copies(count - count % BUNDLE, count, start)
    }
}
