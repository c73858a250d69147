//! `mapwright metarule orientations`.

use std::path::{Path, PathBuf};

use mapwright::metarule::{Error, OrientationTable};
use mapwright::source::{DiskFiles, Source};

use super::{deliver, give_up, load_metarules};
use crate::shell::{Disk, Outcome, progress};

/// Print the stable orientation table of one or more .meta files
///
/// The table lists the orientations that the rules can leave each piece in. Give all files whose
/// RUL2 the game loads together, and include the table in each of them.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Arguments {
    /// The metarules
    #[arg(value_name = "FILE.meta", required = true)]
    files: Vec<PathBuf>,
    /// Write the table to this file, which the inputs may include [default: standard output]
    #[arg(long, short, value_name = "OUT")]
    output: Option<PathBuf>,
}

const EXAMPLES: &str = "\
Examples:
  mapwright metarule orientations roads.meta
  mapwright metarule orientations roads.meta rails.meta -o orientations.meta";

impl Arguments {
    pub(crate) fn run(self, disk: &Disk) -> Outcome {
        let (mut builds, mut errors) = (Vec::new(), Vec::new());
        for file in progress(self.files.len() as u64, "files").wrap_iter(self.files.iter()) {
            match load_metarules(disk, file).and_then(|metarules| metarules.build()) {
                Ok(build) => builds.push(build),
                Err(error) => errors.push(error),
            }
        }
        if let Some(error) = errors.into_iter().reduce(Error::merge) {
            return Err(give_up(error));
        }
        let table = OrientationTable::stable_for(&builds);
        if let Some(path) = &self.output
            && is_table(path)
        {
            disk.allow_replacing(path);
        }
        deliver(disk, self.output.as_deref(), table.to_string().as_bytes())
    }
}

/// Whether a file has no statement but `orientations`, so that a new table loses no metarules.
fn is_table(path: &Path) -> bool {
    const MAX_BYTES: u64 = 1 << 26;
    let is_other_statement =
        |line: &str| line.starts_with(char::is_alphabetic) && !line.starts_with("orientations");
    path.is_file()
        && Source::read(&DiskFiles, path, MAX_BYTES)
            .is_ok_and(|file| !file.text().lines().map(str::trim_start).any(is_other_statement))
}
