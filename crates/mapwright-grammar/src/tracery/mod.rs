//! Kate Compton's Tracery grammars, read into the same rules as our own notation.
//!
//! `#[hero:#name#]story.capitalize#` becomes three pieces: a push of `<name>` onto `<hero>`, the
//! expression `Text.upperFirst(<story>)`, and a pop of `<hero>`.

pub(crate) mod convert;
mod json;
mod print;
mod pushes;
mod tags;

use crate::host::Host;
use crate::limits::Limits;
use crate::mode::Mode;
use crate::report::Report;
use crate::syntax::{Alternative, Name, Rule, Script, Weight};

/// No grammar in our own notation starts with a brace.
pub(crate) fn is_tracery(text: &str) -> bool {
    text.trim_start().starts_with('{')
}

pub(crate) fn parse(host: &Host, limits: &Limits, report: &mut Report) -> Script {
    let mut rules = Vec::new();
    for symbol in json::symbols(report) {
        let mut alternatives = Vec::new();
        for text in &symbol.rules {
            let pieces = tags::parse(text, host, limits, report);
            alternatives.push(Alternative { pieces, weight: Weight::Fixed(1.0) });
        }
        if alternatives.is_empty() {
            alternatives.push(Alternative { pieces: Vec::new(), weight: Weight::Fixed(1.0) });
        }
        let name = Name { text: format!("<{}>", symbol.key.text), span: symbol.key.span };
        rules.push(Rule { name, alternatives });
    }
    Script { rules, mode: Mode::TRACERY }
}
