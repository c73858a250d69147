//! Changing the form in which a map is saved.

use std::sync::Arc;

use mapwright_source::Diagnostic;

use super::Map;
use crate::file_format::losses;
use crate::format::Format;

impl Map {
    /// The form in which the map is written: at first, that in which it was read.
    pub fn format(&self) -> Format {
        self.header.file.format
    }

    /// Changes the form, and gives a warning for each kind of thing that the new one cannot hold:
    /// unknown elements and embedded images in JSON, unknown lists and objects in XML. Comments
    /// are left out too. External tilesets and templates keep their own form.
    ///
    /// ```
    /// use mapwright_tmx::{Format, Map};
    ///
    /// let mut map = Map::open("samples/garden.tmx")?;
    /// let warnings = map.set_format(Format::Json);
    /// assert!(warnings.is_empty() && map.to_bytes()?.starts_with(b"{"));
    /// # Ok::<(), mapwright_tmx::Error>(())
    /// ```
    pub fn set_format(&mut self, format: Format) -> Vec<Diagnostic> {
        if format == self.format() {
            return Vec::new();
        }
        Arc::make_mut(&mut self.header).file.format = format;
        let embedded = self.tilesets().filter(|(_, tileset)| tileset.path().is_none());
        let embedded: Vec<_> = embedded.map(|(_, tileset)| tileset.element(format)).collect();
        let layers = self.layers().flat_map(|layer| {
            layer.objects().iter().map(|object| &*object.xml).chain([&*layer.xml])
        });
        losses(self.path(), format, &mut layers.chain(&embedded).chain([&*self.xml]))
    }

    /// Puts a copy of each external tileset into the map, for engines such as Phaser that read no
    /// other. One whose file was not found, and Tiled's built-in one, stay references.
    pub fn embed_tilesets(&mut self) {
        for entry in Arc::make_mut(&mut self.tilesets).iter_mut().flatten() {
            let has_file = entry.tileset.path().is_some_and(|path| !path.starts_with(":"));
            if has_file && entry.tileset.is_loaded() {
                entry.tileset.embed_in(Arc::clone(&self.header.base));
                entry.reference = None;
            }
        }
    }
}
