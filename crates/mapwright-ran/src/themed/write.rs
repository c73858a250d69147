//! The base map's bytes, plus the description and the provinces' commands.

use std::borrow::Cow;
use std::fmt::Write;
use std::ops::Range;

use mapwright_source::{Diagnostic, Error};

use super::province::Province;
use crate::codes;
use crate::map::Plane;
use crate::text::{quotable, split_line};
use crate::theme::Theme;

/// `province` with every unit's name. The caller may have moved a squad to a commander that does
/// not know it.
pub(super) fn with_unit_names<'p>(province: &'p Province, theme: &Theme) -> Cow<'p, Province> {
    let mut province = Cow::Borrowed(province);
    if theme.quoted_names().next().is_some() {
        for commander in &mut province.to_mut().commanders {
            commander.learn_unit_names(theme);
        }
    }
    province
}

pub(super) fn plane(
    plane: &Plane,
    provinces: &[Cow<'_, Province>],
    theme: &Theme,
) -> Result<Vec<u8>, Error> {
    let names = provinces.iter().flat_map(|province| province.texts());
    for text in theme.description().into_iter().chain(names) {
        check_encoding(text, plane, theme)?;
    }
    let base = plane.source.text();
    let mut bytes = plane.bytes.clone();
    let mut added = String::from(if base.ends_with(['\n', '\r']) { "" } else { "\n" });
    match (theme.description().map(quotable), &plane.facts.description) {
        (Some(addition), Some(old)) => {
            let (span, text) = extend_description(base, old.span.clone(), old.quoted, &addition);
            // Measured from the end, since only the start of a file has bytes that are not text.
            let offset = |at: usize| plane.bytes.len() - encode(&base[at..], plane).len();
            bytes.splice(offset(span.start)..offset(span.end), encode(&text, plane));
        }
        (Some(addition), None) => added += &format!("#description \"{addition}\"\n"),
        (None, _) => {}
    }
    for province in provinces {
        write!(added, "\n{province}").expect("writing to a string cannot fail");
    }
    match split_line(base).1.as_bytes() {
        [b'\r', b'\n', ..] => added = added.replace('\n', "\r\n"),
        [b'\r', ..] => added = added.replace('\n', "\r"),
        _ => {}
    }
    bytes.append(&mut encode(&added, plane));
    Ok(bytes)
}

/// The part of `base` to replace, and its new text. `span` is the description without quotes.
fn extend_description(
    base: &str,
    span: Range<usize>,
    quoted: bool,
    addition: &str,
) -> (Range<usize>, String) {
    let old = &base[span.clone()];
    let needs_quotes = old.is_empty() || addition.contains("--") || addition.contains('#');
    if quoted || !needs_quotes {
        (span.end..span.end, format!(" {addition}"))
    } else if old.is_empty() {
        let gap = if base[..span.start].ends_with(char::is_whitespace) { "" } else { " " };
        (span, format!("{gap}\"{addition}\""))
    } else {
        // Without quotes, the addition would start a comment or a command.
        (span, format!("\"{} {addition}\"", quotable(old)))
    }
}

/// `text` in the plane's encoding, without a byte order mark.
fn encode(text: &str, plane: &Plane) -> Vec<u8> {
    let mut bytes = plane.encoding.encode(text);
    bytes.drain(..plane.encoding.encode("").len());
    bytes
}

fn check_encoding(text: &str, plane: &Plane, theme: &Theme) -> Result<(), Error> {
    let encoding = plane.encoding;
    let fits = |c: &char| c.is_ascii() || encoding.can_encode(c.encode_utf8(&mut [0; 4]));
    let Some(misfit) = text.chars().find(|c| !fits(c)) else { return Ok(()) };
    let message = format!("the map is in {encoding}, which has no `{misfit}` for \"{text}\"");
    let problem = Diagnostic::error(codes::UNENCODABLE_TEXT, message)
        .with_file(plane.path())
        .with_help("use another character, or save the map as UTF-8");
    Err(theme.blame(text, problem).into())
}
