//! The errors of saving.

use std::io::{self, ErrorKind};
use std::path::Path;

use mapwright_source::{Diagnostic, Error};

use crate::codes;

pub(super) fn cannot_write(path: &Path, cause: io::Error) -> Error {
    // Windows reports an open file as a sharing or lock violation, or on a rename as access denied.
    let is_locked = cfg!(windows) && matches!(cause.raw_os_error(), Some(5 | 32 | 33));
    let help = match cause.kind() {
        _ if is_locked => "another program may have it open: close it there and try again",
        ErrorKind::ResourceBusy => "another program has it open: close it there and try again",
        ErrorKind::NotFound => "its folder does not exist",
        ErrorKind::StorageFull => "the disk is full; any existing file is unchanged",
        _ => "any existing file is unchanged",
    };
    let message = format!("cannot write {}: {cause}", path.display());
    Error::from(Diagnostic::error(codes::CANNOT_WRITE, message).with_help(help)).with_cause(cause)
}

pub(super) fn exists(path: &Path) -> Error {
    let message = format!("{} exists with other content", path.display());
    let problem = Diagnostic::error(codes::CANNOT_WRITE, message);
    Error::from(problem.with_help("pass `Replace::Yes` to replace it"))
        .with_cause(ErrorKind::AlreadyExists.into())
}

pub(super) fn input_changed(path: &Path) -> Error {
    let message = format!("{} changed while it was being worked on", path.display());
    let problem = Diagnostic::error(codes::INPUT_CHANGED, message);
    problem.with_help("nothing was written; run the command again").into()
}

pub(super) fn output_is_input(output: &Path, input: &Path) -> Error {
    let mut message = format!("{} is one of the inputs, and is not replaced", output.display());
    if input != output {
        message += &format!(": it was read as {}", input.display());
    }
    let problem = Diagnostic::error(codes::OUTPUT_IS_INPUT, message);
    problem.with_help("give the result another name").into()
}

pub(super) fn colliding_outputs(first: &Path, second: &Path) -> Error {
    let message = format!("{} and {} would be the same file", first.display(), second.display());
    Error::new(codes::COLLIDING_OUTPUTS, message)
}
