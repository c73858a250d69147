//! The CSS of an SVG map, as far as it matters to a document that holds the map and a border.

use mapwright_border::Colour;
use simplecss::{SelectorToken, SelectorTokenizer};

/// The colour of the background in a `style` attribute, if it is a plain one.
pub(super) fn background(style: &str) -> Option<&str> {
    let mut settings = style.split(';').filter_map(|setting| setting.split_once(':'));
    let (_, value) =
        settings.rfind(|(name, _)| matches!(name.trim(), "background" | "background-color"))?;
    let value = value.trim();
    let numbers = value.strip_prefix("rgb").map(|rest| rest.trim_start_matches('a'));
    let is_rgb = numbers
        .is_some_and(|rest| rest.chars().all(|c| c.is_ascii_digit() || "(),.% ".contains(c)));
    (is_rgb || value.parse::<Colour>().is_ok()).then_some(value)
}

/// Whether a rule of the sheet could restyle a border in the same document.
pub(super) fn reaches_a_border(sheet: &str) -> bool {
    // `simplecss::StyleSheet` drops `@media` blocks and the selectors that it cannot match, which a
    // browser obeys. So the head of every block is taken: what follows a rule, a setting or a comment.
    let before_blocks = sheet.split('{').rev().skip(1);
    let heads = before_blocks.filter_map(|text| text.rsplit(['}', ';', '/']).next());
    let mut selectors = heads.filter(|head| !head.contains('@')).flat_map(|head| head.split(','));
    selectors.any(|selector| !is_confined(selector.trim()))
}

/// Whether a selector needs a class, an id or text, none of which a map shares with its border.
fn is_confined(selector: &str) -> bool {
    let tokens = Vec::from_iter(SelectorTokenizer::from(selector).map_while(Result::ok));
    let is_name = |token: &SelectorToken| {
        matches!(token, SelectorToken::ClassSelector(_) | SelectorToken::IdSelector(_))
    };
    let is_for_text = matches!(selector, "text" | "tspan" | "textPath");
    is_for_text || (tokens.iter().any(is_name) && !selector.contains(":not"))
}

#[cfg(test)]
mod tests {
    use super::reaches_a_border;

    #[test]
    fn only_rules_without_a_class_or_an_id_reach_a_border() {
        for (sheet, reaches) in [
            (".sea { fill: red } #land path, g > .road:hover { fill: tan }", false),
            ("text, tspan { fill: red } @font-face { font-family: x }", false),
            ("/* roads */ .road { stroke: red } @media print { .sea { fill: none } }", false),
            (".sea, path { fill: red }", true),
            ("@media screen { path { fill: red } }", true),
            (":not(.sea) { fill: red }", true),
            ("path:nth-child(2) { fill: red }", true),
            ("[fill='#000000'] { fill: red }", true),
        ] {
            assert_eq!(reaches_a_border(sheet), reaches, "{sheet}");
        }
    }
}
