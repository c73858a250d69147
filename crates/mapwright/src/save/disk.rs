//! The file system as one job sees it.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use mapwright_source::{DiskFiles, Error, Files, ImageSize};

use super::failure;
use super::inputs::{Inputs, Stamp};
use super::scratch::Scratch;

/// The computer's files, for one job of reading, working and saving.
///
/// It remembers what was read through it, so that [saving](Self::save) neither destroys an input nor
/// stores a result that is out of date. Threads can share it. Take a new one for the next job.
///
/// ```
/// use mapwright::save::{Disk, Replace};
/// use mapwright::source::read_bytes;
/// # let folder = tempfile::tempdir()?;
/// # let image = folder.path().join("town.png");
/// # std::fs::write(&image, "tiles")?;
///
/// let disk = Disk::new();
/// read_bytes(&disk, &image, 1 << 20)?;
/// let refused = disk.save(&image, b"a picture of the map", Replace::Yes).unwrap_err();
/// assert_eq!(refused.code(), "output-is-input");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Default)]
pub struct Disk {
    // Whoever needs both locks takes `inputs` first.
    inputs: Mutex<Inputs>,
    scratch: Mutex<Scratch>,
}

impl Disk {
    /// A disk from which nothing has been read.
    pub fn new() -> Self {
        Self::default()
    }

    /// Says that the job edits this file, so a result may replace it although it was read.
    pub fn allow_replacing(&self, path: impl AsRef<Path>) {
        let identity = self.identity(path.as_ref());
        self.inputs().allow_replacing(identity);
    }

    /// Makes a folder for results, with its parents. Those that are still empty when the disk is
    /// dropped are removed again, so a job that fails leaves none.
    ///
    /// # Errors
    ///
    /// `cannot-write`, if the system refuses.
    pub fn create_folder(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        let path = path.as_ref();
        self.scratch().create_folder(path).map_err(|cause| failure::cannot_write(path, cause))
    }

    /// Removes the temporary files and empty new folders, and makes every later save fail. If files
    /// are being renamed, it first waits until all of them are.
    ///
    /// Dropping the disk does the same. Call this from the thread that handles Ctrl-C, before it
    /// ends the process.
    pub fn abandon(&self) {
        self.scratch().abandon();
    }

    pub(super) fn inputs(&self) -> MutexGuard<'_, Inputs> {
        self.inputs.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn scratch(&self) -> MutexGuard<'_, Scratch> {
        self.scratch.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// To be called before the reading, so that a save in the midst of it counts as a change.
    fn record(&self, path: &Path) {
        if let Some(stamp) = Stamp::of(path) {
            let identity = self.identity(path);
            self.inputs().record(identity, path, stamp);
        }
    }
}

impl Files for Disk {
    fn read(&self, path: &Path, max_bytes: u64) -> io::Result<Vec<u8>> {
        self.record(path);
        DiskFiles.read(path, max_bytes)
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<PathBuf>> {
        DiskFiles.list(folder)
    }

    fn image_size(&self, path: &Path) -> ImageSize {
        self.record(path);
        DiskFiles.image_size(path)
    }

    fn identity(&self, path: &Path) -> PathBuf {
        DiskFiles.identity(path)
    }
}
