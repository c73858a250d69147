//! The temporary files and new folders of a job, which must not outlive a failure.

use std::collections::BTreeSet;
use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

#[derive(Debug, Default)]
pub(super) struct Scratch {
    files: BTreeSet<PathBuf>,
    /// Each comes after its parent.
    folders: Vec<PathBuf>,
    names_tried: u64,
    is_abandoned: bool,
}

impl Scratch {
    /// Has `create` make a hidden file beside `target`, on the same file system. It must fail if the
    /// name is taken.
    pub(super) fn create_beside<T>(
        &mut self,
        target: &Path,
        create: impl Fn(&Path) -> io::Result<T>,
    ) -> io::Result<(PathBuf, T)> {
        self.check_not_abandoned()?;
        loop {
            self.names_tried += 1;
            let name = format!(".mapwright-{}-{}", std::process::id(), self.names_tried);
            let path = target.with_file_name(name);
            match create(&path) {
                Ok(created) => {
                    self.files.insert(path.clone());
                    return Ok((path, created));
                }
                Err(cause) if cause.kind() == ErrorKind::AlreadyExists => {}
                Err(cause) => return Err(cause),
            }
        }
    }

    pub(super) fn create_folder(&mut self, path: &Path) -> io::Result<()> {
        self.check_not_abandoned()?;
        let is_new = |folder: &&Path| !folder.as_os_str().is_empty() && !folder.exists();
        let new: Vec<&Path> = path.ancestors().take_while(is_new).collect();
        self.folders.extend(new.into_iter().rev().map(Path::to_owned));
        fs::create_dir_all(path)
    }

    /// Stops looking after a file, which has been renamed or must stay.
    pub(super) fn release(&mut self, path: &Path) {
        self.files.remove(path);
    }

    /// Removes a file, unless it has been released.
    pub(super) fn discard(&mut self, path: &Path) {
        if self.files.remove(path) {
            // If this fails, a hidden file stays, and no result is the worse for it.
            let _ = fs::remove_file(path);
        }
    }

    /// Removes every file, and the folders that nothing was saved in. No more can be made.
    pub(super) fn abandon(&mut self) {
        self.is_abandoned = true;
        for file in std::mem::take(&mut self.files) {
            let _ = fs::remove_file(file);
        }
        for folder in self.folders.drain(..).rev() {
            // This refuses a folder that is not empty.
            let _ = fs::remove_dir(folder);
        }
    }

    pub(super) fn check_not_abandoned(&self) -> io::Result<()> {
        if self.is_abandoned {
            return Err(io::Error::new(ErrorKind::Interrupted, "the work was abandoned"));
        }
        Ok(())
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        self.abandon();
    }
}
