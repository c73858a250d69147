//! The parts of a `.tiled-project` file that bear on automapping.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use mapwright_source::__support::normalize_path;
use mapwright_source::{Diagnostic, Error, Files, Location, Source};
use serde_json::Value as Json;

use super::{MAX_BYTES, has_extension};
use crate::codes;
use crate::dialect::tiles::ClassMatchTypes;
use crate::memo::Memo;

#[derive(Debug)]
pub(crate) struct Project {
    pub path: PathBuf,
    pub manifest: Option<PathBuf>,
    pub classes: ClassMatchTypes,
}

/// Finds and reads project files, each folder and each file once.
#[derive(Default)]
pub(crate) struct Projects {
    in_folder: Memo<PathBuf, Option<PathBuf>>,
    read: Memo<PathBuf, Result<Arc<Project>, Error>>,
}

impl Projects {
    /// The project in the folder of `file`, or in the nearest folder above it that has one.
    pub(crate) fn find(
        &self,
        files: &dyn Files,
        file: &Path,
    ) -> Result<Option<Arc<Project>>, Error> {
        let mut folder = normalize_path(file.parent().unwrap_or(Path::new("")));
        for _ in files.absolute(&folder).ancestors() {
            let search = || files.list(&folder).ok()?.into_iter().find(|path| is_project(path));
            if let Some(path) = self.in_folder.get_or_make(folder.clone(), search) {
                return self.read(files, &path).map(Some);
            }
            // Going up by `..` keeps a relative path relative, so that messages stay short.
            folder = normalize_path(&folder.join(".."));
        }
        Ok(None)
    }

    pub(crate) fn read(&self, files: &dyn Files, path: &Path) -> Result<Arc<Project>, Error> {
        self.read.get_or_make(path.to_owned(), || Project::read(files, path).map(Arc::new))
    }
}

fn is_project(path: &Path) -> bool {
    // On other systems' disks, and in archives, macOS gives each file a twin for its attributes.
    let is_twin = path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"._"));
    has_extension(path, "tiled-project") && !is_twin
}

impl Project {
    fn read(files: &dyn Files, path: &Path) -> Result<Self, Error> {
        let source = Source::read(files, path, MAX_BYTES)?;
        let json: Json = serde_json::from_str(source.text()).map_err(|cause| {
            let line =
                source.text().lines().nth(cause.line().saturating_sub(1)).unwrap_or_default();
            let column = cause.column().saturating_sub(1)..cause.column();
            Diagnostic::error(codes::MALFORMED_JSON, format!("malformed JSON: {cause}"))
                .with_file(path)
                .with_location(Location::new(cause.line().max(1), line, column))
        })?;
        let manifest = json["automappingRulesFile"].as_str().filter(|name| !name.is_empty());
        let types = json["propertyTypes"].as_array().into_iter().flatten();
        let classes = types.filter_map(|class| {
            let member =
                class["members"].as_array()?.iter().find(|member| member["name"] == "MatchType")?;
            Some((class["name"].as_str()?.to_owned(), member["value"].as_str()?.to_owned()))
        });
        Ok(Self {
            path: path.to_owned(),
            manifest: manifest.map(|name| files.resolve(path, name)),
            classes: classes.collect(),
        })
    }
}
