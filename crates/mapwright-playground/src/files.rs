//! Files that the user has opened, or may download.

use std::path::PathBuf;

use mapwright::source::{MemoryFiles, Source};
use serde::{Deserialize, Serialize};
use tsify::Tsify;
use wasm_bindgen::prelude::*;

/// A file's name and content.
#[derive(Debug, Deserialize, Serialize, Tsify)]
pub struct FileData {
    /// With forward slashes, from the folder that was dropped.
    pub path: PathBuf,
    /// The content.
    #[serde(with = "serde_bytes")]
    #[tsify(type = "Uint8Array<ArrayBuffer>")]
    pub bytes: Vec<u8>,
}

/// All the files that the libraries may read.
#[derive(Debug, Deserialize, Tsify)]
pub struct Folder(Vec<FileData>);

impl From<Folder> for MemoryFiles {
    fn from(folder: Folder) -> Self {
        folder.0.into_iter().fold(Self::new(), |files, file| files.with(file.path, file.bytes))
    }
}

/// The text of a file, as every reader decodes it.
#[wasm_bindgen]
pub fn decode(bytes: Vec<u8>) -> String {
    Source::decode("", bytes).text().to_owned()
}
