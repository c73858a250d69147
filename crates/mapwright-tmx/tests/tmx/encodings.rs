//! Layer data in every encoding, checked with an independent reader.

use std::io::Cursor;
use std::path::Path;

use mapwright_tmx::{Cell, Flips, LayerEncoding, LayerKind, Map, Object, Tileset};
use proptest::prelude::*;

use crate::{seeded, text};

const ALL: [LayerEncoding; 6] = [
    LayerEncoding::Xml,
    LayerEncoding::Csv,
    LayerEncoding::Base64,
    LayerEncoding::Gzip,
    LayerEncoding::Zlib,
    LayerEncoding::Zstd,
];

type Painted = (i32, i32, usize, u32, bool);

fn painted(mut map: Map, cells: &[Painted]) -> Map {
    let tilesets = ["a", "b"]
        .map(|name| map.add_tileset(&Tileset::new(name, (8, 8), "t.png", (80, 80))).unwrap());
    let layer = map.add_layer(LayerKind::Tiles, "Ground");
    for &(x, y, tileset, id, flipped) in cells {
        let flips = if flipped { Flips::VERTICAL } else { Flips::NONE };
        map.set_cell(layer, x, y, Cell::new(tilesets[tileset], id).with_flips(flips));
    }
    map
}

fn read_with_tiled(map: &Map) -> tiled::Map {
    let bytes = map.to_bytes().unwrap();
    let reader = move |_: &Path| std::io::Result::Ok(Cursor::new(bytes.clone()));
    tiled::Loader::with_reader(reader).load_tmx_map("map.tmx").unwrap()
}

fn assert_tiled_agrees(map: &Map) {
    let theirs = read_with_tiled(map);
    let (theirs, ours) = (
        theirs.get_layer(0).unwrap().as_tile_layer().unwrap(),
        map.layers().next().unwrap().tiles().unwrap(),
    );
    for (x, y) in ours.bounds().cells() {
        let found =
            theirs.get_tile(x, y).map(|tile| (tile.tileset_index(), tile.id(), tile.flip_v));
        let cell = ours.get(x, y);
        assert_eq!(
            found,
            cell.tile().map(|(tileset, id)| (tileset.index(), id, cell.flips() == Flips::VERTICAL))
        );
    }
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn every_encoding_reads_back_here_and_in_the_tiled_crate(
        cells in prop::collection::vec((-40..90, -20..40, 0..2_usize, 0..100_u32, any::<bool>()), 0..200),
        infinite: bool,
    ) {
        let mut map = painted(if infinite { Map::infinite((8, 8)) } else { Map::new((70, 33), (8, 8)) }, &cells);
        let original = map.layers().next().unwrap().tiles().cloned();
        for encoding in ALL {
            map.set_encoding(encoding);
            // That crate reads no XML tiles, and needs C for Zstandard.
            if !matches!(encoding, LayerEncoding::Xml | LayerEncoding::Zstd) {
                assert_tiled_agrees(&map);
            }
            map = Map::parse(text(&map)).unwrap();
            let layer = map.layers().next().unwrap();
            prop_assert_eq!((layer.tiles().cloned(), layer.encoding()), (original.clone(), Some(encoding)));
        }
    }
}

#[test]
fn a_layer_compressed_in_several_pieces_is_one_valid_stream() {
    let cells: Vec<_> =
        (0..40_000).map(|n| (n * 7 % 900, n * 13 % 701, 0, n as u32 % 100, false)).collect();
    let mut map = painted(Map::new((900, 701), (8, 8)), &cells);
    for encoding in [LayerEncoding::Gzip, LayerEncoding::Zlib] {
        map.set_encoding(encoding);
        assert_tiled_agrees(&map);
    }
}

#[test]
fn the_tiled_crate_reads_our_objects_and_properties() {
    let mut map = painted(Map::new((2, 2), (8, 8)), &[]);
    let (layer, mut object) = (map.add_layer(LayerKind::Objects, "Things"), Object::new(3.5, 8.0));
    object.set_cell(Cell::new(map.find_tileset("b").unwrap(), 7));
    object.properties_mut().set("hp", 3);
    map.add_object(layer, object);
    let theirs = read_with_tiled(&map);
    let object = theirs.get_layer(1).unwrap().as_object_layer().unwrap().get_object(0).unwrap();
    let tile = object.get_tile().unwrap();
    assert_eq!((object.x, &*tile.get_tileset().name, tile.id()), (3.5, "b", 7));
    assert_eq!(object.properties["hp"], tiled::PropertyValue::IntValue(3));
}

#[test]
fn an_edit_of_an_infinite_map_touches_only_its_chunks() {
    let chunk = |x: i32, gids: &str| {
        format!("\n   <chunk x=\"{x}\" y=\"-1000000\" width=\"2\" height=\"1\">{gids}</chunk>")
    };
    let file = |chunks: &[String]| {
        format!(
            "<map infinite=\"1\" tilewidth=\"8\" tileheight=\"8\">\n <tileset firstgid=\"1\" name=\"t\"/>\n <layer name=\"a\">\n  \
             <data encoding=\"csv\">{}\n  </data>\n </layer>\n</map>",
            chunks.concat()
        )
    };
    let mut map =
        Map::parse(file(&[chunk(-2, "1 , 1"), chunk(0, "0,2"), chunk(1_000_000, "3,3")])).unwrap();
    let (layer, tile) =
        (map.find_layer("a").unwrap(), Cell::new(map.find_tileset("t").unwrap(), 8));
    for (x, cell) in [(1, Cell::EMPTY), (7, tile), (1_000_001, tile)] {
        map.set_cell(layer, x, -1_000_000, cell);
    }
    assert_eq!(
        text(&map),
        file(&[chunk(-2, "1 , 1"), chunk(6, "\n0,9\n"), chunk(1_000_000, "3,9")])
    );
}

#[test]
fn base64_may_be_wrapped_and_csv_may_end_in_a_comma() {
    let cells = |data: &str| {
        Map::parse(crate::with_data(data)).unwrap().layers().next().unwrap().tiles().cloned()
    };
    let expected = cells("<data encoding=\"csv\">5,0,6,7</data>");
    assert_eq!(cells("<data encoding=\"csv\">5,0,<!-- row -->\r\n6,7,\n</data>"), expected);
    assert_eq!(cells("<data encoding=\"base64\">BQAAAAAA\n AAAGAAAA\n BwAAAA==</data>"), expected);
}
