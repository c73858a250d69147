//! Keeping relative paths right when they move to another file.
//!
//! A reference is resolved by its spelling alone, as Tiled does it: `..` undoes the folder before
//! it, even if that is a link. So the way from a file to a target must follow the spelling of both.
//! Only the folder in which the two meet is found by identity, which keeps the way short when one
//! of them was reached through a link or in another letter case.

use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use mapwright_source::__support::{normalize_path, relative_path};
use mapwright_source::{DiskFiles, Files, MemoryFiles};

use crate::properties::Value;
use crate::tree::Element;

/// A file that holds relative paths. By default, one in the working folder that has no name yet.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct BaseFile {
    /// As the caller spelt it.
    pub path: PathBuf,
    pub identity: PathBuf,
    /// As [`Files::absolute`] spells it.
    folder: PathBuf,
    /// `folder` and the folders around it, innermost first, while their identities differ.
    aliases: Vec<Alias>,
}

#[derive(Clone, Debug, PartialEq)]
struct Alias {
    spelt: PathBuf,
    identity: PathBuf,
}

impl BaseFile {
    pub(crate) fn new(files: &dyn Files, path: &Path) -> Arc<Self> {
        let folder = files.absolute(path.parent().unwrap_or(Path::new("")));
        let identity = files.identity(path);
        let mut aliases = Vec::new();
        // Most paths are their own identity, and then so are their folders.
        if identity.parent() != Some(&folder) {
            let all = folder
                .ancestors()
                .map(|spelt| Alias { spelt: spelt.to_owned(), identity: files.identity(spelt) });
            aliases.extend(all.take_while(|alias| alias.spelt != alias.identity));
        }
        Arc::new(Self { path: path.to_owned(), identity, folder, aliases })
    }

    /// Calls `work` with the store in which to look up a new path for this file, when the caller
    /// names none: the disk, unless the file came from a store without a working folder.
    pub(crate) fn with_own_store(&self, work: &mut dyn FnMut(&dyn Files)) {
        if self.folder.is_absolute() { work(&DiskFiles) } else { work(&MemoryFiles::new()) }
    }

    /// The identity of `path`, as far as the folders around this file tell.
    fn identify(&self, path: &Path) -> PathBuf {
        let through =
            |alias: &Alias| Some(alias.identity.join(path.strip_prefix(&alias.spelt).ok()?));
        self.aliases.iter().find_map(through).unwrap_or_else(|| path.to_owned())
    }
}

/// Rewrites paths that are written in one file for use in another.
pub(crate) struct Rebase<'a> {
    from: &'a BaseFile,
    to: &'a BaseFile,
    from_folder: PathBuf,
    to_folder: PathBuf,
    pub is_same_folder: bool,
}

impl<'a> Rebase<'a> {
    pub(crate) fn new(from: &'a BaseFile, to: &'a BaseFile) -> Self {
        // Only the working folder can relate a relative path to an absolute one, or say what the
        // folders are called that a path climbs out of.
        let climbs = to.folder.components().next() == Some(Component::ParentDir);
        let needs_working_folder = climbs || from.folder.has_root() != to.folder.has_root();
        let [from_folder, to_folder] = [&from.folder, &to.folder].map(|folder| {
            if needs_working_folder { DiskFiles.absolute(folder) } else { folder.clone() }
        });
        let is_same_folder =
            from_folder == to_folder || from.identify(&from_folder) == to.identify(&to_folder);
        Self { from, to, from_folder, to_folder, is_same_folder }
    }

    /// The way from the new file to the old one.
    pub(crate) fn way_to_file(&self) -> String {
        let spelt = self.from.path.to_string_lossy();
        if is_built_in(&spelt) {
            return spelt.into_owned();
        }
        self.way_to(Path::new(self.from.path.file_name().unwrap_or_default()))
    }

    /// The way from the new file to what `path` meant in the old one.
    pub(crate) fn way_to(&self, path: &Path) -> String {
        let target = normalize_path(&self.from_folder.join(path));
        let way = relative_path(&self.to_folder, &self.respelt(&target))
            .or_else(|| relative_path(&DiskFiles.absolute(&self.to_folder), &target));
        way.unwrap_or_else(|| target.to_string_lossy().replace('\\', "/"))
    }

    /// `target`, with the innermost folder that it shares with the new file spelt as there.
    fn respelt(&self, target: &Path) -> PathBuf {
        if self.from.aliases.is_empty() && self.to.aliases.is_empty() {
            return target.to_owned();
        }
        for outer in target.ancestors() {
            let identity = self.from.identify(outer);
            let is_same = |folder: &&Path| *folder == outer || self.to.identify(folder) == identity;
            if let Some(shared) = self.to_folder.ancestors().find(is_same) {
                return shared.join(target.strip_prefix(outer).unwrap_or(target));
            }
        }
        target.to_owned()
    }

    /// What to write for `path` in the new file. Absolute paths and URLs stay as they are.
    pub(crate) fn reference(&self, path: &str) -> String {
        let has_scheme =
            path.split_once(':').is_some_and(|(start, _)| !start.contains(['/', '\\']));
        if path.is_empty() || has_scheme || path.starts_with(['/', '\\']) {
            return path.to_owned();
        }
        let way = self.way_to(Path::new(&path.replace('\\', "/")));
        // An empty path would mean that none is set.
        if way.is_empty() { ".".to_owned() } else { way }
    }

    /// Rewrites every path in a tree.
    pub(crate) fn tree(&self, tree: &mut Arc<Element>) {
        if !self.is_same_folder {
            Element::rewrite(tree, &|element| self.element(element));
        }
    }

    fn element(&self, element: &Element) -> Option<Element> {
        let attribute = match element.name() {
            "tileset" | "image" => "source",
            "object" if is_lot(element) => "type",
            "object" => "template",
            "export" => "target",
            "worldmap" => "fileName",
            "rules-file" | "blends-file" => "file",
            "property" | "item" if element.get("type") == Some("file") => "value",
            _ => return None,
        };
        if let Some(path) = element.get(attribute) {
            return Some(element.clone().with(attribute, self.reference(path)));
        }
        // A property can also have its value as its text.
        if attribute != "value" || element.text().is_empty() {
            return None;
        }
        let mut property = element.clone();
        property.set_text(&self.reference(&element.text()));
        Some(property)
    }

    /// Rewrites every path in the value of a property.
    pub(crate) fn value(&self, value: &mut Value) {
        match value {
            _ if self.is_same_folder => {}
            Value::File(path) => *path = self.reference(path),
            Value::Class(parts) | Value::List(parts) => {
                for part in parts {
                    self.value(&mut part.value);
                }
            }
            _ => {}
        }
    }
}

/// TileZed places a building or a map as an object named `lot`, whose type is the file.
fn is_lot(object: &Element) -> bool {
    let is_file = |kind: &str| kind.ends_with(".tbx") || kind.ends_with(".tmx");
    object.get("name") == Some("lot") && object.get("type").is_some_and(is_file)
}

/// Tiled names its own resources `:/name`.
pub(crate) fn is_built_in(path: &str) -> bool {
    path.starts_with(":/")
}
