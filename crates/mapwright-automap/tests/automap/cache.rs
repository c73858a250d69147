//! Finding the maps of a batch, and loading their rules once.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use mapwright_automap::tmx::{Loader, Map};
use mapwright_automap::{
    Dialect, Files, FoundMap, LoadOptions, MapFinder, MemoryFiles, RuleCache, RuleSet,
};

use crate::codes;
use crate::manifests::{file, rule_map};

/// A store that notes what is read and listed. In it `maps/link` is a link to `maps/north`, and
/// `maps/locked` cannot be listed.
struct Store {
    files: MemoryFiles,
    uses: Mutex<Vec<PathBuf>>,
}

impl Store {
    fn new(files: MemoryFiles) -> Self {
        Self { files, uses: Mutex::default() }
    }

    fn uses_of(&self, path: &str) -> usize {
        self.uses.lock().unwrap().iter().filter(|used| *used == Path::new(path)).count()
    }

    fn map(&self, path: &str) -> Map {
        Loader::new(&self.files).map(path).unwrap()
    }
}

impl Files for Store {
    fn read(&self, path: &Path, max_bytes: u64) -> io::Result<Vec<u8>> {
        self.uses.lock().unwrap().push(path.to_owned());
        self.files.read(&self.identity(path), max_bytes)
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<PathBuf>> {
        self.uses.lock().unwrap().push(folder.to_owned());
        if folder == Path::new("maps/locked") {
            return Err(io::ErrorKind::PermissionDenied.into());
        }
        self.files.list(folder)
    }

    fn absolute(&self, path: &Path) -> PathBuf {
        self.files.absolute(path)
    }

    fn identity(&self, path: &Path) -> PathBuf {
        let whole = self.absolute(path);
        match whole.strip_prefix("maps/link") {
            Ok(rest) => Path::new("maps/north").join(rest),
            Err(_) => whole,
        }
    }
}

fn project() -> MemoryFiles {
    let mut files = MemoryFiles::new()
        .with("maps/rules.txt", "north/rule.tmx")
        .with("maps/north/rule.tmx", rule_map());
    for name in ["a.tmx", "b.TMX", "north/c.tmx", "north/d.tmx", "out/a.tmx", ".old/a.tmx"] {
        files.insert(Path::new("maps").join(name), file(&[("A", "a")]));
    }
    files
}

fn names(maps: &[FoundMap]) -> Vec<String> {
    maps.iter().map(|map| map.name().to_string_lossy().replace('\\', "/")).collect()
}

#[test]
fn a_folder_gives_each_map_once_without_results_hidden_files_or_rule_maps() {
    let store = Store::new(project());
    let mut finder = MapFinder::new(&store).skip_folder("maps/./out");
    finder.add_map("maps/link/d.tmx");
    finder.add_folder("maps");
    let rule_maps = finder.leave_out_rule_maps(&RuleCache::new(&store, LoadOptions::default()));
    assert_eq!(names(finder.maps()), ["d.tmx", "a.tmx", "b.TMX", "north/c.tmx"]);
    assert_eq!(names(&rule_maps), ["north/rule.tmx"]);
    assert_eq!(finder.diagnostics(), []);
}

#[test]
fn linked_and_unreadable_folders_are_named_and_the_rest_is_found() {
    let store = Store::new(project().with("maps/link/c.tmx", "").with("maps/locked/e.tmx", ""));
    let mut finder = MapFinder::new(&store);
    finder.add_folder("maps");
    assert_eq!(codes(finder.diagnostics()), ["linked-folder", "unreadable-file"]);
    assert!(names(finder.maps()).contains(&"north/c.tmx".to_owned()));
}

#[test]
fn a_second_map_of_a_folder_reads_nothing() {
    let store = Store::new(project());
    let cache = RuleCache::new(&store, LoadOptions::default());
    cache.rules_for(&store.map("maps/a.tmx")).unwrap();
    assert_eq!(store.uses_of("maps/north/rule.tmx"), 1);
    store.uses.lock().unwrap().clear();
    assert_eq!(cache.rules_for(&store.map("maps/b.TMX")).unwrap().rule_maps().len(), 1);
    assert_eq!(*store.uses.lock().unwrap(), Vec::<PathBuf>::new());
}

#[test]
fn each_map_without_a_manifest_is_named_in_its_own_error() {
    let store = Store::new(project());
    let cache = RuleCache::new(&store, LoadOptions::default());
    for path in ["maps/north/c.tmx", "maps/north/d.tmx"] {
        let error = cache.rules_for(&store.map(path)).unwrap_err();
        assert_eq!((error.code(), error.primary().file()), ("no-manifest", Some(Path::new(path))));
    }
}

#[test]
fn a_rule_map_is_refused_as_a_target_under_any_spelling() {
    let store = Store::new(project().with("maps/link/rule.tmx", rule_map()));
    let cache = RuleCache::new(&store, LoadOptions::default()).manifest("maps/rules.txt");
    assert!(cache.rules_for(&store.map("maps/north/c.tmx")).is_ok());
    for path in ["maps/north/rule.tmx", "maps/link/rule.tmx"] {
        assert_eq!(cache.rules_for(&store.map(path)).unwrap_err().code(), "rule-map-as-target");
    }
}

#[test]
fn lists_in_many_folders_share_their_rule_maps_and_their_project() {
    let mut files = project().with("game.tiled-project", "{}");
    for folder in ["east", "west"] {
        files.insert(format!("maps/{folder}/rules.txt"), "../north/rule.tmx");
        files.insert(format!("maps/{folder}/map.tmx"), file(&[("A", "a")]));
    }
    let store = Store::new(files);
    let cache = RuleCache::new(&store, LoadOptions::default());
    for folder in ["east", "west"] {
        let rules = cache.rules_for(&store.map(&format!("maps/{folder}/map.tmx"))).unwrap();
        assert_eq!(rules.manifest(), Some(&*Path::new("maps").join(folder).join("rules.txt")));
    }
    for shared in ["maps/north/rule.tmx", "game.tiled-project", "maps"] {
        assert_eq!(store.uses_of(shared), 1, "{shared}");
    }
}

#[test]
fn a_list_knows_a_file_under_another_spelling() {
    let files = project().with("maps/twice.txt", "north/rule.tmx\nlink/rule.tmx");
    let store = Store::new(files.with("maps/north/loop.txt", "../link/loop.txt"));
    let load =
        |path, dialect| RuleSet::load(&store, path, &LoadOptions::default().dialect(dialect));
    assert_eq!(load("maps/twice.txt", Dialect::TileZed).unwrap().rule_maps().len(), 1);
    let error = load("maps/north/loop.txt", Dialect::Tiled).unwrap_err();
    assert_eq!(error.code(), "list-cycle");
    assert_eq!(error.primary().file(), Some(Path::new("maps/north/loop.txt")));
}

#[test]
fn a_project_stands_in_only_where_no_spelling_of_a_list_is_beside_the_map() {
    let files = MemoryFiles::new()
        .with("._game.tiled-project", "\0\x05\x16\x07")
        .with("game.tiled-project", r#"{"automappingRulesFile": "all.txt"}"#)
        .with("cave/Rules.txt", "rule.tmx")
        .with("town/Rules.txt", "version = 1");
    assert_eq!(RuleSet::find(&files, "town/map.tmx").unwrap(), Path::new("all.txt"));
    let error = RuleSet::find(&files, "cave/map.tmx").unwrap_err();
    assert!(error.to_string().contains("Rules.txt exists: the letter case differs"), "{error}");
}

#[test]
fn only_a_missing_file_that_is_in_use_stops_a_load() {
    let store = |gid: u32, more: &str| {
        let text = format!(
            r#"<map orientation="orthogonal" width="1" height="1" tilewidth="8" tileheight="8">
            <tileset firstgid="1" name="own" tilewidth="8" tileheight="8" tilecount="4"/>
            <tileset firstgid="5" source="gone.tsx"/>
            <layer name="input_A"><data encoding="csv">{gid}</data></layer>
            <layer name="output_B"><data encoding="csv">1</data></layer>{more}</map>"#
        );
        MemoryFiles::new().with("map.tmx", text)
    };
    let unused = store(1, "");
    let rules = RuleSet::load(&unused, "map.tmx", &LoadOptions::default()).unwrap();
    assert!(codes(rules.warnings()).contains(&"missing-file"));

    let objects = |object| format!(r#"<objectgroup name="output_C">{object}</objectgroup>"#);
    for used in [
        store(5, ""),
        store(1, &objects(r#"<object gid="6"/>"#)),
        store(1, &objects(r#"<object template="gone.tx"/>"#)),
    ] {
        let error = RuleSet::load(&used, "map.tmx", &LoadOptions::default()).unwrap_err();
        assert_eq!(error.code(), "missing-file");
    }
}

#[test]
fn json_maps_are_named_or_taken_in_and_other_json_is_neither() {
    let files = MemoryFiles::new()
        .with("rules.txt", "rule.tmj")
        .with("a.tmx", "")
        .with("b.tmj", "")
        .with("c.json", r#"{"type": "map"}"#)
        .with("rule.tmj", "")
        .with("package.json", r#"{"name": "game"}"#)
        .with("tiles.json", r#"{"type": "tileset"}"#);
    let find = |include| {
        let mut finder = MapFinder::new(&files).include_json(include);
        finder.add_folder("");
        finder.leave_out_rule_maps(&RuleCache::new(&files, LoadOptions::default()));
        [names(finder.maps()), names(finder.json_maps_left_out())]
    };
    assert_eq!(find(false), [vec!["a.tmx"], vec!["b.tmj", "c.json"]]);
    assert_eq!(find(true), [vec!["a.tmx", "b.tmj", "c.json"], vec![]]);
}
