//! `mapwright metarule orientations`.

use std::path::{Path, PathBuf};

use mapwright::metarule::{DiskFiles, Error, OrientationTable, Source};

use super::{deliver, give_up, load_metarules, report};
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
        let mut builds = Vec::new();
        let mut errors = Vec::new();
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
        for build in &builds {
            report(&build.lifted_restrictions(&table));
        }
        if let Some(path) = &self.output
            && is_table(path)
        {
            disk.allow_replacing(path);
        }
        deliver(disk, self.output.as_deref(), table.to_string().as_bytes())
    }
}

/// Whether the file holds only entries such as this command writes, so that nothing is lost with it.
fn is_table(path: &Path) -> bool {
    const LARGEST: u64 = 64 << 20;
    let is_entry = |line: &str| {
        line.is_empty() || line.starts_with("//") || line.starts_with("orientations 0x")
    };
    // Reading a pipe or a terminal would wait.
    path.is_file()
        && Source::read(&DiskFiles, path, LARGEST)
            .is_ok_and(|file| file.text().lines().map(str::trim).all(is_entry))
}
