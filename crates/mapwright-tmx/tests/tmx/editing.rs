//! Making and changing maps.

use mapwright_tmx::{
    Cell, LayerKind, Map, Object, Place, Property, Rect, Shape, Tileset, TilesetId, Value,
};

use crate::{RICH, load, text};

fn names(map: &Map) -> Vec<&str> {
    map.layers().map(|layer| layer.name()).collect()
}

#[test]
fn a_users_text_stays_text() {
    let nasty = "a \"b\" 'c' <d> & \t\r\n </map>";
    let mut map = Map::new((1, 1), (8, 8));
    let (layer, mut object) = (map.add_layer(LayerKind::Objects, nasty), Object::new(0.0, 0.0));
    object.set_name(nasty);
    object.set_shape(&Shape::Text(nasty.replace('\r', "")));
    map.add_object(layer, object);
    map.properties_mut().set(nasty, nasty);
    let map = Map::parse(text(&map)).unwrap();
    let object = &map[map.find_layer(nasty).unwrap()].objects()[0];
    assert_eq!((&*object.name(), object.shape()), (nasty, Shape::Text(nasty.replace('\r', ""))));
    assert_eq!(map.properties().get(nasty), Some(nasty.into()));
}

#[test]
fn attributes_that_the_model_owns_cannot_be_set() {
    let mut map = Map::new((1, 1), (8, 8));
    assert!(map.set_attribute("width", Some("9")).is_err());
    assert!(map.set_attribute("a=\"b\" c", Some("9")).is_err());
    map.set_attribute("class", Some("Level")).unwrap();
    assert_eq!(Map::parse(text(&map)).unwrap().attribute("class").as_deref(), Some("Level"));
}

#[test]
fn every_type_of_property_survives() {
    let mut class = Property::new("class", Value::Class(vec![Property::new("hp", 3)]));
    class.custom_type = Some("Stats".to_owned());
    let list = Value::List(vec![
        Property::new("", 1.5),
        Property::new("", Value::List(vec![Property::new("", true)])),
    ]);
    let properties = [
        class,
        Property::new("colour", Value::Color("#ff102030".to_owned())),
        Property::new("file", Value::File("a/b".to_owned())),
        Property::new("list", list),
        Property::new("object", Value::Object(7)),
    ];
    let mut map = Map::new((1, 1), (8, 8));
    let blank = text(&map);
    properties.iter().rev().for_each(|property| map.properties_mut().insert(property));
    assert_eq!(Map::parse(text(&map)).unwrap().properties().iter().collect::<Vec<_>>(), properties);
    for property in &properties {
        map.properties_mut().remove(&property.name);
    }
    assert_eq!(text(&map), blank);
}

#[test]
fn layers_move_between_groups_but_not_into_themselves() {
    let mut map = load(RICH);
    let [world, ground, sky] = ["World", "Ground", "Sky"].map(|name| map.find_layer(name).unwrap());
    map.move_layer(sky, Place::Below(ground)).unwrap();
    assert_eq!(names(&load(text(&map))), ["World", "Sky", "Ground", "Old", "Things"]);
    assert_eq!(map.move_layer(world, Place::Above(ground)).unwrap_err().code(), "invalid-place");
    assert_eq!(map.move_layer(sky, Place::Inside(ground)).unwrap_err().code(), "invalid-place");
    map.remove_layer(world);
    assert_eq!(names(&load(text(&map))), ["Things"]);
    assert!(map.layer(ground).is_none());
}

#[test]
fn ids_are_never_reused_even_if_the_counter_is_too_low() {
    let mut map = load(RICH.replace("nextobjectid=\"5\"", "nextobjectid=\"2\""));
    let things = map.find_layer("Things").unwrap();
    map.layer_mut(things).unwrap().retain_objects(|object| object.file_id() == Some(1));
    let id = map.add_object(things, Object::new(0.0, 0.0)).unwrap();
    assert_eq!(map[things].object(id).unwrap().file_id(), Some(5));
}

#[test]
fn writes_outside_a_finite_map_are_dropped() {
    let mut map = Map::new((70, 20), (8, 8));
    let tile = Cell::new(map.add_tileset(&Tileset::new("t", (8, 8), "t.png", (8, 8))).unwrap(), 0);
    let layer = map.add_layer(LayerKind::Tiles, "a");
    let tiles = map.tiles_mut(layer).unwrap();
    tiles.fill(Rect::new(60, -5, 100, 100), tile);
    tiles.set(-1, 0, tile);
    assert_eq!((tiles.bounds(), tiles.iter().count()), (Rect::new(60, 0, 10, 20), 200));
    tiles.fill(Rect::EVERYWHERE, Cell::EMPTY);
    assert!(tiles.is_empty());
}

#[test]
fn a_cell_of_no_tileset_cannot_be_written() {
    let mut map = Map::new((1, 1), (8, 8));
    let layer = map.add_layer(LayerKind::Tiles, "a");
    map.set_cell(layer, 0, 0, Cell::new(TilesetId::new(3).unwrap(), 0));
    assert_eq!(map.to_bytes().unwrap_err().code(), "unknown-tileset");
}

#[test]
fn cells_hold_many_tilesets_and_huge_ones() {
    let [first, last] = [0, TilesetId::MAX_COUNT - 1].map(|index| TilesetId::new(index).unwrap());
    for (tileset, id) in [(first, 0), (first, 65_536), (first, (1 << 20) - 1), (last, 65_535)] {
        assert_eq!(Cell::new(tileset, id).tile(), Some((tileset, id)));
    }
    assert_eq!((Cell::try_new(last, 65_536), Cell::try_new(first, 1 << 20)), (None, None));
}
