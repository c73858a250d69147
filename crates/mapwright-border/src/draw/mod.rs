//! From a layout to SVG.
//!
//! Bands are painted in order, in the border's own units. Whatever repeats is defined once and then
//! placed with `<use>`, so the text hardly grows with the map.

mod figure;
mod graticule;
mod knot;
mod line;
mod mitre;
mod pattern;
mod svg;
mod text;
mod title;

use mapwright_source::{Diagnostic, Error};

use crate::bands::band::{Band, BandKind};
use crate::bands::motif::is_scale;
use crate::bands::palette::Palette;
use crate::bands::plan::CornerBoxes;
use crate::codes;
use crate::colour::Colour;
use crate::layout::Layout;
use crate::layout::axis::Axis;
use crate::layout::contour::Area;
use graticule::Graduation;
use svg::{Coordinate, Definitions, Outline, placed, put};

const XLINK: &str = r#"xmlns:xlink="http://www.w3.org/1999/xlink""#;

impl Layout {
    /// An SVG document of the border alone, transparent where nothing is painted.
    ///
    /// The map's top left corner is at (0, 0) of its view box.
    pub fn to_svg(&self) -> String {
        document(self, Colour::NONE)
    }

    /// An SVG document in which the visible part of the map is painted in one colour.
    pub fn to_svg_filled(&self, map_colour: Colour) -> String {
        document(self, map_colour)
    }

    /// The border as a piece of SVG to lay over a map of your own.
    ///
    /// Every id in it starts with `id_prefix`, so give each border in a document a different one.
    ///
    /// # Errors
    ///
    /// `bad-prefix` unless the prefix is an ASCII letter or `_`, then letters, digits, `_` and `-`.
    pub fn fragment(&self, id_prefix: &str) -> Result<Fragment, Error> {
        Fragment::new(self, id_prefix)
    }
}

/// A border to put into an SVG document of your own, in which the map's top left is at (0, 0).
///
/// ```
/// use mapwright_border::Border;
///
/// let layout = Border::parse(r#"O(CLIP, SQOFFSET) L(4, "navy")"#)?.layout(400.0, 300.0)?;
/// let border = layout.fragment("frame")?;
/// let svg = format!(
///     r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="-4 -4 408 308">
///          <image href="map.png" width="400" height="300" clip-path="url(#{})"/>{}
///        </svg>"#,
///     border.clip_id(),
///     border.svg(),
/// );
/// # assert!(svg.contains(r#"<clipPath id="frame-map">"#));
/// # Ok::<(), mapwright_border::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fragment {
    svg: String,
    clip_id: String,
    clip_path: String,
}

impl Fragment {
    fn new(layout: &Layout, prefix: &str) -> Result<Self, Error> {
        let starts_well =
            prefix.starts_with(|first: char| first.is_ascii_alphabetic() || first == '_');
        let is_plain = |letter: char| letter.is_ascii_alphanumeric() || matches!(letter, '_' | '-');
        if !starts_well || !prefix.chars().all(is_plain) {
            return Err(Diagnostic::error(
                codes::BAD_PREFIX,
                format!("{prefix:?} cannot start an id"),
            )
            .with_help("use an ASCII letter or `_`, then letters, digits, `_` and `-`")
            .into());
        }
        let clip_id = format!("{prefix}-map");
        let clip_path = visible_map(layout);
        let clip = format!("<clipPath id=\"{clip_id}\"><path d=\"{clip_path}\"/></clipPath>\n");
        Ok(Self { svg: group(layout, prefix, &clip), clip_id, clip_path })
    }

    /// One `<g>` element that holds the border and the definitions that it needs. Put it after
    /// the map.
    pub fn svg(&self) -> &str {
        &self.svg
    }

    /// The id of a `<clipPath>` in [`svg`](Self::svg) that outlines the visible part of the map.
    /// If the border hides nothing, that is the map's rectangle.
    pub fn clip_id(&self) -> &str {
        &self.clip_id
    }

    /// The same outline as SVG path data.
    pub fn clip_path(&self) -> &str {
        &self.clip_path
    }
}

fn document(layout: &Layout, map_colour: Colour) -> String {
    let (width, height) = layout.map_size();
    let extent = layout.extent();
    let corner = Coordinate(-extent);
    let [width, height] = [width, height].map(|side| Coordinate(side + 2.0 * extent));
    let size = format!(r#"width="{width}" height="{height}""#);
    let view = format!(r#"viewBox="{corner} {corner} {width} {height}""#);
    let mut svg = format!("<svg xmlns=\"http://www.w3.org/2000/svg\" {size} {view}>\n");
    if !map_colour.is_none() {
        put!(svg, "<path d=\"{}\" fill=\"{}\"/>\n", visible_map(layout), map_colour.unnamed());
    }
    svg + &group(layout, "mbdl", "") + "</svg>\n"
}

fn visible_map(layout: &Layout) -> String {
    let (width, height) = layout.map_size();
    let whole = || Area { width, height }.contour(0.0, 0.0).vertices();
    Outline(&layout.clip().unwrap_or_else(whole)).to_string()
}

fn group(layout: &Layout, prefix: &str, more_definitions: &str) -> String {
    let mut definitions = Definitions::new(prefix);
    let plan = &layout.plan;
    let map = layout.area;
    let graduation = plan.graticule.as_ref().map(|graticule| Graduation {
        map,
        axes: Axis::both(&graticule.part, map),
        palette: Palette::of(&plan.bands),
    });
    let mut body = bands(&plan.bands, map, graduation.as_ref(), &mut definitions);
    if let Some(boxes) = &plan.boxes {
        body += &corner_boxes(boxes, map, &mut definitions);
    }
    if let (Some(title), Some(cartouche)) = (&plan.title, &layout.cartouche) {
        body += &title::draw(&title.part, cartouche, Palette::of(&plan.bands), map);
    }
    if layout.scale != 1.0 {
        body = format!("<g transform=\"scale({})\">\n{body}</g>\n", layout.scale);
    }
    let mut svg = format!("<g {XLINK} stroke=\"none\">\n");
    if !(more_definitions.is_empty() && definitions.text().is_empty()) {
        put!(svg, "<defs>\n{more_definitions}{}</defs>\n", definitions.text());
    }
    svg + &body + "</g>\n"
}

fn bands(
    bands: &[Band],
    area: Area,
    graduation: Option<&Graduation>,
    definitions: &mut Definitions,
) -> String {
    let mut svg = String::new();
    for (index, band) in bands.iter().enumerate() {
        let middle = area.contour(band.middle(), band.notch);
        svg += &line::joints(band, &bands[index + 1..], area);
        match &band.kind {
            BandKind::Line(paint) => svg += &line::draw(band, paint, area, definitions),
            BandKind::Graticule => {
                svg.extend(graduation.map(|graduation| graduation.labels(band, bands)))
            }
            BandKind::Pattern(items) => {
                if let Some(graduation) = graduation
                    && is_scale(items)
                {
                    svg += &graduation.scale(band, items, definitions);
                } else if let Some(motif) = &band.motif {
                    svg += &pattern::draw(motif, middle, definitions);
                }
            }
            &BandKind::Knot { cord, colour } => {
                svg += &knot::draw(band.width, cord, colour, middle, definitions);
            }
        }
        svg.push('\n');
    }
    svg
}

fn corner_boxes(boxes: &CornerBoxes, map: Area, definitions: &mut Definitions) -> String {
    let square = Area { width: boxes.size, height: boxes.size };
    let mut one = String::new();
    if !boxes.colour.is_none() {
        let ground = square.contour(line::ground_extent(&boxes.frame), 0.0).vertices();
        put!(one, "<path d=\"{}\" fill=\"{}\"/>\n", Outline(&ground), boxes.colour.unnamed());
    }
    one += &bands(&boxes.frame.bands, square, None, definitions);
    let id = definitions.group(&one);
    let half = boxes.size / 2.0;
    let centres = map.contour(boxes.centre, 0.0).vertices().into_iter();
    centres.map(|(x, y)| placed(&id, (x - half, y - half), (1.0, 0.0), (0.0, 1.0)) + "\n").collect()
}
