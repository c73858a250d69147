//! `mapwright tmx`.

mod render;

use std::path::{Path, PathBuf};

use mapwright::source::Error;
use mapwright::tmx::{LayerEncoding, Loader, Map, Rect};

use crate::shell::{Disk, Failure, Outcome, Replace, report};

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// Save a map again, perhaps in another folder or layer encoding; nothing else changes
    #[command(
        after_help = "Example:\n  mapwright tmx convert town.tmx --encoding zlib -o build/town.tmx"
    )]
    Convert {
        /// The TMX map
        map: PathBuf,
        /// How to store tile layers: csv, base64, gzip, zlib, zstd or xml [default: as they are]
        #[arg(long, value_parser = parse_with_error::<LayerEncoding>)]
        encoding: Option<LayerEncoding>,
        /// The file to write
        #[arg(long, short, value_name = "OUT")]
        output: PathBuf,
    },
    /// Draw a map with its tilesets, and with a colour for each tile whose image is missing
    #[command(after_help = "Examples:\n  mapwright tmx render town.tmx -o town.png\n  \
        mapwright tmx render town.tmx --region=10,10,20,15 --scale 3 -o corner.png")]
    Render {
        /// The TMX map
        map: PathBuf,
        /// Pixels of the picture for each pixel of the map
        #[arg(long, default_value_t = 1.0, value_name = "F")]
        scale: f64,
        /// Draw only these cells
        #[arg(long, value_name = "X,Y,W,H", value_parser = parse_region, allow_hyphen_values = true)]
        region: Option<Rect>,
        /// The PNG file to write
        #[arg(long, short, value_name = "OUT.png")]
        output: PathBuf,
    },
}

impl Command {
    pub(crate) fn run(self) -> Outcome {
        let disk = Disk::default();
        let (output, bytes) = match self {
            Self::Convert { map, encoding, output } => {
                let mut map = open(&disk, &map)?;
                encoding.into_iter().for_each(|encoding| map.set_encoding(encoding));
                let bytes = bytes_for(map, &output)?;
                (output, bytes)
            }
            Self::Render { map, scale, region, output } => {
                if !(scale.is_finite() && scale > 0.0) {
                    return Err(Failure::Usage("--scale must be above 0".to_owned()));
                } else if output
                    .extension()
                    .is_some_and(|extension| !extension.eq_ignore_ascii_case("png"))
                {
                    return Err(Failure::Usage(
                        "the picture is a PNG file: name it .png".to_owned(),
                    ));
                }
                (output, render::draw(&disk, &open(&disk, &map)?, region, scale)?)
            }
        };
        disk.save(&output, &bytes, Replace::Yes)?;
        Ok(())
    }
}

/// Reads a map whose tilesets and templates may be missing.
fn open(disk: &Disk, path: &Path) -> Result<Map, Error> {
    let map = Loader::new(disk).allow_missing(true).map(path)?;
    report(map.warnings());
    Ok(map)
}

/// The map's file as it must be at `output`. A pipe has no folder, so there its paths stay.
pub(crate) fn bytes_for(mut map: Map, output: &Path) -> Result<Vec<u8>, Error> {
    let is_stream =
        std::fs::metadata(output).is_ok_and(|facts| !facts.is_file() && !facts.is_dir());
    if !is_stream && !output.starts_with("/dev") {
        map.set_path(output);
    }
    map.to_bytes()
}

pub(crate) fn parse_with_error<T: std::str::FromStr<Err = Error>>(text: &str) -> Result<T, String> {
    text.parse().map_err(|error: Error| error.primary().message().to_owned())
}

/// `COUNT` whole numbers with commas between them.
pub(crate) fn parse_numbers<const COUNT: usize>(text: &str) -> Result<[i32; COUNT], String> {
    let numbers: Result<Vec<i32>, _> = text.split(',').map(|part| part.trim().parse()).collect();
    numbers
        .ok()
        .and_then(|numbers| numbers.try_into().ok())
        .ok_or(format!("expected {COUNT} whole numbers with commas between them"))
}

pub(crate) fn parse_region(text: &str) -> Result<Rect, String> {
    match parse_numbers(text)? {
        [x, y, width @ (1..), height @ (1..)] => Ok(Rect::new(x, y, width as u32, height as u32)),
        _ => Err("the width and height must be at least 1".to_owned()),
    }
}
