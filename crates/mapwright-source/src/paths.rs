//! Path arithmetic that never asks the file system.

use std::path::{Component, Path, PathBuf};

/// `path` without `.` parts, and without `..` parts except at its start.
pub fn normalize_path(path: &Path) -> PathBuf {
    let mut clean = PathBuf::new();
    for part in path.components() {
        match (part, clean.components().next_back()) {
            (Component::CurDir, _) | (Component::ParentDir, Some(Component::RootDir)) => {}
            (Component::ParentDir, Some(Component::Normal(_))) => {
                clean.pop();
            }
            _ => clean.push(part),
        }
    }
    clean
}

/// Whether a path with forward slashes starts at the root of a Windows drive, as `D:/art` does.
pub(crate) fn has_drive_letter(path: &str) -> bool {
    matches!(path.as_bytes(), [letter, b':', b'/', ..] if letter.is_ascii_alphabetic())
}

/// The way from `folder` to `target` with forward slashes, as a file in `folder` would write it.
///
/// `None` if the paths alone do not tell: only one is absolute, they are on different drives, or
/// `folder` climbs higher than `target` does.
pub fn relative_path(folder: &Path, target: &Path) -> Option<String> {
    let (folder, target) = (normalize_path(folder), normalize_path(target));
    let shared = folder.components().zip(target.components()).take_while(|(a, b)| a == b).count();
    let up = folder.components().skip(shared).map(|part| match part {
        Component::Normal(_) => Some(".."),
        _ => None,
    });
    let down = target.components().skip(shared).map(|part| match part {
        Component::Normal(_) | Component::ParentDir => part.as_os_str().to_str(),
        _ => None,
    });
    Some(up.chain(down).collect::<Option<Vec<_>>>()?.join("/"))
}
