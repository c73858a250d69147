//! `mapwright metarule`.

mod build;
mod check;
mod conflicts;
mod lookup;
mod orientations;
mod resolve;

use std::path::{Path, PathBuf};

use mapwright::metarule::{Build, Diagnostic, Error, Metarules, Rul2};

use crate::shell::{self, Disk, Failure, Outcome, Replace};

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    Build(build::Arguments),
    Check(check::Arguments),
    Orientations(orientations::Arguments),
    Resolve(resolve::Arguments),
    Conflicts(conflicts::Arguments),
    Lookup(lookup::Arguments),
}

impl Command {
    pub(crate) fn run(self) -> Outcome {
        let disk = Disk::default();
        match self {
            Self::Build(arguments) => arguments.run(&disk),
            Self::Check(arguments) => arguments.run(&disk),
            Self::Orientations(arguments) => arguments.run(&disk),
            Self::Resolve(arguments) => arguments.run(&disk),
            Self::Conflicts(arguments) => arguments.run(&disk),
            Self::Lookup(arguments) => arguments.run(&disk),
        }
    }
}

fn load_metarules(disk: &Disk, path: &Path) -> Result<Metarules, Error> {
    Metarules::load(disk, path, &shell::limits::metarule())
}

fn load_rul2(disk: &Disk, paths: &[PathBuf]) -> Result<Rul2, Error> {
    Rul2::load_all(disk, paths, &shell::limits::metarule())
}

/// Saves a result if a file is named, and prints it otherwise.
fn deliver(disk: &Disk, output: Option<&Path>, bytes: &[u8]) -> Outcome {
    match output {
        Some(path) => Ok(disk.save(path, bytes, Replace::Yes).map(drop)?),
        None => shell::print_data(bytes),
    }
}

/// Shows the first diagnostics in full, and the others on one line each.
fn report(diagnostics: &[Diagnostic]) {
    const IN_FULL: usize = 20;
    let (first, others) = diagnostics.split_at(diagnostics.len().min(IN_FULL));
    shell::report(first);
    if !others.is_empty() {
        let brief = |found: &Diagnostic| found.to_string().lines().take(1).collect::<String>();
        shell::note(others.iter().map(brief).collect::<Vec<_>>().join("\n"));
    }
}

/// Shows the warnings of a build, with advice for the command line in place of the library's.
fn report_warnings(build: &Build) {
    let advise = |warning: &Diagnostic| match warning.help() {
        Some(help) => warning.clone().with_help(help.replace(
            "`Build::stabilise`",
            "`build --stabilise` or `mapwright metarule orientations`",
        )),
        None => warning.clone(),
    };
    report(&build.warnings().iter().map(advise).collect::<Vec<_>>());
}

/// Shows the errors of a run, and says that it has no result.
fn give_up(error: Error) -> Failure {
    report(error.diagnostics());
    if let count @ 2.. = error.diagnostics().len() {
        shell::note(format_args!("{count} errors; nothing was written"));
    }
    Failure::Reported
}
