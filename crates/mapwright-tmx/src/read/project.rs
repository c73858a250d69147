//! Finding the classes of the Tiled project that a JSON file belongs to.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use mapwright_source::__support::normalize_path;
use mapwright_source::Error;

use super::Loader;
use crate::json::read::Classes;
use crate::json::scan::Tape;
use crate::tree::check_size;

impl Loader<'_> {
    /// The classes of the project in the folder of `file`, or in the nearest above it that has one.
    pub(super) fn classes(&self, file: &Path) -> Result<Arc<Classes>, Error> {
        let start = normalize_path(file.parent().unwrap_or(Path::new("")));
        let depth = self.files.absolute(&start).ancestors().count();
        let folders =
            std::iter::successors(Some(start), |folder| Some(normalize_path(&folder.join(".."))));
        let Some(project) = folders.take(depth).find_map(|folder| self.project_in(&folder)) else {
            return Ok(Arc::default());
        };
        self.cache.classes.get_or_read(&project, &mut || {
            let source = self.source(&project)?;
            check_size(&source)?;
            Ok(Arc::new(Classes::of(Tape::of(&source, &self.limits)?.root())))
        })
    }

    fn project_in(&self, folder: &Path) -> Option<PathBuf> {
        // A copy from a Mac has a hidden `._` twin of each file.
        let is_project = |path: &PathBuf| {
            let name = path.file_name().unwrap_or_default().to_string_lossy().to_ascii_lowercase();
            name.ends_with(".tiled-project") && !name.starts_with("._")
        };
        let mut find =
            || Ok(self.files.list(folder).unwrap_or_default().into_iter().find(is_project));
        self.cache.projects.get_or_read(folder, &mut find).ok()?
    }
}
