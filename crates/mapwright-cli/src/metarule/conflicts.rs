//! `mapwright metarule conflicts`.

use std::path::PathBuf;

use mapwright::metarule::{Conflict, Diagnostic, Rul2};
use mapwright::source::Severity;

use super::{load_rul2, report};
use crate::shell::{Disk, Failure, Outcome, Replace, column, count, note, print};

/// Find RUL2 rules that an earlier rule keeps from taking effect
///
/// A conflict is known if its line carries the tag `conflicting-override`. The check fails if
/// there is a new conflict or a malformed line.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Arguments {
    /// RUL2 files, or folders of .txt and .rul files, in the order that the game gets them
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
    /// Print all conflicts as a table: place, `new` or `known`, tag, and the two rules
    #[arg(long)]
    tsv: bool,
    /// Accept the conflicts: tag exactly the conflicting lines, changing nothing else
    #[arg(long)]
    update_tags: bool,
}

const EXAMPLES: &str = "\
Examples:
  mapwright metarule conflicts Controller/RUL2
  mapwright metarule conflicts Controller/RUL2 roads.txt --tsv
  mapwright metarule conflicts Controller/RUL2 --update-tags";

impl Arguments {
    pub(crate) fn run(self, disk: &Disk) -> Outcome {
        let rul2 = load_rul2(disk, &self.paths)?;
        let is_malformed = |found: &Diagnostic| found.code() == "malformed-rule";
        let graded = rul2.warnings().iter().map(|found| match is_malformed(found) {
            true => found.clone().with_severity(Severity::Error),
            false => found.clone(),
        });
        report(&graded.collect::<Vec<_>>());
        let malformed = rul2.warnings().iter().filter(|found| is_malformed(found)).count();

        let conflicts = rul2.conflicts();
        let new: Vec<_> = conflicts.iter().filter(|conflict| !conflict.is_known()).collect();
        if self.tsv {
            print(conflicts.iter().map(row).collect::<String>())?;
        } else if !self.update_tags {
            report(&new.iter().map(|conflict| conflict.to_diagnostic()).collect::<Vec<_>>());
        }
        note(format_args!(
            "{} in {}: {}, {} known, {}",
            count(rul2.rule_count(), "rule"),
            count(rul2.files().len(), "file"),
            count(new.len(), "new conflict"),
            conflicts.len() - new.len(),
            count(malformed, "malformed line"),
        ));
        match (self.update_tags, malformed) {
            (true, 0) => update_tags(disk, &rul2),
            (false, 0) if new.is_empty() => Ok(()),
            (true, _) => {
                note("no tags were changed: mend the malformed lines first");
                Err(Failure::Reported)
            }
            (false, _) => Err(Failure::Reported),
        }
    }
}

fn row(conflict: &Conflict) -> String {
    let line = conflict.later();
    format!(
        "{}:{}\t{}\t{}\t{} conflicts with {}\n",
        column(line.file().name()),
        line.line(),
        if conflict.is_known() { "known" } else { "new" },
        conflict.tag(),
        line.rule(),
        conflict.earlier().rule(),
    )
}

fn update_tags(disk: &Disk, rul2: &Rul2) -> Outcome {
    let updates = rul2.update_tags();
    let files: Vec<_> = updates.iter().map(|update| (update.path(), update.bytes())).collect();
    for update in &updates {
        disk.allow_replacing(update.path());
    }
    disk.save_all(&files, Replace::Yes)?;
    for update in &updates {
        let lines = count(update.changed_lines(), "line");
        note(format_args!("{}: updated the tags of {lines}", update.path().display()));
    }
    if updates.is_empty() {
        note("the tags are up to date");
    }
    Ok(())
}
