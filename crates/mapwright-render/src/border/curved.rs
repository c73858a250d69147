//! Labels of several lines along a path, as Azgaar's Fantasy Map Generator writes them:
//!
//! `<textPath href="#p"><tspan x="0" dy="-0.5em">…</tspan><tspan x="0" dy="1em">…</tspan></textPath>`
//!
//! A browser keeps both lines on the path, but resvg leaves it after the first. So for drawing,
//! each line gets a `<textPath>` of its own, and the sum of the shifts so far as its `dy`.

use std::ops::Range;

use mapwright_source::Diagnostic;
use resvg::usvg::roxmltree::{Document, Node};

use crate::codes;
use crate::svg::elements;

pub(super) struct Lines {
    /// The document to draw, if it differs.
    pub rewritten: Option<String>,
    pub warning: Option<Diagnostic>,
}

struct Edit {
    replaced: Range<usize>,
    text: String,
}

pub(super) fn separate_lines(xml: &Document) -> Lines {
    let text = xml.input_text();
    let mut rewritten = String::new();
    let mut copied = 0;
    let mut is_complete = true;
    for path in elements(xml, "textPath") {
        // A label that comes from an entity lies earlier in the text than its place in the map.
        let is_in_place = path.range().start >= copied.max(xml.root_element().range().start);
        match edits(path, text) {
            Some(edits) if is_in_place || edits.is_empty() => {
                for edit in edits {
                    rewritten += &text[copied..edit.replaced.start];
                    rewritten += &edit.text;
                    copied = edit.replaced.end;
                }
            }
            _ => is_complete = false,
        }
    }
    let warning = (!is_complete).then(|| {
        let message = "a label of several lines along a path may be misplaced in a PNG";
        Diagnostic::warning(codes::LOST_LABELS, message)
            .with_help("write an SVG, or convert that text to paths")
    });
    Lines { rewritten: (copied > 0).then(|| rewritten + &text[copied..]), warning }
}

/// In the order of the text. `None` if the shifts cannot be added up.
fn edits(path: Node, text: &str) -> Option<Vec<Edit>> {
    let spans: Vec<Node> = path.children().filter(Node::is_element).collect();
    if !spans.iter().skip(1).any(|span| span.has_attribute("x")) {
        return Some(Vec::new());
    }
    let whole = &text[path.range()];
    let closing = &whole[whole.rfind('<')?..];
    let attributes = path.attributes().filter(|attribute| attribute.name() != "id");
    let attributes: Vec<&str> = attributes.map(|attribute| &text[attribute.range()]).collect();
    let opening = format!("<{} {}>", closing.trim_matches(['<', '/', '>']), attributes.join(" "));
    let mut edits = Vec::new();
    let mut shift = 0.0;
    let mut shift_unit = "";
    for (index, span) in spans.iter().enumerate() {
        let dy = span.attribute_node("dy");
        let (amount, unit) = dy.map_or(Some((0.0, "")), |dy| length(dy.value()))?;
        if amount != 0.0 {
            if shift != 0.0 && unit != shift_unit {
                return None;
            }
            shift += amount;
            shift_unit = unit;
        }
        let Some(x) = span.attribute_node("x") else { continue };
        let start = span.range().start;
        if !path.range().contains(&start) {
            return None;
        } else if index > 0 {
            edits.push(Edit { replaced: start..start, text: format!("{closing}{opening}") });
            let replaced = dy.map_or(x.range().end..x.range().end, |dy| dy.range());
            edits.push(Edit { replaced, text: format!(" dy=\"{shift}{shift_unit}\"") });
        }
    }
    Some(edits)
}

/// One number and its unit, where pixels have none.
fn length(value: &str) -> Option<(f64, &str)> {
    let value = value.trim();
    let number = value.trim_end_matches(|letter: char| letter.is_ascii_alphabetic());
    Some((number.parse().ok()?, value[number.len()..].trim_start_matches("px")))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn separated(spans: &str) -> Lines {
        let text = format!(r##"<text><textPath id="a" href="#p">{spans}</textPath></text>"##);
        separate_lines(&Document::parse(&text).unwrap())
    }

    #[test]
    fn each_line_gets_the_path_and_the_shifts_so_far() {
        let lines = separated(
            r#"<tspan x="0" dy="-1em">A</tspan><tspan x="0" dy="1.5em">B</tspan><tspan x="0">C</tspan>"#,
        );
        let rewritten = lines.rewritten.unwrap();
        let xml = Document::parse(&rewritten).unwrap();
        let line = |path: Node| {
            let span = path.first_element_child().unwrap();
            [path.attribute("href"), span.attribute("dy"), span.text()]
                .map(Option::unwrap)
                .join(" ")
        };
        let found: Vec<String> = elements(&xml, "textPath").map(line).collect();
        assert_eq!(found, ["#p -1em A", "#p 0.5em B", "#p 0.5em C"]);
    }

    #[test]
    fn shifts_in_two_units_are_warned_of() {
        let lines = separated(r#"<tspan x="0" dy="-1em">A</tspan><tspan x="0" dy="9">B</tspan>"#);
        assert!(lines.rewritten.is_none() && lines.warning.is_some());
    }
}
