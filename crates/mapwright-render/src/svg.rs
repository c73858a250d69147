//! Drawing SVG that needs nothing but itself: no fonts and no linked files.

use std::fmt::Display;

use mapwright_source::Error;
use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::roxmltree::{self, Document, Node, ParsingOptions};
use resvg::usvg::{self, Resolvers, Tree};

use crate::codes;
use crate::limits::Limits;

/// Drawing programs declare entities, so a document type is allowed.
pub(crate) fn parse_xml(text: &str) -> Result<Document<'_>, roxmltree::Error> {
    Document::parse_with_options(text, ParsingOptions { allow_dtd: true, ..Default::default() })
}

pub(crate) fn elements<'a>(xml: &'a Document, name: &'a str) -> impl Iterator<Item = Node<'a, 'a>> {
    xml.descendants().filter(move |node| node.tag_name().name() == name)
}

/// Each link to an image that is not within the document.
pub(crate) fn image_links<'a>(xml: &'a Document) -> impl Iterator<Item = &'a str> {
    let images = elements(xml, "image").chain(elements(xml, "feImage"));
    let attributes = images.flat_map(|image| image.attributes());
    let links = attributes.filter(|link| link.name() == "href").map(|link| link.value());
    links.filter(|link| {
        let start = link.trim_start().get(..5).unwrap_or_default();
        !link.starts_with('#') && !start.eq_ignore_ascii_case("data:")
    })
}

/// Resolvers that open no file. Those of usvg would read the disk behind the caller's back.
pub(crate) fn closed_resolvers<'a>() -> Resolvers<'a> {
    let mut resolvers = Resolvers::default();
    resolvers.image_href.resolve_string = Box::new(|_, _, _| None);
    resolvers
}

pub(crate) fn undrawable(cause: impl Display) -> Error {
    Error::new(codes::PICTURE, format!("cannot draw the picture: {cause}"))
}

/// Draws a document at `scale` pixels a unit.
pub(crate) fn draw(
    xml: &Document,
    scale: f64,
    resolvers: &Resolvers,
    limits: &Limits,
) -> Result<Pixmap, Error> {
    let tree = Tree::from_xmltree(xml, &usvg::Options::default(), resolvers).map_err(undrawable)?;
    let (size, scale) = (tree.size(), scale as f32);
    let mut pixels = limits.blank((size.width() * scale).into(), (size.height() * scale).into())?;
    resvg::render(&tree, Transform::from_scale(scale, scale), &mut pixels.as_mut());
    Ok(pixels)
}
