//! `mapwright automap terrain`.

use std::path::{Path, PathBuf};

use mapwright::automap::Terrain;
use mapwright::source::Files;
use mapwright::tmx::{Cell, Format, Loader, Map, TilesetId};

use crate::shell::{Disk, Failure, Outcome, Replace, count, is_stream, limits, note, report};

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// The tileset that has the terrain set
    tileset: PathBuf,
    /// The name of the terrain set
    #[arg(long, value_name = "NAME")]
    set: String,
    /// The layer on which the colours are painted
    #[arg(long, value_name = "LAYER")]
    input: String,
    /// The layer that gets the tiles
    #[arg(long, value_name = "LAYER")]
    output: String,
    /// Let a tile stand for a colour on the input layer; may be repeated
    #[arg(long, value_name = "COLOUR=[TILESET:]ID", value_parser = parse_mark)]
    tile: Vec<Mark>,
    /// How many of the cases without a tile to list
    #[arg(long, default_value_t = 20, value_name = "N")]
    missing: u16,
    /// The rule map to write
    #[arg(short = 'o', value_name = "RULES.tmx")]
    rule_map: PathBuf,
}

#[derive(Clone)]
struct Mark {
    colour: String,
    /// `None` for the tileset of the terrain set.
    tileset: Option<PathBuf>,
    id: u32,
}

fn parse_mark(text: &str) -> Result<Mark, String> {
    let wrong = || "write it as in grass=12 or grass=sketch.tsx:1".to_owned();
    let (colour, tile) = text.split_once('=').ok_or_else(wrong)?;
    let (tileset, id) = match tile.rsplit_once(':') {
        Some((tileset, id)) => (Some(tileset.into()), id),
        None => (None, tile),
    };
    Ok(Mark { colour: colour.to_owned(), tileset, id: id.parse().map_err(|_| wrong())? })
}

pub(super) fn run(arguments: &Arguments) -> Outcome {
    let disk = Disk::default();
    let mut loader = Loader::new(&disk).limits(limits::tmx());
    let tileset = loader.tileset(&arguments.tileset)?;
    let mut model = Map::new((1, 1), tileset.tile_size());
    if !is_stream(&arguments.rule_map) {
        model.set_path_in(&disk, &arguments.rule_map);
    }
    let handle = model.add_tileset(&tileset)?;
    let mut cells = Vec::new();
    for mark in &arguments.tile {
        let path = mark.tileset.as_ref().unwrap_or(&arguments.tileset);
        let is_same = |other: &Path| disk.identity(other) == disk.identity(path);
        let known = model.tilesets().find(|(_, other)| other.path().is_some_and(is_same));
        let owner = match known.map(|(owner, _)| owner) {
            Some(owner) => owner,
            None => model.add_tileset(&loader.tileset(path)?)?,
        };
        cells.push(marked_cell(&model, owner, mark.id)?);
    }
    let mut terrain = Terrain::new(&model, handle, &arguments.set)?;
    for (mark, cell) in arguments.tile.iter().zip(cells) {
        terrain = terrain.mark(&mark.colour, cell)?;
    }
    for colour in terrain.unmarked_colours() {
        note(format_args!("no tile is {colour:?} all over; to paint it, name one with --tile"));
    }

    let mut rule_map = terrain.to_rule_map(&arguments.input, &arguments.output)?;
    if let Some(format) = Format::of_path(&arguments.rule_map) {
        report(&rule_map.set_format(format));
    }
    disk.save(&arguments.rule_map, &rule_map.to_bytes_within(&limits::tmx())?, Replace::Yes)?;
    tell_of_missing(&terrain, arguments.missing.into());
    Ok(())
}

fn marked_cell(model: &Map, tileset: TilesetId, id: u32) -> Outcome<Cell> {
    let cell = model[tileset].tile_image(id).and(Cell::try_new(tileset, id));
    cell.ok_or_else(|| {
        Failure::Usage(format!("the tileset {:?} has no tile {id}", model[tileset].name()))
    })
}

fn tell_of_missing(terrain: &Terrain, most: usize) {
    let missing = terrain.missing(most + 1);
    if missing.is_empty() {
        return note("the set has a tile for every case");
    }
    let amount = if missing.len() > most {
        format!("more than {}", count(most, "case"))
    } else {
        count(missing.len(), "case")
    };
    note(format_args!(
        "the set has no tile for {amount}; their colours, clockwise from the top, likeliest first:"
    ));
    for case in missing.iter().take(most) {
        note(format_args!("  {case}"));
    }
}
