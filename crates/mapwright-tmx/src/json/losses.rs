//! What one form holds and the other cannot.

use std::collections::BTreeSet;

use super::keys::schema;
use super::scan::Tape;
use crate::format::Format;
use crate::tree::Element;

/// Adds the name of each kind of thing in the tree that is left out when it is written as `format`.
pub(crate) fn losses(element: &Element, format: Format, found: &mut BTreeSet<String>) {
    let schema = schema(element.name());
    let read = element.spelling().filter(|read| read.format() != format);
    if format == Format::Xml
        && let Some(tape) = read
            .filter(|read| read.text().starts_with('{'))
            .and_then(|read| Tape::reread(read.text()))
    {
        let original = element.original().unwrap_or(element);
        for member in tape.root().members() {
            if !schema.knows(&member.key) && original.get(&member.key).is_none() {
                found.insert(format!("the key {:?}", member.key));
            }
        }
    }
    for child in element.elements() {
        if format == Format::Xml || schema.holds(child.name()) {
            losses(child, format, found);
        } else if element.name() == "image" {
            found.insert("an embedded image".to_owned());
        } else {
            found.insert(format!("the element <{}>", child.name()));
        }
    }
}
