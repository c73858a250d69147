//! Reading `.map` files.

use mapwright_ran::{GameVersion, Map, Options};

use crate::{apply, apply_with, places};

fn masks(map: &str) -> Vec<u64> {
    apply("", map).provinces().iter().map(|province| province.terrain().mask()).collect()
}

#[test]
fn the_first_sign_of_a_version_decides() {
    for (head, version) in [
        ("-- Map file for Dominions 6\n#domversion 350", 6),
        ("#dom2title T\n-- Map file for Dominions 6\n#domversion 350", 4),
        ("-- Map file for Dominions 60\n#domversion 349", 3),
        ("#domversion 449\n#mapsize 1 1", 4),
        ("#domversion 450", 5),
        ("#domversion 549", 5),
        ("#domversion 550", 6),
        ("#domversion 450\n#imagefile a.d6m", 5),
        ("#mapsize 1 1\n#imagefile \"A.D6M\"", 6),
        ("#mapsize 1 1\n#nodeepcaves", 6),
        ("#planename Below", 6),
        ("#gate 1 1", 6),
        ("#mapsize 1 1\n#terrain 2 8388608", 6),
        ("#terrain 2 68719476736", 6),
        ("#mapsize 1 1\n#terrain 2 4194304", 5),
        ("#mapsize 1 1", 5),
        ("#pb 0 0 1 1", 5),
        ("", 3),
    ] {
        let map = Map::parse(format!("{head}\n#terrain 1 0")).unwrap();
        assert_eq!(map.game_version().number(), version, "{head}");
    }
}

#[test]
fn the_highest_province_that_is_named_gives_the_count() {
    for (line, count) in [
        ("#terrain 5 0", 5),
        ("#landname 5 \"9\"", 5),
        ("#neighbour 1 5", 5),
        ("#neighbourspec 5 1 9", 5),
        ("#pb 9 9 9 5", 5),
        ("#start 5", 1),
        ("#land 5", 1),
        ("-- #terrain 5 0", 1),
        ("terrain 5 0", 1),
        ("#Terrain 5 0", 1),
    ] {
        let map = Map::parse(format!("#terrain 1 0\n{line}")).unwrap();
        assert_eq!(map.province_count(), count, "{line}");
    }
}

#[test]
fn the_last_terrain_wins_and_a_missing_one_is_zero() {
    assert_eq!(masks("#terrain 3 1\n  #terrain 1 2 -- 9\n#terrain 3 4--9"), [2, 0, 4]);
}

#[test]
fn a_quoted_description_hides_what_looks_like_commands() {
    assert_eq!(masks("#description \"a -- b\n\n#terrain 9 9\n-- c\"\n#terrain 1 4"), [4]);
    assert_eq!(masks("#landname 1 \"Open\n#terrain 1 4\n#landname 1 \"\""), [4]);
}

#[test]
fn odd_lines_are_kept_without_a_word() {
    let map = "#scenerio\n$nation1\n#39 position\n#\n#landname 1 \"a #b -- c\"\n#specstart $n 1";
    let map = Map::parse(map).unwrap();
    assert_eq!(map.warnings(), []);
    assert_eq!(map.province_name(1), Some("a #b -- c"));
}

#[test]
fn doubtful_lines_get_a_warning() {
    for (line, code) in [
        ("#neighbour 1 x", "unreadable-command"),
        ("#specstart 1", "unreadable-command"),
        ("#terrain 1 0 #start 1", "second-command"),
        ("#description \"a\" b", "text-after-description"),
        ("#start 2", "stray-start"),
    ] {
        let map = Map::parse(format!("#terrain 1 0\n{line}")).unwrap();
        assert_eq!(places(map.warnings()), [(2, code)], "{line}");
    }
}

#[test]
fn a_map_that_cannot_be_themed_safely_is_refused() {
    for (map, line, code) in [
        ("#terrain 1 0\n#terrain 2 sea", 2, "unreadable-command"),
        ("#terrain 1", 1, "unreadable-command"),
        ("#terrain 1 -4", 1, "unreadable-command"),
        ("#terrain 1 0\n#description \"a\n#terrain 2 0", 2, "unclosed-description"),
        ("#terrain 100001 0", 1, "limit"),
        ("#dom2title Nothing", 0, "no-provinces"),
        ("", 0, "no-provinces"),
    ] {
        assert_eq!(places(Map::parse(map).unwrap_err().diagnostics()), [(line, code)], "{map}");
    }
}

#[test]
fn a_sign_of_dominions_6_in_a_map_that_is_read_as_older_gets_a_warning() {
    let warnings = |head: &str, options: Options| {
        let map = format!("{head}\n#terrain 3 0\n#start 1");
        places(apply_with("#Lab = {1}", &map, &options).warnings())
    };
    for head in ["#domversion 450\n#imagefile a.d6m", "#mapsize 1 1\n#terrain 2 67108864"] {
        assert_eq!(warnings(head, Options::default()), [(0, "doubtful-version")]);
        assert_eq!(warnings(head, Options::default().game_version(GameVersion::Dominions5)), []);
    }
    assert_eq!(warnings("#domversion 450\n#terrain 2 67108864", Options::default()), []);
}

#[test]
fn nostart_sets_the_flag_wherever_it_stands_and_leaves_the_mask() {
    let map = "#nostart 1\n#terrain 1 0\n#terrain 2 512\n#terrain 3 0\n#nostart 9";
    let themed = apply("#Lab_TerrainNoStart(1) = {1}", map);
    assert_eq!(
        themed.provinces().iter().map(|province| province.lab).collect::<Vec<_>>(),
        [true, true, false]
    );
    assert_eq!(masks(map), [0, 512, 0]);
}
