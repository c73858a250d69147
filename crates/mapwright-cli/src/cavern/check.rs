//! `mapwright cavern check`.

use std::path::{Path, PathBuf};

use clap::builder::PossibleValuesParser;
use mapwright::cavern::{Diagnostic, Error, Level, Report, Verdict};
use rayon::prelude::*;

use crate::shell::{Disk, Failure, Outcome, count, limits, note, print_line, progress, report};

const EXAMPLES: &str = "\
Examples:
  mapwright cavern check level.dat
  mapwright cavern check --strict levels/*.dat
  mapwright cavern check --strict --allow legacy,slope old.dat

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
    /// Pass over the findings with this code, such as slope
    #[arg(long, value_name = "CODE", value_delimiter = ',', hide_possible_values = true)]
    #[arg(value_parser = PossibleValuesParser::new(Report::codes()))]
    allow: Vec<String>,
}

impl Arguments {
    pub(crate) fn run(self) -> Outcome {
        let bar = progress(self.levels.len() as u64, "levels");
        let checks = self.levels.par_iter().map(|path| self.check(path));
        let checks: Vec<_> = checks.inspect(|_| bar.inc(1)).collect();
        drop(bar);
        let mut passed = 0;
        for (path, check) in self.levels.iter().zip(&checks) {
            let findings =
                check.as_ref().map_or_else(|error| error.diagnostics(), |report| report.findings());
            report(findings);
            let faults =
                findings.iter().filter(|&found| self.strict || Diagnostic::is_error(found)).count();
            passed += usize::from(faults == 0);
            let verdict = verdict(check.as_ref().ok(), faults);
            print_line(format_args!("{}: {verdict}", path.display()))?;
        }
        if self.levels.len() > 1 {
            note(format_args!("{passed} of {} levels pass", self.levels.len()));
        }
        if passed == self.levels.len() { Ok(()) } else { Err(Failure::Reported) }
    }

    fn check(&self, path: &Path) -> Result<Report, Error> {
        let level = Level::load(&Disk::default(), path, &limits::cavern())?;
        let report = level.check_with(&limits::cavern());
        Ok(self.allow.iter().fold(report, |report, code| report.allow(code)))
    }
}

fn verdict(report: Option<&Report>, faults: usize) -> String {
    let outcome = if faults == 0 {
        "passes".into()
    } else {
        format!("fails with {}", count(faults, "fault"))
    };
    let Some(report) = report else {
        return format!("{outcome}, and cannot be won until it can be read");
    };
    let joint = match (faults, report.verdict()) {
        (0, Verdict::Unwinnable) | (1.., Verdict::Winnable) => ", but",
        _ => " and",
    };
    let crystals = count(report.reachable_crystals(), "crystal");
    let ore = report.reachable_ore();
    format!("{outcome}{joint} {}, with {crystals} and {ore} ore within reach", report.verdict())
}
