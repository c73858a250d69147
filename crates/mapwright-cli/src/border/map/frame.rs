//! Putting a border around the user's map.

use std::path::Path;

use mapwright::border::{Diagnostic, Error, Layout};
use resvg::tiny_skia::{BlendMode, FillRule, Mask, PathBuilder, Pixmap, PixmapPaint, Transform};

use super::raster::Metadata;
use super::vector::Vector;
use super::{Content, Image, draw_svg, image_element};
use crate::shell;

const NAMESPACES: &str =
    r#"xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink""#;

impl Image {
    /// Tells the user what offset corners hide. Only an SVG map says where its labels are.
    pub(crate) fn warn_of_clip(&self, layout: &Layout) {
        const MOST_NAMED: usize = 5;
        let Some(&(square, strip)) = layout.clip().as_deref().and_then(<[_]>::first) else {
            return;
        };
        let (width, height) = self.size();
        let is_hidden = |(x, y): (f32, f32)| {
            let inward = |at: f32, side: f64| f64::from(at).min(side - f64::from(at)).max(0.0);
            let (x, y) = (inward(x, width), inward(y, height));
            x.max(y) < square || x.min(y) < strip
        };
        let mut hidden = Vec::new();
        if let Content::Vector(vector) = &self.content {
            for (text, at) in vector.labels() {
                let mut corners = [at.left(), at.right()]
                    .into_iter()
                    .flat_map(|x| [(x, at.top()), (x, at.bottom())]);
                hidden.extend(corners.any(is_hidden).then(|| format!("{text:?}")));
            }
        }
        hidden.truncate(MOST_NAMED);
        let advice = "to keep the whole map, generate with --set corners=plain, or leave out CLIP";
        if hidden.is_empty() {
            shell::note(format_args!(
                "the border hides {square:.0}x{square:.0} at each corner; {advice}"
            ));
        } else {
            let message = format!("the border cuts off these labels: {}", hidden.join(", "));
            self.warn([Diagnostic::warning("hidden-labels", message).with_help(advice)]);
        }
    }

    /// An SVG document that holds the map as it is, labels and all.
    pub(crate) fn framed_svg(&self, layout: &Layout, output: &Path) -> Result<String, Error> {
        let (vector, map) = match &self.content {
            Content::Raster(raster) => (None, raster.svg()?),
            Content::Vector(vector) => (Some(&**vector), vector.element.clone()),
        };
        self.warn(vector.and_then(|vector| self.stranded_link(vector, output)));
        // The map may have been framed before.
        let mut prefixes = (1..).map(|number| format!("border{number}"));
        let prefix =
            prefixes.find(|prefix| !map.contains(&format!("{prefix}-"))).unwrap_or_default();
        let border = layout.fragment(&prefix)?;
        let (clip_id, clip_path) = (border.clip_id(), border.clip_path());
        let (margin, (width, height)) = (layout.extent().ceil(), self.size());
        let (width, height) = (width + 2.0 * margin, height + 2.0 * margin);
        let view = format!(r#"viewBox="{0} {0} {width} {height}""#, 0.0 - margin);
        let mut drawing = border.svg().to_owned();
        if vector.is_some_and(|vector| vector.styles_everything) {
            // In a document of its own, the border is out of the style sheet's reach.
            let alone = format!(
                r#"<svg {NAMESPACES} width="{width}" height="{height}" {view}>{drawing}</svg>"#
            );
            let image = image_element("image/svg+xml", alone.as_bytes(), (width, height));
            drawing = format!(
                "<clipPath id=\"{clip_id}\"><path d=\"{clip_path}\"/></clipPath>\n\
                 <g transform=\"translate({0} {0})\" pointer-events=\"none\">{image}</g>\n",
                0.0 - margin,
            );
        }
        let (unit, units) = vector.and_then(|vector| vector.paper_unit).unwrap_or(("", 1.0));
        let [width, height] = [width, height].map(|side| (side / units * 1e4).round() / 1e4);
        let doctype = vector.map_or("", |vector| &vector.doctype);
        Ok(format!(
            "{doctype}<svg {NAMESPACES} width=\"{width}{unit}\" height=\"{height}{unit}\" {view}>\n\
             <g clip-path=\"url(#{clip_id})\">{map}</g>\n{drawing}</svg>\n"
        ))
    }

    fn stranded_link(&self, vector: &Vector, output: &Path) -> Option<Diagnostic> {
        let folder = |path: &Path| Path::new(".").join(path.parent()?).canonicalize().ok();
        let link =
            vector.relative_link.as_ref().filter(|_| folder(output) != folder(&self.path))?;
        let message = format!("the map links to {link}, which is not beside the framed map");
        Some(Diagnostic::warning("moved-link", message).with_help("save it in the map's folder"))
    }

    /// A PNG file in which the map lies on whole pixels, so that at a `scale` of 1 none changes.
    pub(crate) fn framed_png(&self, layout: &Layout, scale: f64) -> Result<Vec<u8>, Error> {
        let map = self.pixels(scale)?;
        let (columns, rows) = (f64::from(map.width()), f64::from(map.height()));
        let (x_scale, y_scale) = (columns / self.size().0, rows / self.size().1);
        let margin = (layout.extent() * scale - 1e-6).ceil().abs();
        let (width, height) = (columns + 2.0 * margin, rows + 2.0 * margin);
        let border = format!(
            "<svg {NAMESPACES} width=\"{width}\" height=\"{height}\">\
             <g transform=\"matrix({x_scale} 0 0 {y_scale} {margin} {margin})\">{}</g></svg>",
            layout.fragment("border")?.svg(),
        );
        let mut picture = draw_svg(&border, 1.0)?;
        // Rounded outward, the cut leaves no gap beside a line that follows it.
        let pixel = |at: f64, side: f64| {
            (margin + if at < side / 2.0 { (at + 1e-6).floor() } else { (at - 1e-6).ceil() }) as f32
        };
        let to_pixels =
            |(x, y): (f64, f64)| (pixel(x * x_scale, columns), pixel(y * y_scale, rows));
        let visible =
            layout.clip().and_then(|clip| mask(&picture, clip.into_iter().map(to_pixels)));
        let beneath = PixmapPaint { blend_mode: BlendMode::DestinationOver, ..Default::default() };
        let (at, unmoved) = (margin as i32, Transform::identity());
        picture.draw_pixmap(at, at, map.as_ref(), &beneath, unmoved, visible.as_ref());
        drop(map);
        encode(picture, &self.metadata_for_png(scale), scale)
            .map_err(|cause| Error::new("picture", format!("cannot make a PNG: {cause}")))
    }

    /// What a PNG can keep besides the pixels. The user is warned of the rest.
    fn metadata_for_png(&self, scale: f64) -> Metadata {
        const USER_UNITS_A_METRE: f64 = 96.0 / 0.0254;
        match &self.content {
            Content::Raster(raster) => {
                self.warn(raster.png_warnings.clone());
                raster.metadata.clone()
            }
            Content::Vector(vector) => {
                self.warn(vector.png_warnings.clone());
                let needed = (vector.sharpest_picture() * 10.0).round() / 10.0;
                self.warn((needed > scale * 1.2).then(|| {
                    Diagnostic::warning(
                        "lost-detail",
                        "the map holds a picture finer than this PNG",
                    )
                    .with_help(format!("pass --scale {needed} to keep its detail"))
                }));
                let density = vector.paper_unit.map(|_| (USER_UNITS_A_METRE, USER_UNITS_A_METRE));
                Metadata { pixels_a_metre: density, ..Metadata::default() }
            }
        }
    }
}

fn mask(picture: &Pixmap, mut corners: impl Iterator<Item = (f32, f32)>) -> Option<Mask> {
    let (mut outline, (x, y)) = (PathBuilder::new(), corners.next()?);
    outline.move_to(x, y);
    corners.for_each(|(x, y)| outline.line_to(x, y));
    let mut mask = Mask::new(picture.width(), picture.height())?;
    mask.fill_path(&outline.finish()?, FillRule::Winding, false, Transform::identity());
    Some(mask)
}

fn encode(picture: Pixmap, metadata: &Metadata, scale: f64) -> Result<Vec<u8>, png::EncodingError> {
    let mut info = png::Info::with_size(picture.width(), picture.height());
    info.color_type = png::ColorType::Rgba;
    info.icc_profile = metadata.colour_profile.as_deref().map(Into::into);
    (info.source_gamma, info.source_chromaticities) = (metadata.gamma, metadata.primaries);
    let density = metadata.pixels_a_metre.map(|(x, y)| [x, y].map(|d| (d * scale).round() as u32));
    info.pixel_dims = density
        .filter(|density| !density.contains(&0))
        .map(|[xppu, yppu]| png::PixelDimensions { xppu, yppu, unit: png::Unit::Meter });
    let mut file = Vec::new();
    let mut writer = png::Encoder::with_info(&mut file, info)?.write_header()?;
    writer.write_image_data(&picture.take_demultiplied())?;
    writer.finish()?;
    Ok(file)
}
