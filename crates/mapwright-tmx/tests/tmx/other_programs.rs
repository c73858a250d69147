//! Files that other programs write, and what they need of ours.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use mapwright_tmx::{
    Cache, Cell, Files, LayerEncoding, LayerKind, Limits, Loader, Map, MemoryFiles, Object, Rect,
    Source, Tileset, Value,
};

use std::path::{Path, PathBuf};

use crate::{PLANTS, RICH, files, load, text, with_data};

fn filled(side: u32, encoding: LayerEncoding) -> Map {
    let mut map = Map::new((side, side), (8, 8));
    let tileset = map.add_tileset(&Tileset::new("t", (8, 8), "t.png", (8, 8))).unwrap();
    let layer = map.add_layer(LayerKind::Tiles, "a");
    map.tiles_mut(layer).unwrap().fill(Rect::EVERYWHERE, Cell::new(tileset, 0));
    map.set_encoding(encoding);
    map
}

fn packed(map: &Map) -> Vec<u8> {
    let text = text(map);
    let data = text.split("</data>").next().unwrap().rsplit('>').next().unwrap();
    STANDARD.decode(data.trim()).unwrap()
}

fn with_zstd(packed: &[u8]) -> String {
    let data =
        format!(r#"<data encoding="base64" compression="zstd">{}</data>"#, STANDARD.encode(packed));
    with_data(&data).replace("firstgid=\"5\"", "firstgid=\"1\"")
}

#[test]
fn a_zstd_frame_states_its_size() {
    let frame = packed(&filled(10, LayerEncoding::Zstd));
    assert_eq!((frame[4] >> 6, &frame[6..10]), (2, &400_u32.to_le_bytes()[..]));
}

#[test]
fn zstd_frames_may_follow_each_other_and_are_checked() {
    let frame = packed(&filled(1, LayerEncoding::Zstd));
    let note = [0x50, 0x2A, 0x4D, 0x18, 1, 0, 0, 0, 7];
    let mut four = [&note[..], &frame, &frame, &note, &frame, &frame].concat();
    let map = Map::parse(with_zstd(&four)).unwrap();
    assert_eq!(map.layers().next().unwrap().tiles().unwrap().iter().count(), 4);
    *four.last_mut().unwrap() ^= 1;
    assert_eq!(Map::parse(with_zstd(&four)).unwrap_err().code(), "damaged-layer");
}

#[test]
fn compression_level_zero_still_compresses() {
    let mut map = filled(64, LayerEncoding::Zlib);
    map.set_attribute("compressionlevel", Some("0")).unwrap();
    assert!(packed(&map).len() < 1000);
}

#[test]
fn every_kind_of_path_is_rebased() {
    let mut map = load(
        r#"<map width="1" height="1" tilewidth="8" tileheight="8"><properties>
<property name="folder" type="file" value="../out"/><property name="text" type="file">a.png</property>
<property name="unset" type="file" value=""/></properties><objectgroup>
<object name="lot" type="house.tbx" template=""/><object name="lot" type="Parking"/></objectgroup></map>"#,
    );
    map.set_path("out/map.tmx");
    let values: Vec<_> = map.properties().iter().map(|property| property.value).collect();
    assert_eq!(values, [".", "../maps/a.png", ""].map(|path| Value::File(path.to_owned())));
    let classes: Vec<_> =
        map.layers().next().unwrap().objects().iter().map(Object::class).collect();
    assert_eq!(classes, ["../maps/house.tbx", "Parking"]);
}

#[test]
fn a_byte_that_would_be_lost_is_warned_of() {
    let bytes = [b"\xEF\xBB\xBF<!-- Caf\xE9 -->", with_data("").as_bytes()].concat();
    assert_eq!(Map::parse(Source::decode("", bytes)).unwrap().warnings()[0].code(), "damaged-text");
}

#[test]
fn nothing_is_written_that_the_same_limits_would_refuse() {
    let mut infinite = Map::infinite((8, 8));
    infinite
        .copy_layer(
            &filled(70, LayerEncoding::Csv),
            filled(1, LayerEncoding::Csv).find_layer("a").unwrap(),
        )
        .unwrap();
    infinite.set_path("maps/map.tmx");
    let setters: [fn(Limits, u64) -> Limits; 4] = [
        Limits::max_file_bytes,
        Limits::max_cells,
        |limits, count| limits.max_elements(count as usize),
        |limits, depth| limits.max_depth(depth as usize),
    ];
    for map in [load(RICH), load(crate::json::RICH_JSON), infinite] {
        // The limits hold for each file, so the others are made smaller than any map.
        let saved = files()
            .with("maps/plants.tsx", "<tileset/>")
            .with("maps/bush.tx", "<template><object/></template>");
        let saved = saved.with("maps/map.tmx", text(&map));
        for setter in setters {
            let limits = |value| setter(Limits::default(), value);
            let values: Vec<u64> = (0..1 << 15).collect();
            let least = values
                .partition_point(|&value| map.to_bytes_within(&limits(value)).is_err())
                as u64;
            assert!(Map::load(&saved, "maps/map.tmx", &limits(least)).is_ok());
            assert_eq!(
                Map::load(&saved, "maps/map.tmx", &limits(least - 1)).unwrap_err().code(),
                "limit"
            );
        }
    }
}

/// A store in which the folder `link` is another name for `real/maps`.
struct Linked(MemoryFiles);

impl Files for Linked {
    fn read(&self, path: &Path, max_bytes: u64) -> std::io::Result<Vec<u8>> {
        self.0.read(&self.identity(path), max_bytes)
    }

    fn absolute(&self, path: &Path) -> PathBuf {
        self.0.absolute(path)
    }

    fn identity(&self, path: &Path) -> PathBuf {
        path.strip_prefix("link").map_or(path.to_owned(), |rest| Path::new("real/maps").join(rest))
    }
}

#[test]
fn a_folder_is_the_same_under_any_of_its_names() {
    let garden = include_str!("../../samples/garden.tmx");
    let store = Linked(
        MemoryFiles::new().with("real/maps/a.tmx", garden).with("real/maps/plants.tsx", PLANTS),
    );
    let mut loader = Loader::new(&store);
    let mut map = loader.map("real/maps/a.tmx").unwrap();
    map.set_path_in(&store, Path::new("link/b.tmx"));
    assert_eq!(text(&map), garden);
    map.set_path_in(&store, Path::new("real/maps/sub/c.tmx"));
    assert!(text(&map).contains(r#"source="../plants.tsx""#));

    let linked = loader.map("link/a.tmx").unwrap();
    map.copy_layer(&linked, linked.find_layer("Ground").unwrap()).unwrap();
    assert_eq!(map.tilesets().count(), 1);
}

#[test]
fn loaders_that_share_a_cache_read_a_tileset_once() {
    let cache = Cache::new();
    let only_map = MemoryFiles::new().with("maps/map.tmx", RICH);
    let open = |files: &MemoryFiles| Loader::new(files).cache(cache.clone()).map("maps/map.tmx");
    assert!(open(&only_map).is_err());
    open(&files().with("maps/map.tmx", RICH)).unwrap();
    assert_eq!(text(&open(&only_map).unwrap()), RICH);
}
