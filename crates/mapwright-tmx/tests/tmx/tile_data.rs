//! All that a tileset says about its tiles, held against the `tiled` crate.

use std::path::Path;

use mapwright_tmx::{
    Cell, Flips, Frame, LayerKind, Loader, Map, MemoryFiles, Object, Property, Rect, Shape,
    Tileset, Transformations, Value, WangColor, WangKind, WangSet, WangTile,
};

use crate::{files, read_with_tiled, text};

fn shore() -> WangSet {
    let mut set = WangSet::new("shore", WangKind::Corner);
    set.icon = Some(1);
    set.colors = vec![WangColor::new("sand", [255, 204, 0]), WangColor::new("sea", [0, 51, 255])];
    set.colors[0].probability = 0.5;
    set.colors[0].properties = vec![Property::new("soft", true)];
    set.tiles = vec![WangTile::new(1, [0, 1, 0, 1, 0, 2, 0, 2])];
    set
}

/// An atlas with every kind of tile data.
pub(crate) fn water() -> Tileset {
    let mut water = Tileset::new("water", (16, 16), "art/water.png", (71, 37));
    water.set_wang_sets(&[shore()]);
    water.set_margin(2);
    water.set_spacing(1);
    water.set_tile_offset(2, -3);
    water.set_transparent_color(Some([255, 0, 255]));
    let mut turns = Transformations::default();
    turns.rotate = true;
    water.set_transformations(turns);
    let mut wall = Object::new(1.0, 2.0);
    wall.set_size(10.0, 8.0);
    let mut slope = Object::new(3.0, 3.0);
    slope.set_shape(&Shape::Polygon(vec![(0.0, 0.0), (5.0, 0.0), (0.0, 5.0)]));
    water.set_tile_collisions(5, &[wall, slope]).unwrap();
    water.set_tile_animation(0, &[Frame::new(0, 120), Frame::new(2, 80)]);
    water.set_tile_probability(0, 0.25);
    water.set_tile_class(0, "Wave");
    water.tile_properties_mut(0).set("wet", true);
    water
}

pub(crate) fn things() -> Tileset {
    let mut things = Tileset::collection("things");
    things.set_path("sets/things.tsx");
    things.set_tile_image(7, "art/signs.png", (32, 16));
    things.set_tile_rect(7, Some(Rect::new(16, 0, 16, 16)));
    things.set_tile_image(2, "art/rock.png", (12, 24));
    things
}

/// A map that refers to `tileset`, and the files of both.
fn saved(tileset: &Tileset) -> MemoryFiles {
    let mut map = Map::new((1, 1), (16, 16));
    map.add_tileset(tileset).unwrap();
    files().with("map.tmx", text(&map)).with(tileset.path().unwrap(), tileset.to_bytes())
}

#[test]
fn the_tiled_crate_reads_an_atlas_built_from_nothing() {
    let mut water = water();
    water.set_path("sets/water.tsx");
    let map = read_with_tiled(&saved(&water), "map.tmx");
    let theirs = &map.tilesets()[0];
    assert_eq!((theirs.margin, theirs.spacing, theirs.offset_x, theirs.offset_y), (2, 1, 2, -3));
    assert_eq!((theirs.tilecount, theirs.columns), (water.tile_count(), water.columns()));
    assert_eq!((water.tile_count(), water.columns()), (8, 4));
    let image = theirs.image.as_ref().unwrap();
    assert_eq!(image.source, Path::new("sets/../art/water.png"));
    assert_eq!(image.transparent_colour.unwrap().blue, 255);

    let wave = theirs.get_tile(0).unwrap();
    assert_eq!((wave.probability, &*wave.user_type), (0.25, "Wave"));
    let frames =
        wave.animation.iter().flatten().map(|frame| Frame::new(frame.tile_id, frame.duration));
    assert_eq!(frames.collect::<Vec<_>>(), water.tile_animation(0));
    let solid = theirs.get_tile(5).unwrap();
    let shapes = solid.collision.as_ref().unwrap().object_data();
    assert_eq!(shapes[0].shape, tiled::ObjectShape::Rect { width: 10.0, height: 8.0 });
    assert_eq!((shapes[1].id(), shapes[1].x), (2, 3.0));

    let set = &theirs.wang_sets[0];
    assert_eq!((set.wang_set_type, set.tile), (tiled::WangSetType::Corner, Some(1)));
    assert_eq!((set.wang_colors[0].probability, set.wang_colors[1].color.green), (0.5, 51));
    assert_eq!(set.wang_tiles[&1].wang_id.0, shore().tiles[0].wang_id);
}

#[test]
fn what_was_built_reads_back() {
    let mut water = water();
    water.set_path("sets/water.tsx");
    let again = Loader::new(&saved(&water)).tileset("sets/water.tsx").unwrap();
    assert_eq!((again.wang_sets(), again.transformations().rotate), (vec![shore()], true));
    assert_eq!((again.tile_probability(0), again.tile_probability(1)), (0.25, 1.0));
    assert_eq!(again.tile_animation(0), water.tile_animation(0));
    assert_eq!(again.tile_collisions(5), water.tile_collisions(5));
    assert_eq!(again.tile_image(5).unwrap().1, Rect::new(19, 19, 16, 16));
}

#[test]
fn a_collection_counts_and_measures_its_tiles() {
    let mut things = things();
    let map = read_with_tiled(&saved(&things), "map.tmx");
    let theirs = &map.tilesets()[0];
    assert_eq!((theirs.tilecount, theirs.tile_width, theirs.tile_height), (2, 16, 24));
    let again = Loader::new(&saved(&things)).tileset("sets/things.tsx").unwrap();
    let (image, area) = again.tile_image(7).unwrap();
    assert_eq!((image.path(), area), (Some(Path::new("art/signs.png")), Rect::new(16, 0, 16, 16)));
    things.remove_tile(2);
    assert_eq!((things.tile_count(), things.tile_size()), (1, (16, 16)));
}

#[test]
fn an_edit_of_tile_data_changes_only_its_own_text() {
    let tsx =
        String::from_utf8(water().to_bytes()).unwrap().replace("<frame", "<!-- slow --><frame ");
    let mut water = Loader::new(&files().with("a.tsx", tsx.clone())).tileset("a.tsx").unwrap();
    water.set_tile_animation(0, &[Frame::new(0, 120), Frame::new(2, 99)]);
    let mut sets = water.wang_sets();
    sets[0].colors[1].name = "ocean".to_owned();
    water.set_wang_sets(&sets);
    let mut shapes = water.tile_collisions(5);
    shapes[0].set_position(77.0, 2.0);
    water.set_tile_collisions(5, &shapes).unwrap();
    let expected = tsx
        .replace("\"80\"", "\"99\"")
        .replace("\"sea\"", "\"ocean\"")
        .replace("x=\"1\"", "x=\"77\"");
    assert_eq!(String::from_utf8(water.to_bytes()).unwrap(), expected);
}

#[test]
fn old_terrains_and_wang_colours_read_as_todays_sets() {
    let tsx = r##"<tileset name="old" tilewidth="8" tileheight="8">
<terraintypes><terrain name="sand" tile="1"/><terrain name="sea" tile="-1"/></terraintypes>
<tile id="1" terrain="0,0,1,"/>
<wangsets><wangset name="roads" tile="-1"><wangedgecolor name="road" color="#808080" tile="-1" probability="1"/>
<wangcornercolor name="grass" color="#00ff00" tile="-1" probability="1"/><wangtile tileid="3" wangid="0x10000011"/>
</wangset></wangsets></tileset>"##;
    let mut old = Loader::new(&files().with("a.tsx", tsx)).tileset("a.tsx").unwrap();
    let mut sets = old.wang_sets();
    assert_eq!((&*sets[0].name, sets[0].tiles[0].wang_id), ("Terrains", [0, 1, 0, 0, 0, 2, 0, 1]));
    assert_eq!(
        (sets[1].kind, sets[1].tiles[0].wang_id),
        (WangKind::Mixed, [1, 2, 0, 0, 0, 0, 0, 2])
    );
    assert_eq!(old.to_bytes(), tsx.as_bytes());
    sets[0].name = "Beach".to_owned();
    old.set_wang_sets(&sets);
    let again = Loader::new(&files().with("a.tsx", old.to_bytes())).tileset("a.tsx").unwrap();
    assert_eq!(again.wang_sets(), sets);
}

#[test]
fn collision_shapes_follow_the_flips_and_offsets_of_their_tile() {
    let mut map = Map::new((4, 4), (16, 16));
    let solid = Cell::new(map.add_tileset(&water()).unwrap(), 5);
    let layer = map.add_layer(LayerKind::Tiles, "a");
    map[layer].set_attribute("offsetx", Some("100")).unwrap();
    let mut first_corner = |flips| {
        map.set_cell(layer, 1, 2, solid.with_flips(flips));
        map.cell_collisions(layer, 1, 2)[0].points[0]
    };
    // The tile's top left corner is drawn at (100 + 16 + 2, 32 - 3), and the shape starts at (1, 2).
    assert_eq!(first_corner(Flips::NONE), (119.0, 31.0));
    assert_eq!(first_corner(Flips::HORIZONTAL), (133.0, 31.0));
    assert_eq!(first_corner(Flips::DIAGONAL | Flips::VERTICAL), (120.0, 44.0));
}

#[test]
fn a_tile_object_inherits_from_its_template_and_then_its_tile() {
    let mut water = water();
    water.tile_properties_mut(0).set("depth", 1);
    water.tile_properties_mut(0).set("name", "tile");
    let template = r#"<template><tileset firstgid="1" source="water.tsx"/><object gid="1"><properties>
<property name="depth" type="int" value="2"/><property name="name" value="template"/></properties></object></template>"#;
    let map = r#"<map width="1" height="1" tilewidth="8" tileheight="8"><objectgroup><object template="a.tx" y="16">
<properties><property name="name" value="own"/></properties></object></objectgroup></map>"#;
    let store =
        files().with("water.tsx", water.to_bytes()).with("a.tx", template).with("map.tmx", map);
    let map = Loader::new(&store).map("map.tmx").unwrap();
    let object = &map.layers().next().unwrap().objects()[0];
    let properties = map.object_properties(object);
    let values = ["wet", "depth", "name"].map(|name| properties.get(name).unwrap());
    assert_eq!(values, [Value::Bool(true), Value::Int(2), "own".into()]);
    assert_eq!((properties.iter().count(), &*map.object_class(object)), (3, "Wave"));
    assert_eq!(map.object_bounds(object), [0.0, 0.0, 16.0, 16.0]);
}

#[test]
fn an_image_layer_gives_its_embedded_picture() {
    let map = Map::parse(
        r#"<map width="1" height="1" tilewidth="8" tileheight="8"><imagelayer>
<image format="png" trans="00ff00"><data encoding="base64">AQID</data></image></imagelayer></map>"#,
    )
    .unwrap();
    let image = map.layer_image(map.layers().next().unwrap(), &files()).unwrap();
    assert_eq!((image.data(), image.transparent_color()), (Some(vec![1, 2, 3]), Some([0, 255, 0])));
}
