//! Comparing two states of a map.

use mapwright_tmx::{Cell, Change, Changes, LayerKind, Object, Tileset};

use crate::{RICH, load, text};

#[test]
fn changes_list_cells_objects_layers_and_tilesets() {
    let before = load(RICH);
    let mut map = before.clone();
    let [ground, things, sky] =
        ["Ground", "Things", "Sky"].map(|name| map.find_layer(name).unwrap());
    let [gate, bush] = [0, 1].map(|index| map[things].objects()[index].id());
    map.set_cell(ground, 1, 1, Cell::EMPTY);
    map.layer_mut(things).unwrap().retain_objects(|object| object.id() != gate);
    map.layer_mut(things).unwrap().object_mut(bush).unwrap().set_name("shrub");
    let door = map.add_object(things, Object::new(0.0, 0.0)).unwrap();
    map.remove_layer(sky);
    let roof = map.add_layer(LayerKind::Tiles, "Roof");
    let tileset = map.add_tileset(&Tileset::new("new", (8, 8), "a.png", (8, 8))).unwrap();

    let changes = Changes::between(&before, &map);
    let cells: Vec<_> =
        changes.cells().map(|cell| (cell.layer, cell.x, cell.y, cell.before, cell.after)).collect();
    assert_eq!(
        (cells, changes.cell_count()),
        (vec![(ground, 1, 1, before.cell(ground, 1, 1), Cell::EMPTY)], 1)
    );
    let objects = [
        (things, gate, Change::Removed),
        (things, bush, Change::Modified),
        (things, door, Change::Added),
    ];
    assert_eq!(changes.objects().collect::<Vec<_>>(), objects);
    assert_eq!(
        changes.layers().collect::<Vec<_>>(),
        [(sky, Change::Removed), (roof, Change::Added)]
    );
    assert_eq!(changes.tilesets().collect::<Vec<_>>(), [(tileset, Change::Added)]);

    let edited = text(&map);
    changes.undo(&mut map).unwrap();
    assert_eq!(text(&map), RICH);
    changes.redo(&mut map).unwrap();
    assert_eq!(text(&map), edited);
}

#[test]
fn undo_refuses_to_lose_a_later_edit() {
    let before = load(RICH);
    let (mut map, ground) = (before.clone(), before.find_layer("Ground").unwrap());
    map.set_cell(ground, 0, 0, Cell::EMPTY);
    let changes = Changes::between(&before, &map);
    map.set_cell(ground, 1, 0, Cell::EMPTY);
    assert_eq!(changes.undo(&mut map).unwrap_err().code(), "map-changed");
    assert_eq!(map.cell(ground, 0, 0), Cell::EMPTY);
}

#[test]
fn the_first_object_of_a_layer_is_no_change_to_the_layer() {
    let before = load(RICH.replace("<imagelayer", "<objectgroup name=\"Empty\"/><imagelayer"));
    let mut map = before.clone();
    map.add_object(map.find_layer("Empty").unwrap(), Object::new(0.0, 0.0));
    assert_eq!(Changes::between(&before, &map).layers().count(), 0);
    assert_eq!(load(text(&map)).layers().map(|layer| layer.objects().len()).sum::<usize>(), 5);
}
