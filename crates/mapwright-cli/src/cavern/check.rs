//! `mapwright cavern check`.

use std::path::PathBuf;

use mapwright::cavern::{Diagnostic, Level};
use rayon::prelude::*;

use crate::shell::{Failure, Outcome, count, note, print_line, progress, report};

const EXAMPLES: &str = "\
Examples:
  mapwright cavern check level.dat
  mapwright cavern check --strict levels/*.dat

Tiles are named row,col. The exit status is 1 if any level fails.";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Arguments {
    /// The .dat files
    #[arg(required = true, value_name = "LEVEL")]
    levels: Vec<PathBuf>,
    /// Fail on warnings too
    #[arg(long)]
    strict: bool,
}

impl Arguments {
    pub(crate) fn run(self) -> Outcome {
        let bar = progress(self.levels.len() as u64, "levels");
        let checks =
            self.levels.par_iter().map(|path| Level::open(path).map(|level| level.check()));
        let checks: Vec<_> = checks.inspect(|_| bar.inc(1)).collect();
        drop(bar);
        let mut passed = 0;
        for (path, check) in self.levels.iter().zip(&checks) {
            let findings =
                check.as_ref().map_or_else(|error| error.diagnostics(), |report| report.findings());
            report(findings);
            let faults =
                findings.iter().filter(|&found| self.strict || Diagnostic::is_error(found)).count();
            let verdict = match check {
                Ok(report) if faults == 0 => {
                    passed += 1;
                    let (crystals, ore) =
                        (count(report.reachable_crystals(), "crystal"), report.reachable_ore());
                    let outcome =
                        if report.is_winnable() { "can be won" } else { "may be winnable" };
                    format!("passes and {outcome}, with {crystals} and {ore} ore within reach")
                }
                _ => format!("fails with {}", count(faults, "fault")),
            };
            print_line(format_args!("{}: {verdict}", path.display()))?;
        }
        if self.levels.len() > 1 {
            note(format_args!("{passed} of {} levels pass", self.levels.len()));
        }
        if passed == self.levels.len() { Ok(()) } else { Err(Failure::Reported) }
    }
}
