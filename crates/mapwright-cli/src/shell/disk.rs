//! Reading inputs and saving results.

use std::io;
use std::path::{Path, PathBuf};

use mapwright::save::{self, Batch, Replace};
use mapwright::source::{Error, Files, ImageSize};

/// The disk as one run sees it. A command reads all its inputs through the one that it saves with.
#[derive(Default)]
pub(crate) struct Disk(save::Disk);

impl Disk {
    /// Says that the command edits this input, so a result may replace it.
    pub(crate) fn allow_replacing(&self, path: &Path) {
        self.0.allow_replacing(path);
    }

    /// Saves one file, whole or not at all. Returns whether it changed.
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
        for &(path, bytes) in files {
            self.allow_replacing(path);
            batch.add(path, bytes, replace)?;
        }
        batch.commit()
    }

    /// Starts to save more files than memory should hold.
    pub(crate) fn batch(&self) -> Batch<'_> {
        self.0.batch()
    }

    /// Makes a folder for results, with its parents. It stays only if something is saved in it.
    pub(crate) fn create_folder(&self, path: &Path) -> Result<(), Error> {
        self.0.create_folder(path)
    }
}

impl Files for Disk {
    fn read(&self, path: &Path, max_bytes: u64) -> io::Result<Vec<u8>> {
        self.0.read(path, max_bytes)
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
}
