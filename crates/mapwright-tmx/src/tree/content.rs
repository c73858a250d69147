//! The text inside an element.

use std::borrow::Cow;

use quick_xml::events::Event;

use super::{Element, Spelling};
use crate::format::Format;

#[derive(Clone, PartialEq, Eq)]
pub(crate) enum Content {
    /// A user's text, which a printer must escape.
    Text(String),
    /// Layer data that is laid out for the file already.
    Verbatim(String),
    /// The gids of a JSON list, with a bare line end between rows.
    Rows(String),
    /// The inside of a JSON string of layer data.
    Base64(String),
}

impl Element {
    pub(crate) fn content(&self) -> Option<&Content> {
        self.inside.as_ref()?.content.as_ref()
    }

    /// What follows the last child, or is inside an element without children, markup included.
    pub(crate) fn raw_text(&self) -> &str {
        match self.content() {
            Some(
                Content::Text(text)
                | Content::Verbatim(text)
                | Content::Rows(text)
                | Content::Base64(text),
            ) => text,
            None => self.spelling().and_then(Spelling::tail).unwrap_or_default(),
        }
    }

    /// The character data of an element that has no children.
    pub(crate) fn text(&self) -> Cow<'_, str> {
        let raw = self.raw_text();
        if self.content().is_none()
            && self.spelling().is_some_and(|read| read.format() == Format::Json)
        {
            return json_string(raw);
        }
        if self.content().is_some() || memchr::memchr2(b'<', b'&', raw.as_bytes()).is_none() {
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

    pub(super) fn has_same_text(&self, other: &Self) -> bool {
        std::ptr::eq(self.raw_text(), other.raw_text()) || self.text() == other.text()
    }

    pub(crate) fn set_content(&mut self, content: Content) {
        self.inside_mut().content = Some(content);
    }

    pub(crate) fn set_text(&mut self, text: &str) {
        self.set_content(Content::Text(text.to_owned()));
    }

    pub(crate) fn clear_text(&mut self) {
        self.mark_edited();
        if let Some(inside) = &mut self.inside {
            inside.content = None;
        }
        if let Some(spelling) = &mut self.spelling {
            spelling.drop_tail();
        }
    }
}

/// What the text between the quotes of an XML attribute means.
pub(crate) fn attribute_value(raw: &str) -> Cow<'_, str> {
    if !raw.bytes().any(|byte| matches!(byte, b'&' | b'\r' | b'\n' | b'\t')) {
        return raw.into();
    }
    // XML reads a literal line end or tab in a value as a space.
    let spaced = raw.replace("\r\n", " ").replace(['\r', '\n', '\t'], " ");
    unescape(&spaced).into_owned().into()
}

/// An entity that XML does not define stays as it is written.
fn unescape(raw: &str) -> Cow<'_, str> {
    quick_xml::escape::unescape(raw).unwrap_or(raw.into())
}

/// What the text between the quotes of a JSON string means.
pub(crate) fn json_string(raw: &str) -> Cow<'_, str> {
    if memchr::memchr(b'\\', raw.as_bytes()).is_none() {
        return raw.into();
    }
    // Only half of a surrogate pair can fail here, and then the escapes stay as they are written.
    serde_json::from_str::<String>(&format!("\"{raw}\"")).map_or(raw.into(), Cow::from)
}
