//! What loads can share: a thousand lists may name the same rule maps, below the same project.

use std::path::{Path, PathBuf};

use mapwright_source::__support::check;
use mapwright_source::{Diagnostic, Error, Files};
use mapwright_tmx::{Cache, Image, Loader, Map};

use crate::codes;
use crate::dialect::Dialect;
use crate::dialect::signs::Signs;
use crate::dialect::tiles::ClassMatchTypes;
use crate::limits::Limits;
use crate::manifest::project::Projects;
use crate::memo::Memo;
use crate::rule_map::RuleMap;
use crate::tileset_pool::Environment;

/// It serves one store of files and one set of limits.
///
/// The keys are paths as they are spelt, and not identities. A file's own relative paths follow its
/// spelling, so otherwise a result could depend on which list was loaded first.
#[derive(Default)]
pub(crate) struct Memory {
    pub projects: Projects,
    pub tilesets: Cache,
    maps: Memo<PathBuf, Result<MapFile, Error>>,
    signs: Memo<PathBuf, Option<Signs>>,
    compiled: Memo<(PathBuf, Dialect, ClassMatchTypes), Result<Compiled, Error>>,
}

/// A rule map as it was read.
#[derive(Clone)]
struct MapFile {
    map: Map,
    /// Names the tilesets and templates that it uses, and had to be read without.
    missing: Option<Error>,
}

/// A rule map, and what is wrong with it although the other rule maps could run.
#[derive(Clone)]
pub(super) struct Compiled {
    pub rule_map: RuleMap,
    pub fault: Option<Error>,
}

/// Reads and compiles each rule map once, however often it is listed.
pub(super) struct RuleMapFiles<'a> {
    pub files: &'a dyn Files,
    pub limits: &'a Limits,
    pub memory: &'a Memory,
}

impl RuleMapFiles<'_> {
    /// `None` if it cannot be read.
    pub(super) fn signs(&self, path: &Path) -> Option<Signs> {
        let find = || self.read(path).ok().map(|file| Signs::of_rule_map(&file.map));
        self.memory.signs.get_or_make(path.to_owned(), find)
    }

    /// Fails if it cannot be read.
    pub(super) fn compile(
        &self,
        path: &Path,
        environment: &Environment,
    ) -> Result<Compiled, Error> {
        let key = (path.to_owned(), environment.dialect, environment.classes.clone());
        self.memory.compiled.get_or_make(key, || {
            let MapFile { map, missing } = self.read(path)?;
            let lacking = match &missing {
                Some(error) => error.diagnostics().to_vec(),
                None => missing_file_warnings(&map),
            };
            let mut rule_map = RuleMap::compile(map.clone(), environment);
            self.name_twins_of_images(&map, &mut rule_map.diagnostics);
            let invalid = check(rule_map.diagnostics.clone()).err();
            let invalid = invalid.map(|error| with_missing_images(error, &map));
            rule_map.diagnostics.splice(0..0, lacking);
            Ok(Compiled {
                rule_map,
                fault: missing.into_iter().chain(invalid).reduce(Error::merge),
            })
        })
    }

    /// Compiling has no files, and so cannot tell that an image is missing only for its letter case.
    fn name_twins_of_images(&self, map: &Map, diagnostics: &mut [Diagnostic]) {
        for path in missing_images(map) {
            let start = format!("cannot find {},", path.display());
            for found in &mut *diagnostics {
                if found.code() == codes::MISSING_IMAGE
                    && found.message().contains(&start)
                    && let Some(twin) = self.files.in_other_case(path)
                {
                    let help = format!("{} exists: the letter case differs", twin.display());
                    *found = found.clone().with_help(help);
                }
            }
        }
    }

    fn read(&self, path: &Path) -> Result<MapFile, Error> {
        self.memory.maps.get_or_make(path.to_owned(), || {
            let mut loader = Loader::new(self.files)
                .limits(self.limits.maps.clone())
                .cache(self.memory.tilesets.clone())
                .allow_unused_missing(true);
            match loader.map(path) {
                Ok(map) => Ok(MapFile { map, missing: None }),
                // The editors use a rule map without the files that it lacks.
                Err(error) if error.code() == codes::MISSING_FILE => {
                    Ok(MapFile { map: loader.allow_missing(true).map(path)?, missing: Some(error) })
                }
                Err(error) => Err(error),
            }
        })
    }
}

fn missing_file_warnings(map: &Map) -> Vec<Diagnostic> {
    map.warnings().iter().filter(|found| found.code() == codes::MISSING_FILE).cloned().collect()
}

fn missing_images(map: &Map) -> impl Iterator<Item = &Path> {
    let images = map.tilesets().filter_map(|(_, tileset)| tileset.image());
    images.filter(|image| image.is_missing()).filter_map(Image::path)
}

/// If images are among the causes, names them for a caller that can fetch them.
fn with_missing_images(error: Error, map: &Map) -> Error {
    if error.diagnostics().iter().all(|found| found.code() != codes::MISSING_IMAGE) {
        return error;
    }
    missing_images(map).fold(error, Error::with_missing_file)
}
