//! The name and attributes of an element.

use std::borrow::Cow;
use std::fmt::Display;
use std::ops::Range;
use std::str::FromStr;

use mapwright_source::Error;

use super::Element;
use crate::codes;

/// XML cannot hold this character, so it is free to separate fields.
const SEPARATOR: &str = "\0";

/// A name, and then the name and unescaped value of each attribute, all in one string: a map can
/// have millions of elements, and this takes one small allocation for each.
#[derive(Clone, PartialEq, Eq)]
pub(crate) struct Fields(Box<str>);

/// Gathers [`Fields`] in memory that serves for one element after another.
#[derive(Default)]
pub(crate) struct FieldsBuilder(String);

fn without_separators(text: &str) -> Cow<'_, str> {
    if text.bytes().any(|byte| byte == 0) {
        text.replace(SEPARATOR, "\u{FFFD}").into()
    } else {
        text.into()
    }
}

fn field_end(text: &str, start: usize) -> usize {
    let rest = &text.as_bytes()[start..];
    start + rest.iter().position(|&byte| byte == 0).unwrap_or(rest.len())
}

/// Where the name and the value of each attribute lie.
fn ranges(text: &str) -> impl Iterator<Item = (Range<usize>, Range<usize>)> {
    let mut end = field_end(text, 0);
    std::iter::from_fn(move || {
        if end == text.len() {
            return None;
        }
        let name = end + 1..field_end(text, end + 1);
        end = field_end(text, name.end + 1);
        let value = name.end + 1..end;
        Some((name, value))
    })
}

fn find(text: &str, wanted: &str) -> Option<(Range<usize>, Range<usize>)> {
    ranges(text).find(|(name, _)| &text.as_bytes()[name.clone()] == wanted.as_bytes())
}

impl FieldsBuilder {
    /// Starts on an element with this name.
    pub(crate) fn reset(&mut self, name: &str) {
        self.0.clear();
        self.0.push_str(&without_separators(name));
    }

    /// Appends an attribute that is not there yet.
    pub(crate) fn push(&mut self, name: &str, value: &str) {
        for field in [name, value] {
            self.0.push_str(SEPARATOR);
            self.0.push_str(&without_separators(field));
        }
    }

    pub(crate) fn has(&self, name: &str) -> bool {
        find(&self.0, name).is_some()
    }

    pub(crate) fn finish(&self) -> Fields {
        Fields(self.0.as_str().into())
    }
}

impl Fields {
    pub(super) fn new(name: &str) -> Self {
        Self(name.into())
    }

    pub(crate) fn name(&self) -> &str {
        &self.0[..field_end(&self.0, 0)]
    }

    fn get(&self, name: &str) -> Option<&str> {
        find(&self.0, name).map(|(_, value)| &self.0[value])
    }
}

impl Element {
    /// Each attribute's name and value, in order.
    pub(crate) fn attributes(&self) -> impl Iterator<Item = (&str, &str)> {
        let text = &*self.fields.0;
        ranges(text).map(|(name, value)| (&text[name], &text[value]))
    }

    pub(crate) fn get(&self, name: &str) -> Option<&str> {
        self.fields.get(name)
    }

    /// An attribute as a number, if it is there and is one.
    pub(crate) fn number<T: FromStr>(&self, name: &str) -> Option<T> {
        self.get(name)?.trim().parse().ok()
    }

    pub(crate) fn flag(&self, name: &str) -> Option<bool> {
        Some(!matches!(self.get(name)?.trim(), "0" | "false" | ""))
    }

    /// The class of an object or tile, which Tiled 1.9 alone called `class`.
    pub(crate) fn class(&self) -> Option<&str> {
        self.get("type").or_else(|| self.get("class"))
    }

    pub(crate) fn set_class(&mut self, class: &str) {
        let attribute = if self.get("class").is_some() { "class" } else { "type" };
        self.set(attribute, class);
    }

    pub(crate) fn with(mut self, name: &str, value: impl Display) -> Self {
        self.set(name, value);
        self
    }

    /// Changes or appends an attribute.
    pub(crate) fn set(&mut self, name: &str, value: impl Display) {
        self.set_text_value(name, &value.to_string());
    }

    /// Like [`set`](Self::set), but the default is not spelt out.
    pub(crate) fn set_unless_default<T: Display + PartialEq>(
        &mut self,
        name: &str,
        value: T,
        default: T,
    ) {
        if value == default { self.unset(name) } else { self.set(name, value) }
    }

    fn set_text_value(&mut self, name: &str, value: &str) {
        let value = without_separators(value);
        let end = self.fields.0.len();
        match find(&self.fields.0, name) {
            Some((_, old)) if self.fields.0[old.clone()] == *value => {}
            Some((_, old)) => self.replace_fields(old, &value),
            None => self.replace_fields(end..end, &[SEPARATOR, name, SEPARATOR, &value].concat()),
        }
    }

    fn replace_fields(&mut self, old: Range<usize>, new: &str) {
        self.mark_edited();
        let text = &self.fields.0;
        self.fields.0 = [&text[..old.start], new, &text[old.end..]].concat().into();
    }

    /// Like [`set`](Self::set), but a new attribute goes first, where editors put ids.
    pub(crate) fn set_first(&mut self, name: &str, value: u32) {
        if self.get(name).is_none() {
            let start = self.name().len();
            self.replace_fields(start..start, &[SEPARATOR, name, SEPARATOR].concat());
        }
        self.set(name, value);
    }

    /// Gives the element this `id`, or none. One that it has already keeps its spelling.
    pub(crate) fn set_id(&mut self, id: Option<u32>) {
        match id {
            Some(id) if self.number("id") == Some(id) => {}
            Some(id) => self.set_first("id", id),
            None => self.unset("id"),
        }
    }

    pub(crate) fn unset(&mut self, name: &str) {
        if let Some((name, value)) = find(&self.fields.0, name) {
            self.replace_fields(name.start - 1..value.end, "");
        }
    }

    /// Sets or removes an attribute that a caller names, unless the model has its own copy of it.
    pub(crate) fn set_by_user(
        &mut self,
        name: &str,
        value: Option<&str>,
        managed: &[&str],
    ) -> Result<(), Error> {
        if !is_attribute_name(name) || managed.contains(&name) {
            let message = format!("cannot set the attribute {name:?} of <{}>", self.name());
            return Err(Error::new(codes::INVALID_ATTRIBUTE, message));
        }
        match value {
            Some(value) => self.set(name, value),
            None => self.unset(name),
        }
        Ok(())
    }
}

/// Whether every XML reader accepts this as the name of an attribute.
pub(crate) fn is_attribute_name(name: &str) -> bool {
    name.starts_with(|first: char| first.is_ascii_alphabetic() || first == '_')
        && name.chars().all(|next| next.is_ascii_alphanumeric() || "_-.".contains(next))
}
