//! Caverns as Tiled maps, for any game.
//!
//! ```
//! use mapwright::cavern::{Cavern, Settings};
//! use mapwright::cavern_tmx;
//!
//! let cavern = Cavern::generate(&Settings::default().seed(7).width(64).height(40))?;
//! let map = cavern_tmx::to_map(&cavern.map(), "maps/cave.tmx")?;
//! assert_eq!(map.size(), (64, 40));
//! // Save `map.to_bytes()?` at its path, and these beside it.
//! let [(tileset, _), (image, _)] = cavern_tmx::tileset_files("maps/cave.tmx");
//! assert!(tileset.ends_with("cavern-tiles.tsx") && image.ends_with("cavern-tiles.png"));
//! # Ok::<(), mapwright::cavern::Error>(())
//! ```
//!
//! | Layer | Holds |
//! |---|---|
//! | `Materials` | A tile for each cell, whose class is its material, such as `loose-rock` |
//! | `Caves` | A rectangle of the class `cave` around each, named after its architect |
//! | `Resources` | Squares of the classes `crystals` and `ore`, with the property `count` |
//! | `Start` | A square of the class `start` |

use std::path::{Path, PathBuf};

use mapwright_cavern::{CaveMap, MapObject, MapObjectKind, Material};
use mapwright_source::{Error, MemoryFiles};
use mapwright_tmx::{Cell, LayerKind, Loader, Map, Object};

/// Pixels to a tile.
const TILE: u32 = 16;

/// In the order of the tileset, whose last tile stands for any other material.
const MATERIALS: [Material; 14] = [
    Material::Ground,
    Material::Rubble,
    Material::Lava,
    Material::Water,
    Material::SlugHole,
    Material::Path,
    Material::Foundation,
    Material::Dirt,
    Material::LooseRock,
    Material::HardRock,
    Material::SolidRock,
    Material::CrystalSeam,
    Material::OreSeam,
    Material::RechargeSeam,
];

/// The tileset and its image, with the paths at which a map at `map_path` looks for them. They are
/// the same for every cavern, so one set of rules can dress them all.
pub fn tileset_files(map_path: impl AsRef<Path>) -> [(PathBuf, &'static [u8]); 2] {
    let beside = |name: &str| map_path.as_ref().with_file_name(name);
    [
        (beside("cavern-tiles.tsx"), include_bytes!("../samples/cavern/cavern-tiles.tsx")),
        (beside("cavern-tiles.png"), include_bytes!("../samples/cavern/cavern-tiles.png")),
    ]
}

/// A Tiled map of a cavern, to be saved at `path` with the [`tileset_files`]. Nothing is written.
///
/// # Errors
///
/// If `path` has no folder in which a tileset could be named.
pub fn to_map(cave: &CaveMap, path: impl AsRef<Path>) -> Result<Map, Error> {
    let path = path.as_ref();
    let [(tileset_path, tileset), (image_path, image)] = tileset_files(path);
    let files = MemoryFiles::new().with(&tileset_path, tileset).with(image_path, image);
    let mut map = Map::new((cave.width(), cave.height()), (TILE, TILE));
    map.set_path_in(&files, path);
    let tileset = map.add_tileset(&Loader::new(&files).tileset(&tileset_path)?)?;

    let materials = map.add_layer(LayerKind::Tiles, "Materials");
    for y in 0..cave.height() {
        for x in 0..cave.width() {
            let material = cave.material(x, y);
            let tile = MATERIALS.iter().position(|&known| Some(known) == material);
            let cell = Cell::new(tileset, tile.unwrap_or(MATERIALS.len()) as u32);
            map.set_cell(materials, x as i32, y as i32, cell);
        }
    }

    let [caves, resources, start] =
        ["Caves", "Resources", "Start"].map(|name| map.add_layer(LayerKind::Objects, name));
    for landmark in cave.objects() {
        let (layer, class) = match landmark.kind() {
            MapObjectKind::Start => (start, "start"),
            MapObjectKind::Cave(_) => (caves, "cave"),
            MapObjectKind::Crystals(_) => (resources, "crystals"),
            MapObjectKind::Ore(_) => (resources, "ore"),
            _ => continue,
        };
        map.add_object(layer, object(landmark, class));
    }
    Ok(map)
}

fn object(landmark: &MapObject, class: &str) -> Object {
    let pixels = |tiles: u32| f64::from(tiles * TILE);
    let (x, y) = landmark.position();
    let (width, height) = landmark.size();
    let mut object = Object::new(pixels(x), pixels(y));
    object.set_size(pixels(width), pixels(height));
    object.set_class(class);
    match landmark.kind() {
        MapObjectKind::Cave(architect) => object.set_name(architect),
        MapObjectKind::Crystals(count) | MapObjectKind::Ore(count) => {
            object.properties_mut().set("count", i64::from(count))
        }
        _ => {}
    }
    object
}
