//! `mapwright ran check`.

use std::path::PathBuf;

use super::inputs::{load_data, load_theme};
use crate::shell::{Disk, Failure, Outcome, count, note, report};

const EXAMPLES: &str = "\
Examples:
  mapwright ran check mine.ran
  mapwright ran check mine.ran --data dom6inspector
  mapwright ran check --strict themes/*.ran";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Arguments {
    /// .ran files, or names of built-in themes
    #[arg(required = true, value_name = "THEME")]
    themes: Vec<PathBuf>,
    /// Fail on warnings too
    #[arg(long)]
    strict: bool,
    /// Also check names, breathing and item slots against a copy of dom5inspector or dom6inspector
    #[arg(long, value_name = "FOLDER")]
    data: Option<PathBuf>,
}

impl Arguments {
    pub(crate) fn run(self) -> Outcome {
        let data = load_data(self.data.as_deref())?;
        let mut passed = true;
        for path in &self.themes {
            let found = match (load_theme(&Disk::default(), path), &data) {
                (Ok(theme), Some(data)) => [theme.warnings(), &theme.check(data)].concat(),
                (Ok(theme), None) => theme.warnings().to_vec(),
                (Err(error), _) => error.diagnostics().to_vec(),
            };
            report(&found);
            let errors = found.iter().filter(|found| found.is_error()).count();
            let warnings = found.len() - errors;
            let name = path.display();
            note(format_args!(
                "{name}: {}, {}",
                count(errors, "error"),
                count(warnings, "warning")
            ));
            passed &= errors == 0 && (warnings == 0 || !self.strict);
        }
        if passed { Ok(()) } else { Err(Failure::Reported) }
    }
}
