//! Where files come from: the disk, memory, or a game's own assets.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, ErrorKind, Read};
use std::path::{Component, Path, PathBuf};

use crate::{Diagnostic, Error, normalize_path};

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
pub trait Files {
    /// The bytes of a file.
    ///
    /// Fail with [`ErrorKind::NotFound`] if there is none. A file longer than `max_bytes` is
    /// refused by the caller, so a store may fail early with [`ErrorKind::FileTooLarge`].
    fn read(&self, path: &Path, max_bytes: u64) -> io::Result<Vec<u8>>;

    /// The path that `reference` means when it is written in the file `from`.
    ///
    /// By default it is relative to the folder of `from`, and backslashes separate folders.
    fn resolve(&self, from: &Path, reference: &str) -> PathBuf {
        let folder = from.parent().unwrap_or(Path::new(""));
        normalize_path(&folder.join(reference.replace('\\', "/")))
    }

    /// The paths of the files and folders directly inside `folder`, sorted. By default, none.
    fn list(&self, folder: &Path) -> io::Result<Vec<PathBuf>> {
        let _ = folder;
        Ok(Vec::new())
    }

    /// The size of the image at `path`. By default, [`ImageSize::Unknown`].
    fn image_size(&self, path: &Path) -> ImageSize {
        let _ = path;
        ImageSize::Unknown
    }
}

/// Reads a file of at most `max_bytes`.
///
/// The error's code is `missing-file` (the path is then in [`Error::missing_files`]), `limit` or
/// `unreadable-file`.
pub fn read_bytes(files: &dyn Files, path: &Path, max_bytes: u64) -> Result<Vec<u8>, Error> {
    let cause = match files.read(path, max_bytes) {
        Ok(bytes) if bytes.len() as u64 <= max_bytes => return Ok(bytes),
        Ok(_) => ErrorKind::FileTooLarge.into(),
        Err(cause) => cause,
    };
    let name = path.display();
    Err(match cause.kind() {
        ErrorKind::NotFound => {
            let mut problem = Diagnostic::error("missing-file", format!("cannot find {name}"));
            if let Some(other) = in_other_case(files, path) {
                let other = other.display();
                problem = problem.with_help(format!("{other} exists: the letter case differs"));
            }
            Error::from(problem).with_missing_file(path)
        }
        ErrorKind::FileTooLarge => {
            Error::new("limit", format!("{name} is larger than the limit of {max_bytes} bytes"))
        }
        _ => Error::new("unreadable-file", format!("cannot read {name}: {cause}")),
    })
}

/// The file that Windows would have opened for `path`.
fn in_other_case(files: &dyn Files, path: &Path) -> Option<PathBuf> {
    let folded = |path: &Path| path.file_name().map(|name| name.to_string_lossy().to_lowercase());
    let mut found = PathBuf::new();
    for part in path.components() {
        let exact = found.join(part);
        let entries = match part {
            Component::Normal(_) => files.list(&found).ok()?,
            _ => vec![exact.clone()],
        };
        found = if entries.contains(&exact) {
            exact
        } else {
            entries.into_iter().find(|entry| folded(entry) == folded(&exact))?
        };
    }
    (found != path).then_some(found)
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
}

/// Files held in memory, for instance from `include_bytes!` or a download.
///
/// An image that is not among them has [`ImageSize::Unknown`], so maps load without their art.
#[derive(Clone, Debug, Default)]
pub struct MemoryFiles {
    files: BTreeMap<PathBuf, Vec<u8>>,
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
        bytes.map_or(ImageSize::Unknown, |bytes| measured(imagesize::blob_size(bytes)))
    }
}

fn measured(size: imagesize::ImageResult<imagesize::ImageSize>) -> ImageSize {
    match size.map(|size| (size.width.try_into(), size.height.try_into())) {
        Ok((Ok(width), Ok(height))) => ImageSize::Known(width, height),
        _ => ImageSize::Unknown,
    }
}
