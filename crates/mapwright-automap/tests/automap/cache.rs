//! Finding the maps of a batch, and loading their rules once.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use mapwright_automap::tmx::{Loader, Map};
use mapwright_automap::{Files, FoundMap, LoadOptions, MapFinder, MemoryFiles, RuleCache};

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
    assert_eq!(*store.uses.lock().unwrap(), [Path::new(""); 0]);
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
