//! SVG maps.
//!
//! A map is kept twice: as shapes, from which a PNG is drawn, and as its own text, which goes into
//! an SVG unchanged but for the size of its root.

use std::fmt::Display;
use std::path::Path;

use mapwright_source::{Diagnostic, Error, Files, Source};
use resvg::usvg::roxmltree::{Document, Node};
use resvg::usvg::{self, Tree};

use super::curved;
use super::fonts::{Fonts, UNNAMED};
use super::links::Links;
use super::markup::Size;
use super::options::ReadOptions;
use super::style;
use crate::codes;
use crate::svg::{self, elements};

pub(super) struct Vector {
    pub tree: Tree,
    /// The document type, which may define entities that the map uses.
    pub doctype: String,
    /// The map's `<svg>` element, sized in user units.
    pub element: String,
    /// The unit of a map that has a size on paper.
    pub paper_unit: Option<PaperUnit>,
    /// Whether a style sheet has a rule that would reach a border in the same document.
    pub styles_everything: bool,
    /// An image that the map refers to by a relative path.
    pub relative_link: Option<String>,
    /// What pixels cannot keep of the map.
    pub pixel_warnings: Vec<Diagnostic>,
}

#[derive(Clone, Copy)]
pub(super) struct PaperUnit {
    pub name: &'static str,
    pub user_units: f64,
}

const PAPER_UNITS: [PaperUnit; 5] = [
    PaperUnit { name: "mm", user_units: 96.0 / 25.4 },
    PaperUnit { name: "cm", user_units: 96.0 / 2.54 },
    PaperUnit { name: "in", user_units: 96.0 },
    PaperUnit { name: "pt", user_units: 96.0 / 72.0 },
    PaperUnit { name: "pc", user_units: 16.0 },
];

pub(super) struct Label {
    pub text: String,
    pub bounds: usvg::Rect,
}

impl Vector {
    pub(super) fn read(
        files: &dyn Files,
        path: &Path,
        file: Vec<u8>,
        options: &ReadOptions,
    ) -> Result<Self, Error> {
        let source = Source::decode(path, file);
        let text = source.text().trim_start();
        if !text.starts_with('<') {
            let message = "the map is not a PNG, JPEG, GIF, WebP, BMP or SVG file";
            return Err(Error::new(codes::BAD_IMAGE, message));
        }
        let xml = svg::parse_xml(text).map_err(unreadable)?;
        let lines = curved::separate_lines(&xml);
        let (tree, mut pixel_warnings) = match &lines.rewritten {
            Some(text) => shapes(files, path, &svg::parse_xml(text).map_err(unreadable)?, options)?,
            None => shapes(files, path, &xml, options)?,
        };
        pixel_warnings.extend(lines.warning);
        pixel_warnings.extend(flowed_text(&xml));
        let root = xml.root_element();
        let width = root.attribute("width").unwrap_or_default().trim();
        let prolog = &text[..root.range().start];
        let style_parts = elements(&xml, "style").flat_map(|style| style.children());
        let is_relative = |link: &&str| !link.contains(':') && !link.starts_with('/');
        Ok(Self {
            doctype: prolog.find("<!DOCTYPE").map_or("", |at| &prolog[at..]).into(),
            element: nested(root, text, &tree),
            paper_unit: PAPER_UNITS.into_iter().find(|unit| width.ends_with(unit.name)),
            styles_everything: style_parts
                .filter_map(|part| part.text())
                .any(style::reaches_a_border),
            relative_link: svg::image_links(&xml).find(is_relative).map(Into::into),
            tree,
            pixel_warnings,
        })
    }

    pub(super) fn size(&self) -> Size {
        // By way of the text, 100.1 stays 100.1 and does not become 100.09999847.
        let widen = |side: f32| side.to_string().parse().unwrap_or(side.into());
        (widen(self.tree.size().width()), widen(self.tree.size().height()))
    }

    /// The scale, to a tenth, that keeps the detail of the sharpest picture within the map.
    pub(super) fn finest_scale(&self) -> Option<f64> {
        /// Anything narrower is an icon, and icons are often stored far larger than they are shown.
        const LEAST_WIDTH: f32 = 200.0;
        let scales = self.leaves().filter_map(|node| match node {
            usvg::Node::Image(image) if !matches!(image.kind(), usvg::ImageKind::SVG(_)) => {
                let (x, y) = image.abs_transform().get_scale();
                (image.size().width() * x >= LEAST_WIDTH).then_some(1.0 / x.max(y))
            }
            _ => None,
        });
        scales.reduce(f32::max).map(|scale| (f64::from(scale) * 10.0).round() / 10.0)
    }

    pub(super) fn labels(&self) -> impl Iterator<Item = Label> {
        self.leaves().filter_map(|node| match node {
            usvg::Node::Text(text) => {
                let words = Vec::from_iter(text.chunks().iter().map(usvg::TextChunk::text));
                Some(Label { text: words.join(" "), bounds: text.abs_bounding_box() })
            }
            _ => None,
        })
    }

    fn leaves(&self) -> impl Iterator<Item = &usvg::Node> {
        let mut waiting = Vec::from_iter(self.tree.root().children());
        std::iter::from_fn(move || {
            loop {
                match waiting.pop()? {
                    usvg::Node::Group(group) => waiting.extend(group.children()),
                    leaf => return Some(leaf),
                }
            }
        })
    }
}

fn unreadable(cause: impl Display) -> Error {
    Error::new(codes::BAD_IMAGE, format!("cannot read the map as SVG: {cause}"))
}

/// The map as shapes, with warnings about the fonts and linked images that were not found.
fn shapes(
    files: &dyn Files,
    path: &Path,
    xml: &Document,
    options: &ReadOptions,
) -> Result<(Tree, Vec<Diagnostic>), Error> {
    let fonts = Fonts::new(options);
    let links = Links::read(files, path, xml, options);
    let tree = {
        let mut resolvers = svg::closed_resolvers();
        resolvers.font = &fonts;
        resolvers.image_href.resolve_string =
            Box::new(|link, settings, _| links.resolve(link, settings));
        let settings = usvg::Options { font_family: UNNAMED.into(), ..usvg::Options::default() };
        Tree::from_xmltree(xml, &settings, &resolvers).map_err(unreadable)?
    };
    let mut warnings = links.warnings();
    warnings.extend(fonts.warnings());
    Ok((tree, warnings))
}

fn flowed_text(xml: &Document) -> Option<Diagnostic> {
    // Within a `<switch>` it has a fallback, which is drawn.
    let is_undrawn = |node: &Node| node.parent().is_none_or(|up| up.tag_name().name() != "switch");
    elements(xml, "foreignObject").chain(elements(xml, "flowRoot")).find(is_undrawn)?;
    let message = "the map has flowed or HTML text, which is missing from a PNG";
    let warning = Diagnostic::warning(codes::LOST_LABELS, message);
    Some(warning.with_help("write an SVG, or convert that text to paths"))
}

/// The root element made fit to stand in another document, where a percentage would mean something
/// else, `x` and `y` would start to count, and a background would not be painted.
fn nested(root: Node, text: &str, tree: &Tree) -> String {
    let size = format!(r#"width="{}" height="{}""#, tree.size().width(), tree.size().height());
    let mut element = format!("<svg {size}>");
    if let Some(colour) = root.attribute("style").and_then(style::background) {
        element += &format!(r#"<rect {size} fill="{colour}"/>"#);
    }
    let start = root.range().start;
    let name_end = text[start..].find(|c: char| c.is_whitespace() || c == '>' || c == '/');
    let mut copied = start + name_end.unwrap_or(0);
    element += &format!("{} {size}", &text[start..copied]);
    for attribute in root.attributes() {
        let is_placing = matches!(attribute.name(), "x" | "y" | "width" | "height");
        if is_placing && attribute.namespace().is_none() {
            element += &text[copied..attribute.range().start];
            copied = attribute.range().end;
        }
    }
    element + &text[copied..root.range().end] + "</svg>"
}
