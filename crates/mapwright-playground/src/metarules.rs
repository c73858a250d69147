//! Metarules to RUL2.

use mapwright::metarule::{Diagnostic, Limits, MemoryFiles, Metarules};
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::files::Folder;
use crate::problems::{Answer, Problem};

/// The RUL2 of a `.meta` file.
#[derive(Debug, Serialize, Tsify)]
pub struct Built {
    #[serde(with = "serde_bytes")]
    #[tsify(type = "Uint8Array<ArrayBuffer>")]
    rul2: Vec<u8>,
    metarules: usize,
    lines: usize,
    problems: Vec<Problem>,
}

/// As `mapwright metarule build`, with the findings of `mapwright metarule check`.
#[wasm_bindgen(js_name = buildMetarules)]
pub fn build_metarules(folder: Ts<Folder>, path: &str, stabilise: bool) -> Answer<Built> {
    let files = MemoryFiles::from(folder.to_rust()?);
    let metarules = Metarules::load(&files, path, &Limits::default())?;
    let report = metarules.check()?;
    let stable;
    let build = if stabilise {
        stable = metarules.build()?.stabilise()?;
        &stable
    } else {
        report.build()
    };
    let advise = |warning: &Diagnostic| match warning.help() {
        Some(help) => warning.clone().with_help(help.replace("`Build::stabilise`", "Stabilise")),
        None => warning.clone(),
    };
    let warnings = Vec::from_iter(build.warnings().iter().map(advise));
    let built = Built {
        rul2: build.to_bytes(),
        metarules: metarules.rules().len(),
        lines: build.rules().len(),
        problems: Problem::list(warnings.iter().chain(report.findings())),
    };
    Ok(built.into_ts()?)
}
