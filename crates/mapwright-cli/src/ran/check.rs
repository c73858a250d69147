//! `mapwright ran check`.

use std::path::PathBuf;

use mapwright::ran::{Error, Theme};

use super::inputs::load_theme;
use crate::shell::{Disk, Failure, Outcome, count, note, report};

const EXAMPLES: &str = "\
Examples:
  mapwright ran check mine.ran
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
}

impl Arguments {
    pub(crate) fn run(self) -> Outcome {
        let mut passed = true;
        for path in &self.themes {
            let theme = load_theme(&Disk::default(), path);
            let found = theme.as_ref().map_or_else(Error::diagnostics, Theme::warnings);
            report(found);
            let errors = found.iter().filter(|found| found.is_error()).count();
            let (name, warnings) = (path.display(), found.len() - errors);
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
