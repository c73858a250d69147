//! The lines that are about the whole theme, such as `#RandomizationName` and `#UseSetland`.

use std::ops::Range;

use mapwright_source::__support::{USE_STRAIGHT_QUOTES, is_curly_quote};
use mapwright_source::Diagnostic;

use crate::codes;
use crate::map::{multiplayer_problem, split_plane_suffix};
use crate::report::Report;
use crate::syntax::{Statement, Switch};

/// The values are spans of the theme's text.
#[derive(Debug)]
pub(super) struct Properties {
    pub name: Option<Range<usize>>,
    pub description: Option<Range<usize>>,
    pub uses_setland: bool,
    pub switches: Vec<Switch>,
}

impl Properties {
    /// The last value of each property.
    pub(super) fn gather<'a>(statements: &[Statement<'a>], report: &mut Report<'a>) -> Self {
        let mut name = None;
        let mut description = None;
        let mut uses_setland = false;
        let mut switches = Vec::new();
        for statement in statements {
            match *statement {
                Statement::RandomizationName(value) => name = Some(value),
                Statement::DescriptionAddition(value) => description = Some(value),
                Statement::UseSetland => uses_setland = true,
                Statement::Switch(switch) if !switches.contains(&switch) => switches.push(switch),
                _ => {}
            }
        }
        if let Some(name) = name
            && let Some(problem) = name_problem(name)
        {
            report.add(name, problem);
        }
        if let Some(text) = description.filter(|text| in_curly_quotes(text)) {
            let message = "these curly quotes will be part of the description";
            let problem = Diagnostic::warning(codes::CURLY_QUOTES, message);
            report.add(text, problem.with_help(USE_STRAIGHT_QUOTES));
        }
        Self {
            name: name.map(|name| report.span(name)),
            description: description.filter(|text| !text.is_empty()).map(|text| report.span(text)),
            uses_setland,
            switches,
        }
    }
}

fn in_curly_quotes(text: &str) -> bool {
    text.starts_with(is_curly_quote) && text.ends_with(is_curly_quote)
}

/// Why `name` is unfit to be part of a file name.
fn name_problem(name: &str) -> Option<Diagnostic> {
    let error = |message: String| Some(Diagnostic::error(codes::BAD_NAME, message));
    if name.trim().is_empty() {
        error("the name is empty".to_owned())
    } else if in_curly_quotes(name) {
        let problem = Diagnostic::error(codes::CURLY_QUOTES, "the name stands in curly quotes");
        Some(problem.with_help(USE_STRAIGHT_QUOTES))
    } else if let Some(bad) = name.chars().find(|&c| c == '/' || c == '\\' || c.is_control()) {
        let bad = if bad.is_control() { "a control character" } else { &format!("`{bad}`") };
        error(format!("the name becomes part of a file name, so it cannot hold {bad}"))
    } else if split_plane_suffix(&format!("_{name}")).is_some() {
        error("the game would take a map with this name for a plane of another map".to_owned())
    } else if let Some(bad) = name.chars().find(|c| r#":*?"<>|"#.contains(*c)) {
        Some(Diagnostic::warning(
            codes::BAD_NAME,
            format!("Windows allows no `{bad}` in a file name"),
        ))
    } else {
        multiplayer_problem(name)
    }
}
