//! `mapwright tmx convert`.

use std::path::PathBuf;

use mapwright::tmx::LayerEncoding;

use super::batch::{Plan, Results, Status};
use super::values::parse_with_error;
use crate::shell::{Disk, Outcome};

const EXAMPLES: &str = "\
Example:
  mapwright tmx convert town.tmx --encoding zlib -o build/town.tmx";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Arguments {
    /// The TMX map
    map: PathBuf,
    /// How to store tile layers: csv, base64, gzip, zlib, zstd or xml [default: as they are]
    #[arg(long, value_parser = parse_with_error::<LayerEncoding>)]
    encoding: Option<LayerEncoding>,
    /// The file to write
    #[arg(long, short, value_name = "OUT")]
    output: PathBuf,
}

pub(super) fn run(arguments: &Arguments) -> Outcome {
    let disk = Disk::default();
    let results = Results::Output { path: &arguments.output, force: false, extension: None };
    Plan::new(&disk, std::slice::from_ref(&arguments.map), results)?.run(&|job| {
        let mut map = job.loader().allow_missing(true).map(job.map)?;
        job.report(map.warnings(), None);
        if let Some(encoding) = arguments.encoding {
            map.set_encoding(encoding);
        }
        job.save_map(map).map(Status::changed_if)
    })
}
