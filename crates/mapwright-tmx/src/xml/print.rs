//! Tree to text.

use crate::format::Format;
use crate::tree::{Content, Element, Spelling, attribute_value};

const DECLARATION: &str = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n";

/// How a file breaks and indents lines, which new elements copy.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Style {
    pub newline: &'static str,
    indent: String,
}

impl Default for Style {
    fn default() -> Self {
        Self { newline: "\n", indent: " ".to_owned() }
    }
}

/// The element's spelling, if that is XML.
fn spelling(element: &Element) -> Option<&Spelling> {
    element.spelling().filter(|spelling| spelling.format() == Format::Xml)
}

fn lead(element: &Element) -> Option<&str> {
    spelling(element)?.lead()
}

impl Style {
    pub(crate) fn of(root: &Element) -> Self {
        let first = root.elements().next().and_then(lead);
        let spacing = [lead(root), first, spelling(root).and_then(Spelling::tail)];
        let crlf = spacing.into_iter().flatten().any(|text| text.contains("\r\n"));
        let last_line = first.and_then(|lead| lead.rsplit_once('\n')).map(|(_, line)| line);
        let indent = last_line.filter(|line| line.len() <= 16 && line.trim().is_empty());
        Self { newline: if crlf { "\r\n" } else { "\n" }, indent: indent.unwrap_or(" ").to_owned() }
    }

    /// A line end, and the indentation of an element `depth` levels below the root.
    pub(crate) fn line(&self, depth: usize) -> String {
        self.newline.to_owned() + &self.indent.repeat(depth)
    }

    /// The text of a whole file.
    pub(crate) fn file(&self, root: &Element) -> String {
        let read = spelling(root).filter(|read| read.lead().is_some());
        let (prolog, epilog) = match read {
            Some(read) => (read.lead().unwrap_or_default(), read.epilog()),
            None => (DECLARATION, "\n"),
        };
        // Most files stay about as long, and growing by doubling would waste much of that again.
        let old_length = read.map_or(0, |read| read.text().len());
        let mut out = String::with_capacity(old_length + old_length / 64 + 256);
        out.push_str(prolog);
        self.print(root, 0, &mut out);
        out + epilog
    }

    fn print(&self, element: &Element, depth: usize, out: &mut String) {
        let read = spelling(element);
        if let Some(read) = read.filter(|read| !read.is_edited()) {
            return out.push_str(read.text());
        }
        print_start_tag(element, out);
        let tail = read.and_then(Spelling::tail);
        let end_tag = read.map_or("", Spelling::end_tag);
        let has_children = element.elements().next().is_some();
        if end_tag.is_empty() && element.content().is_none() && !has_children {
            return out.push_str("/>");
        }
        out.push('>');
        for child in element.elements() {
            match lead(child) {
                Some(lead) => out.push_str(lead),
                None => out.push_str(&self.line(depth + 1)),
            }
            self.print(child, depth + 1, out);
        }
        match (element.content(), tail) {
            (Some(Content::Text(text)), _) => push_escaped(text, None, out),
            (Some(_), _) => out.push_str(element.raw_text()),
            (None, Some(tail)) => out.push_str(tail),
            (None, None) if has_children => out.push_str(&self.line(depth)),
            (None, None) => {}
        }
        if end_tag.is_empty() {
            out.extend(["</", element.name(), ">"]);
        } else {
            out.push_str(end_tag);
        }
    }
}

/// The tag up to its closing bracket. An attribute that was read keeps its spacing and quotes,
/// and its value keeps its escapes unless it has changed.
fn print_start_tag(element: &Element, out: &mut String) {
    let tag = spelling(element).map_or("", Spelling::start_tag);
    let old = spelling(element).map(Spelling::attributes).unwrap_or_default();
    out.extend(["<", element.name()]);
    // Attributes keep their order, so the search goes on from the last one that was found.
    let mut next = 0;
    for (name, value) in element.attributes() {
        let Some(index) = (next..old.len()).find(|&index| old[index].0 == name) else {
            out.extend([" ", name, "=\""]);
            push_escaped(value, Some('"'), out);
            out.push('"');
            continue;
        };
        next = index + 1;
        let (_, old_value) = &old[index];
        let start = match old[..index].last() {
            Some((_, previous)) => previous.end + 1,
            None => tag.find(|letter: char| letter.is_ascii_whitespace()).unwrap_or(0),
        };
        let quote = char::from(tag.as_bytes()[old_value.end]);
        out.push_str(&tag[start..old_value.start]);
        if attribute_value(&tag[old_value.clone()]) == value {
            out.push_str(&tag[old_value.clone()]);
        } else {
            push_escaped(value, Some(quote), out);
        }
        out.push(quote);
    }
    out.push_str(&tag[tag.trim_ascii_end().len()..]);
}

fn push_escaped(text: &str, quote: Option<char>, out: &mut String) {
    for character in text.chars() {
        match character {
            '&' => out.push_str("&amp;"),
            '<' => out.push_str("&lt;"),
            '>' => out.push_str("&gt;"),
            '"' if quote == Some('"') => out.push_str("&quot;"),
            '\'' if quote == Some('\'') => out.push_str("&apos;"),
            '\t' | '\n' | '\r' => out.push_str(&format!("&#{};", u32::from(character))),
            // XML cannot hold these, even as references.
            '\0'..='\x1F' | '\u{FFFE}' | '\u{FFFF}' => out.push(char::REPLACEMENT_CHARACTER),
            _ => out.push(character),
        }
    }
}
