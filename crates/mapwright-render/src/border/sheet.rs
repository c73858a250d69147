//! A contact sheet: many borders in a grid, each with its seed.

use std::collections::HashSet;

use mapwright_border::{Border, Colour, Layout};
use mapwright_source::Error;

use super::framed::Framed;
use super::map::{Content, MapImage};
use super::markup::{NAMESPACES, Size, png_element, rectangle};
use super::options::Options;
use crate::codes;
use crate::limits::check_scale;

const GUTTER: f64 = 12.0;
const LABEL_HEIGHT: f64 = 22.0;
const BLANK_MAP: Colour = Colour::rgb(0xe9, 0xed, 0xe6);

/// Strokes in a box 8 by 12. A font would make the sheet depend on the computer.
const DIGITS: [&str; 10] = [
    "M4 0Q0 0 0 6T4 12T8 6T4 0",
    "M1 3L5 0V12",
    "M0 3Q1 0 4 0T7.5 3Q7.5 5 0 12H8",
    "M0.5 0H7.5L3 5Q8 4.5 8 8.5Q8 12 4 12Q1 12 0 10",
    "M6 12V0L0 8.5H8",
    "M7.5 0H1.5L1 5.5Q8 3 8 8.5Q8 12 4 12Q1 12 0 10",
    "M6.5 0Q0 1 0 8Q0 12 4 12T8 8.5T4 5T0 8",
    "M0 0H8L3 12",
    "M4 5.5Q0.5 5 0.5 2.75T4 0T7.5 2.75T4 5.5Q0 6 0 9T4 12T8 9T4 5.5",
    "M1.5 12Q8 11 8 4Q8 0 4 0T0 3.5T4 7T8 4",
];

/// Draws borders side by side, each around a small copy of the map and above its number, which is
/// usually its seed.
///
/// ```
/// use mapwright_border::Border;
/// use mapwright_render::border::{Format, MapImage, Options, contact_sheet};
///
/// let borders = [(1, Border::parse("L(2, black)")?), (2, Border::parse("L(6, gold)")?)];
/// let map = MapImage::blank(800.0, 600.0, None);
/// let sheet = contact_sheet(&borders, &map, &Options::default().format(Format::Svg))?;
/// assert!(String::from_utf8_lossy(sheet.bytes()).contains("<title>seed 2</title>"));
/// # Ok::<(), mapwright_render::Error>(())
/// ```
///
/// # Errors
///
/// `nothing-to-draw` without any border. Otherwise as [`frame`](super::frame()).
pub fn contact_sheet(
    borders: &[(u64, Border)],
    map: &MapImage,
    options: &Options,
) -> Result<Framed, Error> {
    check_scale(options.scale.unwrap_or(1.0))?;
    if borders.is_empty() {
        return Err(Error::new(codes::NOTHING_TO_DRAW, "a contact sheet needs a border"));
    }
    let (width, height) = options.sheet_map_size.unwrap_or_else(|| small_size(map.size()));
    let layouts = borders.iter().map(|(_, border)| lay_out(border, map, (width, height), options));
    let layouts = layouts.collect::<Result<Vec<_>, _>>()?;
    let margin = layouts.iter().map(Layout::extent).fold(0.0, f64::max).ceil() + GUTTER;
    let (cell_width, cell_height) = (width + 2.0 * margin, height + 2.0 * margin + LABEL_HEIGHT);
    let columns = columns(borders.len(), (cell_width, cell_height));
    let rows = borders.len().div_ceil(columns);
    let size = (cell_width * columns as f64, cell_height * rows as f64);
    let mut svg = opening(size, &small_map(map, (width, height), options)?, options.background);
    let mut seen = HashSet::new();
    for (index, ((seed, _), layout)) in borders.iter().zip(&layouts).enumerate() {
        let x = (index % columns) as f64 * cell_width + margin;
        let y = (index / columns) as f64 * cell_height + margin;
        // Two borders may have one number, but must not share their ids.
        let prefix = if seen.insert(seed) { format!("seed{seed}") } else { format!("cell{index}") };
        let border = layout.fragment(&prefix)?;
        let label = label(*seed, width / 2.0, height + layout.side_extent() + 7.0);
        svg += &format!(
            "<g transform=\"translate({x} {y})\">\n\
             <use xlink:href=\"#map\" clip-path=\"url(#{})\"/>\n{}{label}</g>\n",
            border.clip_id(),
            border.svg(),
        );
    }
    let mut sheet = Framed::from_svg(svg + "</svg>\n", options)?;
    // Exact colours do not matter on a sheet, but a label or an image that is missing does.
    if map.vector().is_some() {
        sheet.warnings.extend(map.pixel_warnings());
    }
    Ok(sheet)
}

/// A small map with ornament at full size shows it best. Should that not fit, the whole shrinks.
fn lay_out(
    border: &Border,
    map: &MapImage,
    (width, height): Size,
    options: &Options,
) -> Result<Layout, Error> {
    let thickness = options.thickness.unwrap_or_else(|| map.usual_thickness());
    let (map_width, _) = map.size();
    border
        .layout_scaled(width, height, thickness / map.usual_thickness())
        .or_else(|_| border.layout_scaled(width, height, thickness * width / map_width))
}

/// The map's shape, at about the area of 360 by 270.
fn small_size((width, height): (f64, f64)) -> (f64, f64) {
    const LONGEST_SIDE: f64 = 900.0;
    let factor = (360.0 * 270.0 / (width * height)).sqrt().min(LONGEST_SIDE / width.max(height));
    ((width * factor).round().max(1.0), (height * factor).round().max(1.0))
}

/// The number that makes the sheet about as wide as it is high, with few empty cells.
fn columns(count: usize, (width, height): (f64, f64)) -> usize {
    let square = ((count as f64 * height / width).sqrt().round() as usize).clamp(1, count);
    let near = square..=(square + 1).min(count);
    near.min_by_key(|columns| count.next_multiple_of(*columns)).unwrap_or(square)
}

fn small_map(map: &MapImage, (width, height): Size, options: &Options) -> Result<String, Error> {
    let Content::Blank { fill, .. } = map.content else {
        let pixels =
            map.thumbnail(width.max(height) * options.scale.unwrap_or(1.0), &options.limits)?;
        return png_element(pixels, (width, height));
    };
    // As numbers, since not every viewer knows every name.
    let fill = match fill.unwrap_or(BLANK_MAP).to_rgb() {
        Some([red, green, blue]) => Colour::rgb(red, green, blue),
        None => Colour::NONE,
    };
    Ok(format!(r#"<rect width="{width}" height="{height}" fill="{fill}"/>"#))
}

fn opening((width, height): Size, map: &str, background: Option<Colour>) -> String {
    let ground = match background.map(Colour::to_rgb) {
        None => format!("<rect width=\"{width}\" height=\"{height}\" fill=\"white\"/>\n"),
        Some(None) => String::new(),
        Some(Some(colour)) => rectangle((0.0, 0.0), (width, height), colour),
    };
    format!(
        "<svg {NAMESPACES} width=\"{width}\" height=\"{height}\" viewBox=\"0 0 {width} {height}\">\n\
         <defs><g id=\"map\">{map}</g></defs>\n{ground}"
    )
}

fn label(seed: u64, centre: f64, top: f64) -> String {
    const ADVANCE: f64 = 11.0;
    let digits = seed.to_string();
    let left = centre - digits.len() as f64 * ADVANCE / 2.0;
    let mut svg = format!(
        "<g fill=\"none\" stroke=\"#444\" stroke-width=\"1.5\" stroke-linecap=\"round\" \
         stroke-linejoin=\"round\"><title>seed {seed}</title>"
    );
    for (place, digit) in digits.bytes().enumerate() {
        let (x, strokes) = (left + place as f64 * ADVANCE, DIGITS[usize::from(digit - b'0')]);
        svg += &format!(r#"<path transform="translate({x} {top})" d="{strokes}"/>"#);
    }
    svg + "</g>\n"
}
