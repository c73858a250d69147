//! The files that a result depends on.

use std::path::{Path, PathBuf};

use indexmap::IndexSet;
use mapwright_source::{DiskFiles, Files};
use mapwright_tmx::{Image, Map};

use crate::rule_set::RuleSet;

impl RuleSet {
    /// The files that the rules were read from, each once: lists, the project file, rule maps, and
    /// their tilesets, images and templates. Load the rules again when one of them changes.
    ///
    /// ```
    /// let files = mapwright_automap::RuleSet::open("samples/island/rules.txt")?.files();
    /// assert!(files.iter().any(|file| file.ends_with("terrain.tsx")));
    /// # Ok::<(), mapwright_automap::Error>(())
    /// ```
    pub fn files(&self) -> Vec<PathBuf> {
        self.gather(None)
    }

    /// The [files](Self::files) of the rules, and then those of `map`: all that a run on it has read.
    pub fn files_with(&self, map: &Map) -> Vec<PathBuf> {
        self.gather(Some(map))
    }

    fn gather(&self, target: Option<&Map>) -> Vec<PathBuf> {
        let mut files: IndexSet<_> = self.0.lists.iter().cloned().collect();
        for rule_map in self.rule_maps() {
            match &rule_map.map {
                Some(map) => add_map(map, &mut files),
                // One that could not be read has errors, and a stage built in Rust has no file.
                None if !rule_map.diagnostics().is_empty() => {
                    _ = files.insert(rule_map.path().to_owned())
                }
                None => {}
            }
        }
        if let Some(map) = target {
            add_map(map, &mut files);
        }
        // Maps made in code have no path, and Tiled's own resources are no files.
        files
            .into_iter()
            .filter(|path| path.file_name().is_some() && !path.starts_with(":"))
            .collect()
    }
}

fn add_map(map: &Map, files: &mut IndexSet<PathBuf>) {
    files.insert(map.path().to_owned());
    for (_, tileset) in map.tilesets() {
        // The size of an image says which tiles exist.
        let paths = [tileset.path(), tileset.image().and_then(Image::path)];
        files.extend(paths.into_iter().flatten().map(Path::to_owned));
    }
    for object in map.layers().flat_map(|layer| layer.objects()) {
        // Resolving only joins the two paths.
        files.extend(
            object.attribute("template").map(|template| DiskFiles.resolve(map.path(), &template)),
        );
    }
}
