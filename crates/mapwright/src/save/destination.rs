//! What a write to a path would reach.

use std::fs;
use std::path::{Component, Path, PathBuf, Prefix};

use mapwright_source::{DiskFiles, Files};

/// Whether `path` is a pipe, a device or an open descriptor: `/dev/null`, `/dev/stdout`, or `NUL` on
/// Windows.
///
/// What is saved there lies in no folder, so a map's relative paths are best left as they are.
pub fn is_stream(path: impl AsRef<Path>) -> bool {
    let path = path.as_ref();
    let is_special = fs::metadata(path).is_ok_and(|facts| !facts.is_file() && !facts.is_dir());
    is_special || is_windows_device(path) || links(path).any(|step| is_descriptor(&step))
}

/// The identity of the file that a write to `path` would reach, even through a link to a file that
/// does not exist yet.
pub(super) fn target(path: &Path) -> PathBuf {
    DiskFiles.identity(links(path).last().as_deref().unwrap_or(path))
}

/// `path`, and each path that following it as a link leads to.
fn links(path: &Path) -> impl Iterator<Item = PathBuf> {
    // Linux gives up after as many.
    const MOST_LINKS: usize = 40;
    let follow = |link: &PathBuf| Some(link.with_file_name(fs::read_link(link).ok()?));
    std::iter::successors(Some(path.to_owned()), follow).take(MOST_LINKS)
}

/// An open descriptor may lead to an ordinary file, which its owner goes on writing to. Replacing
/// that file would lose all that follows.
fn is_descriptor(path: &Path) -> bool {
    let Some(folder) = path.parent() else { return false };
    folder == Path::new("/dev/fd") || (folder.starts_with("/proc") && folder.ends_with("fd"))
}

/// Windows spells `NUL` and `CON` in full as `\\.\NUL` and `\\.\CON`.
fn is_windows_device(path: &Path) -> bool {
    if !cfg!(windows) {
        return false;
    }
    let Ok(whole) = std::path::absolute(path) else { return false };
    let Some(Component::Prefix(prefix)) = whole.components().next() else { return false };
    // `\\.\C:\town.tmx` is an ordinary file.
    matches!(prefix.kind(), Prefix::DeviceNS(name) if !name.as_encoded_bytes().ends_with(b":"))
}
