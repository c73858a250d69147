//! Assigning and copying layers, objects and tilesets.

use std::path::Path;

use mapwright_tmx::{Cell, LayerKind, Map, Object, Shape, Tileset, Value};

use crate::{RICH, files, load, read_with_tiled, text};

#[test]
fn an_assigned_object_takes_over_the_handle_and_the_id() {
    let mut map = Map::new((1, 1), (8, 8));
    let layer = map.add_layer(LayerKind::Objects, "things");
    let ids = [1.0, 2.0, 3.0].map(|x| map.add_object(layer, Object::new(x, 0.0)).unwrap());
    *map[layer].object_mut(ids[1]).unwrap() = Object::new(9.0, 9.0);
    for _before_and_after_the_next_edit in 0..2 {
        let found = ids.map(|id| map[layer].object(id).unwrap());
        assert_eq!(found.map(|object| object.position().0), [1.0, 9.0, 3.0]);
        assert_eq!((found.map(Object::id), found[1].file_id()), (ids, Some(2)));
        assert!(text(&map).contains(r#"<object id="2" x="9" y="9"/>"#));
        map.add_object(layer, Object::new(4.0, 0.0));
    }
}

#[test]
fn an_assigned_layer_takes_over_the_handle_and_the_id() {
    let mut map = load(RICH);
    let things = map.find_layer("Things").unwrap();
    let copy = map.add_layer(LayerKind::Tiles, "new");
    let file_id = map[copy].attribute("id").unwrap().into_owned();
    map[copy] = map[things].clone();
    assert_eq!((map[copy].id(), &*map[copy].attribute("id").unwrap()), (copy, &*file_id));
    let before_the_next_edit = text(&map);
    map[copy].set_name("copy");
    assert_eq!(map.find_layer("copy"), Some(copy));
    assert_eq!(text(&map).replace("\"copy\"", "\"Things\""), before_the_next_edit);

    let again = load(text(&map));
    let mut ids: Vec<_> =
        again.layers().flat_map(|layer| layer.objects()).map(Object::file_id).collect();
    ids.sort();
    ids.dedup();
    assert_eq!(ids.len(), 2 * map[things].objects().len());
}

#[test]
fn an_assigned_group_keeps_the_layers_that_were_inside() {
    let other = load(RICH);
    let mut map = Map::new((1, 1), (8, 8));
    let group = map.add_layer(LayerKind::Group, "group");
    let inner = map.add_layer(LayerKind::Image, "inner");
    map.move_layer(inner, mapwright_tmx::Place::Inside(group)).unwrap();
    map[group] = other[other.find_layer("World").unwrap()].clone();
    let again = Map::parse(text(&map)).unwrap();
    assert_eq!(again.layers().map(|layer| layer.name()).collect::<Vec<_>>(), ["World", "inner"]);
}

#[test]
fn a_copied_group_brings_its_layers_tilesets_and_paths() {
    let from = load(RICH);
    let mut map = Map::new(from.size(), from.tile_size());
    map.add_tileset(&Tileset::new("first", (8, 8), "first.png", (8, 8))).unwrap();
    for _ in 0..2 {
        map.copy_layer(&from, from.find_layer("World").unwrap()).unwrap();
    }
    let names: Vec<_> = map.tilesets().map(|(_, tileset)| tileset.name()).collect();
    assert_eq!(names, ["first", "plants", "rocks"]);
    let saved = files().with("copy.tmx", text(&map));
    let again = mapwright_tmx::Loader::new(&saved).map("copy.tmx").unwrap();
    let tiles = |map: &Map| -> Vec<_> {
        let cells = map[map.find_layer("Ground").unwrap()].tiles().unwrap().iter();
        let name = |cell: Cell| cell.tile().map(|(set, id)| (map[set].name().to_owned(), id));
        cells.map(|(x, y, cell)| (x, y, name(cell), cell.flips())).collect()
    };
    assert_eq!(tiles(&again), tiles(&from));
    assert_eq!(again.layers().count(), 6);
}

#[test]
fn references_among_copied_objects_follow() {
    let mut map = Map::new((1, 1), (8, 8));
    let layer = map.add_layer(LayerKind::Objects, "things");
    let mut lever = Object::new(0.0, 0.0);
    lever.properties_mut().set("opens", Value::Object(2));
    map.add_object(layer, lever);
    map.add_object(layer, Object::new(8.0, 0.0));
    let copy = map.copy_layer(&map.clone(), layer).unwrap();
    assert_eq!(map[copy].objects()[0].properties().get("opens"), Some(Value::Object(4)));
    assert_eq!(map[layer].objects()[0].properties().get("opens"), Some(Value::Object(2)));
}

#[test]
fn the_handle_of_a_removed_tileset_is_not_given_out_again() {
    let mut map = Map::new((1, 1), (8, 8));
    let tileset = Tileset::new("t", (8, 8), "t.png", (8, 8));
    let old = map.add_tileset(&tileset).unwrap();
    map.remove_tileset(old).unwrap();
    assert_ne!(map.add_tileset(&tileset).unwrap(), old);
}

#[test]
fn numbers_that_are_not_finite_are_not_written() {
    let mut outline = Object::new(0.0, 0.0);
    outline.set_shape(&Shape::Polygon(vec![(0.0, f64::NAN)]));
    for object in [Object::new(f64::NAN, f64::INFINITY), outline] {
        let mut map = Map::new((1, 1), (8, 8));
        let layer = map.add_layer(LayerKind::Objects, "things");
        map.add_object(layer, object);
        assert_eq!(map.to_bytes().unwrap_err().code(), "invalid-attribute");
    }
}

#[test]
fn the_tiled_crate_reads_a_new_image_layer() {
    let mut map = Map::new((1, 1), (8, 8));
    let [sized, unmeasured] = ["a", "b"].map(|name| map.add_layer(LayerKind::Image, name));
    map[sized].set_image("sky.png", (40, 24));
    map[unmeasured].set_image_source("sea.png");
    let theirs = read_with_tiled(&files().with("map.tmx", text(&map)), "map.tmx");
    let widths: Vec<_> = theirs
        .layers()
        .map(|layer| layer.as_image_layer().unwrap().image.as_ref().unwrap().width)
        .collect();
    assert_eq!(widths, [40, 0]);
}

#[test]
fn a_new_tileset_saved_in_a_subfolder_finds_its_image() {
    let mut walls = Tileset::new("walls", (8, 8), "art/walls.png", (16, 8));
    walls.set_path("sets/inner/walls.tsx");
    let mut map = Map::new((1, 1), (8, 8));
    map.add_tileset(&walls).unwrap();
    map.set_path("levels/one.tmx");
    let saved = files().with("sets/inner/walls.tsx", walls.to_bytes()).with(map.path(), text(&map));
    let again = mapwright_tmx::Loader::new(&saved).map("levels/one.tmx").unwrap();
    let (_, tileset) = again.tilesets().next().unwrap();
    assert_eq!(tileset.image().unwrap().path(), Some(Path::new("art/walls.png")));
}
