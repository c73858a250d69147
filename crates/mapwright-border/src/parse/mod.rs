//! From MBDL to the syntax tree.

mod arguments;
mod fault;
mod lettered;
mod pattern;

use std::ops::Range;

use mapwright_source::__support::{Fault, Findings, past_limit};
use mapwright_source::{Error, Severity, Source};
use nom::character::complete::alpha0;
use nom::combinator::{consumed, opt};
use nom::sequence::delimited;
use nom::{Finish, Offset, Parser};

use crate::codes;
use crate::colour::Colour;
use crate::limits::Limits;
use crate::origin::Origin;
use crate::syntax::{CornerStyle, Element, knot_rows};
use arguments::{
    Sign, blanks, call, colour, number, paint, separator, symbol, then, then_maybe, with_form,
};
use fault::{Parsed, expected, fail};

const AN_ELEMENT: &str =
    "an element (L, VS, K, O, C, TITLE, GRATICULE, INSIDE, `[`, `(`, `{` or `$`)";

pub(crate) fn parse(
    source: Source,
    limits: &Limits,
    warnings: &mut Findings,
) -> Result<(Vec<Element>, Origin), Error> {
    let mut reader =
        Reader { source: &source, spans: Vec::new(), warnings, levels_left: limits.max_nesting };
    let (_, elements) = reader.border().finish().map_err(|failure| failure.locate(&source))?;
    let spans = reader.spans;
    Ok((elements, Origin { source, spans }))
}

struct Reader<'a> {
    source: &'a Source,
    spans: Vec<Range<usize>>,
    warnings: &'a mut Findings,
    levels_left: u32,
}

impl<'a> Reader<'a> {
    fn border(&mut self) -> Parsed<'a, Vec<Element>> {
        let (rest, elements) = sequence(self.source.text(), |input| self.element(input))?;
        match rest.get(..1) {
            Some(close) => {
                fail(Fault::new(close, codes::SYNTAX, format!("`{close}` closes nothing")))
            }
            None => Ok((rest, elements)),
        }
    }

    fn element(&mut self, input: &'a str) -> Parsed<'a, Element> {
        let index = self.spans.len();
        let start = self.source.text().offset(input);
        self.spans.push(start..start);
        let (rest, element) = match input.chars().next() {
            Some('(') => self.group(input, ')', Element::Save),
            Some('{') => self.group(input, '}', Element::Underlay),
            Some('[') => pattern::pattern.map(Element::Pattern).parse(input),
            Some('$') => Ok((self.skip_stray_quote(&input[1..]), Element::Recall)),
            _ => match alpha0(input)? {
                (_, "C") => self.nested(input, Self::corner_boxes),
                _ => simple_element(input),
            },
        }?;
        self.spans[index].end = start + input.len() - rest.len();
        Ok((rest, element))
    }

    fn group(
        &mut self,
        input: &'a str,
        close: char,
        make: fn(Vec<Element>) -> Element,
    ) -> Parsed<'a, Element> {
        self.nested(input, |reader, input| {
            let (rest, elements) = bracketed(input, close, |input| reader.element(input))?;
            Ok((rest, make(elements)))
        })
    }

    /// This recurses, so it calls its parts in turn. One combined parser would keep a stack frame
    /// for each combinator at every level.
    fn corner_boxes(&mut self, input: &'a str) -> Parsed<'a, Element> {
        let advise = |failed| with_form(failed, "C(size, colour, elements)");
        let (rest, (size, colour)) = size_and_colour(&input[1..]).map_err(advise)?;
        let (rest, elements) = sequence(rest, |input| self.element(input)).map_err(advise)?;
        let (rest, ()) = symbol(')').parse(rest).map_err(advise)?;
        Ok((rest, Element::CornerBoxes { size, colour, elements }))
    }

    fn nested(
        &mut self,
        input: &'a str,
        inside: impl FnOnce(&mut Self, &'a str) -> Parsed<'a, Element>,
    ) -> Parsed<'a, Element> {
        if self.levels_left == 0 {
            return fail(Fault::at(
                &input[..1],
                past_limit("Limits::max_nesting", "the brackets nest too deeply here"),
            ));
        }
        self.levels_left -= 1;
        let parsed = inside(self, input);
        self.levels_left += 1;
        parsed
    }

    /// A rule in the blog post that introduced `$` ends in `$',`, left over from JavaScript.
    fn skip_stray_quote(&mut self, input: &'a str) -> &'a str {
        let Some(rest) = input.strip_prefix("',") else { return input };
        self.warnings.add_with(Severity::Warning, codes::STRAY_QUOTE, || {
            let start = self.source.text().offset(input);
            let message = "`',` after `$` means nothing, and is skipped";
            self.source.warning(start..start + 2, codes::STRAY_QUOTE, message)
        });
        rest
    }
}

/// The arguments of `C` up to its elements.
fn size_and_colour(input: &str) -> Parsed<'_, (f64, Colour)> {
    let arguments = (number("size", Sign::Positive), then(colour));
    delimited((symbol('('), blanks), arguments, separator).parse(input)
}

/// One or more entries, up to a closing bracket or the end of the text.
fn sequence<'a, T>(
    input: &'a str,
    mut entry: impl FnMut(&'a str) -> Parsed<'a, T>,
) -> Parsed<'a, Vec<T>> {
    let mut input = input.trim_start();
    let mut entries = Vec::new();
    loop {
        let (rest, found) = entry(input)?;
        entries.push(found);
        input = rest.trim_start();
        if input.is_empty() || input.starts_with([')', '}', ']']) {
            return Ok((input, entries));
        }
    }
}

/// A sequence between the bracket that starts `input` and `close`.
fn bracketed<'a, T>(
    input: &'a str,
    close: char,
    entry: impl FnMut(&'a str) -> Parsed<'a, T>,
) -> Parsed<'a, Vec<T>> {
    let (open, inside) = input.split_at(1);
    let (rest, entries) = sequence(inside, entry)?;
    match rest.strip_prefix(close) {
        Some(rest) => Ok((rest, entries)),
        None if rest.is_empty() => {
            fail(Fault::new(open, codes::SYNTAX, format!("this `{open}` is never closed")))
        }
        None => fail(expected(rest, &format!("`{close}` to close `{open}`"))),
    }
}

/// An element that holds no others.
fn simple_element(input: &str) -> Parsed<'_, Element> {
    let (rest, name) = alpha0(input)?;
    match name {
        "L" => call("L(width, paint)", (number("width", Sign::NotNegative), then(paint)))
            .map(|(width, paint)| Element::Line { width, paint })
            .parse(rest),
        "VS" => call("VS(distance)", number("distance", Sign::Any)).map(Element::Space).parse(rest),
        "K" => call("K(width, cord, colour)", knot).parse(rest),
        "O" => {
            let forms = "O(MITER), O(SQOFFSET), O(SQOFFSET, size), O(CLIP, SQOFFSET) or \
                         O(CLIP, SQOFFSET, distance, size)";
            call(forms, corner_style).map(Element::Corners).parse(rest)
        }
        "TITLE" => {
            let forms = r#"TITLE("text"), TITLE("text", size) or TITLE("text", size, ink, ground)"#;
            call(forms, lettered::title).map(Element::Title).parse(rest)
        }
        "GRATICULE" => {
            let form = "GRATICULE(west, south, east, north, step), with UNITS last for plain units";
            call(form, lettered::graticule).map(Element::Graticule).parse(rest)
        }
        "INSIDE" => Ok((rest, Element::Inside)),
        "B" | "D" | "E" | "HS" => fail(
            Fault::new(name, codes::MISPLACED, format!("{name} can only stand inside a pattern"))
                .with_help("put it between `[` and `]`"),
        ),
        _ => fail(unknown_name(input, AN_ELEMENT)),
    }
}

fn knot(input: &str) -> Parsed<'_, Element> {
    let sizes = consumed((number("width", Sign::Positive), then(number("cord", Sign::Positive))));
    let (rest, ((written, (width, cord)), colour)) = (sizes, then(colour)).parse(input)?;
    if knot_rows(width, cord) < 1.0 {
        return fail(Fault::new(
            written,
            codes::BAD_NUMBER,
            "a knot must be at least 2.5 cords wide",
        ));
    }
    Ok((rest, Element::Knot { width, cord, colour }))
}

fn corner_style(input: &str) -> Parsed<'_, CornerStyle> {
    let size = || number("size", Sign::NotNegative);
    match alpha0(input)? {
        (rest, "MITER" | "MITRE") => Ok((rest, CornerStyle::Mitre)),
        (rest, "SQOFFSET") => opt(then_maybe(size())).map(CornerStyle::Offset).parse(rest),
        (rest, "CLIP") => {
            let offset = |input| match alpha0(input)? {
                (rest, "SQOFFSET") => Ok((rest, ())),
                _ => fail(expected(input, "SQOFFSET")),
            };
            let cut = then_maybe((number("distance", Sign::Any), then(size())));
            let style = cut.map(|(distance, size)| CornerStyle::ClipAt { distance, size });
            let (rest, ((), style)) = (then(offset), opt(style)).parse(rest)?;
            Ok((rest, style.unwrap_or(CornerStyle::Clip)))
        }
        _ => fail(expected(input, "MITER, SQOFFSET or CLIP")),
    }
}

fn unknown_name<'a>(input: &'a str, wanted: &str) -> Fault<'a> {
    let fault = expected(input, wanted);
    let word = input.split(|letter: char| !letter.is_ascii_alphabetic()).next().unwrap_or("");
    let names = ["L", "VS", "K", "O", "C", "B", "D", "E", "HS", "TITLE", "GRATICULE", "INSIDE"];
    if names.iter().any(|name| name.eq_ignore_ascii_case(word) && *name != word) {
        fault.with_help("names are upper case")
    } else if input.starts_with(',') {
        fault.with_help("commas divide arguments only; put a space here")
    } else if input.starts_with('<') {
        fault.with_help("this looks like a grammar, which has to be expanded to give MBDL")
    } else {
        fault
    }
}
