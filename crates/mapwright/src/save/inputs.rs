//! The files that a job has read, and how they were then.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use mapwright_source::Error;

use super::failure;

/// What tells one saved version of a file from the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Stamp {
    length: u64,
    modified: Option<SystemTime>,
    /// File times are coarse, but a save by renaming gives another inode.
    #[cfg(unix)]
    inode: u64,
}

impl Stamp {
    /// `None` unless `path` is an ordinary file.
    pub(super) fn of(path: &Path) -> Option<Self> {
        let facts = fs::metadata(path).ok().filter(fs::Metadata::is_file)?;
        Some(Self {
            length: facts.len(),
            modified: facts.modified().ok(),
            #[cfg(unix)]
            inode: std::os::unix::fs::MetadataExt::ino(&facts),
        })
    }
}

#[derive(Debug)]
struct Input {
    /// As the reader spelt it.
    path: PathBuf,
    stamp: Stamp,
}

/// Every key is a file's identity.
#[derive(Debug, Default)]
pub(super) struct Inputs {
    read: BTreeMap<PathBuf, Input>,
    replaceable: BTreeSet<PathBuf>,
}

impl Inputs {
    /// The first reading counts, since part of the result may come from it.
    pub(super) fn record(&mut self, identity: PathBuf, path: &Path, stamp: Stamp) {
        self.read.entry(identity).or_insert_with(|| Input { path: path.to_owned(), stamp });
    }

    pub(super) fn allow_replacing(&mut self, identity: PathBuf) {
        self.replaceable.insert(identity);
    }

    /// Notes that the job itself has replaced a file.
    pub(super) fn forget(&mut self, identity: &Path) {
        self.read.remove(identity);
    }

    /// Fails if the output `path`, which is the file `identity`, would destroy an input.
    pub(super) fn check_output(&self, identity: &Path, path: &Path) -> Result<(), Error> {
        match self.read.get(identity) {
            Some(input) if !self.replaceable.contains(identity) => {
                Err(failure::output_is_input(path, &input.path))
            }
            _ => Ok(()),
        }
    }

    /// Fails if this file was read, and has been saved by someone else since.
    pub(super) fn check_unchanged(&self, identity: &Path) -> Result<(), Error> {
        match self.read.get(identity) {
            Some(input) if Stamp::of(identity) != Some(input.stamp) => {
                Err(failure::input_changed(&input.path))
            }
            _ => Ok(()),
        }
    }

    pub(super) fn check_all_unchanged(&self) -> Result<(), Error> {
        self.read.keys().try_for_each(|identity| self.check_unchanged(identity))
    }
}
