//! `mapwright cavern render`.

use std::path::PathBuf;

use mapwright::cavern::{Error, Level};

use crate::shell::{Disk, Failure, Format, Outcome, Replace, limits, report, svg_to_png};

const EXAMPLES: &str = "\
Examples:
  mapwright cavern render level.dat -o level.png
  mapwright cavern render level.dat --scale 2 -o large.png
  mapwright cavern render level.dat -o level.svg";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Arguments {
    /// The .dat file
    level: PathBuf,
    /// The picture to write
    #[arg(short, long, value_name = "OUT.png|OUT.svg")]
    output: PathBuf,
    /// Enlarge a PNG; at 1 a tile is ten pixels
    #[arg(long, value_name = "F", default_value_t = 1.0)]
    scale: f32,
}

impl Arguments {
    pub(crate) fn run(self) -> Outcome {
        let format = Format::of(&self.output, &[Format::Png, Format::Svg])?;
        if !(self.scale > 0.0 && self.scale.is_finite()) {
            return Err(Failure::Usage("--scale must be above 0".into()));
        }
        let disk = Disk::default();
        let level = Level::load(&disk, &self.level, &limits::cavern())?;
        report(level.warnings());
        let svg = level.to_svg();
        let bytes = if format == Format::Svg { svg.into_bytes() } else { png(&svg, self.scale)? };
        disk.save(&self.output, &bytes, Replace::Yes)?;
        Ok(())
    }
}

pub(super) fn png(svg: &str, scale: f32) -> Result<Vec<u8>, Error> {
    svg_to_png(svg, scale.into())
}
