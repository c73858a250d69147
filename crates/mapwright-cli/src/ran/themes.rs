//! `mapwright ran themes`.

use mapwright::ran::Theme;

use crate::shell::{Outcome, print_data, print_line};

const EXAMPLES: &str = "\
Examples:
  mapwright ran themes
  mapwright ran themes dragons > mine.ran";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Arguments {
    /// Print this theme's text, as a start for your own
    name: Option<String>,
}

impl Arguments {
    pub(crate) fn run(self) -> Outcome {
        if let Some(name) = &self.name {
            return print_data(Theme::built_in(name)?.source().text());
        }
        for name in Theme::built_in_names() {
            let theme = Theme::built_in(name)?;
            print_line(format_args!("{name:15}{}", theme.description().unwrap_or_default()))?;
        }
        Ok(())
    }
}
