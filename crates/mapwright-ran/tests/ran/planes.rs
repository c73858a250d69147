//! Dominions 6 maps with several files.

use mapwright_ran::{
    GameVersion, LeftAlone, Limits, Map, MapFile, MemoryFiles, Options, Theme, ThemedMap,
};

use crate::places;

const FIRST: &str = "#domversion 600\n#imagefile a.tga\n#terrain 2 0\n#specstart 5 7\n#gate 2 1\n";
const SECOND: &str = "#imagefile b.d6m\n#terrain 3 0\n#start 1\n";
const THIRD: &str = "#imagefile a.tga\n#terrain 3 0\n#gate 2 1\n#neighbour 2 3\n";

fn world() -> MemoryFiles {
    let first = MemoryFiles::new().with("maps/w.map", FIRST);
    first.with("maps/w_plane2.map", SECOND).with("maps/w_plane3.map", THIRD)
}

fn load(files: &MemoryFiles, path: &str) -> Map {
    Map::load(files, path, &Limits::default()).unwrap()
}

fn apply(map: &Map, options: &Options) -> ThemedMap {
    let theme = Theme::parse("#RandomizationName = T\n#UseSetland\n#Fort = {1-999}").unwrap();
    theme.apply(map, options).unwrap()
}

fn paths(files: &[MapFile]) -> Vec<String> {
    files.iter().map(|file| file.path().to_string_lossy().replace('\\', "/")).collect()
}

fn spared(themed: &ThemedMap, reason: LeftAlone) -> Vec<(u32, u32)> {
    let spared = themed.provinces().iter().filter(|it| it.left_alone() == Some(reason));
    spared.map(|it| (it.plane(), it.number_in_plane())).collect()
}

#[test]
fn any_plane_opens_the_whole_map() {
    let whole = apply(&load(&world(), "maps/w.map"), &Options::default()).to_files().unwrap();
    assert_eq!(paths(&whole), ["maps/w_T.map", "maps/w_T_plane2.map", "maps/w_T_plane3.map"]);
    let map = load(&world(), "maps/w_plane3.map");
    assert_eq!((map.province_count(), map.opened_plane().provinces()), (8, 6..=8));
    assert_eq!(map.warnings(), []);
    assert_eq!(apply(&map, &Options::default()).to_files().unwrap(), whole);
}

#[test]
fn starts_count_on_through_the_planes_and_each_file_numbers_its_own_provinces() {
    let themed = apply(&load(&world(), "maps/w.map"), &Options::default());
    assert_eq!(spared(&themed, LeftAlone::Start), [(2, 1), (3, 2)]);
    let third = String::from_utf8(themed.to_files().unwrap()[2].bytes().to_vec()).unwrap();
    let opened: Vec<_> = third.lines().filter(|line| line.starts_with("#setland")).collect();
    assert_eq!(opened, ["#setland 1", "#setland 3"]);
    assert_eq!(themed.summary().images(), ["a.tga", "b.d6m"]);
}

#[test]
fn rings_pass_through_gates() {
    let themed = apply(&load(&world(), "maps/w.map"), &Options::default().spare_rings(1));
    assert_eq!(spared(&themed, LeftAlone::NearStart), [(1, 2), (3, 3)]);
}

#[test]
fn later_planes_are_named_after_the_output() {
    let themed = apply(&load(&world(), "maps/w.map"), &Options::default());
    for path in ["out.map", "out_plane2.map"] {
        let files = themed.to_files_at(path).unwrap();
        assert_eq!(paths(&files), ["out.map", "out_plane2.map", "out_plane3.map"]);
    }
    assert_eq!(themed.to_files_at("out.txt").unwrap_err().code(), "bad-name");
}

#[test]
fn a_plane_without_the_first_is_themed_alone_with_a_warning() {
    let map = load(&MemoryFiles::new().with("w_plane2.map", SECOND), "w_plane2.map");
    assert_eq!(places(map.warnings()), [(0, "missing-plane")]);
    assert_eq!(map.game_version(), GameVersion::Dominions6);
    let alone = apply(&map, &Options::default()).to_files().unwrap();
    assert_eq!(paths(&alone), ["w_T_plane2.map"]);
    let whole = apply(&load(&world(), "maps/w.map"), &Options::default()).to_files().unwrap();
    assert_eq!(alone[0].bytes(), whole[1].bytes());
}

#[test]
fn a_missing_plane_is_named() {
    let gap = MemoryFiles::new().with("w.map", FIRST).with("w_plane3.map", THIRD);
    let map = load(&gap, "w.map");
    assert_eq!(map.planes().len(), 1);
    assert_eq!(places(map.warnings()), [(0, "missing-plane"), (4, "stray-start")]);
    assert!(map.warnings().iter().all(|it| it.to_string().contains("w_plane2.map")));

    let other_case = MemoryFiles::new().with("w.map", FIRST).with("W_Plane2.map", SECOND);
    assert!(load(&other_case, "w.map").warnings()[0].to_string().contains("letter case"));
}

#[test]
fn a_fault_in_any_plane_fails_the_whole_map() {
    let files = world().with("maps/w_plane3.map", "#terrain x");
    let error = Map::load(&files, "maps/w.map", &Limits::default()).unwrap_err();
    assert!(error.primary().file().unwrap().ends_with("w_plane3.map"));
}

#[test]
fn earlier_games_have_no_planes() {
    let options = Options::default().game_version(GameVersion::Dominions5);
    for (path, output) in
        [("maps/w.map", "maps/w_T.map"), ("maps/w_plane2.map", "maps/w_T_plane2.map")]
    {
        let themed = apply(&load(&world(), path), &options);
        assert_eq!(paths(&themed.to_files().unwrap()), [output]);
        assert_eq!(places(themed.warnings())[0], (0, "planes-left-out"));
    }
}
