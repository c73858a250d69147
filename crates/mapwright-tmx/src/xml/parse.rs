//! Text to tree.

use std::ops::Range;

use mapwright_source::{Diagnostic, Error, Source};
use quick_xml::Reader;
use quick_xml::events::{BytesStart, Event};

use super::{Element, Node};
use crate::Limits;

/// The root element, which must be named `root_name`, and the text that follows it.
pub fn parse(
    source: &Source,
    root_name: &str,
    limits: &Limits,
) -> Result<(Element, String), Error> {
    count_ahead(source, limits)?;
    let text = source.text();
    let mut reader = Reader::from_str(text);
    let mut open: Vec<Element> = Vec::new();
    // Everything before `kept` is in the tree.
    let mut kept = 0;
    let mut count = 0;
    loop {
        let start = reader.buffer_position() as usize;
        let event = reader.read_event().map_err(|cause| {
            let at = reader.error_position() as usize;
            malformed(source, at..at + 1, cause)
        })?;
        let end = reader.buffer_position() as usize;
        let in_data = open.last().is_some_and(|parent| matches!(parent.name(), "data" | "chunk"));
        let finished = match &event {
            // Layer data can be millions of these, so they stay text.
            Event::Start(tag) | Event::Empty(tag) if in_data && tag.name().0 == "tile" => continue,
            Event::End(tag) if in_data && tag.name().0 == "tile" => continue,
            Event::Start(tag) | Event::Empty(tag) => {
                count += 1;
                check_limits(source, start..end, count, open.len(), limits)?;
                let element = start_element(source, tag, &text[kept..start], start)?;
                if count == 1 && element.name() != root_name {
                    let message = format!("expected <{root_name}>, found <{}>", element.name());
                    return Err(source.error(start..end, "wrong-kind-of-file", message).into());
                }
                if matches!(event, Event::Empty(_)) {
                    Some(element)
                } else {
                    open.push(element);
                    None
                }
            }
            Event::End(_) => open.pop().map(|mut element| {
                element.tail = Some(text[kept..start].into());
                let inside = text.get(start + 2 + element.name_length..end - 1);
                element.end = Some(inside.unwrap_or_default().into());
                element
            }),
            Event::Eof => return Err(unfinished(source, open.last(), root_name).into()),
            _ => continue,
        };
        kept = end;
        match (finished, open.last_mut()) {
            (Some(element), Some(parent)) => parent.children.push(Node::Element(element)),
            (Some(root), None) => return Ok((root, epilog(source, end)?)),
            (None, _) => {}
        }
    }
}

/// Refuses a file with too many elements before memory is spent on a tree of them.
fn count_ahead(source: &Source, limits: &Limits) -> Result<(), Error> {
    if source.text().bytes().filter(|&byte| byte == b'<').count() <= limits.elements {
        return Ok(());
    }
    let (mut reader, mut count) = (Reader::from_str(source.text()), 0);
    loop {
        let start = reader.buffer_position() as usize;
        match reader.read_event() {
            Ok(Event::Start(tag) | Event::Empty(tag)) if tag.name().0 != "tile" => count += 1,
            Ok(Event::Eof) | Err(_) => return Ok(()),
            Ok(_) => continue,
        }
        check_limits(source, start..start + 1, count, 0, limits)?;
    }
}

fn start_element(
    source: &Source,
    tag: &BytesStart,
    lead: &str,
    at: usize,
) -> Result<Element, Error> {
    if let Some(cause) = tag.attributes().find_map(Result::err) {
        let mut problem = malformed(source, at..at + tag.len() + 2, cause);
        if tag.contains(['“', '”', '‘', '’']) {
            problem =
                problem.with_help("the tag has curly quotes: replace them with straight ones");
        }
        return Err(problem.into());
    }
    let name_length = tag.name().0.len();
    Ok(Element { lead: Some(lead.into()), name_length, at, ..Element::new(tag) })
}

fn check_limits(
    source: &Source,
    span: Range<usize>,
    count: usize,
    depth: usize,
    limits: &Limits,
) -> Result<(), Error> {
    let (message, setter) = if count > limits.elements {
        (format!("the file has more than {} elements", limits.elements), "max_elements")
    } else if depth >= limits.depth {
        (format!("elements nest more than {} deep", limits.depth), "max_depth")
    } else {
        return Ok(());
    };
    let help = format!("`Limits::{setter}` raises the limit");
    Err(source.error(span, "limit", message).with_help(help).into())
}

/// The text after the root, which may hold only comments and the like.
fn epilog(source: &Source, start: usize) -> Result<String, Error> {
    let text = &source.text()[start..];
    let mut reader = Reader::from_str(text);
    loop {
        let at = start + reader.buffer_position() as usize;
        match reader.read_event() {
            Ok(Event::Eof) => return Ok(text.to_owned()),
            Ok(Event::Start(_) | Event::Empty(_)) | Err(_) => {
                return Err(
                    malformed(source, at..at + 1, "there is more after the last tag").into()
                );
            }
            Ok(_) => {}
        }
    }
}

fn unfinished(source: &Source, open: Option<&Element>, root_name: &str) -> Diagnostic {
    match open {
        Some(element) => {
            let message = format!("the file ends inside this <{}>", element.name());
            let help = "the file is probably cut short: restore it from a backup";
            source.error(element.span(), "malformed-xml", message).with_help(help)
        }
        None => source.error(0..0, "wrong-kind-of-file", format!("the file has no <{root_name}>")),
    }
}

fn malformed(source: &Source, span: Range<usize>, cause: impl std::fmt::Display) -> Diagnostic {
    source.error(span, "malformed-xml", format!("malformed XML: {cause}"))
}
