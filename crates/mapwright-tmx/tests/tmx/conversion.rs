//! From TMX to JSON and back.

use std::fmt::Write;

use mapwright_tmx::{
    Cell, Flips, Format, LayerEncoding, LayerKind, Loader, Map, Object, Place, Properties,
    Property, Shape, Tileset, Value,
};
use proptest::prelude::*;

use crate::tile_data::{things, water};
use crate::{RICH, files, load, seeded, text};

fn describe_object(object: &Object) -> String {
    let place = (object.file_id(), object.position(), object.size(), object.rotation());
    format!(
        "{:?}",
        (
            object.name(),
            object.class(),
            place,
            object.shape(),
            object.cell(),
            sorted(object.properties())
        )
    )
}

/// JSON sorts the members of a class by name, and their order means nothing.
fn sorted(properties: Properties) -> Vec<Property> {
    let mut all: Vec<_> = properties.iter().collect();
    for property in &mut all {
        if let Value::Class(members) = &mut property.value {
            members.sort_by(|a, b| a.name.cmp(&b.name));
        }
    }
    all
}

fn describe_tileset(set: &Tileset) -> String {
    let layout =
        (set.tile_size(), set.tile_count(), set.margin(), set.spacing(), set.tile_offset());
    let mut out = format!(
        "{:?}\n",
        (set.name(), layout, set.transformations(), set.wang_sets(), set.properties())
    );
    for id in set.described_tiles() {
        let image =
            set.tile_image(id).map(|(image, area)| (image.path(), image.transparent_color(), area));
        let shapes: Vec<_> = set.tile_collisions(id).iter().map(describe_object).collect();
        let facts = (
            set.tile_class(id),
            set.tile_probability(id),
            set.tile_animation(id),
            set.tile_properties(id),
        );
        writeln!(out, "{id} {facts:?} {image:?} {shapes:?}").unwrap();
    }
    out
}

/// All that a game can learn from a map.
fn meaning(map: &Map) -> String {
    let mut out = format!(
        "{:?}\n",
        (map.size(), map.is_infinite(), map.projection(), sorted(map.properties()))
    );
    out.extend(map.tilesets().map(|(_, tileset)| describe_tileset(tileset)));
    for layer in map.layers() {
        let parent = layer.parent().map(|group| map[group].name());
        let look = (
            layer.is_visible(),
            layer.is_locked(),
            layer.opacity(),
            layer.offset(),
            layer.image_source(),
        );
        let cells: Vec<_> = layer.tiles().iter().flat_map(|grid| grid.iter()).collect();
        writeln!(
            out,
            "{:?}",
            (layer.kind(), layer.name(), parent, look, sorted(layer.properties()), cells)
        )
        .unwrap();
        out.extend(layer.objects().iter().map(describe_object));
    }
    out
}

fn converted(mut map: Map, format: Format) -> Map {
    map.set_format(format);
    let again = load(map.to_bytes().unwrap());
    assert_eq!(again.format(), format);
    again
}

#[test]
fn a_map_with_everything_keeps_its_meaning() {
    let json = converted(load(RICH), Format::Json);
    assert_eq!(meaning(&json), meaning(&load(RICH)));
    assert_eq!(meaning(&converted(json, Format::Xml)), meaning(&load(RICH)));
    assert!(
        load(RICH).set_format(Format::Json).iter().any(|found| found.code() == "not-converted")
    );
}

#[test]
fn a_tileset_converts_both_ways_and_back_to_the_same_bytes() {
    for mut built in [water(), things()] {
        built.set_path("sets/a");
        built.set_attribute("version", Some("1.10")).unwrap();
        let read = |bytes| Loader::new(&files().with("sets/a", bytes)).tileset("sets/a").unwrap();
        assert!(built.set_format(Format::Json).is_empty());
        let json = read(built.to_file_bytes());
        assert_eq!((json.format(), json.to_file_bytes()), (Format::Json, built.to_file_bytes()));
        let mut xml = read(json.to_bytes());
        assert_eq!(describe_tileset(&xml), describe_tileset(&built));
        xml.set_format(Format::Json);
        assert_eq!(xml.to_file_bytes(), json.to_file_bytes());
    }
}

#[test]
fn a_converted_atlas_states_the_sizes_that_an_old_file_left_out() {
    let tsx =
        r#"<tileset name="old" tilewidth="16" tileheight="16"><image source="a.png"/></tileset>"#;
    let store =
        files().with("a.tsx", tsx).with("a.png", include_bytes!("../../samples/plants.png"));
    let mut old = Loader::new(&store).tileset("a.tsx").unwrap();
    assert_eq!(old.to_file_bytes(), tsx.as_bytes());
    old.set_format(Format::Json);
    let json: serde_json::Value = serde_json::from_slice(&old.to_file_bytes()).unwrap();
    assert_eq!(
        ["tilecount", "columns", "imagewidth"].map(|key| json[key].as_u64()),
        [4, 4, 64].map(Some)
    );
}

fn words() -> impl Strategy<Value = String> {
    "[a-c \"'<&/\\\\\n\té🌲]{0,5}"
}

fn number() -> impl Strategy<Value = f64> {
    prop_oneof![(-99..99).prop_map(f64::from), -1e3..1e3, Just(1e-7)]
}

fn value() -> impl Strategy<Value = Value> {
    // Without a project, these are the types that a member of a class keeps.
    let member = || {
        prop_oneof![
            words().prop_map(Value::String),
            any::<i64>().prop_map(Value::Int),
            number().prop_map(Value::Float),
            any::<bool>().prop_map(Value::Bool),
        ]
    };
    let members = prop::collection::btree_map(words(), member(), 0..3).prop_map(|members| {
        Value::Class(members.into_iter().map(|(name, value)| Property::new(name, value)).collect())
    });
    let plain = prop_oneof![
        member(),
        members,
        (0..9_u32).prop_map(Value::Object),
        Just(Value::Color("#80102030".to_owned())),
        Just(Value::File("a/b.png".to_owned())),
    ];
    plain.prop_recursive(2, 4, 2, |inner| {
        prop::collection::vec(inner.prop_map(|value| Property::new("", value)), 0..3)
            .prop_map(Value::List)
    })
}

fn object() -> impl Strategy<Value = Object> {
    let points = || prop::collection::vec((number(), number()), 0..4);
    let shape = prop_oneof![
        prop::sample::select(vec![Shape::Rectangle, Shape::Ellipse, Shape::Capsule, Shape::Point]),
        points().prop_map(Shape::Polygon),
        points().prop_map(Shape::Polyline),
        words().prop_map(Shape::Text),
    ];
    (words(), shape, [number(), number(), number()], value()).prop_map(
        |(name, shape, [x, y, size], value)| {
            let mut object = Object::new(x, y);
            object.set_name(&name);
            object.set_class(&name);
            object.set_size(size, 1.0);
            object.set_rotation(size);
            object.set_shape(&shape);
            object.properties_mut().set(&name, value);
            object
        },
    )
}

/// One change to a map.
#[derive(Clone, Debug)]
enum Edit {
    AddLayer(LayerKind, String),
    Paint(i32, i32, u32),
    AddObject(Object),
    SetProperty(String, Value),
    Encode(LayerEncoding),
    Hide,
    Group,
    RemoveLayer,
}

fn edit() -> impl Strategy<Value = Edit> {
    use LayerEncoding::{Base64, Csv, Gzip, Xml, Zlib, Zstd};
    let kinds = prop::sample::select(vec![LayerKind::Tiles, LayerKind::Objects, LayerKind::Image]);
    prop_oneof![
        (kinds, words()).prop_map(|(kind, name)| Edit::AddLayer(kind, name)),
        (-2..5, -2..4, 0..8_u32).prop_map(|(x, y, tile)| Edit::Paint(x, y, tile)),
        object().prop_map(Edit::AddObject),
        ("[ab]", value()).prop_map(|(name, value)| Edit::SetProperty(name, value)),
        prop::sample::select(vec![Xml, Csv, Base64, Gzip, Zlib, Zstd]).prop_map(Edit::Encode),
        prop::sample::select(vec![Edit::Hide, Edit::Group, Edit::RemoveLayer]),
    ]
}

fn apply(map: &mut Map, edit: &Edit) {
    let mut last = |kind| {
        let found =
            map.layers().filter(|layer| layer.kind() == kind).last().map(|layer| layer.id());
        found.unwrap_or_else(|| map.add_layer(kind, "made"))
    };
    let (tiles, objects) = (last(LayerKind::Tiles), last(LayerKind::Objects));
    match edit {
        Edit::AddLayer(kind, name) => {
            let layer = map.add_layer(*kind, name);
            map[layer].set_image("sky.png", (4, 4));
        }
        Edit::Paint(x, y, tile) => {
            let cell = Cell::new(map.find_tileset("water").unwrap(), *tile);
            map.set_cell(tiles, *x, *y, cell.with_flips(Flips::VERTICAL));
        }
        Edit::AddObject(object) => drop(map.add_object(objects, object.clone())),
        Edit::SetProperty(name, value) => map[tiles].properties_mut().set(name, value.clone()),
        Edit::Encode(encoding) => map.set_encoding(*encoding),
        Edit::Hide => map[objects].set_attribute("visible", Some("0")).unwrap(),
        Edit::Group => {
            let group = map.add_layer(LayerKind::Group, "group");
            map.move_layer(tiles, Place::Inside(group)).unwrap();
        }
        Edit::RemoveLayer => map.remove_layer(objects),
    }
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn tmx_to_json_to_tmx_keeps_the_meaning_also_with_edits_on_the_way(
        infinite in any::<bool>(),
        first in prop::collection::vec(edit(), 0..12),
        later in prop::collection::vec(edit(), 0..8),
    ) {
        let mut map = if infinite { Map::infinite((16, 16)) } else { Map::new((4, 3), (16, 16)) };
        map.add_tileset(&water()).unwrap();
        map.set_path("maps/map.tmx");
        for edit in &first {
            apply(&mut map, edit);
        }
        let mut xml = load(text(&map));
        let mut json = converted(xml.clone(), Format::Json);
        prop_assert_eq!(meaning(&json), meaning(&map));
        for edit in &later {
            apply(&mut xml, edit);
            apply(&mut json, edit);
        }
        let saved = converted(json, Format::Json);
        prop_assert_eq!(meaning(&saved), meaning(&xml));
        prop_assert_eq!(meaning(&converted(saved, Format::Xml)), meaning(&xml));
    }
}
