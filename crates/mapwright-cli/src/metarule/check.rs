//! `mapwright metarule check`.

use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use mapwright::metarule::Check;

use super::{give_up, load_metarules, report, report_warnings};
use crate::shell::{Disk, Failure, Outcome, count, note};

/// Find the mistakes in a .meta file that build without a word
///
/// These are an IdTile whose group contradicts the tile table, one id on two different tiles, a
/// result that reverses the traffic across the shared edge, and lines that are dropped although
/// their result differs. Where one is meant, end its line with `// allow: CODE`.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Arguments {
    /// The metarules
    #[arg(value_name = "FILE.meta")]
    file: PathBuf,
    /// Allow the findings with this code everywhere
    #[arg(long, value_name = "CODE", value_parser = code())]
    allow: Vec<Check>,
}

const EXAMPLES: &str = "\
Examples:
  mapwright metarule check roads.meta
  mapwright metarule check roads.meta --allow dropped-line";

fn code() -> impl TypedValueParser<Value = Check> {
    PossibleValuesParser::new(Check::ALL.iter().map(|check| check.code()))
        .try_map(|code| Check::from_code(&code).ok_or("no check has this code"))
}

impl Arguments {
    pub(crate) fn run(self, disk: &Disk) -> Outcome {
        let metarules = load_metarules(disk, &self.file).map_err(give_up)?;
        let checked = metarules.check_allowing(&self.allow).map_err(give_up)?;
        report_warnings(checked.build());
        report(checked.findings());
        note(format_args!(
            "{}: {} in {}, {} allowed",
            self.file.display(),
            count(checked.findings().len(), "finding"),
            count(metarules.rules().len(), "metarule"),
            checked.allowed(),
        ));
        if checked.findings().is_empty() { Ok(()) } else { Err(Failure::Reported) }
    }
}
