//! Writing values that have no text yet, laid out like the rest of their file.

use super::members::members;
use super::{Members, Value, spelling};
use crate::json::keys::schema;
use crate::json::scan::Tape;
use crate::tree::Element;

pub(super) struct Printer {
    pub out: String,
    /// Empty in a file that is all on one line.
    newline: &'static str,
    /// One level of indentation.
    step: String,
    pub colon: &'static str,
}

impl Printer {
    /// `model` is the text of the file's root, if it has one.
    pub(super) fn like(model: Option<&str>) -> Self {
        let Some(text) = model else {
            return Self { out: String::new(), newline: "\n", step: "  ".to_owned(), colon: ": " };
        };
        let (newline, step) = match text.split_once('\n') {
            Some((first, rest)) => {
                (if first.ends_with('\r') { "\r\n" } else { "\n" }, indentation(rest))
            }
            None => ("", ""),
        };
        let is_spaced = text.split_once("\":").is_some_and(|(_, rest)| rest.starts_with(' '));
        Self {
            out: String::with_capacity(text.len() + text.len() / 16),
            newline,
            step: step[..step.len().min(8)].to_owned(),
            colon: if is_spaced { ": " } else { ":" },
        }
    }

    /// The indentation of the line that is being written.
    pub(super) fn indent(&self) -> String {
        // The search is bounded, or a file of very long lines would take quadratic time.
        let recent = &self.out[self.out.floor_char_boundary(self.out.len().saturating_sub(1024))..];
        recent.rsplit_once('\n').map_or("", |(_, line)| indentation(line)).to_owned()
    }

    fn line(&mut self, indent: &str) {
        if !self.newline.is_empty() {
            self.out.extend([self.newline, indent]);
        }
    }

    pub(super) fn string(&mut self, text: &str) {
        self.out.push_str(&serde_json::Value::from(text).to_string());
    }

    /// `indent` is that of the line on which the element starts.
    pub(super) fn element(&mut self, element: &Element, is_root: bool, indent: &str) {
        let read = spelling(element);
        if let Some(read) = read.filter(|read| read.lead().is_some()) {
            return match element.original() {
                Some(original) => self.edited(read.text(), original, element, is_root),
                None => self.out.push_str(read.text()),
            };
        }
        let mut members = members(element, is_root);
        // An element from another place takes this file's layout, but brings its unknown keys.
        let tape = read.and_then(|read| Tape::reread(read.text()));
        for member in tape.iter().flat_map(|tape| tape.root().members()) {
            let was_attribute = element.original().unwrap_or(element).get(&member.key).is_some();
            if !was_attribute && !schema(element.name()).knows(&member.key) {
                members.push((member.key, Value::Raw(member.value.raw().into())));
            }
        }
        self.object(&members, indent);
    }

    pub(super) fn value(&mut self, value: &Value, indent: &str) {
        match value {
            Value::Raw(text) => self.out.push_str(text),
            Value::Text(text) => self.string(text),
            Value::Gids(text) => self.out.extend(["[", text, "]"]),
            Value::Base64(text) => self.out.extend(["\"", text, "\""]),
            Value::Rows(rows) => {
                let rows: Vec<_> = rows.split('\n').collect();
                self.nested(['[', ']'], "", rows.len(), indent, &mut |printer, index, _| {
                    printer.out.push_str(rows[index])
                });
            }
            Value::List(items) if items.iter().all(|item| matches!(item, Value::Raw(_))) => {
                self.out.push('[');
                for (index, item) in items.iter().enumerate() {
                    self.out.push_str(if index == 0 { "" } else { "," });
                    self.value(item, indent);
                }
                self.out.push(']');
            }
            Value::List(items) => {
                self.nested(['[', ']'], ",", items.len(), indent, &mut |printer, index, inner| {
                    printer.value(&items[index], inner)
                });
            }
            Value::Object(members) => self.object(members, indent),
            Value::Part(element) => self.element(element, false, indent),
        }
    }

    /// Keys are sorted, as in Tiled's files.
    fn object(&mut self, members: &Members, indent: &str) {
        let mut order: Vec<_> = members.iter().map(|(key, _)| &**key).zip(0..).collect();
        order.sort_unstable();
        self.nested(['{', '}'], ",", members.len(), indent, &mut |printer, index, inner| {
            let (key, place): (&str, usize) = order[index];
            printer.string(key);
            printer.out.push_str(printer.colon);
            printer.value(&members[place].1, inner);
        });
    }

    /// `count` entries between brackets, each on a line of its own.
    fn nested(
        &mut self,
        [open, close]: [char; 2],
        separator: &str,
        count: usize,
        indent: &str,
        entry: &mut dyn FnMut(&mut Self, usize, &str),
    ) {
        let inner = format!("{indent}{}", self.step);
        self.out.push(open);
        for index in 0..count {
            self.out.push_str(if index == 0 { "" } else { separator });
            self.line(&inner);
            entry(self, index, &inner);
        }
        if count > 0 {
            self.line(indent);
        }
        self.out.push(close);
    }
}

fn indentation(line: &str) -> &str {
    &line[..line.len() - line.trim_start_matches([' ', '\t']).len()]
}
