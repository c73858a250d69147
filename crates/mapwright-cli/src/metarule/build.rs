//! `mapwright metarule build`.

use std::path::PathBuf;

use mapwright::metarule::Build;

use super::{deliver, give_up, load_metarules, report_warnings};
use crate::shell::{Disk, Outcome, count, note};

/// Turn a .meta file into RUL2
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Arguments {
    /// The metarules
    #[arg(value_name = "FILE.meta")]
    file: PathBuf,
    /// Write the RUL2 to this file [default: standard output]
    #[arg(long, short, value_name = "OUT")]
    output: Option<PathBuf>,
    /// Build with the stable orientation table, not just the entries in the file
    #[arg(long, alias = "stabilize")]
    stabilise: bool,
    /// List the lines that were dropped for an earlier one although their result differed
    #[arg(long)]
    dropped: bool,
}

const EXAMPLES: &str = "\
Examples:
  mapwright metarule build roads.meta -o roads.txt
  mapwright metarule build roads.meta --stabilise --dropped -o roads.txt";

impl Arguments {
    pub(crate) fn run(self, disk: &Disk) -> Outcome {
        let metarules = load_metarules(disk, &self.file).map_err(give_up)?;
        let mut build = metarules.build().map_err(give_up)?;
        let rules = count(metarules.rules().len(), "metarule");
        drop(metarules);
        if self.stabilise {
            build = build.stabilise()?;
        }
        report_warnings(&build);
        if self.dropped {
            list_dropped(&build);
        }
        let lines = count(build.rules().len(), "line");
        deliver(disk, self.output.as_deref(), &build.into_bytes())?;
        if let Some(path) = &self.output {
            note(format_args!("{}: {lines} from {rules}", path.display()));
        }
        Ok(())
    }
}

fn list_dropped(build: &Build) {
    let dropped = build.dropped();
    let lines: String = dropped.iter().map(|line| format!("{line}\n")).collect();
    note(format_args!("{lines}{} with a different result", count(dropped.len(), "dropped line")));
}
