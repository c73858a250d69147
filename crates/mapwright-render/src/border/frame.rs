//! Putting one border around a map.

use mapwright_border::{Border, Colour, Layout};
use mapwright_source::{Diagnostic, Error};
use resvg::tiny_skia::{BlendMode, FillRule, Mask, PathBuilder, Pixmap, PixmapPaint, Transform};

use super::canvas::{Canvas, SLACK, View};
use super::clip::Clip;
use super::framed::{self, Framed};
use super::map::{Content, MapImage};
use super::markup::{NAMESPACES, image_element, rectangle};
use super::options::{Format, Options};
use super::vector::{PaperUnit, Vector};
use crate::codes;
use crate::encode::Metadata;
use crate::limits::check_scale;

/// Draws a map within a border.
///
/// # Errors
///
/// Those of [`Border::layout_scaled`], if the border does not fit the map, and `bad-page` if the
/// margins leave no room. For a PNG or JPEG, `limit` if it
/// would have too many pixels, and `picture` if the scale is not above 0 or the pattern is too fine.
pub fn frame(border: &Border, map: &MapImage, options: &Options) -> Result<Framed, Error> {
    for resolution in options.scale.into_iter().chain(options.dots_an_inch) {
        check_scale(resolution)?;
    }
    let (width, height) = map.size();
    let thickness = options.thickness.unwrap_or_else(|| map.usual_thickness());
    let layout = border.layout_scaled(width, height, thickness)?;
    let canvas = Canvas::new(&layout, map, options)?;
    let clip = Clip::of(&layout);
    let mut warnings = Vec::from_iter(clip.as_ref().and_then(|clip| clip.hidden_labels(map)));
    let as_svg = |element: &str| {
        document(&layout, element, map.vector(), &canvas, options).map(String::into_bytes)
    };
    let bytes = match (&map.content, options.format) {
        (Content::Blank { fill, .. }, _)
            if options.page.is_none() && options.background.is_none() =>
        {
            return Framed::from_svg(layout.to_svg_filled(fill.unwrap_or(Colour::NONE)), options);
        }
        (Content::Blank { fill, size }, Format::Svg) => {
            let fill = fill.and_then(Colour::to_rgb);
            as_svg(&fill.map(|fill| rectangle((0.0, 0.0), *size, fill)).unwrap_or_default())?
        }
        (Content::Raster(raster), Format::Svg) => as_svg(&raster.svg()?)?,
        (Content::Vector(vector), Format::Svg) => as_svg(&vector.element)?,
        (_, Format::Png | Format::Jpeg) => {
            warnings.extend(map.pixel_warnings());
            warnings.extend(lost_detail(map, canvas.scale));
            let pixels = pixels(&layout, map, &canvas, options, &mut warnings)?;
            let mut metadata = metadata(map, canvas.scale);
            metadata.pixels_a_metre = canvas.pixels_a_metre().or(metadata.pixels_a_metre);
            framed::file(pixels, &metadata, options)?
        }
    };
    let is_blank = matches!(map.content, Content::Blank { .. });
    let hidden_corner = if is_blank { None } else { clip.map(|clip| clip.square) };
    Ok(Framed { bytes, warnings, hidden_corner })
}

/// An SVG document that holds the element `map` as it is, labels and all.
fn document(
    layout: &Layout,
    map: &str,
    vector: Option<&Vector>,
    canvas: &Canvas,
    options: &Options,
) -> Result<String, Error> {
    // The map may have been framed before, and then has ids like ours.
    let mut prefixes = (1..).map(|number| format!("border{number}"));
    let prefix = prefixes.find(|prefix| !map.contains(&format!("{prefix}-"))).unwrap_or_default();
    let border = layout.fragment(&prefix)?;
    let clip_id = border.clip_id();
    let View { left, top, width, height } = canvas.in_units();
    let view = format!(r#"viewBox="{left} {top} {width} {height}""#);
    let ground = options.ground().map(|colour| rectangle((left, top), (width, height), colour));
    let ground = ground.unwrap_or_default();
    let mut drawing = border.svg().to_owned();
    if vector.is_some_and(|vector| vector.styles_everything) {
        // In a document of its own, the border is out of the style sheet's reach.
        let alone = format!(
            r#"<svg {NAMESPACES} width="{width}" height="{height}" {view}>{drawing}</svg>"#
        );
        let image = image_element("image/svg+xml", alone.as_bytes(), (width, height));
        drawing = format!(
            "<clipPath id=\"{clip_id}\"><path d=\"{}\"/></clipPath>\n\
             <g transform=\"translate({left} {top})\" pointer-events=\"none\">{image}</g>\n",
            border.clip_path(),
        );
    }
    let unit = vector.and_then(|vector| vector.paper_unit);
    let unit = unit.unwrap_or(PaperUnit { name: "", user_units: 1.0 });
    let length =
        |side: f64| format!("{}{}", (side / unit.user_units * 1e4).round() / 1e4, unit.name);
    let (width, height) = match canvas.paper() {
        Some((width, height)) => (format!("{width}mm"), format!("{height}mm")),
        None => (length(width), length(height)),
    };
    let doctype = vector.map_or("", |vector| &vector.doctype);
    Ok(format!(
        "{doctype}<svg {NAMESPACES} width=\"{width}\" height=\"{height}\" {view}>\n\
         {ground}<g clip-path=\"url(#{clip_id})\">{map}</g>\n{drawing}</svg>\n"
    ))
}

/// The framed map. The map lies on whole pixels, so that at a scale of 1 none of its own changes.
fn pixels(
    layout: &Layout,
    map: &MapImage,
    canvas: &Canvas,
    options: &Options,
    warnings: &mut Vec<Diagnostic>,
) -> Result<Pixmap, Error> {
    let inside = map.pixels(canvas.scale, &options.limits)?;
    let (columns, rows) = (f64::from(inside.width()), f64::from(inside.height()));
    let (map_width, map_height) = map.size();
    let (x_scale, y_scale) = (columns / map_width, rows / map_height);
    let View { left, top, width, height } = canvas.in_pixels((columns, rows));
    // Not `-left`, which would print as "-0".
    let (map_x, map_y) = (0.0 - left, 0.0 - top);
    let border = format!(
        "<svg {NAMESPACES} width=\"{width}\" height=\"{height}\">\
         <g transform=\"matrix({x_scale} 0 0 {y_scale} {map_x} {map_y})\">{}</g></svg>",
        layout.fragment("border")?.svg(),
    );
    let mut picture = framed::draw(&border, 1.0, options, warnings)?;
    // Rounded outward, the cut leaves no gap beside a line that follows it.
    let outward = |at: f64, side: f64| {
        if at < side / 2.0 { (at + SLACK).floor() } else { (at - SLACK).ceil() }
    };
    let to_pixels = |(x, y): (f64, f64)| {
        (
            (map_x + outward(x * x_scale, columns)) as f32,
            (map_y + outward(y * y_scale, rows)) as f32,
        )
    };
    let outline = Vec::from_iter(layout.clip().unwrap_or_default().into_iter().map(to_pixels));
    let visible = mask(&picture, &outline);
    let beneath = PixmapPaint { blend_mode: BlendMode::DestinationOver, ..Default::default() };
    picture.draw_pixmap(
        map_x as i32,
        map_y as i32,
        inside.as_ref(),
        &beneath,
        Transform::identity(),
        visible.as_ref(),
    );
    Ok(picture)
}

/// The part of a picture within an outline. `None` without an outline.
fn mask(picture: &Pixmap, outline: &[(f32, f32)]) -> Option<Mask> {
    let (&(x, y), rest) = outline.split_first()?;
    let mut path = PathBuilder::new();
    path.move_to(x, y);
    for &(x, y) in rest {
        path.line_to(x, y);
    }
    let mut mask = Mask::new(picture.width(), picture.height())?;
    mask.fill_path(&path.finish()?, FillRule::Winding, false, Transform::identity());
    Some(mask)
}

/// What the framed pixels take over from the map. At any scale, its size on paper stays.
fn metadata(map: &MapImage, scale: f64) -> Metadata {
    const USER_UNITS_A_METRE: f64 = 96.0 / 0.0254;
    let mut metadata = Metadata::default();
    match &map.content {
        Content::Raster(raster) => metadata = raster.metadata.clone(),
        Content::Vector(vector) if vector.paper_unit.is_some() => {
            metadata.pixels_a_metre = Some((USER_UNITS_A_METRE, USER_UNITS_A_METRE));
        }
        _ => {}
    }
    metadata.pixels_a_metre = metadata.pixels_a_metre.map(|(x, y)| (x * scale, y * scale));
    metadata
}

fn lost_detail(map: &MapImage, scale: f64) -> Option<Diagnostic> {
    /// A smaller loss is hard to see.
    const NOTICEABLE: f64 = 1.2;
    let needed = map.finest_scale().filter(|&needed| needed > scale * NOTICEABLE)?;
    let warning =
        Diagnostic::warning(codes::LOST_DETAIL, "the map holds a picture finer than this PNG");
    Some(warning.with_file(map.path()).with_help(format!("a scale of {needed} keeps its detail")))
}
