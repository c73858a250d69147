//! `mapwright tmx`.

use mapwright::render::{Limits, Picture};

use crate::automap::island;
use crate::sandbox::Sandbox;

fn render(sandbox: &Sandbox, arguments: &[&str]) -> Picture {
    sandbox.run(&[&["tmx", "render", "-o", "out.png"], arguments].concat());
    Picture::decode(&sandbox.read("out.png"), &Limits::default()).unwrap()
}

/// A 2x1 map with one tile, whose four pixels are red, green, blue and white.
fn tiny(orientation: &str, gids: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    let pixels = [[255, 0, 0, 255], [0, 255, 0, 255], [0, 0, 255, 255], [255; 4]].concat();
    sandbox.write("t.png", Picture::from_rgba(2, 2, &pixels).unwrap().to_png().unwrap());
    let map = format!(
        r#"<map orientation="{orientation}" width="2" height="1" tilewidth="2" tileheight="2">
        <tileset firstgid="1" name="t" tilewidth="2" tileheight="2"><image source="t.png"/></tileset>
        <layer name="a"><data encoding="csv">{gids}</data></layer></map>"#
    );
    sandbox.write("map.tmx", map);
    sandbox
}

fn letters(picture: &Picture) -> String {
    let letter = |x, y| match picture.pixel(x, y).unwrap() {
        [255, 0, 0, 255] => 'r',
        [0, 255, 0, 255] => 'g',
        [0, 0, 255, 255] => 'b',
        [255, 255, 255, 255] => 'w',
        _ => '.',
    };
    let row = |y| String::from_iter((0..picture.width()).map(|x| letter(x, y)));
    Vec::from_iter((0..picture.height()).map(row)).join("/")
}

#[test]
fn convert_changes_only_the_encoding_and_the_paths() {
    let sandbox = island("maps");
    sandbox.run(&["tmx", "convert", "maps/island.tmx", "--encoding", "zstd", "-o", "packed.tmx"]);
    assert!(
        sandbox.text("packed.tmx").contains("\"maps/sketch.tsx\"")
            && sandbox.text("packed.tmx").contains("\"zstd\"")
    );
    sandbox.run(&["tmx", "convert", "packed.tmx", "--encoding", "csv", "-o", "maps/again.tmx"]);
    assert_eq!(sandbox.text("maps/again.tmx"), sandbox.text("maps/island.tmx"));
    sandbox.fail(2, &["tmx", "convert", "packed.tmx", "--encoding", "rar", "-o", "x.tmx"]);
}

#[test]
fn convert_picks_the_form_by_the_ending_of_the_output() {
    let sandbox = island("maps");
    sandbox.run(&["tmx", "convert", "maps/island.tmx", "--embed-tilesets", "-o", "island.json"]);
    let json = sandbox.text("island.json");
    assert!(json.starts_with('{') && !json.contains("\"source\""));
    sandbox.run(&["tmx", "convert", "island.json", "--extension", "tmx", "-o", "back/"]);
    assert!(sandbox.text("back/island.tmx").contains("<image source=\"../maps/sketch.png\""));

    sandbox.run(&["tmx", "convert", "maps/sketch.tsx", "-o", "sketch.json"]);
    assert!(sandbox.text("sketch.json").contains("\"image\": \"maps/sketch.png\""));
    sandbox.run(&["tmx", "convert", "sketch.json", "-o", "maps/again.tsx"]);
    assert!(sandbox.text("maps/again.tsx").contains("<image source=\"sketch.png\""));

    sandbox.write("a.tx", "<template><object name=\"a\"><point/></object></template>");
    sandbox.run(&["tmx", "convert", "a.tx", "-o", "a.tj"]);
    assert!(sandbox.text("a.tj").contains("\"point\": true"));
}

#[test]
fn render_draws_tiles_with_their_flips() {
    // The second tile is turned clockwise: flipped diagonally, then horizontally.
    let sandbox = tiny("orthogonal", "1,2684354561");
    assert_eq!(letters(&render(&sandbox, &["map.tmx"])), "rgbr/bwwg");
    assert_eq!(
        letters(&render(&sandbox, &["map.tmx", "--region=1,0,1,1", "--scale", "2"])),
        "bbrr/bbrr/wwgg/wwgg"
    );
}

#[test]
fn render_lays_isometric_cells_out_down_to_the_right() {
    assert_eq!(letters(&render(&tiny("isometric", "1,1"), &["map.tmx"])), "rg./brg/.bw");
}

#[test]
fn a_missing_image_gives_each_tile_a_steady_colour() {
    let sandbox = island("");
    std::fs::remove_file(sandbox.path("sketch.png")).unwrap();
    let picture = render(&sandbox, &["island.tmx"]);
    let at = |x: u32, y: u32| picture.pixel(x * 16 + 8, y * 16 + 8).unwrap();
    assert!(at(0, 0) == at(25, 16) && at(0, 0) != at(7, 1) && at(0, 0)[3] == 255);
}

#[test]
fn a_picture_past_the_pixel_limit_is_refused_with_a_way_out() {
    let sandbox = island("");
    assert!(
        sandbox
            .fail(1, &["tmx", "render", "island.tmx", "--scale", "100", "-o", "a.png"])
            .stderr
            .contains("--scale or --region")
    );
    assert!(!sandbox.path("a.png").exists());
}

#[test]
fn render_names_the_flag_for_what_sticks_out_and_marks_cells() {
    let sandbox = tiny("orthogonal", "1,0");
    sandbox.write("map.tmx", sandbox.text("map.tmx").replace("<layer", r#"<layer offsetx="-1""#));
    assert!(
        sandbox.run(&["tmx", "render", "map.tmx", "-o", "a.png"]).stderr.contains("--overhang")
    );
    assert_eq!(letters(&render(&sandbox, &["map.tmx", "--overhang"])), "rg.../bw...");
    let marked = render(&sandbox, &["map.tmx", "--mark", "1,0", "--scale", "4"]);
    assert_eq!(marked.pixel(12, 4), Some([255, 0, 0, 77]));
}
