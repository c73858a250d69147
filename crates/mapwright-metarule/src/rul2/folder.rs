//! Finding the RUL2 files of folders, in the order in which they are joined for the game.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use mapwright_source::__support::{Findings, normalize_path};
use mapwright_source::{Diagnostic, Error, Files};

use crate::codes;
use crate::limits::{Limits, exceeded};
use crate::maps::Set;

pub(super) struct Search<'a> {
    files: &'a dyn Files,
    limits: &'a Limits,
    entries: usize,
    known: Set<PathBuf>,
    /// Each file's path and name.
    pub found: Vec<(PathBuf, String)>,
    pub warnings: Findings,
}

impl<'a> Search<'a> {
    pub(super) fn new(files: &'a dyn Files, limits: &'a Limits) -> Self {
        Self {
            files,
            limits,
            entries: 0,
            known: Set::default(),
            found: Vec::new(),
            warnings: limits.findings(),
        }
    }

    /// Adds a file, whatever its ending, or the RUL2 files in and below a folder.
    pub(super) fn add(&mut self, path: &Path) -> Result<(), Error> {
        self.count(path, 1)?;
        let Some(entries) = self.list(path)? else {
            self.keep(path.to_owned(), path.to_string_lossy().into_owned());
            return Ok(());
        };
        if self.descend(path, entries, "", 1)? == 0 {
            let empty =
                Diagnostic::warning(codes::NO_FILES, "this folder holds no .txt or .rul file");
            self.warnings.add(empty.with_file(path));
        }
        Ok(())
    }

    /// Returns the number of files found.
    fn descend(
        &mut self,
        folder: &Path,
        mut entries: Vec<PathBuf>,
        prefix: &str,
        depth: usize,
    ) -> Result<usize, Error> {
        if depth > self.limits.max_depth {
            let too_deep =
                exceeded("levels of folders", self.limits.max_depth, "Limits::max_depth");
            return Err(too_deep.with_file(folder).into());
        }
        self.count(folder, entries.len())?;
        entries.sort_by(|a, b| a.file_name().cmp(&b.file_name()));
        let is_rul2 = |name: &str| name.ends_with(".txt") || name.ends_with(".rul");
        let mut files = 0;
        for path in entries {
            let name = format!("{prefix}{}", path.file_name().unwrap_or_default().display());
            if let Some(inside) = self.list(&path)? {
                files += self.descend(&path, inside, &format!("{name}/"), depth + 1)?;
            } else if is_rul2(&name) {
                self.keep(path, name);
                files += 1;
            } else if is_rul2(&name.to_ascii_lowercase()) {
                let skipped = Diagnostic::warning(codes::SKIPPED_FILE, "this file is skipped")
                    .with_help("the letter case of its ending differs from .txt and .rul");
                self.warnings.add(skipped.with_file(path));
            }
        }
        Ok(files)
    }

    /// The entries of `path`, if it is a folder.
    fn list(&self, path: &Path) -> Result<Option<Vec<PathBuf>>, Error> {
        match self.files.list(path) {
            // Some stores list a file as empty too. An empty folder exists, but cannot be read.
            Ok(entries) if entries.is_empty() => {
                // A disk gives even an empty folder a size, which must not look like the refusal.
                const PROBE_BYTES: u64 = 1 << 20;
                let refusal = self.files.read(path, PROBE_BYTES).err().map(|cause| cause.kind());
                let is_file =
                    matches!(refusal, None | Some(ErrorKind::NotFound | ErrorKind::FileTooLarge));
                Ok((!is_file).then_some(entries))
            }
            Ok(entries) => Ok(Some(entries)),
            Err(cause) if cause.kind() == ErrorKind::PermissionDenied => {
                let message = format!("cannot read {}: {cause}", path.display());
                Err(Error::new(codes::UNREADABLE_FILE, message).with_cause(cause))
            }
            Err(_) => Ok(None),
        }
    }

    fn count(&mut self, path: &Path, entries: usize) -> Result<(), Error> {
        self.entries = self.entries.saturating_add(entries);
        if self.entries > self.limits.max_files {
            let too_many =
                exceeded("files and folders", self.limits.max_files, "Limits::max_files");
            return Err(too_many.with_file(path).into());
        }
        Ok(())
    }

    fn keep(&mut self, path: PathBuf, name: String) {
        if self.known.insert(normalize_path(&path)) {
            self.found.push((path, name));
        }
    }
}
