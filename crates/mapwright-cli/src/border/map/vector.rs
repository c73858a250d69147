//! SVG maps.

use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};

use mapwright::border::{Colour, Diagnostic, Error, Files, Source};
use resvg::usvg::roxmltree::{Document, Node, ParsingOptions};
use resvg::usvg::{self, ImageHrefResolver, Tree};

use super::fonts::{Fonts, UNNAMED};
use super::{MAX_FILE_BYTES, Size, unreadable};
use crate::shell::Disk;

pub(super) struct Vector {
    pub tree: Tree,
    /// The document type, which may define entities that the map uses.
    pub doctype: String,
    /// The map's `<svg>` element, sized in user units.
    pub element: String,
    /// The unit of a map that has a size on paper, and how many user units it is.
    pub paper_unit: Option<(&'static str, f64)>,
    /// Whether a style sheet has a rule that would reach a border in the same document.
    pub styles_everything: bool,
    /// An image that the map refers to by a relative path.
    pub relative_link: Option<String>,
    /// What a PNG of ours cannot keep.
    pub png_warnings: Vec<Diagnostic>,
}

const PAPER_UNITS: [(&str, f64); 5] =
    [("mm", 96.0 / 25.4), ("cm", 96.0 / 2.54), ("in", 96.0), ("pt", 96.0 / 72.0), ("pc", 16.0)];

impl Vector {
    pub(super) fn read(disk: &Disk, path: &Path, file: Vec<u8>) -> Result<Self, Error> {
        let source = Source::decode(path, file);
        let text = source.text().trim_start();
        if !text.starts_with('<') {
            return Err(Error::new("bad-image", "the map is not a PNG, JPEG or SVG file"));
        }
        let options = ParsingOptions { allow_dtd: true, ..ParsingOptions::default() };
        let xml = Document::parse_with_options(text, options).map_err(|e| unreadable("SVG", e))?;
        let (tree, mut png_warnings) = drawing(disk, path, &xml)?;
        let named = |name| xml.descendants().filter(move |node| node.tag_name().name() == name);
        let is_undrawn =
            |node: Node| node.parent().is_none_or(|up| up.tag_name().name() != "switch");
        if named("foreignObject").chain(named("flowRoot")).any(is_undrawn) {
            let message = "the map has flowed or HTML text, which is missing from a PNG";
            let warning = Diagnostic::warning("lost-labels", message);
            png_warnings.push(warning.with_help("write an SVG, or convert that text to paths"));
        }
        let root = xml.root_element();
        let width = root.attribute("width").unwrap_or_default().trim();
        let prolog = &text[..root.range().start];
        let links = named("image").flat_map(|image| image.attributes());
        let mut links = links.filter(|link| link.name() == "href").map(|link| link.value());
        let mut sheets =
            named("style").flat_map(|style| style.children()).filter_map(|part| part.text());
        Ok(Self {
            doctype: prolog.find("<!DOCTYPE").map_or("", |at| &prolog[at..]).into(),
            element: nested(root, text, &tree),
            paper_unit: PAPER_UNITS.into_iter().find(|(unit, _)| width.ends_with(unit)),
            styles_everything: sheets.any(styles_everything),
            relative_link: links
                .find(|link| !link.contains(':') && !link.starts_with(['/', '#']))
                .map(Into::into),
            tree,
            png_warnings,
        })
    }

    pub(super) fn size(&self) -> Size {
        // By way of the text, 100.1 stays 100.1 and does not become 100.09999847.
        let widen = |side: f32| side.to_string().parse().unwrap_or(side.into());
        (widen(self.tree.size().width()), widen(self.tree.size().height()))
    }

    /// The scale that a PNG needs to keep the detail of the sharpest picture within the map.
    pub(super) fn sharpest_picture(&self) -> f64 {
        /// Anything narrower is an icon, and icons are often stored far larger than they are shown.
        const LEAST_WIDTH: f32 = 200.0;
        let scales = self.leaves().filter_map(|node| match node {
            usvg::Node::Image(image) if !matches!(image.kind(), usvg::ImageKind::SVG(_)) => {
                let (x, y) = image.abs_transform().get_scale();
                (image.size().width() * x >= LEAST_WIDTH).then_some(1.0 / x.max(y))
            }
            _ => None,
        });
        scales.fold(0.0, f32::max).into()
    }

    /// The text of each label, and the rectangle around it.
    pub(super) fn labels(&self) -> impl Iterator<Item = (String, usvg::Rect)> {
        self.leaves().filter_map(|node| match node {
            usvg::Node::Text(text) => {
                let words = text.chunks().iter().map(usvg::TextChunk::text);
                Some((words.collect::<Vec<_>>().join(" "), text.abs_bounding_box()))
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

/// The map as shapes, with warnings about the fonts and linked images that were not found.
fn drawing(disk: &Disk, path: &Path, xml: &Document) -> Result<(Tree, Vec<Diagnostic>), Error> {
    let (fonts, unread) = (Fonts::new(), Mutex::new(Vec::new()));
    let decode = ImageHrefResolver::default_data_resolver();
    let linked = |link: &str, options: &usvg::Options, _: &usvg::Resolvers| {
        let file = disk.read(&disk.resolve(path, &link.replace("%20", " ")), MAX_FILE_BYTES).ok();
        // As in a browser, a linked picture cannot link to further files.
        let closed = usvg::Resolvers::default();
        let image = file.and_then(|file| decode("text/plain", Arc::new(file), options, &closed));
        if image.is_none() {
            let message = format!("the map's image {link} cannot be read, and is left out");
            let mut unread = unread.lock().unwrap_or_else(PoisonError::into_inner);
            unread.push(Diagnostic::warning("missing-image", message));
        }
        image
    };
    let image_href = ImageHrefResolver { resolve_string: Box::new(linked), ..Default::default() };
    let options = usvg::Options { font_family: UNNAMED.into(), ..usvg::Options::default() };
    let tree = Tree::from_xmltree(xml, &options, &usvg::Resolvers { image_href, font: &fonts });
    let mut warnings = unread.into_inner().unwrap_or_else(PoisonError::into_inner);
    warnings.dedup();
    warnings.extend(fonts.warnings());
    Ok((tree.map_err(|cause| unreadable("SVG", cause))?, warnings))
}

/// The root element made fit to stand in another document, where a percentage would mean something
/// else, `x` and `y` would start to count, and a background would not be painted.
fn nested(root: Node, text: &str, tree: &Tree) -> String {
    let is_placing = |name: &str| ["x", "y", "width", "height"].contains(&name);
    let placing = root.attributes().filter(|a| a.namespace().is_none() && is_placing(a.name()));
    let start = root.range().start;
    let name_end = text[start..].find(|c: char| c.is_whitespace() || c == '>' || c == '/');
    let mut from = start + name_end.unwrap_or(0);
    let (width, height) = (tree.size().width(), tree.size().height());
    let size = format!(r#"width="{width}" height="{height}""#);
    let ground = background(root).map(|colour| format!(r#"<rect {size} fill="{colour}"/>"#));
    let mut element =
        format!("<svg {size}>{}{} {size}", ground.unwrap_or_default(), &text[start..from]);
    for attribute in placing {
        element += &text[from..attribute.range().start];
        from = attribute.range().end;
    }
    element + &text[from..root.range().end] + "</svg>"
}

/// The colour of the root's CSS background, if it is a plain one.
fn background<'a>(root: Node<'a, '_>) -> Option<&'a str> {
    let mut settings = root.attribute("style")?.split(';').filter_map(|one| one.split_once(':'));
    let (_, value) =
        settings.rfind(|(name, _)| matches!(name.trim(), "background" | "background-color"))?;
    let value = value.trim();
    let numbers = value.strip_prefix("rgb").map(|rest| rest.trim_start_matches('a'));
    let is_rgb = numbers
        .is_some_and(|rest| rest.chars().all(|c| c.is_ascii_digit() || "(),.% ".contains(c)));
    (is_rgb || value.parse::<Colour>().is_ok()).then_some(value)
}

/// Whether some selector names no class or id, and is not for text alone.
fn styles_everything(sheet: &str) -> bool {
    let heads =
        sheet.split('{').rev().skip(1).filter_map(|part| part.rsplit(['}', ';', '/']).next());
    let mut selectors = heads.filter(|head| !head.contains('@')).flat_map(|head| head.split(','));
    selectors.any(|selector| {
        let is_for_text = ["text", "tspan", "textPath"].contains(&selector.trim());
        !is_for_text && (!selector.contains(['.', '#']) || selector.contains(":not"))
    })
}
