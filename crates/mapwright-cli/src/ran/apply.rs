//! `mapwright ran apply`.

use std::path::PathBuf;

use super::inputs::Inputs;
use crate::shell::{Disk, Outcome, Replace, note, report};

const EXAMPLES: &str = "\
Examples:
  mapwright ran apply world.map dragons                 writes world_Dragons.map
  mapwright ran apply world.map mine.ran --seed 7 -o themed.map
  mapwright ran apply world.map troll-halls --spare-rings 1 --share 50%";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Arguments {
    #[command(flatten)]
    inputs: Inputs,
    /// Where to save the map. Later planes are named after it [default: BASE_<theme's name>.map]
    #[arg(short, long, value_name = "OUT.map")]
    output: Option<PathBuf>,
    /// Replace an earlier result that has the default name
    #[arg(long)]
    force: bool,
}

impl Arguments {
    pub(crate) fn run(self) -> Outcome {
        let disk = Disk::default();
        let (map, theme, options) = self.inputs.load(&disk)?;
        let themed = theme.apply(&map, &options)?;
        report(themed.warnings());
        let files = match &self.output {
            Some(path) => themed.to_files_at(path)?,
            None => themed.to_files()?,
        };
        report(&themed.check_destination(&disk, &files)?);
        for plane in map.planes() {
            disk.allow_replacing(plane.path());
        }
        let contents: Vec<_> = files.iter().map(|file| (file.path(), file.bytes())).collect();
        disk.save_all(&contents, Replace::when(self.force || self.output.is_some()))?;
        for file in &files {
            note(format_args!("wrote {}", file.path().display()));
        }
        note(themed.summary());
        Ok(())
    }
}
