//! Reading inputs, and the one routine that saves every output.

use std::collections::HashMap;
use std::fs;
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::SystemTime;

use mapwright::source::{Diagnostic, DiskFiles, Error, Files, ImageSize};
use tempfile::NamedTempFile;

/// Whether an existing file with other content may be replaced.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Replace {
    /// The user named the file, or passed `--force`.
    Yes,
    /// We chose the name.
    No,
}

impl Replace {
    pub(crate) fn when(allowed: bool) -> Self {
        if allowed { Self::Yes } else { Self::No }
    }
}

/// The disk as one job sees it. It remembers what the job read, and refuses to save a result
/// whose inputs have changed since.
#[derive(Default)]
pub(crate) struct Disk {
    inputs: Mutex<HashMap<PathBuf, Stamp>>,
}

type Stamp = (u64, Option<SystemTime>);

fn stamp(path: &Path) -> Option<Stamp> {
    let facts = fs::metadata(path).ok().filter(fs::Metadata::is_file)?;
    Some((facts.len(), facts.modified().ok()))
}

impl Files for Disk {
    fn read(&self, path: &Path, max_bytes: u64) -> io::Result<Vec<u8>> {
        if let Some(stamp) = stamp(path) {
            self.inputs().entry(follow_links(path)).or_insert(stamp);
        }
        DiskFiles.read(path, max_bytes)
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<PathBuf>> {
        DiskFiles.list(folder)
    }

    fn image_size(&self, path: &Path) -> ImageSize {
        DiskFiles.image_size(path)
    }
}

enum Staged<'a> {
    Unchanged,
    /// A pipe or device, such as `/dev/stdout`, which cannot be replaced by renaming.
    Stream(&'a [u8]),
    File(NamedTempFile, PathBuf),
}

impl Disk {
    /// Saves one file, whole or not at all. Returns whether it changed.
    pub(crate) fn save(&self, path: &Path, bytes: &[u8], replace: Replace) -> Result<bool, Error> {
        Ok(self.save_all(&[(path, bytes)], replace)? > 0)
    }

    /// Saves files that belong together: none is replaced until all have been written aside.
    /// Returns how many changed.
    pub(crate) fn save_all(
        &self,
        files: &[(&Path, &[u8])],
        replace: Replace,
    ) -> Result<usize, Error> {
        let staged = files.iter().map(|&(path, bytes)| {
            stage(path, bytes, replace).map_err(|cause| cannot_write(path, &cause))
        });
        let staged = staged.collect::<Result<Vec<_>, _>>()?;
        self.check_inputs()?;
        let mut changed = 0;
        for (staged, &(path, _)) in staged.into_iter().zip(files) {
            let written = match staged {
                Staged::Unchanged => continue,
                Staged::Stream(bytes) => fs::write(path, bytes),
                Staged::File(file, target) => {
                    self.inputs().remove(&target);
                    file.persist(target).map(drop).map_err(|failed| failed.error)
                }
            };
            written.map_err(|cause| cannot_write(path, &cause))?;
            changed += 1;
        }
        Ok(changed)
    }

    /// Makes a folder for outputs, with its parents.
    pub(crate) fn create_folder(&self, path: &Path) -> Result<(), Error> {
        fs::create_dir_all(path).map_err(|cause| cannot_write(path, &cause))
    }

    /// Fails if a file that was read has been saved by someone else since.
    pub(crate) fn check_inputs(&self) -> Result<(), Error> {
        let inputs = self.inputs();
        match inputs.iter().find(|&(path, then)| stamp(path).as_ref() != Some(then)) {
            None => Ok(()),
            Some((path, _)) => {
                let message = format!("{} changed while it was being worked on", path.display());
                let problem = Diagnostic::error("input-changed", message);
                Err(problem.with_help("nothing was written; run the command again").into())
            }
        }
    }

    fn inputs(&self) -> MutexGuard<'_, HashMap<PathBuf, Stamp>> {
        self.inputs.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// The file that a write to `path` would reach, even if it does not exist yet.
fn follow_links(path: &Path) -> PathBuf {
    const MOST_LINKS: usize = 40;
    let mut path = path.to_owned();
    for _ in 0..MOST_LINKS {
        let Ok(next) = fs::read_link(&path) else { break };
        path.set_file_name(next);
    }
    fs::canonicalize(&path).unwrap_or(path)
}

fn stage<'a>(path: &Path, bytes: &'a [u8], replace: Replace) -> io::Result<Staged<'a>> {
    let existing = fs::metadata(path).ok();
    if let Some(facts) = &existing {
        if facts.is_dir() {
            return Err(ErrorKind::IsADirectory.into());
        } else if !facts.is_file() {
            return Ok(Staged::Stream(bytes));
        } else if facts.len() == bytes.len() as u64 && fs::read(path).is_ok_and(|old| old == bytes)
        {
            return Ok(Staged::Unchanged);
        } else if replace == Replace::No {
            return Err(ErrorKind::AlreadyExists.into());
        } else if facts.permissions().readonly() {
            return Err(io::Error::new(ErrorKind::PermissionDenied, "the file is read-only"));
        }
    }
    let target = follow_links(path);
    let folder = target.parent().filter(|folder| !folder.as_os_str().is_empty());
    // Opening the file ourselves gives it the usual permissions, not a temporary file's.
    let mut file = tempfile::Builder::new()
        .prefix(".mapwright-")
        .make_in(folder.unwrap_or(Path::new(".")), |name| fs::File::create_new(name))?;
    file.as_file_mut().write_all(bytes)?;
    if let Some(facts) = existing {
        file.as_file().set_permissions(facts.permissions())?;
        file.as_file().sync_all()?;
    }
    Ok(Staged::File(file, target))
}

fn cannot_write(path: &Path, cause: &io::Error) -> Error {
    // Windows reports an open file as a sharing or lock violation, or on a rename as access denied.
    let locked = cfg!(windows) && matches!(cause.raw_os_error(), Some(5 | 32 | 33));
    let help = match cause.kind() {
        _ if locked => "another program may have it open: close it there and try again",
        ErrorKind::ResourceBusy => "another program has it open: close it there and try again",
        ErrorKind::AlreadyExists => "pass --force to replace it, or name another file with -o",
        ErrorKind::NotFound => "its folder does not exist",
        ErrorKind::StorageFull => "the disk is full; any existing file is unchanged",
        _ => "any existing file is unchanged",
    };
    let message = match cause.kind() {
        ErrorKind::AlreadyExists => format!("{} exists with other content", path.display()),
        _ => format!("cannot write {}: {cause}", path.display()),
    };
    Diagnostic::error("cannot-write", message).with_help(help).into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_input_saved_by_someone_else_stops_the_save() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("map");
        fs::write(&path, "old").unwrap();
        let disk = Disk::default();
        disk.read(&path, 100).unwrap();
        fs::write(&path, "theirs").unwrap();
        assert_eq!(disk.save(&path, b"ours", Replace::Yes).unwrap_err().code(), "input-changed");
        assert_eq!(fs::read(&path).unwrap(), b"theirs");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }

    #[test]
    fn one_refused_file_stops_the_whole_group() {
        let folder = tempfile::tempdir().unwrap();
        let (new, taken) = (folder.path().join("new"), folder.path().join("taken"));
        fs::write(&taken, "old").unwrap();
        let disk = Disk::default();
        assert!(disk.save_all(&[(&new, b"a"), (&taken, b"b")], Replace::No).is_err());
        assert!(!new.exists());
        assert!(!disk.save(&taken, b"old", Replace::No).unwrap());
    }

    #[cfg(unix)]
    #[test]
    fn a_link_is_followed_and_permissions_are_kept() {
        use std::os::unix::fs::{PermissionsExt, symlink};
        let folder = tempfile::tempdir().unwrap();
        let (real, link) = (folder.path().join("real"), folder.path().join("link"));
        fs::write(&real, "old").unwrap();
        fs::set_permissions(&real, fs::Permissions::from_mode(0o640)).unwrap();
        symlink("real", &link).unwrap();
        assert!(Disk::default().save(&link, b"new", Replace::Yes).unwrap());
        assert!(link.is_symlink());
        assert_eq!(fs::read(&real).unwrap(), b"new");
        assert_eq!(fs::metadata(&real).unwrap().permissions().mode() & 0o777, 0o640);
    }
}
