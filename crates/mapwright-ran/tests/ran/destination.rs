//! The files around a map: its images, and planes that are not its own.

use mapwright_ran::{
    Diagnostic, Error, GameVersion, Limits, Map, MemoryFiles, Options, Theme, ThemedMap,
};

use crate::{apply, places};

const MAP: &str = "#domversion 600\n#imagefile art/World.tga\n#terrain 2 0\n#start 1\n";

fn apply_in(files: &MemoryFiles, options: &Options) -> ThemedMap {
    let map = Map::load(files, "maps/w.map", &Limits::default()).unwrap();
    Theme::parse("#Lab = {1}").unwrap().apply(&map, options).unwrap()
}

fn check(themed: &ThemedMap, output: &str, existing: &[&str]) -> Result<Vec<Diagnostic>, Error> {
    let files = existing.iter().fold(MemoryFiles::new(), |files, path| files.with(path, ""));
    themed.check_destination(&files, &themed.to_files_at(output)?)
}

#[test]
fn each_plane_past_the_last_of_the_new_map_is_refused_by_name() {
    let files =
        MemoryFiles::new().with("maps/w.map", MAP).with("maps/w_plane2.map", "#terrain 1 0");
    let themed = apply_in(&files, &Options::default());
    let harmless = ["out/g.map", "out/g_plane2.map", "out/h_plane3.map", "g_plane3.map"];
    assert_eq!(check(&themed, "out/g.map", &harmless).unwrap(), []);

    let error = check(&themed, "out/g.map", &["out/G_Plane3.MAP", "out/g_plane8.map"]).unwrap_err();
    assert_eq!(places(error.diagnostics()), [(0, "stale-plane"); 2]);
    assert!(error.primary().message().contains("G_Plane3.MAP"));
}

#[test]
fn earlier_games_join_no_planes() {
    let themed = apply("#Lab = {1}", "#domversion 450\n#terrain 1 0");
    assert_eq!(check(&themed, "g.map", &["g_plane2.map"]).unwrap(), []);
}

#[test]
fn a_file_name_that_fails_in_multiplayer_is_warned_about_once() {
    let themed = apply("#RandomizationName = Long Winter\n#Lab = {1}", MAP);
    let warnings = |output| places(&check(&themed, output, &[]).unwrap());
    assert_eq!(warnings("my game.map"), [(0, "bad-name")]);
    assert_eq!(warnings("my maps/Game_2.map"), []);
    assert_eq!(warnings("w_Long Winter.map"), [], "the theme has that warning");
}

#[test]
fn the_summary_lists_the_terrain_images_that_exist() {
    let mut files = MemoryFiles::new().with("maps/w.map", MAP);
    files.insert("maps/w_plane2.map", "#imagefile w_plane2.tga\n#terrain 1 0");
    for name in [
        "art/World_kelp.tga",
        "art/world_winter.tga",
        "art/World_wastew.tga",
        "art/World_notes.tga",
        "art/World_farm.txt",
        "art/Other_farm.tga",
        "w_plane2_swamp.tga",
    ] {
        files.insert(format!("maps/{name}"), "");
    }
    let expected = [
        "art/World.tga",
        "art/World_kelp.tga",
        "art/World_wastew.tga",
        "art/world_winter.tga",
        "w_plane2.tga",
        "w_plane2_swamp.tga",
    ];
    assert_eq!(apply_in(&files, &Options::default()).summary().images(), expected);
    let older = Options::default().game_version(GameVersion::Dominions5);
    assert_eq!(apply_in(&files, &older).summary().images(), ["art/World.tga"]);
}
