//! An XML tree that keeps every byte of its file.
//!
//! Only elements are nodes. Whatever lies between them (white space, text, comments, the prolog)
//! is kept verbatim as the `lead` of the next element or the `tail` of the parent.

mod parse;
mod print;

use std::borrow::Cow;
use std::fmt::Display;
use std::ops::Range;
use std::str::FromStr;
use std::sync::Arc;

use mapwright_source::Error;
use quick_xml::events::Event;
use quick_xml::events::attributes::Attributes;

pub use parse::parse;
pub use print::Style;

use crate::{LayerId, TilesetId};

#[derive(Clone, Debug, PartialEq)]
pub enum Node {
    Element(Element),
    /// The places of the parts that the map holds in typed form.
    Layer(LayerId),
    Tileset(TilesetId),
    Objects,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Element {
    /// `None` asks for a line of its own, indented as the file is.
    pub lead: Option<Arc<str>>,
    /// The start tag without its brackets.
    tag: String,
    name_length: usize,
    pub children: Vec<Node>,
    /// `None` puts the end tag on a line of its own, if there are children.
    pub tail: Option<Arc<str>>,
    /// The white space inside the end tag, or `None` for an element that closes itself.
    end: Option<Box<str>>,
    /// Where the start tag was in the file, for messages.
    pub at: usize,
}

impl Element {
    pub fn new(name: &str) -> Self {
        Self {
            lead: None,
            tag: name.to_owned(),
            name_length: name.len(),
            children: Vec::new(),
            tail: None,
            end: None,
            at: 0,
        }
    }

    pub fn with(mut self, name: &str, value: impl Display) -> Self {
        self.set(name, value);
        self
    }

    pub fn name(&self) -> &str {
        &self.tag[..self.name_length]
    }

    /// The bytes of the start tag in the file.
    pub fn span(&self) -> Range<usize> {
        self.at..self.at + self.tag.len() + 2
    }

    /// The bytes of an attribute's value in the file, or else of the start tag.
    pub fn span_of(&self, name: &str) -> Range<usize> {
        let start = self.at + 1;
        self.find(name).map_or(self.span(), |(_, value)| start + value.start..start + value.end)
    }

    /// Where an attribute's name starts in the tag, and where its value lies.
    fn find(&self, name: &str) -> Option<(usize, Range<usize>)> {
        let offset = |part: &str| part.as_ptr() as usize - self.tag.as_ptr() as usize;
        let mut attributes = Attributes::new(&self.tag, self.name_length);
        let found = attributes.with_checks(false).flatten().find(|found| found.key.0 == name)?;
        let start = offset(&found.value);
        Some((offset(found.key.0), start..start + found.value.len()))
    }

    pub fn get(&self, name: &str) -> Option<Cow<'_, str>> {
        let raw = &self.tag[self.find(name)?.1];
        // XML reads a literal line end or tab in a value as a space.
        if raw.contains(['\r', '\n', '\t']) {
            let spaced = raw.replace("\r\n", " ").replace(['\r', '\n', '\t'], " ");
            return Some(unescape(&spaced).into_owned().into());
        }
        Some(unescape(raw))
    }

    /// An attribute as a number, if it is there and is one.
    pub fn number<T: FromStr>(&self, name: &str) -> Option<T> {
        self.get(name)?.trim().parse().ok()
    }

    pub fn flag(&self, name: &str) -> Option<bool> {
        Some(!matches!(self.get(name)?.trim(), "0" | "false" | ""))
    }

    /// Changes or appends an attribute. One that has this value already keeps its spelling.
    pub fn set(&mut self, name: &str, value: impl Display) {
        let value = value.to_string();
        match self.find(name) {
            Some(_) if self.get(name).is_some_and(|old| old == value) => {}
            Some((_, old)) => {
                let quote = char::from(self.tag.as_bytes()[old.end]);
                self.tag.replace_range(old, &escape(&value, quote));
            }
            None => {
                let end = self.tag.trim_end().len();
                self.tag.insert_str(end, &format!(" {name}=\"{}\"", escape(&value, '"')));
            }
        }
    }

    /// Like [`set`](Self::set), but a new attribute goes first, where editors put ids.
    pub fn set_first(&mut self, name: &str, value: impl Display) {
        if self.find(name).is_none() {
            self.tag.insert_str(self.name_length, &format!(" {name}=\"\""));
        }
        self.set(name, value);
    }

    pub fn unset(&mut self, name: &str) {
        if let Some((start, value)) = self.find(name) {
            self.tag.replace_range(self.tag[..start].trim_end().len()..=value.end, "");
        }
    }

    /// Sets or removes an attribute that a caller names, unless the model has its own copy of it.
    pub fn set_by_user(
        &mut self,
        name: &str,
        value: Option<&str>,
        managed: &[&str],
    ) -> Result<(), Error> {
        let is_name = name.starts_with(|first: char| first.is_ascii_alphabetic() || first == '_')
            && name.chars().all(|next| next.is_ascii_alphanumeric() || "_-.".contains(next));
        if !is_name || managed.contains(&name) {
            let message = format!("cannot set the attribute {name:?} of <{}>", self.name());
            return Err(Error::new("invalid-attribute", message));
        }
        match value {
            Some(value) => self.set(name, value),
            None => self.unset(name),
        }
        Ok(())
    }

    pub fn elements(&self) -> impl DoubleEndedIterator<Item = &Element> {
        self.children.iter().filter_map(|node| match node {
            Node::Element(element) => Some(element),
            _ => None,
        })
    }

    pub fn elements_mut(&mut self) -> impl Iterator<Item = &mut Element> {
        self.children.iter_mut().filter_map(|node| match node {
            Node::Element(element) => Some(element),
            _ => None,
        })
    }

    pub fn child(&self, name: &str) -> Option<&Element> {
        self.elements().find(|child| child.name() == name)
    }

    pub fn child_mut(&mut self, name: &str) -> Option<&mut Element> {
        self.elements_mut().find(|child| child.name() == name)
    }

    pub fn push(&mut self, child: Element) {
        self.insert(self.children.len(), Node::Element(child));
    }

    pub fn insert(&mut self, index: usize, node: Node) {
        if self.children.is_empty() && self.tail.as_deref() == Some("") {
            self.tail = None;
        }
        self.children.insert(index, node);
    }

    /// Removes the child elements that `doomed` picks.
    pub fn remove_where(&mut self, doomed: impl Fn(&Element) -> bool) {
        self.children.retain(|node| !matches!(node, Node::Element(child) if doomed(child)));
    }

    /// What is between the tags of an element that has no children, markup included.
    pub fn raw_text(&self) -> &str {
        self.tail.as_deref().unwrap_or_default()
    }

    /// The character data of an element that has no children.
    pub fn text(&self) -> Cow<'_, str> {
        let raw = self.raw_text();
        if !raw.contains('<') && !raw.contains('&') {
            return raw.into();
        }
        let mut reader = quick_xml::Reader::from_str(raw);
        let mut text = String::new();
        loop {
            match reader.read_event() {
                Ok(Event::Text(part)) => text.push_str(&part),
                Ok(Event::CData(part)) => text.push_str(&part),
                Ok(Event::GeneralRef(name)) => text.push_str(&unescape(&format!("&{};", &*name))),
                Ok(Event::Eof) | Err(_) => return text.into(),
                Ok(_) => {}
            }
        }
    }

    pub fn set_text(&mut self, text: &str) {
        self.tail = Some(escape(text, '<').into());
    }

    /// Drops the indentation, so that the element takes that of the file that it is written in.
    pub fn reindent(&mut self) {
        self.lead = None;
        if !self.children.is_empty() {
            self.tail = None;
        }
        self.elements_mut().for_each(Self::reindent);
    }
}

/// An entity that XML does not define stays as it is written.
fn unescape(raw: &str) -> Cow<'_, str> {
    quick_xml::escape::unescape(raw).unwrap_or(raw.into())
}

fn escape(value: &str, quote: char) -> String {
    let mut escaped = String::with_capacity(value.len());
    for character in value.chars() {
        match character {
            '&' => escaped.push_str("&amp;"),
            '<' => escaped.push_str("&lt;"),
            '>' => escaped.push_str("&gt;"),
            '"' if quote == '"' => escaped.push_str("&quot;"),
            '\'' if quote == '\'' => escaped.push_str("&apos;"),
            '\t' | '\n' | '\r' => escaped.push_str(&format!("&#{};", u32::from(character))),
            // XML cannot hold these, even as references.
            '\0'..='\x1F' | '\u{FFFE}' | '\u{FFFF}' => escaped.push(char::REPLACEMENT_CHARACTER),
            _ => escaped.push(character),
        }
    }
    escaped
}
