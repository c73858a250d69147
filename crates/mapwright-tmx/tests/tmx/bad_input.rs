//! Damaged and hostile files.

use mapwright_tmx::{Cell, Error, LayerEncoding, LayerKind, Limits, Loader, Map, Rect, Tileset};
use proptest::prelude::*;

use crate::{RICH, files, seeded, text, with_data};

fn refusal(text: impl Into<String>) -> Error {
    Map::parse(text.into()).unwrap_err()
}

#[test]
fn bad_layer_data_names_the_layer_the_line_and_the_cause() {
    for (data, code, cause) in [
        ("<data encoding=\"csv\">5,5,5</data>", "mis-sized-layer", "has 3 cells, but 2x2 is 4"),
        ("<data encoding=\"csv\"></data>", "mis-sized-layer", "has 0 cells"),
        ("<data encoding=\"csv\">5,5,5,5,5</data>", "mis-sized-layer", "too many"),
        ("<data encoding=\"csv\">5,5,x,5</data>", "damaged-layer", "\"x\" is not a gid"),
        ("<data encoding=\"csv\">5,5,5,4294967296</data>", "damaged-layer", "is not a gid"),
        (
            "<data encoding=\"csv\">5,5,5,4</data>",
            "unknown-gid",
            "gid 4 at cell 1,1 belongs to no tileset",
        ),
        ("<data encoding=\"csv\">5,5,5,99999999</data>", "unknown-gid", "far past the end"),
        ("<data><tile gid=\"5\"/></data>", "mis-sized-layer", "has 1 cells"),
        ("<data encoding=\"base64\">!!</data>", "damaged-layer", "not base64"),
        (
            "<data encoding=\"base64\" compression=\"zlib\">eJxjZWBgYA==</data>",
            "damaged-layer",
            "damaged",
        ),
        ("<data encoding=\"base64\" compression=\"zstd\">AAAA</data>", "damaged-layer", "damaged"),
        ("<data encoding=\"base64\" compression=\"rar\">AAAA</data>", "unknown-encoding", "zstd"),
    ] {
        let error = refusal(with_data(data));
        let (message, line) =
            (error.primary().message(), error.primary().location().unwrap().line());
        assert_eq!((error.code(), line), (code, 4), "{data}: {message}");
        assert!(message.starts_with("layer \"Ground\"") && message.contains(cause), "{message}");
    }
}

#[test]
fn data_that_inflates_past_its_layer_is_refused() {
    let mut large = Map::new((2000, 2000), (8, 8));
    large.add_layer(LayerKind::Tiles, "a");
    for encoding in [LayerEncoding::Zlib, LayerEncoding::Gzip] {
        large.set_encoding(encoding);
        assert_eq!(refusal(text(&large).replace("\"2000\"", "\"2\"")).code(), "mis-sized-layer");
    }
}

#[test]
fn declared_sizes_past_the_limit_are_refused_before_decoding() {
    let huge = with_data("<data encoding=\"csv\">x</data>").replace("\"2\"", "\"100000\"");
    assert_eq!(refusal(huge).code(), "limit");
    assert_eq!(
        refusal("<map width=\"4000000000\" height=\"9\" tilewidth=\"1\" tileheight=\"1\"/>").code(),
        "limit"
    );
}

#[test]
fn scattered_chunks_count_as_the_storage_that_they_take() {
    let mut map = Map::infinite((8, 8));
    let tile = Cell::new(map.add_tileset(&Tileset::new("t", (8, 8), "t.png", (8, 8))).unwrap(), 0);
    let layer = map.add_layer(LayerKind::Tiles, "a");
    map.tiles_mut(layer).unwrap().fill(Rect::new(0, 0, 128, 16), tile);
    map.set_cell(layer, -1_000_000, 1_000_000, tile);
    let read = |cells| {
        Loader::new(&files())
            .limits(Limits::default().max_cells(cells))
            .parse_map(&text(&map).into())
    };
    assert!(read(3 * 1024).is_ok());
    assert_eq!(read(3 * 1024 - 1).unwrap_err().code(), "limit");
}

#[test]
fn each_limit_can_be_met() {
    let limits = Limits::default;
    for limits in [limits().max_file_bytes(100), limits().max_elements(10), limits().max_depth(3)] {
        assert_eq!(
            Map::load(&files().with("maps/a.tmx", RICH), "maps/a.tmx", &limits).unwrap_err().code(),
            "limit"
        );
    }
    assert_eq!(refusal(format!("<map>{}", "<group>".repeat(100_000))).code(), "limit");
}

#[test]
fn other_kinds_of_file_are_named_as_such() {
    assert_eq!(refusal(" { \"type\": \"tileset\" }").code(), "wrong-kind-of-file");
    assert_eq!(refusal(crate::PLANTS).primary().message(), "expected <map>, found <tileset>");
    assert_eq!(refusal("").code(), "wrong-kind-of-file");
    assert!(refusal(&RICH[..RICH.find("<objectgroup").unwrap()]).to_string().contains("cut short"));
    assert!(refusal(RICH.replace("\"gate\"", "“gate”")).to_string().contains("curly quotes"));
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn a_mutated_map_is_refused_or_written_back_and_still_editable(
        edits in prop::collection::vec((any::<prop::sample::Index>(), 0..12_usize, "[-0-9\"<>/=&a ,]{0,10}"), 1..4),
        cut in prop::option::weighted(0.1, any::<prop::sample::Index>()),
    ) {
        let mut bytes = RICH.as_bytes().to_vec();
        for (at, length, new) in edits {
            let start = at.index(bytes.len());
            bytes.splice(start..bytes.len().min(start + length), new.bytes());
        }
        bytes.truncate(cut.map_or(usize::MAX, |at| at.index(bytes.len())));
        let files = files().with("maps/a.tmx", bytes.clone());
        if let Ok(mut map) = Loader::new(&files).allow_missing(true).map("maps/a.tmx") {
            prop_assert_eq!(map.to_bytes().unwrap(), bytes);
            map.set_encoding(LayerEncoding::Zlib);
            let again = Map::parse(mapwright_tmx::Source::decode("", map.to_bytes().unwrap())).unwrap();
            prop_assert!(map.layers().zip(again.layers()).all(|(a, b)| a.tiles() == b.tiles()));
        }
    }
}
