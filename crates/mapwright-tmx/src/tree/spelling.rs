//! Where an element was read.

use std::ops::Range;
use std::sync::Arc;

use mapwright_source::{Diagnostic, Error, Source};
use quick_xml::events::attributes::Attributes;

use super::{Element, Node};
use crate::codes;
use crate::format::Format;

/// The text of one element in its file. Offsets take 32 bits, to keep elements small.
///
/// ```text
/// <!-- a comment --> <layer id="1"> <data/>   </layer>
/// ^ lead             ^ start               ^^^ tail   ^ end
/// ```
///
/// In JSON there is no lead, and only layer data has a tail: what is between its brackets or quotes.
#[derive(Clone)]
pub(crate) struct Spelling {
    file: Arc<Source>,
    lead: u32,
    start: u32,
    end: u32,
    tail: Range<u32>,
    /// Without its lead, the element gets a line of its own, indented as its new file is.
    keeps_lead: bool,
    /// Without its tail, the end tag gets a line of its own if there are children.
    keeps_tail: bool,
    is_edited: bool,
    format: Format,
}

/// Refuses a text whose offsets a [`Spelling`] cannot hold.
pub(crate) fn check_size(source: &Source) -> Result<(), Error> {
    if u32::try_from(source.text().len()).is_ok() {
        return Ok(());
    }
    let problem = Diagnostic::error(codes::LIMIT, "a file of 4 GiB or more cannot be read");
    Err(problem.with_file(source.path()).into())
}

impl Spelling {
    /// `tail` is `None` for an element that closes itself.
    pub(crate) fn xml(
        file: &Arc<Source>,
        lead: usize,
        whole: Range<usize>,
        tail: Option<Range<usize>>,
    ) -> Self {
        let keeps_tail = tail.is_some();
        let tail = tail.unwrap_or(whole.end..whole.end);
        Self {
            file: Arc::clone(file),
            lead: lead as u32,
            start: whole.start as u32,
            end: whole.end as u32,
            tail: tail.start as u32..tail.end as u32,
            keeps_lead: true,
            keeps_tail,
            is_edited: false,
            format: Format::Xml,
        }
    }

    pub(crate) fn json(
        file: &Arc<Source>,
        whole: Range<usize>,
        cells: Option<Range<usize>>,
    ) -> Self {
        let mut spelling = Self::xml(file, whole.start, whole, cells);
        spelling.format = Format::Json;
        spelling
    }

    pub(crate) fn format(&self) -> Format {
        self.format
    }

    /// Whether the tail is the inside of a JSON string.
    pub(crate) fn has_quoted_tail(&self) -> bool {
        self.format == Format::Json && self.slice(0..self.tail.start).ends_with('"')
    }

    /// The file up to the element.
    pub(crate) fn prolog(&self) -> &str {
        self.slice(0..self.start)
    }

    fn slice(&self, range: Range<u32>) -> &str {
        &self.file.text()[range.start as usize..range.end as usize]
    }

    /// The text between the element and what came before it.
    pub(crate) fn lead(&self) -> Option<&str> {
        self.keeps_lead.then(|| self.slice(self.lead..self.start))
    }

    /// The element's whole text as it was read.
    pub(crate) fn text(&self) -> &str {
        self.slice(self.start..self.end)
    }

    pub(crate) fn tail(&self) -> Option<&str> {
        self.keeps_tail.then(|| self.slice(self.tail.clone()))
    }

    /// Empty for an element that closed itself.
    pub(crate) fn end_tag(&self) -> &str {
        self.slice(self.tail.end..self.end)
    }

    /// The rest of the file.
    pub(crate) fn epilog(&self) -> &str {
        &self.file.text()[self.end as usize..]
    }

    pub(crate) fn is_edited(&self) -> bool {
        self.is_edited
    }

    pub(super) fn drop_tail(&mut self) {
        self.keeps_tail = false;
    }

    /// The start tag without its brackets, and without the slash that may close it.
    pub(crate) fn start_tag(&self) -> &str {
        let text = self.text();
        let mut quote = None;
        for (at, byte) in text.bytes().enumerate() {
            match (quote, byte) {
                (None, b'"' | b'\'') => quote = Some(byte),
                (None, b'>') => return text[1..at].strip_suffix('/').unwrap_or(&text[1..at]),
                _ if quote == Some(byte) => quote = None,
                _ => {}
            }
        }
        &text[1..]
    }

    /// Each attribute of the start tag: its name, and where its value lies in the tag.
    pub(crate) fn attributes(&self) -> Vec<(&str, Range<usize>)> {
        let tag = self.start_tag();
        let name_length = tag.find(|letter: char| letter.is_ascii_whitespace());
        let mut attributes = Attributes::new(tag, name_length.unwrap_or(tag.len()));
        let located = attributes.with_checks(false).flatten().map(|attribute| {
            let start = attribute.value.as_ptr().addr() - tag.as_ptr().addr();
            (attribute.key.0, start..start + attribute.value.len())
        });
        located.collect()
    }
}

impl Element {
    /// The element, as having been read from `spelling`.
    pub(crate) fn spelt(self, spelling: Spelling) -> Self {
        Self { spelling: Some(spelling), ..self }
    }

    pub(crate) fn spelling(&self) -> Option<&Spelling> {
        self.spelling.as_ref()
    }

    /// What a JSON element was when it was read, if it has been edited since.
    pub(crate) fn original(&self) -> Option<&Element> {
        self.inside.as_ref()?.original.as_deref()
    }

    /// Every edit calls this first.
    pub(super) fn mark_edited(&mut self) {
        let Some(read) = self.spelling().filter(|read| !read.is_edited) else { return };
        if read.format == Format::Json {
            let original = Arc::new(self.clone());
            self.inside.get_or_insert_default().original = Some(original);
        }
        if let Some(spelling) = &mut self.spelling {
            spelling.is_edited = true;
        }
    }

    /// Whether the element was read, and has not been taken to another place.
    pub(crate) fn is_in_place(&self) -> bool {
        self.spelling().is_some_and(|spelling| spelling.keeps_lead)
    }

    /// Makes the text from the lead of an `earlier` sibling onwards this element's lead.
    pub(crate) fn extend_lead_over(&mut self, earlier: &Self) {
        if let (Some(own), Some(earlier)) = (&mut self.spelling, earlier.spelling()) {
            own.lead = earlier.lead;
        }
    }

    /// Drops the indentation, so that the element takes that of the file that it is written in.
    pub(crate) fn reindent(&mut self) {
        if !self.children().is_empty() {
            self.clear_text();
        }
        if let Some(spelling) = &mut self.spelling {
            spelling.keeps_lead = false;
        }
        for node in self.inside.iter_mut().flat_map(|inside| &mut inside.children) {
            if let Node::Element(child) = node {
                Arc::make_mut(child).reindent();
            }
        }
    }

    /// The bytes of the start tag in the file, for messages.
    pub(crate) fn span(&self) -> Range<usize> {
        let Some(spelling) = self.spelling() else { return 0..0 };
        let start = spelling.start as usize;
        match spelling.format {
            Format::Xml => start..start + spelling.start_tag().len() + 2,
            Format::Json => start..start + 1,
        }
    }

    /// The bytes of an attribute's value in an XML file, or else of the start tag.
    pub(crate) fn span_of(&self, name: &str) -> Range<usize> {
        let tag = self.span();
        let attributes = self.spelling().map(Spelling::attributes).unwrap_or_default();
        match attributes.into_iter().find(|(found, _)| *found == name) {
            Some((_, value)) => tag.start + 1 + value.start..tag.start + 1 + value.end,
            None => tag,
        }
    }
}
