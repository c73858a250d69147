//! The brushes, as the page shows them.

use mapwright::render::tmx::Options;
use mapwright::tmx::{Cell, Error, LayerKind, Map};
use serde::Serialize;
use tsify::Tsify;
use wasm_bindgen::prelude::*;

use super::picture::Pixels;
use super::project::{Paints, Project};

/// The brushes for one layer.
#[derive(Debug, Serialize, Tsify)]
pub struct Palette {
    layer: String,
    brushes: Vec<Brush>,
}

#[derive(Debug, Serialize, Tsify)]
struct Brush {
    /// The tile's class, or else its id.
    name: String,
    description: String,
    /// The eraser has none.
    picture: Option<Pixels>,
}

impl Palette {
    pub(super) fn of(paints: &Paints, project: &Project) -> Result<Self, Error> {
        let brushes = paints.cells.iter().map(|&cell| brush(cell, project));
        let layer = project.live.map()[paints.layer].name().to_owned();
        Ok(Self { layer, brushes: brushes.collect::<Result<_, _>>()? })
    }
}

fn brush(cell: Cell, project: &Project) -> Result<Brush, Error> {
    let Some((handle, id)) = cell.tile() else {
        return Ok(Brush { name: "Erase".into(), description: "no tile".into(), picture: None });
    };
    let tileset = &project.live.map()[handle];
    let class = tileset.tile_class(id);
    let name = if class.is_empty() { id.to_string() } else { class.into() };
    let description = format!("tile {id} of {}", tileset.name());

    let mut swatch = Map::new((1, 1), project.live.map().tile_size());
    let (layer, handle) = (swatch.add_layer(LayerKind::Tiles, ""), swatch.add_tileset(tileset)?);
    swatch.set_cell(layer, 0, 0, Cell::new(handle, id));
    let picture =
        project.renderer.draw(&project.files, &swatch, &Options::default().overhang(true))?;
    Ok(Brush { name, description, picture: Some(Pixels::of(&picture)) })
}
