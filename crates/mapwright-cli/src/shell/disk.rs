//! Reading inputs and saving results.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use mapwright::save::{self, Batch, Replace};
use mapwright::source::{Error, Files, ImageSize};

use super::interrupt::clear_up_after;
use super::messages::write_data;

/// `--ignore-case`.
pub(super) static IGNORES_CASE: AtomicBool = AtomicBool::new(false);

/// The disk as one run sees it. A command reads all its inputs through the one that it saves with, so
/// that no result replaces an input.
pub(crate) struct Disk(Arc<save::Disk>);

impl Default for Disk {
    fn default() -> Self {
        Self(Arc::new(save::Disk::new().ignore_case(IGNORES_CASE.load(Ordering::Relaxed))))
    }
}

/// Whether what is saved at `path` lies in no folder: it goes to standard output, a pipe or a device.
pub(crate) fn is_stream(path: &Path) -> bool {
    is_standard_output(path) || save::is_stream(path)
}

/// Opening `/dev/stdout` anew would start at another position than the shell's own writes.
fn is_standard_output(path: &Path) -> bool {
    ["-", "/dev/stdout", "/dev/fd/1", "/proc/self/fd/1"]
        .iter()
        .any(|&name| path.as_os_str() == name)
}

impl Disk {
    /// Says that the command edits this input, so a result may replace it.
    pub(crate) fn allow_replacing(&self, path: &Path) {
        self.0.allow_replacing(path);
    }

    /// Saves one file, whole or not at all. `-` is standard output. Returns whether it changed.
    pub(crate) fn save(&self, path: &Path, bytes: &[u8], replace: Replace) -> Result<bool, Error> {
        Ok(self.save_all(&[(path, bytes)], replace)? > 0)
    }

    /// Saves files that belong together: all of them, or none. Returns how many changed.
    pub(crate) fn save_all(
        &self,
        files: &[(&Path, &[u8])],
        replace: Replace,
    ) -> Result<usize, Error> {
        let batch = self.batch();
        let mut printed = Vec::new();
        for &(path, bytes) in files {
            if is_standard_output(path) {
                printed.push(bytes);
            } else {
                batch.add(path, bytes, replace)?;
            }
        }
        let changed = batch.commit()?;
        for bytes in &printed {
            write_data(bytes)?;
        }
        Ok(changed + printed.len())
    }

    /// Starts to save more files than memory should hold.
    pub(crate) fn batch(&self) -> Batch<'_> {
        clear_up_after(&self.0);
        self.0.batch()
    }

    /// Makes a folder for results, with its parents. It stays only if something is saved in it.
    pub(crate) fn create_folder(&self, path: &Path) -> Result<(), Error> {
        clear_up_after(&self.0);
        self.0.create_folder(path)
    }
}

impl Files for Disk {
    fn read(&self, path: &Path, max_bytes: u64) -> io::Result<Vec<u8>> {
        self.0.read(path, max_bytes)
    }

    fn resolve(&self, from: &Path, reference: &str) -> PathBuf {
        self.0.resolve(from, reference)
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<PathBuf>> {
        self.0.list(folder)
    }

    fn image_size(&self, path: &Path) -> ImageSize {
        self.0.image_size(path)
    }

    fn identity(&self, path: &Path) -> PathBuf {
        self.0.identity(path)
    }

    fn in_other_case(&self, path: &Path) -> Option<PathBuf> {
        self.0.in_other_case(path)
    }
}
