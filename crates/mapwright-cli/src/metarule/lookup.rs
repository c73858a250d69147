//! `mapwright metarule lookup`.

use std::path::PathBuf;

use mapwright::metarule::{Drive, Error, Lookup, Pair};

use super::{load_rul2, report};
use crate::shell::{Disk, Outcome, print};

/// Show which RUL2 rule takes effect for a pair of tiles, and which rules it shadows
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Arguments {
    /// RUL2 files, or folders of .txt and .rul files, in the order that the game gets them
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
    /// The two tiles, as on the left side of a rule
    #[arg(long, value_name = "ID,R,F,ID,R,F", value_parser = pair)]
    pair: Pair,
}

const EXAMPLES: &str = "\
Examples:
  mapwright metarule lookup Controller/RUL2 --pair 0x57020000,3,0,0x57000000,1,0";

fn pair(text: &str) -> Result<Pair, String> {
    text.parse().map_err(|error: Error| error.primary().message().replace("malformed rule: ", ""))
}

impl Arguments {
    pub(crate) fn run(self, disk: &Disk) -> Outcome {
        let rul2 = load_rul2(disk, &self.paths)?;
        report(rul2.warnings());
        let [right, left] = Drive::BOTH.map(|side| self.describe(rul2.lookup(self.pair, side)));
        print(if right == left {
            right
        } else {
            format!("Right-hand drive:\n{right}\nLeft-hand drive:\n{left}")
        })
    }

    fn describe(&self, found: Option<Lookup>) -> String {
        let pair = self.pair;
        let Some(found) = found else { return format!("no rule matches {pair}\n") };
        let effective = found.effective();
        let mut text = match effective.rule().is_prevent() {
            true => format!("{pair} is prevented\n"),
            false => format!("{pair} becomes {}\n", found.result()),
        };
        text += &format!("  by      {effective}\n");
        for line in found.shadowed() {
            let differs = line.rule().disagrees_with(effective.rule());
            let result = if differs { "another result" } else { "same result" };
            text += &format!("  shadows {line} ({result})\n");
        }
        text
    }
}
