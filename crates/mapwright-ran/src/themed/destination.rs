//! What the game would make of the files in the place where they are to be saved.

use std::path::Path;

use mapwright_source::{Diagnostic, Error, Files};

use super::{MapFile, ThemedMap};
use crate::codes;
use crate::limits::MOST_PLANES;
use crate::map::{FileName, multiplayer_problem};
use crate::terrain::GameVersion;

impl ThemedMap {
    /// Looks in `files` at the place for `outputs`, which are this map's [files](Self::to_files).
    /// Call it before saving them. It returns a warning if their name does not suit multiplayer.
    ///
    /// ```
    /// use mapwright_ran::{Map, MemoryFiles, Options, Theme};
    ///
    /// let map = Map::parse("#domversion 600\n#terrain 1 0")?;
    /// let themed = Theme::parse("#Lab = {1}")?.apply(&map, &Options::default())?;
    /// let folder = MemoryFiles::new().with("game_plane2.map", "#terrain 1 4096");
    /// let refused = themed.check_destination(&folder, &themed.to_files_at("game.map")?);
    /// assert_eq!(refused.unwrap_err().code(), "stale-plane");
    /// # Ok::<(), mapwright_ran::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// `stale-plane` for each file there that is named like a further plane. The game would load it
    /// as part of this map.
    pub fn check_destination(
        &self,
        files: &dyn Files,
        outputs: &[MapFile],
    ) -> Result<Vec<Diagnostic>, Error> {
        let Some(path) = outputs.first().map(MapFile::path) else { return Ok(Vec::new()) };
        let name = FileName::of(path);
        if !name.is_map() {
            return Ok(Vec::new());
        }
        let mut found = Vec::new();
        if self.version >= GameVersion::Dominions6 && name.plane() == 1 {
            let entries = files.list(path.parent().unwrap_or(Path::new(""))).unwrap_or_default();
            for number in (1..=MOST_PLANES).skip(outputs.len()) {
                let plane = name.of_plane(number);
                let stale = entries.iter().filter(|entry| has_same_name(entry, &plane));
                found.extend(stale.map(|entry| stale_plane(entry, path)));
            }
        }
        // The theme has a warning of its own about its part of the name.
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        let problem = multiplayer_problem(&stem.replace(self.theme.name(), ""));
        found.extend(problem.map(|problem| problem.with_file(path)));
        mapwright_source::__support::check(found)
    }
}

/// Letter case is ignored, as it is where most people play.
fn has_same_name(one: &Path, other: &Path) -> bool {
    one.file_name()
        .zip(other.file_name())
        .is_some_and(|(one, other)| one.eq_ignore_ascii_case(other))
}

fn stale_plane(plane: &Path, map: &Path) -> Diagnostic {
    let message = format!(
        "the game would join {}, a plane of another map, to {}",
        plane.display(),
        map.display()
    );
    Diagnostic::error(codes::STALE_PLANE, message)
        .with_help("delete or move that plane, or give the new map another name")
}
