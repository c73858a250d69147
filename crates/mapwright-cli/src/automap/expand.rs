//! `mapwright automap expand`.

use std::path::PathBuf;

use mapwright::automap::{Dialect, LoadOptions, RuleSet};

use super::settings::dialect;
use crate::shell::{Disk, Outcome, Replace, count, limits, note, report};

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// A rule map, or a list of them
    rules: PathBuf,
    /// The folder for the plain rule maps, and for a list also their rules.txt
    #[arg(long, short, value_name = "FOLDER")]
    output: PathBuf,
    /// Read the rules as tiled or tilezed does [default: told from the files]
    #[arg(long, value_parser = dialect(), hide_possible_values = true)]
    dialect: Option<Dialect>,
    /// Replace files in the folder that have other content
    #[arg(long)]
    force: bool,
}

pub(super) fn run(Arguments { rules, output, dialect, force }: &Arguments) -> Outcome {
    let disk = Disk::default();
    let mut options = LoadOptions::default().limits(limits::automap());
    if let Some(dialect) = dialect {
        options = options.dialect(*dialect);
    }
    let loaded = RuleSet::load(&disk, rules, &options)?;
    report(loaded.warnings());
    let expansion = loaded.expand()?;
    report(expansion.warnings());

    disk.create_folder(output)?;
    let batch = disk.batch();
    for rule_map in expansion.rule_maps() {
        let path = output.join(rule_map.path().file_name().unwrap_or_default());
        let mut moved = rule_map.clone();
        moved.set_path_in(&disk, &path);
        batch.add(&path, &moved.to_bytes_within(&limits::tmx())?, Replace::when(*force))?;
    }
    if rules.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("txt")) {
        batch.add(output.join("rules.txt"), expansion.list().as_bytes(), Replace::when(*force))?;
    }
    batch.commit()?;
    note(format_args!(
        "{}: {}",
        output.display(),
        count(expansion.rule_maps().len(), "plain rule map")
    ));
    Ok(())
}
