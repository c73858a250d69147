//! The file system as one job sees it.

use std::collections::HashMap;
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
    ignores_case: bool,
    // A batch asks about the files that its maps share once for each map.
    identities: Mutex<HashMap<PathBuf, PathBuf>>,
    other_cases: Mutex<HashMap<PathBuf, Option<PathBuf>>>,
}

impl Disk {
    /// A disk from which nothing has been read.
    pub fn new() -> Self {
        Self::default()
    }

    /// Finds the files that other files refer to [in any letter case](Files::in_other_case), as
    /// Windows does. A file with the exact name always wins.
    #[must_use]
    pub fn ignore_case(mut self, ignore: bool) -> Self {
        self.ignores_case = ignore;
        self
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
        lock(&self.inputs)
    }

    pub(super) fn scratch(&self) -> MutexGuard<'_, Scratch> {
        lock(&self.scratch)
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

    fn resolve(&self, from: &Path, reference: &str) -> PathBuf {
        let path = DiskFiles.resolve(from, reference);
        if self.ignores_case && !path.exists() {
            return self.in_other_case(&path).unwrap_or(path);
        }
        path
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<PathBuf>> {
        DiskFiles.list(folder)
    }

    fn image_size(&self, path: &Path) -> ImageSize {
        self.record(path);
        DiskFiles.image_size(path)
    }

    fn identity(&self, path: &Path) -> PathBuf {
        remembered(&self.identities, path, &|| DiskFiles.identity(path))
    }

    fn in_other_case(&self, path: &Path) -> Option<PathBuf> {
        remembered(&self.other_cases, path, &|| DiskFiles.in_other_case(path))
    }
}

/// The lock is not held while the disk is asked, so that threads do not wait for each other.
fn remembered<T: Clone>(known: &Mutex<HashMap<PathBuf, T>>, path: &Path, ask: &dyn Fn() -> T) -> T {
    if let Some(answer) = lock(known).get(path) {
        return answer.clone();
    }
    let answer = ask();
    lock(known).insert(path.to_owned(), answer.clone());
    answer
}

/// A panic elsewhere must not keep the temporary files from being removed.
pub(super) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
