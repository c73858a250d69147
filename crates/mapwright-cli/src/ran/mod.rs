//! `mapwright ran`.

mod apply;
mod check;
mod eval;
mod explain;
mod inputs;
mod themes;

use crate::shell::Outcome;

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// Write a copy of a map with a theme's inhabitants added
    Apply(apply::Arguments),
    /// List every error and warning of a theme
    Check(check::Arguments),
    /// Show each draw for one province, with its rules and odds
    Explain(explain::Arguments),
    /// Work out a set expression
    Eval(eval::Arguments),
    /// List the built-in themes, or print one
    Themes(themes::Arguments),
}

impl Command {
    pub(crate) fn run(self) -> Outcome {
        match self {
            Self::Apply(arguments) => arguments.run(),
            Self::Check(arguments) => arguments.run(),
            Self::Explain(arguments) => arguments.run(),
            Self::Eval(arguments) => arguments.run(),
            Self::Themes(arguments) => arguments.run(),
        }
    }
}
