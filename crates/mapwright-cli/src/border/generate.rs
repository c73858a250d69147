//! `mapwright border generate`.

use std::path::PathBuf;

use mapwright::border::{BUILT_IN_GRAMMAR, Border, Colour, Diagnostic, Generator, Options, Source};
use mapwright::render::border::MapImage;

use super::additions::Additions;
use super::picture::{Output, Picture, colour};
use crate::grammar::preset;
use crate::shell::{self, Disk, Failure, Outcome};

pub(super) const EXAMPLES: &str = "\
Examples:
  mapwright border generate --around map.png -o framed.png
  mapwright border generate --around map.png --seed 1 --count 24 -o sheet.png
  mapwright border generate --around map.png --start scale --graticule=-11,49,2,59,1 --page A4 -o a4.png
  mapwright border generate --start knot --set corners=offset --sea teal -o knot.svg > knot.mbdl

Families for --start: lines, filled, frames, scale, pattern, neatline, lace, knot.
Choices for --set: corners=plain|offset|boxed, scheme=dark|light, ink=, paper= and gold=COLOUR.";

/// On a larger sheet no border can be made out.
const MOST_ON_A_SHEET: u64 = 200;

#[derive(clap::Args)]
pub(crate) struct Generate {
    /// Use this grammar instead of the built-in one
    #[arg(long, value_name = "FILE")]
    grammar: Option<PathBuf>,
    /// The seed of the first border [default: a new one, which is shown]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Make N borders from consecutive seeds; -o then draws them on one contact sheet
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u64).range(1..))]
    count: u64,
    /// The rule to expand, such as a family of the built-in grammar
    #[arg(long, value_name = "NAME", default_value = "start")]
    start: String,
    /// Fix the text of the one-time rule $NAME
    #[arg(long, value_name = "NAME=VALUE", value_parser = preset)]
    set: Vec<(String, String)>,
    /// The accent colour $land [default: from the map of --around]
    #[arg(long, value_name = "COLOUR", value_parser = colour)]
    land: Option<Colour>,
    /// The accent colour $sea [default: from the map of --around]
    #[arg(long, value_name = "COLOUR", value_parser = colour)]
    sea: Option<Colour>,
    #[command(flatten)]
    additions: Additions,
    #[command(flatten)]
    picture: Picture,
    /// The picture to write: a .svg, .png or .jpg file [default: only print the MBDL]
    #[arg(long, short, value_name = "OUT", value_parser = Output::parse)]
    output: Option<Output>,
}

impl Generate {
    pub(crate) fn run(self) -> Outcome {
        if self.output.is_some() && self.count > MOST_ON_A_SHEET {
            let message = format!("a contact sheet holds at most {MOST_ON_A_SHEET} borders");
            return Err(Failure::Usage(message));
        }
        let disk = Disk::default();
        let limits = shell::limits::border();
        let generator = match &self.grammar {
            Some(path) => Generator::load(&disk, path, &limits)?,
            None => {
                Generator::parse_with(Source::new("built-in grammar", BUILT_IN_GRAMMAR), &limits)?
            }
        };
        shell::report(generator.warnings());
        let map = self.picture.map(&disk)?;
        let options = self.options(&map)?;
        let first = shell::seed_or_pick(self.seed);
        let mut borders = (0..self.count).map(|index| -> Outcome<(u64, Border)> {
            let seed = first.wrapping_add(index);
            let border = generator.generate(&options.clone().seed(seed))?;
            // A warning about the options has no place, and is the same for every seed.
            let is_new = |found: &&Diagnostic| index == 0 || found.location().is_some();
            shell::report(border.warnings().iter().filter(is_new));
            Ok((seed, self.additions.add_to(border)?))
        });
        let Some(output) = &self.output else {
            return borders.try_for_each(|made| shell::print_data(format!("{}\n", made?.1)));
        };
        let borders = borders.collect::<Outcome<Vec<_>>>()?;
        match borders.as_slice() {
            [(_, only)] => self.picture.save_frame(&disk, only, &map, output)?,
            _ => self.picture.save_sheet(&disk, &borders, &map, output)?,
        }
        for (_, border) in &borders {
            if output.is_standard_output() {
                shell::note(border);
            } else {
                shell::print_data(format!("{border}\n"))?;
            }
        }
        Ok(())
    }

    fn options(&self, map: &MapImage) -> Outcome<Options> {
        let mut options = map.lend_colours(Options::default().start(&self.start))?;
        if let Some(colour) = self.land {
            options = options.land(colour);
        }
        if let Some(colour) = self.sea {
            options = options.sea(colour);
        }
        for (name, text) in &self.set {
            options = options.preset(name, text);
        }
        Ok(options)
    }
}
