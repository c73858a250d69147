//! Tilesets and templates that many loaders share.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use mapwright_source::Error;
use rustc_hash::FxHashMap;

use crate::json::read::Classes;
use crate::template::Template;
use crate::tileset::Tileset;

/// Remembers the tilesets and templates that [`Loader`](crate::Loader)s have read, so that a batch
/// reads each once, on any number of threads. Clones share one store.
///
/// It never looks at a file again, so use it with one store of files and one set of limits, and
/// make a new one when the files may have changed. A failure is not remembered.
///
/// ```
/// use mapwright_tmx::{Cache, DiskFiles, Loader};
///
/// let cache = Cache::new();
/// std::thread::scope(|scope| {
///     for _ in 0..2 {
///         scope.spawn(|| Loader::new(&DiskFiles).cache(cache.clone()).map("samples/garden.tmx"));
///     }
/// });
/// ```
#[derive(Clone, Debug, Default)]
pub struct Cache {
    pub(super) tilesets: Shelf<Tileset>,
    pub(super) templates: Shelf<Template>,
    /// The project file in each folder that has been searched.
    pub(super) projects: Shelf<Option<PathBuf>>,
    pub(super) classes: Shelf<Arc<Classes>>,
}

impl Cache {
    /// An empty store.
    pub fn new() -> Self {
        Self::default()
    }
}

type Slot<T> = Arc<Mutex<Option<T>>>;

/// Values by the path that they were read from. Two spellings of one file are kept apart, since
/// its relative paths follow the spelling: otherwise results would depend on who read it first.
#[derive(Clone, Debug)]
pub(super) struct Shelf<T>(Arc<Mutex<FxHashMap<PathBuf, Slot<T>>>>);

impl<T> Default for Shelf<T> {
    fn default() -> Self {
        Self(Arc::default())
    }
}

impl<T: Clone> Shelf<T> {
    /// While one thread reads a file, only those that want the same file wait.
    pub(super) fn get_or_read(
        &self,
        path: &Path,
        read: &mut dyn FnMut() -> Result<T, Error>,
    ) -> Result<T, Error> {
        let slot = Arc::clone(lock(&self.0).entry(path.to_owned()).or_default());
        let mut slot = lock(&slot);
        match &*slot {
            Some(value) => Ok(value.clone()),
            None => Ok(slot.insert(read()?).clone()),
        }
    }
}

/// A value is stored whole or not at all, so a panic elsewhere leaves nothing half done.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
