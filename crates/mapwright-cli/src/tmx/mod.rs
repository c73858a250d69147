//! `mapwright tmx`, and what `mapwright automap` shares with it.

pub(crate) mod batch;
mod convert;
mod render;
pub(crate) mod values;

use crate::shell::Outcome;

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// Save maps, tilesets or templates again: as XML or JSON, in another folder or layer encoding
    Convert(convert::Arguments),
    /// Draw maps with their tilesets, and with a colour for each tile whose image is missing
    Render(render::Arguments),
}

impl Command {
    pub(crate) fn run(self) -> Outcome {
        match self {
            Self::Convert(arguments) => convert::run(&arguments),
            Self::Render(arguments) => render::run(&arguments),
        }
    }
}
