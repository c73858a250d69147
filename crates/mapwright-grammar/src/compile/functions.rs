//! Finding the function that a call names.

use std::sync::Arc;

use mapwright_source::Diagnostic;

use crate::builtins::{BUILTINS, Builtin, TAKES_LIST};
use crate::codes;
use crate::host::{Function, Host};
use crate::report::{Report, Span, suggest_name};

/// The host's function of that name, or else the built-in one. Without either, there is an error.
pub(super) fn find(
    name: &str,
    arguments: usize,
    span: &Span,
    host: &Host,
    report: &mut Report,
) -> Option<Function> {
    if let Some(function) = host.functions.get(name) {
        return Some(function.clone());
    }
    let Some(builtin) = BUILTINS.iter().find(|builtin| builtin.name == name) else {
        let builtins = BUILTINS.iter().map(|builtin| builtin.name);
        let known: Vec<&str> = host.functions.keys().map(String::as_str).chain(builtins).collect();
        let error =
            Diagnostic::error(codes::UNKNOWN_FUNCTION, format!("there is no function {name}"))
                .with_help(format!("the functions are {}", known.join(", ")));
        let error = suggest_name(error, name, &known, &report.guesser);
        report.add(span.start..span.start + name.len(), error);
        return None;
    };
    if !builtin.arguments.contains(&arguments) {
        let message = format!("{name} takes {}, not {arguments}", wanted(builtin));
        report.add(span.clone(), Diagnostic::error(codes::WRONG_ARGUMENTS, message));
        return None;
    }
    Some(Function(Arc::new(|arguments, random| {
        (builtin.body)(arguments, random).map_err(|cause| cause.to_string())
    })))
}

fn wanted(builtin: &Builtin) -> &'static str {
    match builtin.arguments.end() {
        _ if builtin.name == TAKES_LIST => "a list of one or more entries",
        1 => "one argument",
        2 => "one or two arguments",
        3 => "three arguments",
        _ => "one or more arguments",
    }
}
