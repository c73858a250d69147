//! Where files come from: the disk, memory, or a game's own assets.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, ErrorKind, Read};
use std::path::{Component, Path, PathBuf};

use crate::codes;
use crate::diagnostic::Diagnostic;
use crate::error::Error;
use crate::letter_case::stored_spelling;
use crate::paths::{has_drive_letter, normalize_path};

/// What is known of an image's size.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ImageSize {
    /// Width and height in pixels.
    Known(u32, u32),
    /// The image may exist; the size that refers to it is trusted.
    Unknown,
    /// There is no such image.
    Missing,
}

/// A store of files. Only [`read`](Self::read) has to be implemented.
///
/// ```
/// use std::{io, path::Path};
/// use mapwright_source::{Files, Source};
///
/// struct Assets;
///
/// impl Files for Assets {
///     fn read(&self, path: &Path, _max_bytes: u64) -> io::Result<Vec<u8>> {
///         match path.to_str() {
///             Some("rules.txt") => Ok(b"walls.tmx".to_vec()),
///             _ => Err(io::ErrorKind::NotFound.into()),
///         }
///     }
/// }
///
/// assert_eq!(Source::read(&Assets, "rules.txt", 1 << 20)?.text(), "walls.tmx");
/// # Ok::<(), mapwright_source::Error>(())
/// ```
pub trait Files {
    /// The bytes of a file.
    ///
    /// # Errors
    ///
    /// Fail with [`ErrorKind::NotFound`] if there is none. A file longer than `max_bytes` is
    /// refused by the caller, so a store may fail early with [`ErrorKind::FileTooLarge`].
    fn read(&self, path: &Path, max_bytes: u64) -> io::Result<Vec<u8>>;

    /// The path that `reference` means when it is written in the file `from`.
    ///
    /// By default it is relative to the folder of `from`, and backslashes separate folders. A path
    /// that starts with a drive, such as `D:/art`, is absolute on every system.
    fn resolve(&self, from: &Path, reference: &str) -> PathBuf {
        let slashed = reference.replace('\\', "/");
        // Windows itself knows its drives, and its `\\?\` prefix only with backslashes.
        if Path::new(reference).is_absolute() && cfg!(windows) {
            return normalize_path(Path::new(reference));
        }
        if has_drive_letter(&slashed) {
            return normalize_path(Path::new(&slashed));
        }
        normalize_path(&from.parent().unwrap_or(Path::new("")).join(slashed))
    }

    /// The paths of the files and folders directly inside `folder`, sorted. By default, none.
    ///
    /// # Errors
    ///
    /// Fail if the folder cannot be read.
    fn list(&self, folder: &Path) -> io::Result<Vec<PathBuf>> {
        let _ = folder;
        Ok(Vec::new())
    }

    /// The size of the image at `path`. By default, [`ImageSize::Unknown`].
    fn image_size(&self, path: &Path) -> ImageSize {
        let _ = path;
        ImageSize::Unknown
    }

    /// `path` from the root of the store, without `.` and `..` parts. Links are not followed.
    ///
    /// By default a relative path starts in the process's working folder, where there is one.
    fn absolute(&self, path: &Path) -> PathBuf {
        // Joining makes the empty path mean the working folder.
        let whole = std::path::absolute(Path::new(".").join(path));
        normalize_path(whole.as_deref().unwrap_or(path))
    }

    /// The one path that every spelling of this file or folder shares. Two paths name the same
    /// file if their identities are equal. The file need not exist yet.
    ///
    /// By default it is the [`absolute`](Self::absolute) path. Implement it for a store that has
    /// links, or that ignores letter case.
    fn identity(&self, path: &Path) -> PathBuf {
        self.absolute(path)
    }

    /// For a `path` that does not exist, the file that Windows would have opened: one whose name or
    /// folders differ only in letter case. Among several, the first.
    ///
    /// By default it is sought with [`list`](Self::list).
    fn in_other_case(&self, path: &Path) -> Option<PathBuf> {
        stored_spelling(&|folder| self.list(folder), path).filter(|found| found != path)
    }
}

/// Reads a file of at most `max_bytes`.
///
/// # Errors
///
/// The code is `missing-file` (the path is then in [`Error::missing_files`]), `limit` or
/// `unreadable-file`.
pub fn read_bytes(files: &dyn Files, path: &Path, max_bytes: u64) -> Result<Vec<u8>, Error> {
    let cause = match files.read(path, max_bytes) {
        Ok(bytes) if bytes.len() as u64 <= max_bytes => return Ok(bytes),
        Ok(_) => ErrorKind::FileTooLarge.into(),
        Err(cause) => cause,
    };
    let name = path.display();
    let error = match cause.kind() {
        ErrorKind::NotFound => {
            let mut problem = Diagnostic::error(codes::MISSING_FILE, format!("cannot find {name}"));
            if let Some(other) = files.in_other_case(path) {
                let other = other.display();
                problem = problem.with_help(format!("{other} exists: the letter case differs"));
            }
            Error::from(problem).with_missing_file(path)
        }
        ErrorKind::FileTooLarge => Error::new(
            codes::LIMIT,
            format!("{name} is larger than the limit of {max_bytes} bytes"),
        ),
        _ => Error::new(codes::UNREADABLE_FILE, format!("cannot read {name}: {cause}")),
    };
    Err(error.with_cause(cause))
}

/// The computer's file system.
#[derive(Clone, Copy, Debug, Default)]
pub struct DiskFiles;

impl Files for DiskFiles {
    fn read(&self, path: &Path, max_bytes: u64) -> io::Result<Vec<u8>> {
        let file = std::fs::File::open(path)?;
        let length = file.metadata()?.len();
        if length > max_bytes {
            return Err(ErrorKind::FileTooLarge.into());
        }
        let mut bytes = Vec::new();
        bytes.try_reserve_exact(usize::try_from(length).unwrap_or(usize::MAX))?;
        // A pipe has no length, so the limit applies to the reading too.
        file.take(max_bytes.saturating_add(1)).read_to_end(&mut bytes)?;
        Ok(bytes)
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<PathBuf>> {
        let here = folder.as_os_str().is_empty();
        let entries = std::fs::read_dir(if here { Path::new(".") } else { folder })?;
        let paths = entries.map(|entry| Ok(folder.join(entry?.file_name())));
        let mut paths = paths.collect::<io::Result<Vec<_>>>()?;
        paths.sort();
        Ok(paths)
    }

    fn image_size(&self, path: &Path) -> ImageSize {
        if path.is_file() { measured(imagesize::size(path)) } else { ImageSize::Missing }
    }

    /// The system's own name for the part of `path` that exists, followed by the rest.
    fn identity(&self, path: &Path) -> PathBuf {
        let whole = Path::new(".").join(path);
        for existing in whole.ancestors() {
            if let (Ok(real), Ok(rest)) =
                (dunce::canonicalize(existing), whole.strip_prefix(existing))
            {
                return normalize_path(&real.join(rest));
            }
        }
        self.absolute(path)
    }
}

/// Files held in memory, for instance from `include_bytes!` or a download.
///
/// An image that is not among them has [`ImageSize::Unknown`], so maps load without their art.
#[derive(Clone, Debug, Default)]
pub struct MemoryFiles {
    files: BTreeMap<PathBuf, Vec<u8>>,
    expects_images: bool,
}

impl MemoryFiles {
    /// An empty store.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds or replaces a file.
    pub fn insert(&mut self, path: impl AsRef<Path>, bytes: impl Into<Vec<u8>>) {
        self.files.insert(normalize_path(path.as_ref()), bytes.into());
    }

    /// The store with one more file.
    #[must_use]
    pub fn with(mut self, path: impl AsRef<Path>, bytes: impl Into<Vec<u8>>) -> Self {
        self.insert(path, bytes);
        self
    }

    /// Makes an image that is not among the files [`ImageSize::Missing`], as it is on a disk.
    ///
    /// ```
    /// use mapwright_source::{Files, ImageSize, MemoryFiles};
    ///
    /// let files = MemoryFiles::new();
    /// assert_eq!(files.image_size("tiles.png".as_ref()), ImageSize::Unknown);
    /// assert_eq!(files.expect_images().image_size("tiles.png".as_ref()), ImageSize::Missing);
    /// ```
    #[must_use]
    pub fn expect_images(mut self) -> Self {
        self.expects_images = true;
        self
    }
}

impl Files for MemoryFiles {
    fn read(&self, path: &Path, _max_bytes: u64) -> io::Result<Vec<u8>> {
        self.files.get(&normalize_path(path)).cloned().ok_or_else(|| ErrorKind::NotFound.into())
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<PathBuf>> {
        let inside = normalize_path(folder);
        let children = self.files.keys().filter_map(|path| {
            let first = path.strip_prefix(&inside).ok()?.components().next()?;
            matches!(first, Component::Normal(_)).then(|| folder.join(first))
        });
        Ok(children.collect::<BTreeSet<_>>().into_iter().collect())
    }

    fn image_size(&self, path: &Path) -> ImageSize {
        let bytes = self.files.get(&normalize_path(path));
        let absent = if self.expects_images { ImageSize::Missing } else { ImageSize::Unknown };
        bytes.map_or(absent, |bytes| measured(imagesize::blob_size(bytes)))
    }

    /// The store has no working folder: a path is whole as it is.
    fn absolute(&self, path: &Path) -> PathBuf {
        normalize_path(path)
    }
}

fn measured(size: imagesize::ImageResult<imagesize::ImageSize>) -> ImageSize {
    match size.map(|size| (size.width.try_into(), size.height.try_into())) {
        Ok((Ok(width), Ok(height))) => ImageSize::Known(width, height),
        _ => ImageSize::Unknown,
    }
}
