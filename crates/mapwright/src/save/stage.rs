//! Writing a file aside, ready to take the place of its destination.

use std::fs::{self, File, Metadata};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use mapwright_source::Error;

use super::disk::Disk;
use super::failure;

/// Whether an existing file with other content may be replaced.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Replace {
    /// It may, as when the user has named the file.
    Yes,
    /// It may not, as when the tool has chosen the name.
    No,
}

impl Replace {
    /// [`Yes`](Self::Yes) if it is `allowed`, or else [`No`](Self::No).
    pub fn when(allowed: bool) -> Self {
        if allowed { Self::Yes } else { Self::No }
    }
}

/// A file that has been written aside, and closed.
#[derive(Debug)]
pub(super) struct Staged {
    /// As the caller spelt it.
    pub(super) path: PathBuf,
    pub(super) temporary: PathBuf,
    pub(super) replace: Replace,
}

/// Writes `bytes` beside `target`, which is the file that `path` leads to. Gives `None` if it has
/// that content already.
pub(super) fn stage(
    disk: &Disk,
    path: &Path,
    target: &Path,
    bytes: &[u8],
    replace: Replace,
) -> Result<Option<Staged>, Error> {
    let failed = |cause| failure::cannot_write(path, cause);
    let existing = fs::metadata(target).ok();
    // The identity of `maps/` has lost the slash that says that a folder is meant.
    if existing.as_ref().is_some_and(Metadata::is_dir)
        || path.to_string_lossy().ends_with(std::path::is_separator)
    {
        return Err(failed(ErrorKind::IsADirectory.into()));
    }
    if let Some(facts) = &existing {
        if facts.len() == bytes.len() as u64 && fs::read(target).is_ok_and(|old| old == bytes) {
            return Ok(None);
        }
        if replace == Replace::No {
            return Err(failure::exists(path));
        }
        check_replaceable(target, facts).map_err(failed)?;
    }
    let created = disk.scratch().create_beside(target, |name| File::create_new(name));
    let (temporary, file) = created.map_err(failed)?;
    if let Err(cause) = fill(file, bytes, existing.as_ref()) {
        disk.scratch().discard(&temporary);
        return Err(failed(cause));
    }
    Ok(Some(Staged { path: path.to_owned(), temporary, replace }))
}

fn check_replaceable(target: &Path, facts: &Metadata) -> io::Result<()> {
    if facts.permissions().readonly() {
        return Err(io::Error::new(ErrorKind::PermissionDenied, "the file is read-only"));
    }
    // Windows refuses the rename while another program has the file open. Finding that out now
    // fails this file alone, and not its whole batch.
    if cfg!(windows) {
        File::options().append(true).open(target)?;
    }
    Ok(())
}

fn fill(mut file: File, bytes: &[u8], replaced: Option<&Metadata>) -> io::Result<()> {
    let Some(facts) = replaced else { return file.write_all(bytes) };
    #[cfg(unix)]
    keep_owner(&file, facts);
    file.set_permissions(facts.permissions())?;
    file.write_all(bytes)?;
    // Otherwise a power cut could keep the rename and lose the content.
    file.sync_all()
}

/// Only root may give a file away, but its owner may choose among their groups.
#[cfg(unix)]
fn keep_owner(file: &File, facts: &Metadata) {
    use std::os::unix::fs::{MetadataExt, fchown};

    if fchown(file, Some(facts.uid()), Some(facts.gid())).is_err() {
        let _ = fchown(file, None, Some(facts.gid()));
    }
}
