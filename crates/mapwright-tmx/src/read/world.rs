//! Reading a world, and finding its maps.

use std::path::Path;
use std::sync::Arc;

use mapwright_source::__support::{locate, normalize_path};
use mapwright_source::{Error, Source};
use rustc_hash::FxHashSet;

use super::Loader;
use super::attributes::{optional, required};
use crate::codes;
use crate::file_format::FileFormat;
use crate::format::Format;
use crate::paths::BaseFile;
use crate::tree::Element;
use crate::world::{World, WorldMap, WorldPattern};

impl Loader<'_> {
    /// Reads a `.world` file, and applies its patterns to the files in its folder. Its maps are
    /// not read.
    ///
    /// # Errors
    ///
    /// If the file is missing, damaged, past a limit or not a world, or if it has patterns and
    /// its folder cannot be listed.
    pub fn world(&mut self, path: impl AsRef<Path>) -> Result<World, Error> {
        self.read_world(path.as_ref())
    }

    fn read_world(&self, path: &Path) -> Result<World, Error> {
        let source = self.source(path)?;
        if Format::of_text(source.text()) != Format::Json {
            return Err(source
                .error(0..1, codes::WRONG_KIND_OF_FILE, "a world is a JSON file")
                .into());
        }
        let root = self.tree(&source, "world", &mut Vec::new())?;
        let mut maps = Vec::new();
        for entry in root.all("worldmap") {
            let number =
                |name| optional::<i32>(&source, entry, name).map(Option::unwrap_or_default);
            let size = optional(&source, entry, "width")?.zip(optional(&source, entry, "height")?);
            maps.push(WorldMap {
                path: self.files.resolve(path, &required::<String>(&source, entry, "fileName")?),
                position: (number("x")?, number("y")?),
                size: size.filter(|&size| size != (0, 0)),
            });
        }
        if root.child("pattern").is_some() {
            self.add_matching_maps(&source, &root, &mut maps)?;
        }
        let file = FileFormat::of(&source, &root);
        Ok(World { xml: Arc::new(root), maps, base: BaseFile::new(self.files, path), file })
    }

    fn add_matching_maps(
        &self,
        source: &Source,
        root: &Element,
        maps: &mut Vec<WorldMap>,
    ) -> Result<(), Error> {
        let folder = source.path().parent().unwrap_or(Path::new(""));
        let names = self.files.list(folder).map_err(|cause| {
            let message = format!("cannot list the folder for the world's patterns: {cause}");
            Error::from(source.error(root.span(), codes::INVALID_WORLD, message)).with_cause(cause)
        })?;
        let mut placed: FxHashSet<_> = maps.iter().map(|map| normalize_path(&map.path)).collect();
        for element in root.all("pattern") {
            for name in ["multiplierX", "multiplierY", "offsetX", "offsetY"] {
                optional::<i32>(source, element, name)?;
            }
            let here =
                |error: Error| error.map_diagnostics(|found| locate(found, source, element.span()));
            let pattern = WorldPattern::read(element);
            let regex = pattern.compile().map_err(here)?;
            for path in &names {
                let found = pattern.place(&regex, path).map_err(here)?;
                maps.extend(found.filter(|map| placed.insert(map.path.clone())));
            }
        }
        Ok(())
    }
}
