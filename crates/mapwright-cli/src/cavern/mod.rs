//! `mapwright cavern`.

mod check;
mod flags;
mod generate;
mod list;
mod render;

use crate::shell::Outcome;

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// Generate levels that can be won
    Generate(Box<generate::Arguments>),
    /// Find the faults in levels, and play each through to see that it can be won
    Check(check::Arguments),
    /// Draw a level from above, with a legend
    Render(render::Arguments),
    /// List the starts, features and terrain that can be favoured, banned or forced
    #[command(visible_alias = "set-pieces", after_help = list::ARCHITECTS_EXAMPLES)]
    Architects,
    /// Print a settings file with every setting explained
    #[command(after_help = list::SETTINGS_EXAMPLES)]
    Settings,
}

impl Command {
    pub(crate) fn run(self) -> Outcome {
        match self {
            Self::Generate(arguments) => arguments.run(),
            Self::Check(arguments) => arguments.run(),
            Self::Render(arguments) => arguments.run(),
            Self::Architects => list::architects(),
            Self::Settings => list::settings(),
        }
    }
}
