//! Saving files that belong together.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::fs::File;
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard};

use mapwright_source::Error;

use super::destination::{self, is_stream};
use super::disk::{Disk, lock};
use super::failure;
use super::stage::{Replace, Staged, stage};
use super::swap::swap_all;

/// Files that are saved all together or not at all.
///
/// Each is written aside and closed as it is [added](Self::add), from any thread, so a batch holds
/// neither their content nor open files. [`commit`](Self::commit) puts them in place. Dropping the
/// batch instead leaves the disk as it was.
///
/// ```
/// use mapwright::save::{Disk, Replace};
/// # let folder = tempfile::tempdir()?;
/// # let world = folder.path().join("world");
///
/// let disk = Disk::new();
/// disk.create_folder(&world)?;
/// let batch = disk.batch();
/// for name in ["north.tmx", "south.tmx"] {
///     batch.add(world.join(name), b"<map/>", Replace::No)?;
/// }
/// assert_eq!(batch.commit()?, 2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Batch<'a> {
    disk: &'a Disk,
    outputs: Mutex<Outputs>,
}

/// The keys are the identities of the destinations.
#[derive(Debug, Default)]
struct Outputs {
    /// Every file that was added, whether it changes or not, as the caller spelt it.
    paths: BTreeMap<PathBuf, PathBuf>,
    staged: BTreeMap<PathBuf, Staged>,
    streams: Vec<Stream>,
}

#[derive(Debug)]
struct Stream {
    path: PathBuf,
    bytes: Vec<u8>,
}

impl Disk {
    /// Saves one file, whole or not at all. Returns whether it changed.
    ///
    /// # Errors
    ///
    /// As [`Batch::add`] and [`Batch::commit`].
    pub fn save(
        &self,
        path: impl AsRef<Path>,
        bytes: &[u8],
        replace: Replace,
    ) -> Result<bool, Error> {
        let batch = self.batch();
        batch.add(path, bytes, replace)?;
        Ok(batch.commit()? > 0)
    }

    /// Starts a batch of files.
    pub fn batch(&self) -> Batch<'_> {
        Batch { disk: self, outputs: Mutex::default() }
    }
}

impl Batch<'_> {
    /// Writes a file aside. Returns whether committing will change it.
    ///
    /// # Errors
    ///
    /// `output-is-input` if the file was read and [may not be replaced](Disk::allow_replacing),
    /// `colliding-outputs` if the batch has it already, or `cannot-write`. The
    /// [`source`](std::error::Error::source) of the last is an [`io::Error`], whose kind is
    /// `AlreadyExists` if [`Replace::No`] is the reason. The batch goes on without this file.
    pub fn add(
        &self,
        path: impl AsRef<Path>,
        bytes: &[u8],
        replace: Replace,
    ) -> Result<bool, Error> {
        self.add_path(path.as_ref(), bytes, replace)
    }

    fn add_path(&self, path: &Path, bytes: &[u8], replace: Replace) -> Result<bool, Error> {
        if is_stream(path) {
            self.outputs().streams.push(Stream { path: path.to_owned(), bytes: bytes.to_vec() });
            return Ok(true);
        }
        let target = destination::target(path);
        self.disk.inputs().check_output(&target, path)?;
        match self.outputs().paths.entry(target.clone()) {
            Entry::Occupied(first) => return Err(failure::colliding_outputs(first.get(), path)),
            Entry::Vacant(place) => place.insert(path.to_owned()),
        };
        match stage(self.disk, path, &target, bytes, replace) {
            Ok(Some(staged)) => {
                self.outputs().staged.insert(target, staged);
                Ok(true)
            }
            Ok(None) => Ok(false),
            Err(error) => {
                self.outputs().paths.remove(&target);
                Err(error)
            }
        }
    }

    /// Puts all files in place. Returns how many changed.
    ///
    /// If one cannot be renamed, the earlier ones are put back. Only a process that is killed during
    /// the renames leaves some files new and some old, each of them whole.
    ///
    /// # Errors
    ///
    /// `input-changed` if someone else has saved a file since it was read, `output-is-input` if one
    /// of the files was read after it was added, or `cannot-write`. No file has then changed.
    pub fn commit(self) -> Result<usize, Error> {
        let outputs = self.outputs();
        let mut inputs = self.disk.inputs();
        for (target, staged) in &outputs.staged {
            inputs.check_output(target, &staged.path)?;
        }
        inputs.check_all_unchanged()?;
        // These come first because they cannot be taken back, while the files can be withheld.
        for stream in &outputs.streams {
            stream.write().map_err(|cause| failure::cannot_write(&stream.path, cause))?;
        }
        swap_all(&outputs.staged, &inputs, &mut self.disk.scratch())?;
        for target in outputs.staged.keys() {
            inputs.forget(target);
        }
        Ok(outputs.staged.len() + outputs.streams.len())
    }

    fn outputs(&self) -> MutexGuard<'_, Outputs> {
        lock(&self.outputs)
    }
}

impl Drop for Batch<'_> {
    fn drop(&mut self) {
        for staged in self.outputs().staged.values() {
            self.disk.scratch().discard(&staged.temporary);
        }
    }
}

impl Stream {
    fn write(&self) -> io::Result<()> {
        // Behind a descriptor there may be a file that has content already.
        let mut file = File::options().write(true).append(cfg!(unix)).open(&self.path)?;
        match file.write_all(&self.bytes) {
            // The reader has seen all that it wants.
            Err(cause) if cause.kind() == ErrorKind::BrokenPipe => Ok(()),
            outcome => outcome,
        }
    }
}
