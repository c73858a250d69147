//! Text to tree.

use std::ops::Range;
use std::sync::Arc;

use mapwright_source::__support::is_curly_quote;
use mapwright_source::{Diagnostic, Error, Source};
use quick_xml::Reader;
use quick_xml::events::{BytesStart, Event};

use crate::codes;
use crate::limits::{Limits, located};
use crate::tree::{Element, Fields, FieldsBuilder, Node, Spelling, attribute_value, check_size};

/// An element whose end has not been read yet.
struct Open {
    name_is_data: bool,
    fields: Fields,
    children: Vec<Node>,
    lead: usize,
    tag: Range<usize>,
}

impl Open {
    fn close(mut self, source: &Arc<Source>, tail: Option<Range<usize>>, end: usize) -> Element {
        self.children.shrink_to_fit();
        let spelling = Spelling::xml(source, self.lead, self.tag.start..end, tail);
        Element::from_parts(self.fields, self.children).spelt(spelling)
    }
}

/// The root element, which must be named `root_name`.
pub(crate) fn parse(
    source: &Arc<Source>,
    root_name: &str,
    limits: &Limits,
) -> Result<Element, Error> {
    check_size(source)?;
    count_ahead(source, limits)?;
    let mut reader = Reader::from_str(source.text());
    let mut open: Vec<Open> = Vec::new();
    let mut scratch = FieldsBuilder::default();
    // Everything before `kept` is in the tree.
    let mut kept = 0;
    let mut count = 0;
    loop {
        let start = reader.buffer_position() as usize;
        let event = reader.read_event().map_err(|cause| {
            let at = reader.error_position() as usize;
            malformed(source, at..at + 1, &cause)
        })?;
        let end = reader.buffer_position() as usize;
        let in_data = open.last().is_some_and(|parent| parent.name_is_data);
        let finished = match &event {
            // Layer data can be millions of these, so they stay text.
            Event::Start(tag) | Event::Empty(tag) if in_data && tag.name().0 == "tile" => continue,
            Event::End(tag) if in_data && tag.name().0 == "tile" => continue,
            Event::Start(tag) | Event::Empty(tag) => {
                count += 1;
                limits
                    .check_tree(count, open.len() + 1)
                    .map_err(|error| located(error, source, start..end))?;
                read_fields(source, tag, start..end, &mut scratch)?;
                let name = tag.name().0;
                if count == 1 && name != root_name {
                    let message = format!("expected <{root_name}>, found <{name}>");
                    return Err(source
                        .error(start..end, codes::WRONG_KIND_OF_FILE, message)
                        .into());
                }
                let element = Open {
                    name_is_data: matches!(name, "data" | "chunk"),
                    fields: scratch.finish(),
                    children: Vec::new(),
                    lead: kept,
                    tag: start..end,
                };
                if matches!(event, Event::Empty(_)) {
                    Some(element.close(source, None, end))
                } else {
                    open.push(element);
                    None
                }
            }
            Event::End(_) => {
                open.pop().map(|element| element.close(source, Some(kept..start), end))
            }
            Event::Eof => return Err(unfinished(source, open.pop(), root_name).into()),
            _ => continue,
        };
        kept = end;
        match (finished, open.last_mut()) {
            (Some(element), Some(parent)) => parent.children.push(element.into()),
            (Some(root), None) => return check_epilog(source, end).map(|()| root),
            (None, _) => {}
        }
    }
}

/// Refuses a file with too many elements before memory is spent on a tree of them.
fn count_ahead(source: &Source, limits: &Limits) -> Result<(), Error> {
    if memchr::memchr_iter(b'<', source.text().as_bytes()).count() <= limits.elements {
        return Ok(());
    }
    check_limits(source.text(), limits).map_err(|(error, at)| located(error, source, at..at + 1))
}

/// Counts as [`parse`] does, without building anything. Fails with the place that is past a limit.
pub(crate) fn check_limits(text: &str, limits: &Limits) -> Result<(), (Error, usize)> {
    let mut reader = Reader::from_str(text);
    let mut count = 0;
    // For each open element, whether it holds layer data.
    let mut open = Vec::new();
    loop {
        let start = reader.buffer_position() as usize;
        let Ok(event) = reader.read_event() else { return Ok(()) };
        let in_data = open.last() == Some(&true);
        match &event {
            Event::Start(tag) | Event::Empty(tag) if in_data && tag.name().0 == "tile" => {}
            Event::End(tag) if in_data && tag.name().0 == "tile" => {}
            Event::Start(tag) | Event::Empty(tag) => {
                count += 1;
                limits.check_tree(count, open.len() + 1).map_err(|error| (error, start))?;
                if matches!(event, Event::Start(_)) {
                    open.push(matches!(tag.name().0, "data" | "chunk"));
                }
            }
            Event::End(_) => drop(open.pop()),
            Event::Eof => return Ok(()),
            _ => {}
        }
    }
}

fn read_fields(
    source: &Source,
    tag: &BytesStart,
    span: Range<usize>,
    fields: &mut FieldsBuilder,
) -> Result<(), Error> {
    fields.reset(tag.name().0);
    for attribute in tag.attributes() {
        match attribute {
            Ok(attribute) => fields.push(attribute.key.0, &attribute_value(&attribute.value)),
            Err(cause) if tag.contains(is_curly_quote) => {
                let help = "the tag has curly quotes: replace them with straight ones";
                return Err(malformed(source, span, &cause).with_help(help).into());
            }
            Err(cause) => return Err(malformed(source, span, &cause).into()),
        }
    }
    Ok(())
}

/// The text after the root may hold only comments and the like.
fn check_epilog(source: &Source, start: usize) -> Result<(), Error> {
    let mut reader = Reader::from_str(&source.text()[start..]);
    loop {
        let at = start + reader.buffer_position() as usize;
        match reader.read_event() {
            Ok(Event::Eof) => return Ok(()),
            Ok(Event::Start(_) | Event::Empty(_)) | Err(_) => {
                let cause = "there is more after the last tag";
                return Err(malformed(source, at..at + 1, &cause).into());
            }
            Ok(_) => {}
        }
    }
}

fn unfinished(source: &Source, open: Option<Open>, root_name: &str) -> Diagnostic {
    let Some(element) = open else {
        let message = format!("the file has no <{root_name}>");
        return source.error(0..0, codes::WRONG_KIND_OF_FILE, message);
    };
    let message = format!("the file ends inside this <{}>", element.fields.name());
    let help = "the file is probably cut short: restore it from a backup";
    source.error(element.tag, codes::MALFORMED_XML, message).with_help(help)
}

fn malformed(source: &Source, span: Range<usize>, cause: &dyn std::fmt::Display) -> Diagnostic {
    source.error(span, codes::MALFORMED_XML, format!("malformed XML: {cause}"))
}
