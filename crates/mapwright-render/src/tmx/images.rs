//! Decoded images, shared by all the maps that one renderer draws.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use mapwright_source::{Error, Files};
use resvg::tiny_skia::Pixmap;

use crate::codes;
use crate::decode::Decoder;
use crate::limits::Limits;

#[derive(PartialEq, Eq, Hash)]
struct ImageKey {
    file: PathBuf,
    transparent: Option<[u8; 3]>,
}

/// Threads that want one image wait for each other here, while other images are decoded beside it.
type Slot = Arc<OnceLock<Result<Arc<Pixmap>, Error>>>;

#[derive(Default)]
pub(super) struct Images {
    slots: Mutex<HashMap<ImageKey, Slot>>,
}

impl Images {
    pub(super) fn get(
        &self,
        files: &dyn Files,
        path: &Path,
        transparent: Option<[u8; 3]>,
        limits: &Limits,
    ) -> Result<Arc<Pixmap>, Error> {
        let key = ImageKey { file: files.identity(path), transparent };
        let slot = {
            let mut slots = self.slots.lock().unwrap_or_else(PoisonError::into_inner);
            slots.entry(key).or_default().clone()
        };
        let read = || {
            let name = path.display();
            let broken =
                |cause| Error::new(codes::PICTURE, format!("cannot decode {name}: {cause}"));
            let decoded = Decoder { limits, transparent }.decode(&limits.read(files, path)?);
            Ok(Arc::new(decoded.map_err(|why| why.into_error(broken))?.pixels))
        };
        slot.get_or_init(read).clone()
    }
}
