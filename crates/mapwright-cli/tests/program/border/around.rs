//! Framing the user's own map.

use mapwright::render::Picture;

use super::{border, picture, rgba};
use crate::sandbox::Sandbox;

fn red_png(width: u32, height: u32) -> Vec<u8> {
    let pixels = [255, 0, 0, 255].repeat((width * height) as usize);
    Picture::from_rgba(width, height, &pixels).unwrap().to_png().unwrap()
}

fn svg_map(attributes: &str, content: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    let map = format!(r#"<svg xmlns="http://www.w3.org/2000/svg" {attributes}>{content}</svg>"#);
    sandbox.write("map.svg", format!("<?xml version=\"1.0\"?>\n{map}"));
    sandbox
}

#[test]
fn the_border_grows_with_the_map_and_takes_its_colours() {
    let sandbox = svg_map(
        r#"width="1600" height="1200""#,
        r##"<rect width="1600" height="1200" fill="#70a0c0"/>"##,
    );
    sandbox.write("g.grammar", "<start> => O(CLIP,SQOFFSET) L(5,\"$sea\")");
    let output = border(&sandbox, 0, "generate --grammar g.grammar --around map.svg -o out.png");
    assert_eq!(output.stdout, "O(CLIP,SQOFFSET) L(5,\"#70a0c0\")\n");
    assert!(output.stderr.contains("hides 80x80"));
    let framed = picture(&sandbox, "out.png");
    assert_eq!(
        (framed.width(), rgba(&framed, 79, 79)[3], rgba(&framed, 80, 80)[3]),
        (1620, 0, 255)
    );
    let chosen = border(&sandbox, 0, "generate --grammar g.grammar --around map.svg --sea teal");
    assert!(chosen.stdout.contains("teal"));
}

#[test]
fn labels_are_drawn_in_a_png_or_the_user_is_told() {
    let text = r#"<text y="90" font-size="90" font-family="No Such Font">MMM</text>"#;
    let sandbox = svg_map(r#"width="300" height="100""#, text);
    let said = border(&sandbox, 0, "render VS(0) --around map.svg -o out.png").stderr;
    let is_drawn = picture(&sandbox, "out.png").to_rgba().iter().any(|&sample| sample > 0);
    assert!(
        said.contains(if is_drawn { "No Such Font" } else { "no fonts are installed" }),
        "{said}"
    );
    let said = border(&sandbox, 0, "render O(CLIP,SQOFFSET) --around map.svg -o out.svg").stderr;
    assert!(
        said.contains(if is_drawn { "cuts off these labels: \"MMM\"" } else { "hides" }),
        "{said}"
    );
}

#[test]
fn linked_images_are_found_beside_the_map_or_named() {
    let images = r#"<image href="tile.png" width="48" height="32"/><image href="gone.png" width="1" height="1"/>"#;
    let sandbox = svg_map(r#"width="48" height="32""#, images);
    sandbox.write("maps/map.svg", sandbox.read("map.svg"));
    sandbox.write("maps/tile.png", red_png(1, 1));
    let said = border(&sandbox, 0, "render VS(0) --around maps/map.svg -o out.png").stderr;
    assert!(said.contains("gone.png") && rgba(&picture(&sandbox, "out.png"), 8, 8)[0] > 200);
    assert!(
        border(&sandbox, 0, "render VS(0) --around maps/map.svg -o out.svg")
            .stderr
            .contains("tile.png")
    );
    assert_eq!(
        border(&sandbox, 0, "render VS(0) --around maps/map.svg -o maps/out.svg").stderr,
        ""
    );
}

#[test]
fn a_fine_picture_within_the_map_names_the_scale_that_keeps_it() {
    let image = r#"<image href="fine.png" width="200" height="2"/>"#;
    let sandbox = svg_map(r#"width="200" height="2""#, image);
    sandbox.write("fine.png", red_png(500, 5));
    let said = border(&sandbox, 0, "render VS(0) --around map.svg -o out.png").stderr;
    assert!(said.contains("--scale 2.5"), "{said}");
    assert_eq!(
        border(&sandbox, 0, "render VS(0) --around map.svg --scale 2.5 -o out.png").stderr,
        ""
    );
}

#[cfg(unix)]
#[test]
fn an_svg_map_reads_no_pipe_and_follows_no_link_out_of_its_folder() {
    let images = r#"<image href="pipe.png"/><image href="link.png"/>"#;
    let sandbox = svg_map(r#"width="1" height="1""#, images);
    sandbox.write("maps/map.svg", sandbox.read("map.svg"));
    sandbox.write("art/red.png", red_png(1, 1));
    std::os::unix::fs::symlink("../art/red.png", sandbox.path("maps/link.png")).unwrap();
    let made = std::process::Command::new("mkfifo").arg(sandbox.path("maps/pipe.png")).status();
    assert!(made.unwrap().success());

    let said = border(&sandbox, 0, "render VS(0) --around maps/map.svg -o out.png").stderr;
    assert!(
        said.contains("pipe.png cannot be read") && said.contains("--allow-links-in"),
        "{said}"
    );
    assert_eq!(rgba(&picture(&sandbox, "out.png"), 0, 0), [0; 4]);
    border(&sandbox, 0, "render VS(0) --around maps/map.svg --allow-links-in art -o out.png");
    assert_eq!(rgba(&picture(&sandbox, "out.png"), 0, 0), [255, 0, 0, 255]);
}
