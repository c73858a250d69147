//! Finding a map's rules, and reading the lists that name them.

pub(crate) mod filter;
pub(crate) mod list;
pub(crate) mod project;

use std::path::{Path, PathBuf};

use mapwright_source::{Diagnostic, Error, Files, Source};

use crate::codes;
use crate::dialect::TILEZED_MANIFEST;
use project::Projects;

const COMMON_NAME: &str = "rules.txt";

/// Far more than any list or project file needs.
const MAX_BYTES: u64 = 1 << 24;

pub(crate) fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|found| found.eq_ignore_ascii_case(extension))
}

fn is_comment(line: &str) -> bool {
    line.is_empty() || line.starts_with('#') || line.starts_with("//")
}

/// WorldEd's terrain definitions are also kept in a `Rules.txt`.
fn is_worlded(text: &str) -> bool {
    const STARTS: [&str; 6] = ["alias {", "rule {", "name =", "tiles =", "color =", "when ="];
    let lines = text.split(['\r', '\n']).map(|line| line.trim().to_lowercase());
    let mut lines = lines
        .filter(|line| !is_comment(line) && !line.ends_with(".tmx") && !line.ends_with(".txt"));
    lines.any(|line| {
        (line.starts_with("version") && line.contains('='))
            || matches!(&*line, "alias" | "rule" | "{" | "}")
            || STARTS.iter().any(|start| line.starts_with(start))
    })
}

/// The manifest beside `map`, or else the one that its Tiled project names.
pub(crate) fn find(files: &dyn Files, map: &Path, projects: &Projects) -> Result<PathBuf, Error> {
    let names = [TILEZED_MANIFEST, COMMON_NAME];
    let candidates = names.map(|name| files.resolve(map, name));
    let none = |help: String| {
        let message = format!(
            "there is no {TILEZED_MANIFEST} or {COMMON_NAME} with automapping rules beside the map"
        );
        let problem = Diagnostic::error(codes::NO_MANIFEST, message).with_file(map).with_help(help);
        candidates.iter().fold(Error::from(problem), Error::with_missing_file)
    };
    let mut help = "create one that lists the rule maps, one on each line".to_owned();
    for (path, name) in candidates.iter().zip(names) {
        let list = match Source::read(files, path, MAX_BYTES) {
            Ok(list) => list,
            Err(error) if error.missing_files().is_empty() => return Err(error),
            Err(_) => match files.in_other_case(path) {
                Some(twin) => Source::read(files, twin, MAX_BYTES)?,
                None => continue,
            },
        };
        if name == COMMON_NAME && is_worlded(list.text()) {
            help = worlded_hint(list.path());
        } else if list.path() == path {
            return Ok(path.clone());
        } else {
            // On Windows this is the list, so no other may run in its place.
            return Err(none(format!("{} exists: the letter case differs", list.path().display())));
        }
    }
    let project = projects.find(files, map)?;
    project.and_then(|project| project.manifest.clone()).ok_or_else(|| none(help))
}

fn worlded_hint(path: &Path) -> String {
    format!(
        "{} holds WorldEd's terrain rules: keep it, and list your rule maps in {TILEZED_MANIFEST}",
        path.display()
    )
}
