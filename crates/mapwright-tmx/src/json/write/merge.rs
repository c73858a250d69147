//! Changing an old text only where its meaning has changed.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::old_forms::{members_like, replaced_by};
use super::print::Printer;
use super::{Members, Value, find, spelling};
use crate::json::scan::{Json, Tape};
use crate::tree::Element;

/// The text of a list or object, and the places of its entries.
struct Frame<'a> {
    text: &'a str,
    entries: Vec<Range<usize>>,
}

impl Frame<'_> {
    /// Writes what comes before entry number `index` of the new text, which was number `old`.
    fn open_entry(&self, index: usize, old: Option<usize>, out: &mut String) {
        let opening = &self.text[..self.entries[0].start];
        let gap_before =
            |entry: usize| &self.text[self.entries[entry - 1].end..self.entries[entry].start];
        match old {
            _ if index == 0 => out.push_str(opening),
            Some(old @ 1..) => out.push_str(gap_before(old)),
            _ if self.entries.len() > 1 => out.push_str(gap_before(self.entries.len() - 1)),
            _ => out.extend([",", &opening[1..]]),
        }
    }

    /// Ends a new text that has `count` entries.
    fn close(&self, count: usize, out: &mut String) {
        match self.entries.last() {
            Some(last) if count > 0 => out.push_str(&self.text[last.end..]),
            _ => out.extend([&self.text[..1], &self.text[self.text.len() - 1..]]),
        }
    }
}

/// One member of a new text.
enum Entry<'m, 'a> {
    /// The member with this number in the old text.
    Old(usize),
    New(&'m str, &'m Value<'a>),
}

fn by_key<'m, 'a>(members: &'m Members<'a>) -> FxHashMap<&'m str, &'m Value<'a>> {
    members.iter().map(|(key, value)| (&**key, value)).collect()
}

impl Printer {
    /// Writes `now`, which was `original` when it was read from `text`.
    pub(super) fn edited(&mut self, text: &str, original: &Element, now: &Element, is_root: bool) {
        let Some(tape) = Tape::reread(text) else { return self.out.push_str(text) };
        let old = tape.root();
        let mut before = members_like(original, is_root, old);
        let after = members_like(now, is_root, old);
        // A property without a type has that of its value, so a new value needs it spelt out.
        if find(&before, "value") != find(&after, "value")
            && old.get("type").is_none()
            && now.name() == "property"
        {
            before.retain(|(key, _)| key != "type");
        }
        self.merge_object(old, &before, &after, true);
    }

    /// Writes `after` in place of `old`, a text that meant `before`.
    fn merge(&mut self, old: &str, before: Option<&Value>, after: &Value) {
        if before == Some(after) {
            return self.out.push_str(old);
        }
        let is_container = matches!(after, Value::Object(_) | Value::List(_));
        let tape = if is_container { Tape::reread(old) } else { None };
        match (tape.as_ref().map(Tape::root), before, after) {
            (Some(old), Some(Value::Object(before)), Value::Object(after)) if old.is_object() => {
                self.merge_object(old, before, after, false);
            }
            (Some(old), Some(Value::List(before)), Value::List(after))
                if old.items().next().is_some() =>
            {
                self.merge_list(old, before, after);
            }
            _ => self.value(after, &self.indent()),
        }
    }

    /// The keys of an element are Tiled's; those of another object may be a user's.
    fn merge_object(&mut self, old: Json, before: &Members, after: &Members, is_element: bool) {
        let members: Vec<_> = old.members().collect();
        let (was, now) = (by_key(before), by_key(after));
        let changed: Vec<_> =
            after.iter().filter(|(key, value)| was.get(&**key) != Some(&value)).collect();
        if members.is_empty() {
            return self
                .value(&Value::Object(changed.into_iter().cloned().collect()), &self.indent());
        }
        let mut stale = Vec::new();
        if is_element {
            let removed = before.iter().filter(|(key, _)| !now.contains_key(&**key));
            stale.extend(
                changed.iter().copied().chain(removed).flat_map(|(key, _)| replaced_by(key)),
            );
        }
        let stays =
            |key: &str| now.contains_key(key) || !(was.contains_key(key) || stale.contains(&&key));
        let mut entries: Vec<_> = (0..members.len())
            .filter(|&index| stays(&members[index].key))
            .map(Entry::Old)
            .collect();
        let is_sorted = members.is_sorted_by(|first, second| first.key <= second.key);
        for (key, value) in
            changed.iter().filter(|(key, _)| members.iter().all(|member| member.key != *key))
        {
            let is_later = |entry: &Entry| match entry {
                Entry::Old(index) => members[*index].key > *key,
                Entry::New(other, _) => *other > &**key,
            };
            let place = if is_sorted { entries.iter().position(is_later) } else { None };
            entries.insert(place.unwrap_or(entries.len()), Entry::New(key, value));
        }

        let places = members.iter().map(|member| member.start..member.value.span().end);
        let frame = Frame { text: old.raw(), entries: places.collect() };
        for (index, entry) in entries.iter().enumerate() {
            match *entry {
                Entry::Old(number) => {
                    let member = &members[number];
                    frame.open_entry(index, Some(number), &mut self.out);
                    self.out.push_str(&frame.text[member.start..member.value.span().start]);
                    match now.get(&*member.key) {
                        Some(value) => {
                            self.merge(member.value.raw(), was.get(&*member.key).copied(), value)
                        }
                        None => self.out.push_str(member.value.raw()),
                    }
                }
                Entry::New(key, value) => {
                    frame.open_entry(index, None, &mut self.out);
                    self.string(key);
                    self.out.push_str(self.colon);
                    self.value(value, &self.indent());
                }
            }
        }
        frame.close(entries.len(), &mut self.out);
    }

    /// An element knows which item it was. Other items are paired by their place.
    fn merge_list(&mut self, old: Json, before: &[Value], after: &[Value]) {
        let frame = Frame { text: old.raw(), entries: old.items().map(Json::span).collect() };
        for (index, item) in after.iter().enumerate() {
            if let Value::Part(element) = item {
                let start = spelling(element).map(|read| {
                    read.text().as_ptr().addr().wrapping_sub(frame.text.as_ptr().addr())
                });
                let number = start.and_then(|start| {
                    frame.entries.binary_search_by_key(&start, |entry| entry.start).ok()
                });
                frame.open_entry(index, number, &mut self.out);
                self.value(item, &self.indent());
            } else if let Some(entry) = frame.entries.get(index) {
                frame.open_entry(index, Some(index), &mut self.out);
                self.merge(&frame.text[entry.clone()], before.get(index), item);
            } else {
                frame.open_entry(index, None, &mut self.out);
                self.value(item, &self.indent());
            }
        }
        frame.close(after.len(), &mut self.out);
    }
}
