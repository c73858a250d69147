//! How the files of a map are named: `world.map`, `world_plane2.map`, `world_Dragons_plane2.map`.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use mapwright_source::__support::describe_token;
use mapwright_source::Diagnostic;

use crate::codes;
use crate::limits::MOST_PLANES;

/// The path of one of a map's files, taken apart.
#[derive(Clone)]
pub(crate) struct FileName {
    folder: PathBuf,
    /// Without the plane's suffix.
    stem: OsString,
    plane: u32,
    /// `map` in the letter case that the path has, if it has that extension.
    extension: Option<OsString>,
}

/// `("world", 2)` for `world_plane2`.
pub(crate) fn split_plane_suffix(stem: &str) -> Option<(&str, u32)> {
    let (base, digit) = stem.rsplit_once("_plane").filter(|(_, digit)| digit.len() == 1)?;
    Some((base, digit.parse().ok().filter(|plane| (2..=MOST_PLANES).contains(plane))?))
}

/// A warning if `part` of a map's file name has a character that the map manual rules out.
pub(crate) fn multiplayer_problem(part: &str) -> Option<Diagnostic> {
    // The manual does not list digits, but its own names for planes have them.
    let bad = part.chars().find(|&letter| !letter.is_ascii_alphanumeric() && letter != '_')?;
    let bad = describe_token(bad.encode_utf8(&mut [0; 4]), "");
    let message = format!("a map whose file name has {bad} will not work in multiplayer");
    let problem = Diagnostic::warning(codes::BAD_NAME, message);
    Some(problem.with_help("use only the letters a to z and A to Z, digits and `_`"))
}

impl FileName {
    pub(crate) fn of(path: &Path) -> Self {
        let stem = path.file_stem().unwrap_or("map".as_ref());
        let suffixed = stem.to_str().and_then(split_plane_suffix);
        let (stem, plane) = suffixed.map_or((stem, 1), |(base, plane)| (base.as_ref(), plane));
        Self {
            folder: path.parent().unwrap_or(Path::new("")).to_owned(),
            stem: stem.to_owned(),
            plane,
            extension: path
                .extension()
                .filter(|end| end.eq_ignore_ascii_case("map"))
                .map(Into::into),
        }
    }

    pub(crate) fn plane(&self) -> u32 {
        self.plane
    }

    pub(crate) fn is_map(&self) -> bool {
        self.extension.is_some()
    }

    /// The name that the map has after the theme `name`.
    pub(crate) fn themed(mut self, name: &str) -> Self {
        self.stem.push(format!("_{name}"));
        Self { extension: None, ..self }
    }

    pub(crate) fn of_plane(&self, plane: u32) -> PathBuf {
        let mut name = self.stem.clone();
        if plane > 1 {
            name.push(format!("_plane{plane}"));
        }
        name.push(".");
        name.push(self.extension.as_deref().unwrap_or("map".as_ref()));
        self.folder.join(name)
    }
}
