//! `mapwright metarule lookup`.

use std::path::{Path, PathBuf};

use mapwright::metarule::{Drive, Lookup, Metarules, Pair, Piece, Rul2, Rule, Source};

use super::{give_up, load_metarules, load_rul2, report};
use crate::shell::{Disk, Failure, Outcome, limits, print};

/// Show which RUL2 rule takes effect for a pair of tiles, and which rules it shadows
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Arguments {
    /// RUL2 files, or folders of .txt and .rul files, in the order that the game gets them. A .meta
    /// file among them gives the tiles their names; if it is alone, its own RUL2 is searched
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
    /// The two tiles: the left side of a rule, a whole line of RUL2, or with a .meta file their names
    #[arg(long, value_name = "ID,R,F,ID,R,F")]
    pair: String,
}

const EXAMPLES: &str = "\
Examples:
  mapwright metarule lookup Controller/RUL2 --pair 0x57020000,3,0,0x57000000,1,0
  mapwright metarule lookup Controller/RUL2 --pair \"0x1,0,0,0x2,0,0=0x1,0,0,0x3,0,0 ; pasted\"
  mapwright metarule lookup Controller/RUL2 roads.meta --pair \"Mis~WE | Dirtroad~WE\"";

fn is_meta(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("meta"))
}

impl Arguments {
    pub(crate) fn run(self, disk: &Disk) -> Outcome {
        let (metas, rul2_paths): (Vec<_>, Vec<_>) =
            self.paths.iter().cloned().partition(|path| is_meta(path));
        let names = match &metas[..] {
            [] => None,
            [only] => Some(load_metarules(disk, only).map_err(give_up)?),
            _ => return Err(Failure::Usage("give one .meta file: it can include others".into())),
        };
        let pairs = self.pairs(names.as_ref())?;
        let rul2 = match &names {
            Some(metarules) if rul2_paths.is_empty() => {
                let built = metarules.build().map_err(give_up)?.into_bytes();
                Rul2::parse_with(Source::decode("<built>", built), &limits::metarule())?
            }
            _ => load_rul2(disk, &rul2_paths)?,
        };
        report(rul2.warnings());
        let answer = |&pair: &Pair| {
            let [right, left] =
                Drive::BOTH.map(|side| describe(pair, rul2.lookup(pair, side), names.as_ref()));
            if right == left {
                right
            } else {
                format!("Right-hand drive:\n{right}\nLeft-hand drive:\n{left}")
            }
        };
        if pairs.is_empty() {
            return print("the game never stores these two tiles side by side\n");
        }
        print(pairs.iter().map(answer).collect::<String>())
    }

    fn pairs(&self, names: Option<&Metarules>) -> Outcome<Vec<Pair>> {
        let is_rul2 = self.pair.trim_start().starts_with(|c: char| c.is_ascii_digit() || c == ';');
        match (Pair::from_line(&self.pair), names) {
            (Ok(pair), _) => Ok(vec![pair]),
            (Err(_), Some(metarules)) if !is_rul2 => Ok(metarules.pairs(&self.pair)?),
            (Err(_), None) if self.pair.contains('~') => Err(Failure::Usage(
                "to give --pair tiles by name, add their .meta file to the paths".into(),
            )),
            (Err(error), _) => {
                let cause = error.primary().message().replace("malformed rule: ", "");
                Err(Failure::Usage(format!("invalid value '{}' for --pair: {cause}", self.pair)))
            }
        }
    }
}

fn describe(pair: Pair, found: Option<Lookup>, names: Option<&Metarules>) -> String {
    let named = |lead: &str, text: &dyn Fn(&Metarules) -> String| {
        names.map_or_else(String::new, |names| format!("  {lead:7} {}\n", text(names)))
    };
    let Some(found) = found else {
        return format!("no rule matches {pair}\n")
            + &named("that is", &|names| name_pair(pair, names));
    };
    let effective = found.effective();
    let mut text = match effective.rule().is_prevent() {
        true => format!("{pair} is prevented\n"),
        false => format!("{pair} becomes {}\n", found.result()),
    };
    text += &named("that is", &|names| name_rule(Rule::new(pair, found.result()), names));
    text += &format!("  by      {effective}\n");
    for line in found.shadowed() {
        let differs = line.rule().disagrees_with(effective.rule());
        let result = if differs { "another result" } else { "same result" };
        text += &format!("  shadows {line} ({result})\n");
        if differs {
            text += &named("", &|names| name_rule(line.rule(), names));
        }
    }
    text
}

/// The rule as a metarule of four tiles.
fn name_rule(rule: Rule, names: &Metarules) -> String {
    let result = if rule.is_prevent() { "0 | 0".into() } else { name_pair(rule.after(), names) };
    format!("{} | {result}", name_pair(rule.before(), names))
}

fn name_pair(pair: Pair, names: &Metarules) -> String {
    let name = |piece: Piece| {
        let tiles: Vec<_> = names.tiles_like(piece).iter().map(ToString::to_string).collect();
        if tiles.is_empty() { piece.to_string() } else { tiles.join(" or ") }
    };
    format!("{} | {}", name(pair.west()), name(pair.east()))
}
