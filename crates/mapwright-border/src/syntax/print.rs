//! From the tree back to text.

use std::fmt::{Display, Formatter, Result};

use super::{CornerStyle, Element, Graticule, Item, Paint, Shape, ShapeKind, Title};

/// Displays its entries with a space between them.
pub(crate) struct Spaced<'a, T>(pub &'a [T]);

impl<T: Display> Display for Spaced<'_, T> {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        for (index, entry) in self.0.iter().enumerate() {
            write!(f, "{}{entry}", if index == 0 { "" } else { " " })?;
        }
        Ok(())
    }
}

impl Display for Element {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        match self {
            Self::Line { width, paint } => write!(f, "L({width},{paint})"),
            Self::Space(distance) => write!(f, "VS({distance})"),
            Self::Pattern(items) => write!(f, "[{}]", Spaced(items)),
            Self::Knot { width, cord, colour } => write!(f, "K({width},{cord},\"{colour}\")"),
            Self::Save(elements) => write!(f, "({})", Spaced(elements)),
            Self::Recall => f.write_str("$"),
            Self::Underlay(elements) => write!(f, "{{{}}}", Spaced(elements)),
            Self::Title(title) => title.fmt(f),
            Self::Graticule(graticule) => graticule.fmt(f),
            Self::Inside => f.write_str("INSIDE"),
            Self::Corners(style) => style.fmt(f),
            Self::CornerBoxes { size, colour, elements } => {
                write!(f, "C({size},\"{colour}\",{})", Spaced(elements))
            }
        }
    }
}

impl Display for Title {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        let text = self.text.replace('\\', "\\\\").replace('"', "\\\"").replace('\n', "\\n");
        match self.colours() {
            Some((ink, ground)) => {
                write!(f, "TITLE(\"{text}\",{},\"{ink}\",\"{ground}\")", self.size)
            }
            None if self.size == Self::USUAL_SIZE => write!(f, "TITLE(\"{text}\")"),
            None => write!(f, "TITLE(\"{text}\",{})", self.size),
        }
    }
}

impl Display for Graticule {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        let Self { west, south, east, north, step, is_plain } = self;
        let units = if *is_plain { ",UNITS" } else { "" };
        write!(f, "GRATICULE({west},{south},{east},{north},{step}{units})")
    }
}

impl Display for CornerStyle {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        match self {
            Self::Mitre => f.write_str("O(MITER)"),
            Self::Offset(None) => f.write_str("O(SQOFFSET)"),
            Self::Offset(Some(size)) => write!(f, "O(SQOFFSET,{size})"),
            Self::Clip => f.write_str("O(CLIP,SQOFFSET)"),
            Self::ClipAt { distance, size } => write!(f, "O(CLIP,SQOFFSET,{distance},{size})"),
        }
    }
}

impl Display for Item {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        match self {
            Self::Shape(shape) => shape.fmt(f),
            Self::Space(length) => write!(f, "HS({length})"),
            Self::Stack(shapes) => write!(f, "{{{}}}", Spaced(shapes)),
        }
    }
}

impl Display for Shape {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        let Self { kind, width, length, outline, outline_width, fill } = self;
        write!(f, "{kind}({width},{length},\"{outline}\",{outline_width},{fill})")
    }
}

impl Display for ShapeKind {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        f.write_str(match self {
            Self::Bar => "B",
            Self::Diamond => "D",
            Self::Ellipse => "E",
        })
    }
}

impl Display for Paint {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        match self {
            Self::Colour(colour) => write!(f, "\"{colour}\""),
            Self::Gradient(stops) => {
                let stops: Vec<String> = stops.iter().map(|stop| format!("\"{stop}\"")).collect();
                write!(f, "G({})", stops.join(","))
            }
        }
    }
}
