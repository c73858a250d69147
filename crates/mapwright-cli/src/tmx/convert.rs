//! `mapwright tmx convert`.

use std::path::{Path, PathBuf};

use mapwright::source::{Error, Files, MemoryFiles, Source};
use mapwright::tmx::{FileKind, LayerEncoding, Loader};

use super::batch::{Job, Maps, Plan, Results, Status};
use super::values::parse_with_error;
use crate::shell::{Disk, Failure, Outcome, Suggested, limits};

const EXAMPLES: &str = "\
The ending of OUT picks the form: .tmx, .tsx and .tx are XML, and .tmj, .tsj, .tj and .json are JSON.
A tileset or a template can be named in place of a map.

Examples:
  mapwright tmx convert town.tmx --encoding zlib -o build/town.tmx
  mapwright tmx convert town.tmx --embed-tilesets -o web/town.json
  mapwright tmx convert terrain.tsx -o terrain.tsj
  mapwright tmx convert maps --extension tmj -o build";

const ENCODINGS: &[&str] = &["csv", "base64", "gzip", "zlib", "zstd", "xml"];

/// A larger `.json` or `.xml` file is taken for a map without a look.
const LARGEST_TILESET: u64 = 1 << 28;

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Arguments {
    #[command(flatten)]
    maps: Maps,
    /// How to store tile layers: csv, base64, gzip, zlib, zstd or xml [default: as they are]
    #[arg(long, hide_possible_values = true)]
    #[arg(value_parser = Suggested::new(ENCODINGS, parse_with_error::<LayerEncoding>))]
    encoding: Option<LayerEncoding>,
    /// Copy external tilesets into the map, as Phaser needs
    #[arg(long)]
    embed_tilesets: bool,
    /// The ending, and so the form, of the files in the output folder [default: their own]
    #[arg(long, value_parser = ["tmx", "tsx", "tx", "xml", "tmj", "tsj", "tj", "json"])]
    extension: Option<String>,
    /// The file to write, - for standard output, or for several maps the folder
    #[arg(long, short, value_name = "OUT")]
    output: PathBuf,
    /// Replace files in the output folder that have other content
    #[arg(long)]
    force: bool,
}

pub(super) fn run(arguments: &Arguments) -> Outcome {
    let disk = Disk::default();
    let extension = arguments.extension.as_deref();
    let results = Results::Output { path: &arguments.output, force: arguments.force, extension };
    let plan = Plan::new(&disk, &arguments.maps, results)?;
    if extension.is_some() && plan.output_folder.is_none() {
        let message =
            "--extension is for a folder of results; for one file, the ending of -o decides";
        return Err(Failure::Usage(message.to_owned()));
    }
    plan.run(&|job| {
        let is_changed = match kind_of(&disk, job.map) {
            Some(FileKind::Tileset) => convert_tileset(&disk, job),
            Some(FileKind::Template) => convert_template(&disk, job),
            _ => convert_map(arguments, job),
        };
        is_changed.map(Status::changed_if)
    })
}

/// Only a name that leaves it open is worth reading the file twice.
fn kind_of(files: &dyn Files, path: &Path) -> Option<FileKind> {
    match &*path.extension()?.to_str()?.to_ascii_lowercase() {
        "tsx" | "tsj" => Some(FileKind::Tileset),
        "tx" | "tj" => Some(FileKind::Template),
        "json" | "xml" => FileKind::of(&Source::read(files, path, LARGEST_TILESET).ok()?),
        _ => None,
    }
}

fn convert_map(arguments: &Arguments, job: &Job) -> Result<bool, Error> {
    let mut map = job.loader().allow_missing(true).map(job.map)?;
    job.report(map.warnings(), None);
    if let Some(encoding) = arguments.encoding {
        map.set_encoding(encoding);
    }
    if arguments.embed_tilesets {
        map.embed_tilesets();
    }
    job.save_map(map)
}

fn convert_tileset(disk: &Disk, job: &Job) -> Result<bool, Error> {
    let mut tileset = job.loader().tileset(job.map)?;
    if let Some(format) = job.new_format() {
        job.report(&tileset.set_format(format), None);
    }
    if let Some(path) = job.new_path() {
        tileset.set_path_in(disk, path);
    }
    let bytes = tileset.to_file_bytes();
    // JSON makes more objects of a shape than XML makes elements, so it may be past a limit.
    let saved = MemoryFiles::new().with(job.map, bytes.clone());
    Loader::new(&saved).limits(limits::tmx()).tileset(job.map)?;
    disk.allow_replacing(job.map);
    job.save(&bytes)
}

fn convert_template(disk: &Disk, job: &Job) -> Result<bool, Error> {
    let mut template = job.loader().template(job.map)?;
    if let Some(format) = job.new_format() {
        job.report(&template.set_format(format), None);
    }
    if let Some(path) = job.new_path() {
        template.set_path(path);
    }
    disk.allow_replacing(job.map);
    job.save(&template.to_bytes()?)
}
