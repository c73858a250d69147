//! `mapwright cavern`.

use crate::sandbox::{Output, Sandbox};

const PNG: &[u8] = b"\x89PNG";

#[track_caller]
fn cavern(sandbox: &Sandbox, status: i32, arguments: &str) -> Output {
    sandbox.fail(status, &["cavern"].into_iter().chain(arguments.split(' ')).collect::<Vec<_>>())
}

#[test]
fn a_folder_of_levels_is_the_same_at_any_thread_count_and_passes_the_check() {
    let sandbox = Sandbox::new();
    cavern(&sandbox, 0, "generate --seed 5 --count 3 --jobs 3 -o levels/new");
    cavern(&sandbox, 0, "generate --seed 6 --jobs 1 -o one.dat");
    assert_eq!(sandbox.read("levels/new/6.dat"), sandbox.read("one.dat"));
    let checked = cavern(&sandbox, 0, "check --strict levels/new/5.dat levels/new/7.dat");
    assert_eq!(checked.stdout.matches("passes and can be won").count(), 2);
}

#[test]
fn a_picked_seed_is_shown_and_names_the_file() {
    let sandbox = Sandbox::new();
    let shown = cavern(&sandbox, 0, "generate").stderr;
    let seed = shown.lines().next().unwrap().strip_prefix("seed ").unwrap();
    assert!(sandbox.text(&format!("{seed}.dat")).contains(&format!("seed = {seed}")));
}

#[test]
fn flags_override_a_file_and_a_level_can_stand_in_for_its_settings() {
    let sandbox = Sandbox::new();
    sandbox.write("mine.toml", "seed = 4\nbiome = 'ice'\nsize = 40");
    cavern(
        &sandbox,
        0,
        "generate --settings mine.toml --biome lava --slugs --force trove --force flicker -o a.dat",
    );
    let text = sandbox.text("a.dat");
    assert!(
        ["biome:lava", "size = 40", "slugs = true", "flicker, ", "trove"]
            .iter()
            .all(|it| text.contains(it))
    );
    cavern(&sandbox, 0, "generate --settings a.dat -o b.dat");
    assert_eq!(sandbox.text("b.dat"), text);
}

#[test]
fn a_chosen_name_is_replaced_only_with_a_bare_force() {
    let sandbox = Sandbox::new();
    sandbox.write("2.dat", "mine");
    assert!(cavern(&sandbox, 1, "generate --seed 1 --count 2").stderr.contains("--force"));
    assert!(sandbox.text("2.dat") == "mine" && !sandbox.path("1.dat").exists());
    cavern(&sandbox, 0, "generate --seed 1 --count 2 --force");
    assert!(sandbox.text("2.dat").starts_with("comments{"));
}

#[test]
fn require_and_overwrite_each_do_one_half_of_force() {
    let sandbox = Sandbox::new();
    sandbox.write("1.dat", "mine");
    cavern(&sandbox, 1, "generate --seed 1 --require flicker");
    cavern(&sandbox, 0, "generate --seed 1 --force trove --require flicker --overwrite");
    cavern(&sandbox, 0, "generate --seed 1 --force trove,flicker -o old.dat");
    assert_eq!(sandbox.read("1.dat"), sandbox.read("old.dat"));
}

#[test]
fn bad_settings_and_bad_usage_write_nothing() {
    let sandbox = Sandbox::new();
    assert!(cavern(&sandbox, 1, "generate --size 9 -o out").stderr.contains("`size` takes"));
    assert!(
        cavern(&sandbox, 1, "generate --force bad-air --biome ice -o out")
            .stderr
            .contains("`biome`")
    );
    cavern(&sandbox, 2, "generate --count 2 -o out.dat");
    cavern(&sandbox, 2, "generate --seed 18446744073709551615 --count 2 -o out");
    assert_eq!(std::fs::read_dir(sandbox.path("")).unwrap().count(), 0);
}

#[test]
fn previews_steps_and_renders_are_drawn() {
    let sandbox = Sandbox::new();
    cavern(&sandbox, 0, "generate --seed 1 --size 32 --preview --steps -o a.dat");
    cavern(&sandbox, 0, "render a.dat -o b.png");
    cavern(&sandbox, 0, "render a.dat -o b.svg");
    assert_eq!(sandbox.read("a.png"), sandbox.read("b.png"));
    assert!(
        sandbox.read("a-steps/14-pearl.png").starts_with(PNG)
            && sandbox.text("b.svg").starts_with("<svg")
    );
    assert_eq!(std::fs::read_dir(sandbox.path("a-steps")).unwrap().count(), 32);
    cavern(&sandbox, 2, "render a.dat -o a.dat");
}

#[test]
fn check_shows_each_faulty_line_and_goes_on_to_the_next_level() {
    let sandbox = Sandbox::new();
    cavern(&sandbox, 0, "generate --seed 1 -o good.dat");
    sandbox.write(
        "bad.dat",
        sandbox.text("good.dat").replace("script{\r\n", "script{\r\nif(time:1)[nothing=1]\r\n"),
    );
    sandbox.write("unix.dat", sandbox.text("good.dat").replace('\r', ""));
    let output = cavern(&sandbox, 1, "check bad.dat absent.dat unix.dat");
    assert!(
        output.stderr.contains("`nothing` is not declared") && output.stderr.contains("bad.dat:")
    );
    assert!(
        output.stdout.contains("unix.dat: passes") && output.stderr.contains("1 of 3 levels pass")
    );
    assert!(output.stdout.contains("bad.dat: fails with 1 fault, but can be won"));
    cavern(&sandbox, 1, "check --strict unix.dat");
    cavern(&sandbox, 0, "check --strict --allow line-ends,script-undefined unix.dat bad.dat");
    assert!(cavern(&sandbox, 2, "check --allow line-end unix.dat").stderr.contains("line-ends"));
}

#[test]
fn a_tiled_map_comes_with_its_tileset_and_the_sample_rules_dress_every_cell() {
    use mapwright::automap::{Options, RuleSet};
    use mapwright::tmx::Map;

    let sandbox = Sandbox::new();
    cavern(&sandbox, 0, "generate --seed 1 --width 50 --height 34 -o cave.tmx");
    let map = Map::open(sandbox.path("cave.tmx")).unwrap();
    let classes = |layer: &str| {
        let objects = map[map.find_layer(layer).unwrap()].objects();
        objects.iter().map(|object| object.class().into_owned()).collect::<Vec<_>>()
    };
    assert!(map.size() == (50, 34) && map.warnings().is_empty());
    assert!(
        classes("Start") == ["start"]
            && classes("Caves").len() >= 3
            && classes("Resources").contains(&"ore".into())
    );
    let corner = map.cell(map.find_layer("Materials").unwrap(), 0, 0);
    let (_, tileset) = map.tilesets().next().unwrap();
    assert_eq!(tileset.tile_class(corner.tile().unwrap().1), "solid-rock");

    let sample =
        std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../mapwright/samples/cavern");
    let settings = mapwright::cavern::Settings::default().width(50).height(34);
    let cave = mapwright::cavern::Cavern::generate(&settings).unwrap().map();
    let mut map = mapwright::cavern_tmx::to_map(&cave, sample.join("cave.tmx")).unwrap();
    RuleSet::open(sample.join("rules.txt")).unwrap().apply(&mut map, &Options::default()).unwrap();
    assert_eq!(map[map.find_layer("Rock").unwrap()].tiles().unwrap().iter().count(), 50 * 34);
}

#[test]
fn a_repainted_tileset_is_replaced_only_with_overwrite() {
    let sandbox = Sandbox::new();
    sandbox.write("cavern-tiles.png", "mine");
    cavern(&sandbox, 1, "generate --seed 1 --size 32 -o cave.tmx");
    assert!(sandbox.text("cavern-tiles.png") == "mine" && !sandbox.path("cave.tmx").exists());
    cavern(&sandbox, 0, "generate --seed 1 --size 32 -o cave.tmx --overwrite");
    assert!(sandbox.read("cavern-tiles.png").starts_with(PNG));
}

#[test]
fn the_lists_give_a_line_to_each_architect_and_a_usable_settings_file() {
    let sandbox = Sandbox::new();
    let listed = cavern(&sandbox, 0, "architects").stdout;
    assert_eq!(
        listed.lines().filter(|line| line.starts_with("  ")).count(),
        mapwright::cavern::architects().count()
    );
    sandbox.write(
        "all.toml",
        cavern(&sandbox, 0, "settings").stdout.replace("# biome =", "biome = 'ice'"),
    );
    cavern(&sandbox, 0, "generate --settings all.toml -o a.dat");
    assert!(sandbox.text("a.dat").contains("biome:ice"));
}
