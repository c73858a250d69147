//! Cells to pixels and back.

use mapwright_tmx::{LayerKind, Map, Rect};

fn map(attributes: &str, (width, height): (u32, u32), tile: (u32, u32)) -> Map {
    let (across, down) = tile;
    Map::parse(format!(
        r#"<map {attributes} width="{width}" height="{height}" tilewidth="{across}" tileheight="{down}"/>"#
    ))
    .unwrap()
}

const LAYOUTS: [&str; 9] = [
    r#"orientation="orthogonal""#,
    r#"orientation="isometric""#,
    r#"orientation="levelisometric""#,
    r#"orientation="oblique" skewx="5" skewy="-3""#,
    r#"orientation="staggered" staggeraxis="y" staggerindex="odd""#,
    r#"orientation="staggered" staggeraxis="x" staggerindex="even""#,
    r#"orientation="hexagonal" staggeraxis="y" staggerindex="even" hexsidelength="7""#,
    r#"orientation="hexagonal" staggeraxis="x" staggerindex="odd" hexsidelength="8""#,
    r#"orientation="hexagonal" staggeraxis="y" staggerindex="odd" hexsidelength="0""#,
];

#[test]
fn odd_staggered_sizes_are_halved_in_whole_pixels() {
    let map = map(LAYOUTS[4], (4, 40), (33, 17));
    assert_eq!(map.projection().bounds(map.bounds()), [0.0, 0.0, 144.0, 328.0]);
    assert_eq!(map.projection().cell_origin(1, 39), (48.0, 312.0));
}

#[test]
fn points_just_inside_each_corner_belong_to_the_cell() {
    for layout in LAYOUTS {
        for tile in [(32, 16), (33, 17), (16, 40)] {
            let projection = map(layout, (4, 4), tile).projection();
            for (x, y) in Rect::new(-3, -3, 6, 6).cells() {
                let (left, top) = projection.cell_origin(x, y);
                let centre = projection.cell_centre(x, y);
                assert_eq!(projection.object_to_cell(projection.pixel_to_object(centre)), (x, y));
                for (dx, dy) in projection.outline() {
                    let near = |corner: f64, centre: f64| corner * 0.99 + centre * 0.01;
                    let point = (near(left + dx, centre.0), near(top + dy, centre.1));
                    assert_eq!(projection.cell_at(point), (x, y), "{layout} {tile:?} {point:?}");
                }
            }
        }
    }
}

#[test]
fn isometric_objects_measure_both_axes_by_the_tile_height() {
    let projection = map(LAYOUTS[1], (4, 4), (64, 32)).projection();
    assert_eq!(projection.cell_to_object(2, 1), (64.0, 32.0));
    assert_eq!(projection.object_to_pixel((64.0, 32.0)), (32.0, 48.0));
    assert_eq!(projection.pixel_to_object((32.0, 48.0)), (64.0, 32.0));
}

#[test]
fn an_oblique_tile_stands_on_the_bottom_left_corner_of_its_cell() {
    let projection = map(LAYOUTS[3], (4, 4), (8, 8)).projection();
    assert_eq!(projection.tile_anchor(1, 0), projection.object_to_pixel((8.0, 8.0)));
}

#[test]
fn cells_are_drawn_from_back_to_front() {
    let order = |attributes: &str| {
        let projection = map(attributes, (3, 2), (8, 8)).projection();
        let mut cells: Vec<_> = Rect::new(0, 0, 3, 2).cells().collect();
        cells.sort_by_key(|&(x, y)| projection.draw_order(x, y));
        cells.iter().map(|(x, y)| format!("{x}{y}")).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(order(r#"renderorder="left-up""#), "21 11 01 20 10 00");
    assert_eq!(order(LAYOUTS[1]), "00 01 10 11 20 21");
    assert_eq!(order(LAYOUTS[7]), "00 20 10 01 21 11");
}

#[test]
fn a_level_comes_from_the_attribute_or_else_the_name() {
    let mut map = map(LAYOUTS[2], (4, 4), (64, 32));
    let walls = map.add_layer(LayerKind::Tiles, "2_Walls");
    let cellar = map.add_layer(LayerKind::Tiles, "-1_Floor");
    assert_eq!(map.layer_level(&map[walls]), (2, "Walls"));
    assert_eq!(map.layer_level(&map[cellar]), (0, "-1_Floor"));
    map.set_attribute("version", Some("2.0")).unwrap();
    map[cellar].set_attribute("level", Some("-1")).unwrap();
    assert_eq!(map.layer_level(&map[walls]), (0, "2_Walls"));
    assert_eq!(map.layer_level(&map[cellar]), (-1, "-1_Floor"));
    assert_eq!(map.projection().level_lift(2), 192.0);
}
