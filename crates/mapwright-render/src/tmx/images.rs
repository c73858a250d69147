//! Decoded images, shared by all the maps that one renderer draws.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use mapwright_source::{Error, Files, Source};
use resvg::tiny_skia::Pixmap;

use crate::decode::{Decoder, RasterFormat};
use crate::limits::Limits;
use crate::{codes, svg};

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
            let file = limits.read(files, path)?;
            decode(&file, &path.display().to_string(), transparent, limits).map(Arc::new)
        };
        slot.get_or_init(read).clone()
    }
}

/// The pixels of a raster file or, at its own size, of an SVG file. `name` is for the error.
pub(super) fn decode(
    file: &[u8],
    name: &str,
    transparent: Option<[u8; 3]>,
    limits: &Limits,
) -> Result<Pixmap, Error> {
    let broken = |cause| Error::new(codes::PICTURE, format!("cannot decode {name}: {cause}"));
    if RasterFormat::of(file).is_none() {
        let source = Source::decode(name, file.to_vec());
        if let Ok(xml) = svg::parse_xml(source.text().trim_start()) {
            return svg::draw(&xml, 1.0, &svg::closed_resolvers(), limits)
                .map_err(|error| error.map_diagnostics(|found| found.with_file(name)));
        }
    }
    let decoded = Decoder { transparent, ..Decoder::new(limits) }.decode(file);
    Ok(decoded.map_err(|why| why.into_error(broken))?.pixels)
}
