//! `mapwright tmx render`.

use mapwright::render::tmx::{self, Options};
use mapwright::source::Error;
use mapwright::tmx::{Map, Rect};

use crate::shell::{Disk, advise_on_size, report};

/// The map's PNG file.
pub(super) fn draw(
    disk: &Disk,
    map: &Map,
    region: Option<Rect>,
    scale: f64,
) -> Result<Vec<u8>, Error> {
    let mut options = Options::default().scale(scale);
    if let Some(cells) = region {
        options = options.region(cells);
    }
    let picture = tmx::draw(disk, map, &options)
        .map_err(|error| advise_on_size(error, "draw less with --scale or --region"))?;
    report(picture.warnings());
    picture.to_png()
}
