//! The parts of a `.tiled-project` file that bear on automapping.

use std::path::{Path, PathBuf};

use mapwright_source::__support::normalize_path;
use mapwright_source::{Diagnostic, Error, Files, Location, Source};
use serde_json::Value as Json;

use super::{MAX_BYTES, has_extension};
use crate::codes;
use crate::dialect::tiles::ClassMatchTypes;

#[derive(Debug)]
pub(crate) struct Project {
    pub manifest: Option<PathBuf>,
    pub classes: ClassMatchTypes,
}

/// The project file in the folder of `file`, or in the nearest folder above it that has one.
pub(super) fn locate(files: &dyn Files, file: &Path) -> Option<PathBuf> {
    let start = normalize_path(file.parent().unwrap_or(Path::new("")));
    // Going up by `..` keeps a relative path relative, so that messages stay short.
    let depth = files.absolute(&start).ancestors().count();
    let folders =
        std::iter::successors(Some(start), |folder| Some(normalize_path(&folder.join(".."))));
    folders.take(depth).find_map(|folder| {
        files.list(&folder).ok()?.into_iter().find(|path| has_extension(path, "tiled-project"))
    })
}

impl Project {
    pub(crate) fn find(files: &dyn Files, file: &Path) -> Result<Option<Self>, Error> {
        locate(files, file).map(|path| Self::read(files, &path)).transpose()
    }

    pub(crate) fn read(files: &dyn Files, path: &Path) -> Result<Self, Error> {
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
            manifest: manifest.map(|name| files.resolve(path, name)),
            classes: classes.collect(),
        })
    }
}
