//! Finding a map's rules, and reading the lists that name them.

pub(crate) mod filter;
pub(crate) mod list;
pub(crate) mod project;

use std::path::{Path, PathBuf};

use mapwright_source::{Diagnostic, Error, Files, Source};

use crate::codes;
use crate::dialect::TILEZED_MANIFEST;
use project::Project;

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
pub(crate) fn find(files: &dyn Files, map: &Path) -> Result<PathBuf, Error> {
    let candidates = [TILEZED_MANIFEST, COMMON_NAME].map(|name| files.resolve(map, name));
    let mut hint = None;
    for (path, name) in candidates.iter().zip([TILEZED_MANIFEST, COMMON_NAME]) {
        match Source::read(files, path, MAX_BYTES) {
            Ok(list) if name == COMMON_NAME && is_worlded(list.text()) => {
                hint = Some(worlded_hint(path))
            }
            Ok(_) => return Ok(path.clone()),
            Err(error) if error.missing_files().is_empty() => return Err(error),
            Err(error) => hint = hint.or(error.primary().help().map(String::from)),
        }
    }
    if let Some(manifest) = Project::find(files, map)?.and_then(|project| project.manifest) {
        return Ok(manifest);
    }
    let beside = files.list(map.parent().unwrap_or(Path::new(""))).unwrap_or_default();
    let named = |path: &&PathBuf| {
        path.file_name().is_some_and(|name| name.eq_ignore_ascii_case(COMMON_NAME))
    };
    let terrain = |path: &&PathBuf| {
        Source::read(files, path, MAX_BYTES).is_ok_and(|list| is_worlded(list.text()))
    };
    let hint = beside.iter().filter(named).find(terrain).map(|path| worlded_hint(path)).or(hint);
    let help =
        hint.unwrap_or_else(|| "create one that lists the rule maps, one on each line".to_owned());
    let message = format!(
        "there is no {TILEZED_MANIFEST} or {COMMON_NAME} with automapping rules beside the map"
    );
    let error =
        Error::from(Diagnostic::error(codes::NO_MANIFEST, message).with_file(map).with_help(help));
    Err(candidates.into_iter().fold(error, Error::with_missing_file))
}

fn worlded_hint(path: &Path) -> String {
    format!(
        "{} holds WorldEd's terrain rules: keep it, and list your rule maps in {TILEZED_MANIFEST}",
        path.display()
    )
}
