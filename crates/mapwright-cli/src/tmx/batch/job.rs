//! One map of a batch, as the command sees it.

use std::collections::HashSet;
use std::path::Path;
use std::sync::{Mutex, PoisonError};

use indicatif::ProgressBar;
use mapwright::save::Batch;
use mapwright::source::{Diagnostic, Error};
use mapwright::tmx::{Cache, Format, Loader, Map};

use super::plan::Destination;
use crate::shell::{Disk, is_stream, limits, note, report};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Status {
    Changed,
    Unchanged,
    /// It turned out to be no map to work on.
    Skipped,
    /// The reason has been told.
    Failed,
}

impl Status {
    pub(crate) fn changed_if(is_changed: bool) -> Self {
        if is_changed { Self::Changed } else { Self::Unchanged }
    }
}

/// What the jobs of one run share.
pub(super) struct Shared<'a> {
    pub(super) disk: &'a Disk,
    pub(super) files: Batch<'a>,
    pub(super) tilesets: &'a Cache,
    pub(super) bar: ProgressBar,
    pub(super) told: Mutex<HashSet<Diagnostic>>,
}

pub(crate) struct Job<'a> {
    pub(super) shared: &'a Shared<'a>,
    pub(crate) map: &'a Path,
    pub(super) destination: Option<&'a Destination>,
    pub(super) summary: Vec<String>,
}

impl<'a> Job<'a> {
    /// What reads this job's map. A tileset that maps share is read once.
    pub(crate) fn loader(&self) -> Loader<'a> {
        Loader::new(self.shared.disk).limits(limits::tmx()).cache(self.shared.tilesets.clone())
    }

    /// Shows those of `diagnostics` that no job has shown yet, so that a fault in a shared file is
    /// told once. The `afterword` follows them, if there are any.
    pub(crate) fn report(&self, diagnostics: &[Diagnostic], afterword: Option<&str>) {
        let mut told = self.shared.told.lock().unwrap_or_else(PoisonError::into_inner);
        let new: Vec<_> = diagnostics.iter().filter(|&found| told.insert(found.clone())).collect();
        if !new.is_empty() {
            self.shared.bar.suspend(|| {
                report(new);
                if let Some(afterword) = afterword {
                    note(afterword);
                }
            });
        }
    }

    /// Adds a line to show when all results are in place.
    pub(crate) fn summarize(&mut self, line: String) {
        self.summary.push(line);
    }

    /// The form that the destination's name asks for. A file that is saved in place keeps its own.
    pub(crate) fn new_format(&self) -> Option<Format> {
        Format::of_path(&self.destination.filter(|to| to.path != self.map)?.path)
    }

    /// The file that the result's paths must be relative to. A pipe is in no folder, so there the
    /// paths stay.
    pub(crate) fn new_path(&self) -> Option<&Path> {
        self.destination.map(|to| &*to.path).filter(|path| !is_stream(path))
    }

    /// Saves the map in the form, and with the paths, that its destination needs. That may be its
    /// own file. Returns whether that file changes.
    pub(crate) fn save_map(&self, mut map: Map) -> Result<bool, Error> {
        if self.destination.is_none() {
            return Ok(false);
        }
        if let Some(format) = self.new_format() {
            self.report(&map.set_format(format), None);
        }
        if let Some(path) = self.new_path() {
            map.set_path_in(self.shared.disk, path);
        }
        self.shared.disk.allow_replacing(self.map);
        self.save(&map.to_bytes_within(&limits::tmx())?)
    }

    /// Saves the result. Returns whether its file changes.
    pub(crate) fn save(&self, bytes: &[u8]) -> Result<bool, Error> {
        let Some(Destination { path, is_in_folder, replace }) = self.destination else {
            return Ok(false);
        };
        // There is only one result then, with nothing to wait for.
        if !is_in_folder && is_stream(path) {
            return self.shared.disk.save(path, bytes, *replace);
        }
        if *is_in_folder && let Some(folder) = path.parent() {
            self.shared.disk.create_folder(folder)?;
        }
        self.shared.files.add(path, bytes, *replace)
    }
}
