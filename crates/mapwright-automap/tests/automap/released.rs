//! With a user's own rules, a seed keeps the result that the first release gave.

use std::path::Path;

use mapwright_automap::tmx::Map;
use mapwright_automap::{Options, RuleSet};

fn assert_results_stay(project: &str) {
    let folder = Path::new("tests/released").join(project);
    for seed in [0, 1, 7, 12345] {
        let mut map = Map::open(folder.join(format!("{project}.tmx"))).unwrap();
        let options = Options::default().seed(seed).vary_by_file_name(true);
        RuleSet::for_map(&map).unwrap().apply(&mut map, &options).unwrap();
        let expected = std::fs::read_to_string(folder.join(format!("seed-{seed}.tmx"))).unwrap();
        assert_eq!(String::from_utf8(map.to_bytes().unwrap()).unwrap(), expected, "seed {seed}");
    }
}

#[test]
fn a_tiled_project_keeps_its_results() {
    assert_results_stay("island");
}

#[test]
fn a_tilezed_project_keeps_its_results() {
    assert_results_stay("yard");
}
