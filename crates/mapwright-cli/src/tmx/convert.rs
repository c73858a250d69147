//! `mapwright tmx convert`.

use std::path::PathBuf;

use mapwright::tmx::LayerEncoding;

use super::batch::{Maps, Plan, Results, Status};
use super::values::parse_with_error;
use crate::shell::{Disk, Outcome};

const EXAMPLES: &str = "\
Examples:
  mapwright tmx convert town.tmx --encoding zlib -o build/town.tmx
  mapwright tmx convert maps --encoding zstd -o build";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Arguments {
    #[command(flatten)]
    maps: Maps,
    /// How to store tile layers: csv, base64, gzip, zlib, zstd or xml [default: as they are]
    #[arg(long, value_parser = parse_with_error::<LayerEncoding>)]
    encoding: Option<LayerEncoding>,
    /// The file to write, - for standard output, or for several maps the folder
    #[arg(long, short, value_name = "OUT")]
    output: PathBuf,
    /// Replace files in the output folder that have other content
    #[arg(long)]
    force: bool,
}

pub(super) fn run(arguments: &Arguments) -> Outcome {
    let disk = Disk::default();
    let results =
        Results::Output { path: &arguments.output, force: arguments.force, extension: None };
    Plan::new(&disk, &arguments.maps, results)?.run(&|job| {
        let mut map = job.loader().allow_missing(true).map(job.map)?;
        job.report(map.warnings(), None);
        if let Some(encoding) = arguments.encoding {
            map.set_encoding(encoding);
        }
        job.save_map(map).map(Status::changed_if)
    })
}
