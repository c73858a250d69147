//! Results go to standard output, and everything else to standard error.

use std::fmt::Display;
use std::io::{self, ErrorKind, IsTerminal, Write};

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};
use indicatif::{ProgressBar, ProgressStyle};
use mapwright::source::{Diagnostic, Error};

use super::advice::help;
use super::outcome::{Failure, Outcome};
use super::text::{column, harmless, harmless_bytes};
use crate::codes;

/// Writes a report for people, with its control characters escaped. A closed pipe is no failure, so
/// the command goes on to its own status. Each call flushes, so pass large pieces.
pub(crate) fn print(bytes: impl AsRef<[u8]>) -> Outcome {
    write_out(&harmless_bytes(bytes.as_ref()))?;
    Ok(())
}

/// Writes a report and a line end.
pub(crate) fn print_line(text: impl Display) -> Outcome {
    print(format!("{text}\n"))
}

/// Writes what the command has made, such as a file's content, where printing is all that is left to
/// do: a closed pipe ends the command. Each call flushes, so pass large pieces.
pub(crate) fn print_data(bytes: impl AsRef<[u8]>) -> Outcome {
    match write_data(bytes.as_ref())? {
        Pipe::Open => Ok(()),
        Pipe::Closed => Err(Failure::ClosedPipe),
    }
}

/// Whether anybody still reads standard output.
pub(super) enum Pipe {
    Open,
    Closed,
}

/// A file or a pipe gets the very bytes, and a terminal no control characters.
pub(super) fn write_data(bytes: &[u8]) -> Result<Pipe, Error> {
    if io::stdout().is_terminal() { write_out(&harmless_bytes(bytes)) } else { write_out(bytes) }
}

fn write_out(bytes: &[u8]) -> Result<Pipe, Error> {
    let mut out = io::stdout().lock();
    match out.write_all(bytes).and_then(|()| out.flush()) {
        Ok(()) => Ok(Pipe::Open),
        Err(cause) if cause.kind() == ErrorKind::BrokenPipe => Ok(Pipe::Closed),
        Err(cause) => {
            Err(Error::new(codes::CANNOT_WRITE, format!("cannot write the output: {cause}")))
        }
    }
}

/// Writes a line of a summary or other message.
pub(crate) fn note(text: impl Display) {
    write_message(&harmless(&text.to_string()));
}

/// Shows errors and warnings, each with its code and its marked source line.
pub(crate) fn report<'a>(diagnostics: impl IntoIterator<Item = &'a Diagnostic>) {
    for diagnostic in diagnostics {
        write_message(&render(diagnostic));
    }
}

/// Colours reach only a terminal that wants them.
fn write_message(styled: &str) {
    // With standard error closed there is nobody left to tell.
    let _ = anstream::stderr().lock().write_all(format!("{styled}\n").as_bytes());
}

fn render(diagnostic: &Diagnostic) -> String {
    let level = if diagnostic.is_error() { Level::ERROR } else { Level::WARNING };
    let title = format!("{} [{}]", harmless(diagnostic.message()), diagnostic.code());
    let path = diagnostic.file().map(|file| column(&file.to_string_lossy()).into_owned());
    let mut group = Group::with_title(level.primary_title(title));
    if let Some(at) = diagnostic.location() {
        // The renderer makes the control characters of ASCII visible, but not the later ones. What
        // stands for them has the same length, so the mark stays in place.
        let excerpt =
            at.excerpt().replace(|character| matches!(character, '\u{80}'..='\u{9f}'), "¿");
        let snippet = Snippet::source(excerpt).line_start(at.line());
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
        group = group.element(Level::HELP.message(harmless(&help).into_owned()));
    }
    Renderer::styled().render(&[group])
}

/// A progress bar that shows only on a terminal, and only for more than one step.
pub(crate) fn progress(steps: u64, what: &'static str) -> ProgressBar {
    let bar = if steps > 1 { ProgressBar::new(steps) } else { ProgressBar::hidden() };
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} {msg}, {eta} left");
    bar.with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
        .with_message(what)
        .with_finish(indicatif::ProgressFinish::AndClear)
}
