//! Putting tags on exactly the conflicting lines, and changing no other byte.

use std::collections::BTreeMap;
use std::fmt;
use std::ops::Range;
use std::path::Path;

use memchr::memmem;

use super::collection::Rul2;
use super::conflicts::TAG;
use super::file::Rul2File;
use super::line::Cursor;
use crate::maps::Map;

/// The new content of a file whose tags are out of date.
#[derive(Clone)]
pub struct TagUpdate<'a> {
    path: &'a Path,
    bytes: Vec<u8>,
    changed_lines: usize,
}

impl<'a> TagUpdate<'a> {
    /// Where the file was read from.
    pub fn path(&self) -> &'a Path {
        self.path
    }

    /// The whole file, in the encoding that it had.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// How many lines gain, lose or change a tag.
    pub fn changed_lines(&self) -> usize {
        self.changed_lines
    }
}

impl fmt::Debug for TagUpdate<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("TagUpdate");
        fields.field("path", &self.path).field("changed_lines", &self.changed_lines);
        fields.finish_non_exhaustive()
    }
}

impl Rul2 {
    /// The files that must change so that exactly the conflicting lines carry their
    /// [tag](crate::Conflict::tag). It is for the caller to save them.
    ///
    /// A missing tag is added to the end of the line as `; conflicting-override`. A stale one is
    /// taken from any rule, commented out or not, but a comment that only speaks of tags is kept.
    pub fn update_tags(&self) -> Vec<TagUpdate<'_>> {
        let mut wanted: Map<&Path, Tags> = Map::default();
        for conflict in self.conflicts() {
            let line = conflict.later();
            let tags = wanted.entry(line.file().path()).or_default();
            tags.insert(line.span().start, Some(conflict.tag()));
        }
        let update =
            |file| update_file(file, wanted.remove(Rul2File::path(file)).unwrap_or_default());
        self.files().iter().filter_map(update).collect()
    }
}

/// For the start of each line, the tag that it should have.
type Tags = BTreeMap<usize, Option<&'static str>>;

fn update_file(file: &Rul2File, mut tags: Tags) -> Option<TagUpdate<'_>> {
    let text = file.text.ascii();
    let mut searched = 0;
    while let Some(found) = memmem::find(&text[searched..], TAG.as_bytes()) {
        let line = file.text.line_around(searched + found);
        tags.entry(line.start).or_default();
        searched = line.end;
    }
    let mut edits = Vec::new();
    let mut changed_lines = 0;
    for (start, tag) in tags {
        let changes = retag(&text[file.text.line_around(start)], tag);
        changed_lines += usize::from(!changes.is_empty());
        edits.extend(changes.into_iter().map(|(at, new)| (start + at.start..start + at.end, new)));
    }
    (changed_lines > 0).then(|| TagUpdate {
        path: file.path(),
        bytes: file.text.edited(&edits),
        changed_lines,
    })
}

/// The edits, in order, that leave `line` with the tag `wanted` and no other.
fn retag(line: &[u8], mut wanted: Option<&str>) -> Vec<(Range<usize>, String)> {
    let mut cursor = Cursor::new(line);
    cursor.uncomment();
    if !matches!(cursor.content(), Ok(Some(_))) {
        return Vec::new();
    }
    let mut edits = Vec::new();
    let mut kept_up_to = cursor.position();
    for start in memmem::find_iter(line, TAG) {
        let after = &line[start + TAG.len()..];
        let is_sided = after.starts_with(b"_rhd") || after.starts_with(b"_lhd");
        let tag = start..start + TAG.len() + if is_sided { "_rhd".len() } else { 0 };
        let end = tag.end;
        match wanted.take() {
            Some(right) if line[tag.clone()] == *right.as_bytes() => {}
            Some(right) => edits.push((tag, right.to_owned())),
            None => edits.push((with_lead_in(line, kept_up_to, tag), String::new())),
        }
        kept_up_to = end;
    }
    edits.extend(wanted.map(|tag| (line.len()..line.len(), format!("; {tag}"))));
    edits
}

/// A stale tag with the blanks before it, and with its `;` if that introduces nothing else.
fn with_lead_in(line: &[u8], earliest: usize, tag: Range<usize>) -> Range<usize> {
    let before = line[earliest..tag.start].trim_ascii_end();
    let stands_alone = matches!(line[tag.end..].trim_ascii_start(), [] | [b';', ..]);
    let before = if stands_alone { before.strip_suffix(b";").unwrap_or(before) } else { before };
    earliest + before.len()..tag.end
}
