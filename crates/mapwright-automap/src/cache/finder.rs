//! Which maps some files and folders stand for.

use std::fmt;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use mapwright_source::{Diagnostic, Files, Source};
use mapwright_tmx::FileKind;
use rustc_hash::{FxHashMap, FxHashSet};

use super::rules::RuleCache;
use crate::codes;
use crate::manifest::has_extension;

/// As large as a map may be by default.
const MAX_JSON_BYTES: u64 = 1 << 29;

/// Gathers the maps of a batch. Each file counts once, however it is spelt.
///
/// ```
/// use std::path::Path;
/// use mapwright_automap::{MapFinder, MemoryFiles};
///
/// let files = MemoryFiles::new().with("maps/north/town.tmx", "").with("maps/tiles.png", "");
/// let mut finder = MapFinder::new(&files);
/// finder.add_folder("maps");
/// assert_eq!(finder.maps().len(), 1);
/// assert_eq!(finder.maps()[0].name(), Path::new("north/town.tmx"));
/// ```
pub struct MapFinder<'a> {
    files: &'a dyn Files,
    maps: Vec<FoundMap>,
    includes_json: bool,
    json_maps_left_out: Vec<FoundMap>,
    /// The identities of the maps so far.
    seen: FxHashSet<PathBuf>,
    /// The identities of the folders to pass over.
    skipped: FxHashSet<PathBuf>,
    /// The identities of the folders that were added.
    added: FxHashSet<PathBuf>,
    /// The warning about a link, by the identity of the folder that it leads to.
    links: FxHashMap<PathBuf, Diagnostic>,
    diagnostics: Vec<Diagnostic>,
}

/// A map that a [`MapFinder`] has found. It has not been read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FoundMap {
    path: PathBuf,
    name: PathBuf,
    identity: PathBuf,
}

impl FoundMap {
    /// Where it is.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Its path within the folder that was added, or its file name if it was added itself. This is
    /// its place in a folder of results.
    pub fn name(&self) -> &Path {
        &self.name
    }
}

impl<'a> MapFinder<'a> {
    /// A finder that has no maps yet.
    pub fn new(files: &'a dyn Files) -> Self {
        Self {
            files,
            maps: Vec::new(),
            includes_json: false,
            json_maps_left_out: Vec::new(),
            seen: FxHashSet::default(),
            skipped: FxHashSet::default(),
            added: FxHashSet::default(),
            links: FxHashMap::default(),
            diagnostics: Vec::new(),
        }
    }

    /// Passes over this folder when it is met inside another, as the folder of results must be.
    #[must_use]
    pub fn skip_folder(mut self, folder: impl AsRef<Path>) -> Self {
        self.skipped.insert(self.files.identity(folder.as_ref()));
        self
    }

    /// Takes in the JSON maps of folders too: `.tmj` files, and `.json` files that hold a map. By
    /// default they are [left out](Self::json_maps_left_out), since they are often exports of the TMX
    /// maps beside them.
    #[must_use]
    pub fn include_json(mut self, include: bool) -> Self {
        self.includes_json = include;
        self
    }

    /// Adds one map, whatever its name ends in.
    pub fn add_map(&mut self, path: impl AsRef<Path>) {
        let path = path.as_ref();
        let map = self.found(path, Path::new(path.file_name().unwrap_or_default()));
        self.json_maps_left_out.retain(|other| other.identity != map.identity);
        self.add(map);
    }

    /// Adds the `.tmx` files in and below `folder`, in the order of their paths.
    ///
    /// Names that start with a dot are hidden, and left out. A link to a folder is not followed, since
    /// it may lead out of the project or in a circle. It is named in the
    /// [diagnostics](Self::diagnostics), and so is a folder that cannot be read.
    pub fn add_folder(&mut self, folder: impl AsRef<Path>) {
        let folder = folder.as_ref();
        let identity = self.files.identity(folder);
        // A link to it may have been met already, and now nothing is lost by that.
        if let Some(warning) = self.links.remove(&identity) {
            self.diagnostics.retain(|found| *found != warning);
        }
        self.added.insert(identity);
        match self.files.list(folder) {
            Ok(entries) => self.walk(folder, entries),
            Err(cause) => self.unreadable(folder, &cause),
        }
    }

    /// Takes out the maps that the manifest of any of them lists as rule maps, and returns them.
    pub fn leave_out_rule_maps(&mut self, cache: &RuleCache) -> Vec<FoundMap> {
        let paths: Vec<&Path> = self.maps.iter().map(FoundMap::path).collect();
        let rule_maps = cache.rule_maps_for(&paths);
        self.json_maps_left_out.retain(|map| !rule_maps.contains(&map.identity));
        self.maps.extract_if(.., |map| rule_maps.contains(&map.identity)).collect()
    }

    /// The maps, in the order in which they were added.
    pub fn maps(&self) -> &[FoundMap] {
        &self.maps
    }

    /// The JSON maps that were met in folders, and not [included](Self::include_json).
    pub fn json_maps_left_out(&self) -> &[FoundMap] {
        &self.json_maps_left_out
    }

    /// A warning for each linked folder, and an error for each that cannot be read.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }

    fn found(&self, path: &Path, name: &Path) -> FoundMap {
        FoundMap {
            path: path.to_owned(),
            name: name.to_owned(),
            identity: self.files.identity(path),
        }
    }

    fn add(&mut self, map: FoundMap) {
        if self.seen.insert(map.identity.clone()) {
            self.maps.push(map);
        }
    }

    /// Takes a file of a folder, if it is a map.
    fn add_entry(&mut self, path: &Path, name: &Path) {
        if has_extension(path, "tmx") {
            self.add(self.found(path, name));
        } else if has_extension(path, "tmj") || self.holds_json_map(path) {
            let map = self.found(path, name);
            if self.includes_json {
                self.add(map);
            } else if !self.seen.contains(&map.identity) {
                self.json_maps_left_out.push(map);
            }
        }
    }

    fn holds_json_map(&self, path: &Path) -> bool {
        has_extension(path, "json")
            && Source::read(self.files, path, MAX_JSON_BYTES)
                .is_ok_and(|source| FileKind::of(&source) == Some(FileKind::Map))
    }

    fn walk(&mut self, root: &Path, entries: Vec<PathBuf>) {
        // The next entry is the last.
        let mut pending: Vec<PathBuf> = entries.into_iter().rev().collect();
        while let Some(entry) = pending.pop() {
            if entry.file_name().is_none_or(|name| name.as_encoded_bytes().starts_with(b".")) {
                continue;
            }
            // A store tells a folder from a file only by what listing it gives.
            match self.files.list(&entry) {
                Ok(inside) if !inside.is_empty() => {
                    if !self.may_enter(&entry) {
                        continue;
                    }
                    pending.extend(inside.into_iter().rev());
                }
                Err(cause) if !is_no_folder(&cause) => self.unreadable(&entry, &cause),
                _ => self.add_entry(&entry, entry.strip_prefix(root).unwrap_or(&entry)),
            }
        }
    }

    fn may_enter(&mut self, folder: &Path) -> bool {
        let identity = self.files.identity(folder);
        if self.skipped.contains(&identity) {
            return false;
        }
        let parent = self.files.identity(folder.parent().unwrap_or(Path::new("")));
        let is_link = identity != parent.join(folder.file_name().unwrap_or_default());
        if is_link && !self.added.contains(&identity) {
            let message = format!("{} is a link to a folder, and is skipped", folder.display());
            let warning = Diagnostic::warning(codes::LINKED_FOLDER, message)
                .with_help("name it as well, to take its maps in");
            self.links.insert(identity, warning.clone());
            self.diagnostics.push(warning);
        }
        !is_link
    }

    fn unreadable(&mut self, folder: &Path, cause: &io::Error) {
        let message = format!("cannot read {}: {cause}", folder.display());
        self.diagnostics.push(Diagnostic::error(codes::UNREADABLE_FILE, message));
    }
}

fn is_no_folder(cause: &io::Error) -> bool {
    matches!(cause.kind(), ErrorKind::NotADirectory | ErrorKind::NotFound)
}

impl fmt::Debug for MapFinder<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("MapFinder")
            .field("maps", &self.maps)
            .field("diagnostics", &self.diagnostics)
            .finish_non_exhaustive()
    }
}
