//! Errors and warnings, in the form that the page shows.

use std::path::PathBuf;

use mapwright::source::{Diagnostic, Error, Location};
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

/// An error or a warning.
#[derive(Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Problem {
    is_error: bool,
    code: &'static str,
    message: String,
    file: Option<String>,
    line: Option<usize>,
    column: Option<usize>,
    help: Option<String>,
}

impl Problem {
    /// One problem for each diagnostic.
    pub fn list<'a>(diagnostics: impl IntoIterator<Item = &'a Diagnostic>) -> Vec<Self> {
        diagnostics.into_iter().map(Self::of).collect()
    }

    fn of(diagnostic: &Diagnostic) -> Self {
        let help = match diagnostic.limit() {
            // The library's help names a Rust method, which is of no use here.
            Some(_) => Some("the mapwright program can raise this limit"),
            None => diagnostic.help(),
        };
        Self {
            is_error: diagnostic.is_error(),
            code: diagnostic.code(),
            message: diagnostic.message().to_owned(),
            file: diagnostic.file().map(|path| path.display().to_string()),
            line: diagnostic.location().map(Location::line),
            column: diagnostic.location().map(Location::column),
            help: help.map(str::to_owned),
        }
    }
}

/// Why a call has no result.
#[derive(Debug, Serialize, Tsify)]
pub struct Refusal {
    problems: Vec<Problem>,
    /// The files that were needed and not found.
    missing: Vec<PathBuf>,
}

/// What an exported function throws.
#[derive(Debug)]
pub enum Failure {
    /// The user's input is at fault. The page gets a [`Refusal`].
    Input(Error),
    /// The page is at fault. It gets a JavaScript `Error`.
    Page(String),
}

/// What an exported function returns.
pub type Answer<T> = Result<Ts<T>, Failure>;

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::Input(error)
    }
}

impl From<tsify::Error> for Failure {
    fn from(error: tsify::Error) -> Self {
        Self::Page(error.to_string())
    }
}

impl From<Failure> for JsValue {
    fn from(failure: Failure) -> Self {
        match failure {
            Failure::Input(error) => {
                let problems = Problem::list(error.diagnostics());
                match (Refusal { problems, missing: error.missing_files().to_vec() }).into_ts() {
                    Ok(refusal) => refusal.into(),
                    Err(error) => JsError::from(error).into(),
                }
            }
            Failure::Page(message) => JsError::new(&message).into(),
        }
    }
}
