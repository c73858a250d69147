//! A user's theme keeps its result for a seed. The files in `tests/released` are never edited: what
//! is expected of them was written by version 0.1.0.

use mapwright_ran::{GameVersion, Map, MapFile, Options, Theme};

fn themed_files(theme: &str, map: &str, options: &Options) -> Vec<MapFile> {
    let theme = Theme::open(format!("tests/released/themes/{theme}")).unwrap();
    let map = Map::open(format!("tests/released/maps/{map}")).unwrap();
    theme.apply(&map, options).unwrap().to_files().unwrap()
}

/// FNV-1a of the planes' bytes, end to end.
fn digest(files: &[MapFile]) -> String {
    let mut hash = 0xcbf2_9ce4_8422_2325_u64;
    for &byte in files.iter().flat_map(MapFile::bytes) {
        hash = (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    }
    format!("{hash:016x}")
}

#[test]
fn a_theme_that_draws_every_set_writes_the_same_files() {
    let files = themed_files("by-chance.ran", "isles.map", &Options::default().seed(7));
    let texts: Vec<_> = files.iter().map(|file| str::from_utf8(file.bytes()).unwrap()).collect();
    let expected = [
        include_str!("../released/isles_ByChance.map"),
        include_str!("../released/isles_ByChance_plane2.map"),
    ];
    assert_eq!(texts, expected);
}

#[test]
fn every_theme_keeps_its_draws_in_every_game() {
    let rows: Vec<_> = include_str!("../released/digests.tsv").lines().skip(1).collect();
    assert_eq!(rows.len(), 56);
    for row in rows {
        let cells: Vec<_> = row.split('\t').collect();
        let [theme, map, game, seed, kind, expected] = cells[..] else { panic!("{row}") };
        let options = Options::default()
            .game_version(GameVersion::from_number(game.parse().unwrap()))
            .seed(seed.parse().unwrap());
        let options = match kind {
            "sparing" => options.spare_rings(2).share(0.75),
            "including" => options.include_starts(true).include_scripted(true),
            _ => options,
        };
        assert_eq!(digest(&themed_files(theme, map, &options)), expected, "{row}");
    }
}
