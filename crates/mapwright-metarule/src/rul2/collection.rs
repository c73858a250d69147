//! RUL2 files in reading order.

use std::path::Path;

use mapwright_source::{Diagnostic, DiskFiles, Error, Files, Source};

use super::file::{Rul2File, RuleLine};
use super::folder::Search;
use crate::limits::Limits;

/// RUL2 files, in the order in which the game gets their rules.
///
/// A folder is read depth first, its entries in byte order of their names, and only its `.txt` and
/// `.rul` files. A line that is not a rule does not stop the reading: it is skipped, with a
/// `malformed-rule` among the [`warnings`](Self::warnings).
///
/// ```
/// use mapwright_metarule::{Drive, Rul2};
///
/// let rul2 = Rul2::parse("
///     0x1,0,0,0x2,0,0=0x1,0,0,0x3,0,0
///     0x2,2,0,0x1,2,0=0,0,0,0,0,0 ; the same pair, turned around
/// ")?;
/// let conflict = rul2.conflicts()[0];
/// assert_eq!((conflict.later().line(), conflict.earlier().line()), (3, 2));
///
/// let found = rul2.lookup("0x2,2,0,0x1,2,0".parse()?, Drive::Right).unwrap();
/// assert_eq!(found.result().to_string(), "0x00000003,2,0,0x00000001,2,0");
/// # Ok::<(), mapwright_metarule::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Rul2 {
    files: Vec<Rul2File>,
    warnings: Vec<Diagnostic>,
}

impl Rul2 {
    /// Reads the text of one file. Its path, if it has one, can limit it to one side.
    ///
    /// # Errors
    ///
    /// `limit`, if the text is too long. A malformed line is only a warning.
    pub fn parse(source: impl Into<Source>) -> Result<Self, Error> {
        Self::parse_with(source, &Limits::default())
    }

    /// As [`parse`](Self::parse), with other limits.
    ///
    /// # Errors
    ///
    /// `limit`, if the text is too long.
    pub fn parse_with(source: impl Into<Source>, limits: &Limits) -> Result<Self, Error> {
        let source = source.into();
        let path = source.path();
        limits.file_size().check(&source)?;
        let name = path.display().to_string();
        let bytes = source.encoding().encode(source.text());
        let mut warnings = limits.findings();
        let file = Rul2File::read(path.to_owned(), name, bytes, limits, &mut warnings);
        Ok(Self { files: vec![file], warnings: limits.listed(&warnings) })
    }

    /// Reads a file or a folder from the disk.
    ///
    /// # Errors
    ///
    /// As [`load_all`](Self::load_all).
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        Self::load(&DiskFiles, path, &Limits::default())
    }

    /// Reads a file or a folder from `files`.
    ///
    /// # Errors
    ///
    /// As [`load_all`](Self::load_all).
    pub fn load(files: &dyn Files, path: impl AsRef<Path>, limits: &Limits) -> Result<Self, Error> {
        Self::load_all(files, [path], limits)
    }

    /// Reads files and folders in the order given. A file that comes up again is skipped.
    ///
    /// # Errors
    ///
    /// `missing-file`, `unreadable-file` or `limit`, for every file that cannot be read.
    pub fn load_all(
        files: &dyn Files,
        paths: impl IntoIterator<Item = impl AsRef<Path>>,
        limits: &Limits,
    ) -> Result<Self, Error> {
        let mut search = Search::new(files, limits);
        paths.into_iter().try_for_each(|path| search.add(path.as_ref()))?;
        Self::read(files, search, limits)
    }

    fn read(files: &dyn Files, search: Search, limits: &Limits) -> Result<Self, Error> {
        let Search { found, mut warnings, .. } = search;
        let mut read = Vec::new();
        let mut failures = Vec::new();
        for (path, name) in found {
            match limits.file_size().read_bytes(files, &path) {
                Ok(bytes) => read.push(Rul2File::read(path, name, bytes, limits, &mut warnings)),
                Err(error) => failures.push(error),
            }
        }
        match failures.into_iter().reduce(Error::merge) {
            Some(error) => Err(error),
            None => Ok(Self { files: read, warnings: limits.listed(&warnings) }),
        }
    }

    /// The files, in reading order.
    pub fn files(&self) -> &[Rul2File] {
        &self.files
    }

    /// The rules of all files, in reading order.
    pub fn lines(&self) -> impl Iterator<Item = RuleLine<'_>> {
        self.files.iter().flat_map(Rul2File::lines)
    }

    /// How many [`lines`](Self::lines) there are.
    pub fn rule_count(&self) -> usize {
        self.files.iter().map(Rul2File::rule_count).sum()
    }

    /// A `malformed-rule` for each line that was skipped, a `skipped-file` for each ending such as
    /// `.TXT`, and a `no-files` for each given folder without RUL2.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }
}
