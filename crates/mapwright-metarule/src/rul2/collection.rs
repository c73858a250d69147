//! RUL2 files in reading order.

use std::path::Path;

use mapwright_source::read_bytes;

use super::folder::Search;
use crate::limits::{Capped, exceeded, raised_by};
use crate::{Diagnostic, DiskFiles, Error, Files, Limits, Rul2File, RuleLine, Source};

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
    warnings: Capped,
}

impl Rul2 {
    /// Reads the text of one file. Its path, if it has one, can limit it to one side.
    pub fn parse(source: impl Into<Source>) -> Result<Self, Error> {
        Self::parse_with(source, &Limits::default())
    }

    /// As [`parse`](Self::parse), with other limits.
    pub fn parse_with(source: impl Into<Source>, limits: &Limits) -> Result<Self, Error> {
        let source = source.into();
        let path = source.path();
        if source.text().len() > limits.max_file_bytes as usize {
            let too_long = exceeded("bytes of text", limits.max_file_bytes, "max_file_bytes");
            return Err(too_long.with_file(path).into());
        }
        let (name, bytes) = (path.display().to_string(), source.encoding().encode(source.text()));
        let mut warnings = Capped::default();
        let file = Rul2File::read(path.to_owned(), name, bytes, limits, &mut warnings);
        Ok(Self { files: vec![file], warnings })
    }

    /// Reads a file or a folder from the disk.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        Self::load(&DiskFiles, path, &Limits::default())
    }

    /// Reads a file or a folder from `files`.
    pub fn load(files: &dyn Files, path: impl AsRef<Path>, limits: &Limits) -> Result<Self, Error> {
        Self::load_all(files, [path], limits)
    }

    /// Reads files and folders in the order given. A file that comes up again is skipped.
    pub fn load_all(
        files: &dyn Files,
        paths: impl IntoIterator<Item = impl AsRef<Path>>,
        limits: &Limits,
    ) -> Result<Self, Error> {
        let mut search = Search::new(files, limits);
        paths.into_iter().try_for_each(|path| search.add(path.as_ref()))?;
        let Search { found, mut warnings, .. } = search;
        let mut read = Vec::new();
        let mut failures = Vec::new();
        for (path, name) in found {
            match read_bytes(files, &path, limits.max_file_bytes.into()) {
                Ok(bytes) => read.push(Rul2File::read(path, name, bytes, limits, &mut warnings)),
                Err(error) => failures.push(error),
            }
        }
        match failures.into_iter().reduce(Error::merge) {
            Some(error) => Err(error.map_diagnostics(|found| raised_by(found, "max_file_bytes"))),
            None => Ok(Self { files: read, warnings }),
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
