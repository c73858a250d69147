//! `mapwright ran eval`.

use std::path::PathBuf;

use mapwright::ran::WeightedSet;

use super::inputs::load_theme;
use crate::shell::{Disk, Outcome, limits, print, print_line};

const EXAMPLES: &str = r#"Examples:
  mapwright ran eval "{1-5} U {7}<x2>"
  mapwright ran eval "{0<x85>,1-15,19,21}" --odds
  mapwright ran eval "Dragons \ Red" --theme dragons
  mapwright ran eval '{"Troll"<x3>, "Troll King"}' --odds"#;

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Arguments {
    /// Sets in braces, joined by U (union), ^ (intersection) or \ (difference)
    expression: String,
    /// Take named sets from this .ran file or built-in theme
    #[arg(long)]
    theme: Option<PathBuf>,
    /// Also list the chance of each value or range
    #[arg(long)]
    odds: bool,
}

impl Arguments {
    pub(crate) fn run(self) -> Outcome {
        let set = match &self.theme {
            Some(path) => load_theme(&Disk::default(), path)?.evaluate(self.expression)?,
            None => WeightedSet::parse_with(self.expression, &limits::ran())?,
        };
        print_line(&set)?;
        if self.odds { print(set.odds_table()) } else { Ok(()) }
    }
}
