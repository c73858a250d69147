//! `mapwright border`.

mod around;

use mapwright::render::{Limits, Picture};

use crate::sandbox::{Output, Sandbox};

/// Runs `mapwright border` with arguments that hold no spaces.
#[track_caller]
fn border(sandbox: &Sandbox, status: i32, arguments: &str) -> Output {
    sandbox.fail(status, &Vec::from_iter(["border"].into_iter().chain(arguments.split(' '))))
}

fn picture(sandbox: &Sandbox, name: &str) -> Picture {
    Picture::decode(&sandbox.read(name), &Limits::default()).unwrap()
}

fn rgba(picture: &Picture, x: u32, y: u32) -> [u8; 4] {
    picture.pixel(x, y).unwrap()
}

#[test]
fn a_png_has_one_pixel_a_unit_unless_it_is_scaled() {
    let sandbox = Sandbox::new();
    border(&sandbox, 0, "render VS(1)L(2,red) --size 30x20 --fill blue -o a.png");
    let plain = picture(&sandbox, "a.png");
    assert_eq!((plain.width(), plain.height()), (36, 26));
    assert_eq!([1, 2, 3].map(|y| rgba(&plain, 9, y)), [[255, 0, 0, 255], [0; 4], [0, 0, 255, 255]]);
    border(&sandbox, 0, "render VS(1)L(2,red) --size 30x20 --scale 2 --thickness 3 -o b.PNG");
    assert_eq!(picture(&sandbox, "b.PNG").width(), 96);
}

#[test]
fn the_printed_border_renders_to_the_generated_picture() {
    let sandbox = Sandbox::new();
    sandbox.write("kept.mbdl", border(&sandbox, 0, "generate --seed 7 -o made.svg").stdout);
    border(&sandbox, 0, "render --file kept.mbdl -o again.svg");
    assert_eq!(sandbox.text("made.svg"), sandbox.text("again.svg"));
    assert!(border(&sandbox, 1, "render kept.mbdl -o again.svg").stderr.contains("--file"));
}

#[test]
fn the_printed_grammar_is_the_built_in_one() {
    let sandbox = Sandbox::new();
    sandbox.write("mine.grammar", border(&sandbox, 0, "grammar").stdout);
    let own = border(&sandbox, 0, "generate --seed 3 --count 5 --grammar mine.grammar");
    assert_eq!(
        (own.stdout, &*own.stderr),
        (border(&sandbox, 0, "generate --seed 3 --count 5").stdout, "")
    );
    assert_eq!(sandbox.run(&["grammar", "expand", "mine.grammar", "--seed", "3"]).stderr, "");
}

#[test]
fn a_contact_sheet_shows_consecutive_seeds() {
    let sandbox = Sandbox::new();
    let printed = border(&sandbox, 0, "generate --seed 9 --count 3 -o sheet.svg").stdout;
    assert_eq!(
        printed.lines().nth(2),
        border(&sandbox, 0, "generate --seed 11").stdout.lines().next()
    );
    let sheet = sandbox.text("sheet.svg");
    let titles = sheet.split("<title>").skip(1).filter_map(|rest| rest.split('<').next());
    assert_eq!(Vec::from_iter(titles), ["seed 9", "seed 10", "seed 11"]);
}

#[test]
fn a_border_too_large_for_a_small_cell_is_shrunk_on_the_sheet() {
    let sandbox = Sandbox::new();
    sandbox.write("g.grammar", "<start> => O(SQOFFSET,250) L(4,red)");
    border(&sandbox, 0, "generate --grammar g.grammar --count 2 -o sheet.svg");
    assert!(sandbox.text("sheet.svg").contains("scale(0.45)"));
}

#[test]
fn a_failed_run_says_why_and_writes_nothing() {
    let sandbox = Sandbox::new();
    sandbox.write("bad.mbdl", "L(1,red)\r\n L(2,“red”)");
    for (status, arguments, said) in [
        (1, "render --file bad.mbdl -o a.png", "bad.mbdl:2:6"),
        (1, "render O(SQOFFSET)L(1,red) --size 80x80 -o a.png", "more than 80 across"),
        (1, "render L(1,red) --size 90000x90000 -o a.png", "limit"),
        (1, "render L(1,red) --around bad.mbdl -o a.png", "not a PNG, JPEG"),
        (1, "generate --start knots -o a.png", "did you mean `<knot>`?"),
        (2, "render L(1,red) -o a.gif", ".svg or .png"),
        (2, "render L(1,red) --size 0x5 -o a.png", "800x600"),
        (2, "render L(1,red) --fill red\"/> -o a.png", "CSS name"),
        (2, "generate --count 201 -o a.png", "at most 200"),
    ] {
        let output = border(&sandbox, status, arguments);
        assert!(output.stderr.contains(said), "{arguments}: {}", output.stderr);
        assert!(output.stdout.is_empty() && !sandbox.path("a.png").exists());
    }
}

#[test]
fn a_title_a_graticule_and_inside_are_in_the_printed_border() {
    let sandbox = Sandbox::new();
    let flags = "--title Ash&Elm --graticule -11,49,2,59,1 --inside";
    sandbox.write(
        "kept.mbdl",
        border(&sandbox, 0, &format!("generate --seed 7 {flags} -o made.svg")).stdout,
    );
    border(&sandbox, 0, "render --file kept.mbdl -o again.svg");
    let made = sandbox.text("made.svg");
    assert_eq!(made, sandbox.text("again.svg"));
    assert!(
        [">Ash&amp;Elm<", ">10°W<", r#"viewBox="0 0 800 600""#]
            .iter()
            .all(|part| made.contains(part))
    );
}

#[test]
fn a_blank_map_fills_its_page() {
    let sandbox = Sandbox::new();
    border(
        &sandbox,
        0,
        "render L(24,red) --page 4x3in --margin 0.5in --dpi 20 --background blue -o a.png",
    );
    let page = picture(&sandbox, "a.png");
    assert_eq!((page.width(), page.height()), (80, 60));
    let (red, blue) = ([255, 0, 0, 255], [0, 0, 255, 255]);
    assert_eq!(
        [(9, 30), (10, 30), (40, 9), (40, 10)].map(|(x, y)| rgba(&page, x, y)),
        [blue, red, blue, red]
    );
    border(&sandbox, 0, "render L(1,red) --size 9x9 -o a.jpg");
    assert!(sandbox.read("a.jpg").starts_with(b"\xFF\xD8"));
}
