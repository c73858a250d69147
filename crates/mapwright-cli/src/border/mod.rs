//! `mapwright border`.

mod additions;
mod generate;
mod picture;

use std::path::{Path, PathBuf};

use mapwright::border::{BUILT_IN_GRAMMAR, Border, Error};

use crate::shell::{self, Disk, Outcome};
use additions::Additions;
use picture::{Output, Picture};

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// Draw a border written in MBDL
    #[command(after_help = RENDER_EXAMPLES)]
    Render(Box<Render>),
    /// Make up a border, print its MBDL and draw it
    #[command(after_help = generate::EXAMPLES)]
    Generate(Box<generate::Generate>),
    /// Print the built-in border grammar, to read or edit
    #[command(after_help = GRAMMAR_EXAMPLES)]
    Grammar,
}

const RENDER_EXAMPLES: &str = "\
Examples:
  mapwright border render '(L(1,black) VS(3)) L(4,gold) $' --fill lightblue -o border.svg
  mapwright border render --file mine.mbdl --around map.png -o framed.png
  mapwright border render --file mine.mbdl --around map.svg --title 'The Lost Coast' --page A4 -o a4.svg";

const GRAMMAR_EXAMPLES: &str = "\
Examples:
  mapwright border grammar > mine.grammar
  mapwright border generate --grammar mine.grammar --count 12 -o sheet.png";

#[derive(clap::Args)]
pub(crate) struct Render {
    /// The border
    #[arg(required_unless_present = "file")]
    mbdl: Option<String>,
    /// Read the border from a file
    #[arg(long, conflicts_with = "mbdl")]
    file: Option<PathBuf>,
    #[command(flatten)]
    additions: Additions,
    #[command(flatten)]
    picture: Picture,
    /// The picture to write: a .svg, .png or .jpg file
    #[arg(long, short, value_name = "OUT", value_parser = Output::parse)]
    output: Output,
}

impl Command {
    pub(crate) fn run(self) -> Outcome {
        match self {
            Self::Render(render) => render.run(),
            Self::Generate(generate) => generate.run(),
            Self::Grammar => shell::print_data(BUILT_IN_GRAMMAR),
        }
    }
}

impl Render {
    fn run(self) -> Outcome {
        let disk = Disk::default();
        let border = match (&self.file, self.mbdl.unwrap_or_default()) {
            (Some(path), _) => Border::load(&disk, path, &shell::limits::border())?,
            (None, text) => parse_argument(&text)?,
        };
        shell::report(border.warnings());
        let border = self.additions.add_to(border)?;
        let map = self.picture.map(&disk)?;
        self.picture.save_frame(&disk, &border, &map, &self.output)
    }
}

fn parse_argument(text: &str) -> Result<Border, Error> {
    Border::parse_with(text, &shell::limits::border()).map_err(|error| {
        if !Path::new(text).is_file() {
            return error;
        }
        error.map_diagnostics(|found| found.with_help("to read a file, put --file before its name"))
    })
}
