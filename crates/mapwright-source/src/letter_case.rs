//! Finding the file that Windows would have opened for a path in the wrong letter case.

use std::io;
use std::path::{Path, PathBuf};

/// The entries of a folder, as [`Files::list`](crate::Files::list) gives them.
type List<'a> = &'a dyn Fn(&Path) -> io::Result<Vec<PathBuf>>;

/// `path` as the store spells it, if it is there in any letter case. Among several, the exact name
/// wins, and else the first.
///
/// It starts at the file's own folder, and goes up only while folders are missing. Starting at the
/// top would list the folder that holds a thousand others once for each of them.
pub(crate) fn stored_spelling(list: List, path: &Path) -> Option<PathBuf> {
    // The names still to be found, the outermost last.
    let mut names = Vec::new();
    let mut folder = path;
    let mut entries = Vec::new();
    // A store in memory lists a missing folder as an empty one.
    while entries.is_empty() {
        names.push(folder.file_name()?);
        folder = folder.parent()?;
        entries = list(folder).unwrap_or_default();
    }
    loop {
        let name = names.pop()?;
        let folded = name.to_string_lossy().to_lowercase();
        let is_alike = |entry: &&PathBuf| {
            entry.file_name().is_some_and(|other| other.to_string_lossy().to_lowercase() == folded)
        };
        let exact = entries.iter().find(|entry| entry.file_name() == Some(name));
        let found = exact.or_else(|| entries.iter().find(is_alike))?;
        if names.is_empty() {
            return Some(found.clone());
        }
        entries = list(found).ok()?;
    }
}
