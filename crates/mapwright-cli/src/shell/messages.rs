//! Results go to standard output, and everything else to standard error.

use std::fmt::Display;
use std::io::{ErrorKind, Write};

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};
use indicatif::{ProgressBar, ProgressStyle};
use mapwright::source::{Diagnostic, Error};

use super::outcome::{Failure, Outcome};
use crate::codes;

/// Writes a report for people. Each call flushes, so pass large pieces.
pub(crate) fn print(bytes: impl AsRef<[u8]>) -> Outcome {
    print_data(bytes)
}

/// Writes a report and a line end.
pub(crate) fn print_line(text: impl Display) -> Outcome {
    print(format!("{text}\n"))
}

/// Writes what the command has made, such as a file's content, where printing is all that is left to
/// do. Each call flushes, so pass large pieces.
pub(crate) fn print_data(bytes: impl AsRef<[u8]>) -> Outcome {
    let mut out = std::io::stdout().lock();
    out.write_all(bytes.as_ref()).and_then(|()| out.flush()).map_err(|cause| match cause.kind() {
        ErrorKind::BrokenPipe => Failure::ClosedPipe,
        _ => Error::new(codes::CANNOT_WRITE, format!("cannot write the output: {cause}")).into(),
    })
}

/// Writes a line of a summary or other message.
pub(crate) fn note(text: impl Display) {
    // With standard error closed there is nobody left to tell.
    let _ = writeln!(anstream::stderr().lock(), "{text}");
}

/// Shows errors and warnings, each with its marked source line.
pub(crate) fn report<'a>(diagnostics: impl IntoIterator<Item = &'a Diagnostic>) {
    for diagnostic in diagnostics {
        note(render(diagnostic));
    }
}

fn render(diagnostic: &Diagnostic) -> String {
    let level = if diagnostic.is_error() { Level::ERROR } else { Level::WARNING };
    let path = diagnostic.file().map(|file| file.to_string_lossy());
    let mut group = Group::with_title(level.primary_title(diagnostic.message()));
    if let Some(at) = diagnostic.location() {
        let snippet = Snippet::source(at.excerpt()).line_start(at.line());
        let marked = snippet.annotation(AnnotationKind::Primary.span(at.marked()));
        let name = path.unwrap_or("<input>".into());
        // The renderer counts the column within the excerpt, which of a long line is only a part.
        let starts_line = at.excerpt()[..at.marked().start].chars().count() + 1 == at.column();
        group = if starts_line {
            group.element(marked.path(name))
        } else {
            let origin = Origin::path(name).line(at.line()).char_column(at.column());
            group.element(origin).element(marked)
        };
    } else if let Some(path) = path {
        group = group.element(Origin::path(path));
    }
    if let Some(help) = help(diagnostic) {
        group = group.element(Level::HELP.message(help));
    }
    Renderer::styled().render(&[group])
}

/// The libraries give their advice in terms of their API, and the program in terms of its flags.
fn help(diagnostic: &Diagnostic) -> Option<&str> {
    match diagnostic.help()? {
        help if help.contains("`Replace::Yes`") => {
            Some("pass --force to replace it, or name another file with -o")
        }
        help => Some(help),
    }
}

/// A progress bar that shows only on a terminal, and only for more than one step.
pub(crate) fn progress(steps: u64, what: &'static str) -> ProgressBar {
    let bar = if steps > 1 { ProgressBar::new(steps) } else { ProgressBar::hidden() };
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} {msg}, {eta} left");
    bar.with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
        .with_message(what)
        .with_finish(indicatif::ProgressFinish::AndClear)
}
