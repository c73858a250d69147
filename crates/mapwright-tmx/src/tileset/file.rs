//! A tileset as a file, or as a part of one.

use std::path::Path;
use std::sync::Arc;

use mapwright_source::__support::normalize_path;
use mapwright_source::{Diagnostic, Files};

use super::Tileset;
use crate::file_format::{FileFormat, losses};
use crate::format::Format;
use crate::image::Image;
use crate::old_terrain;
use crate::paths::{BaseFile, Rebase};
use crate::tree::{Element, Node};

impl Tileset {
    /// Prepares the tileset for saving at `path`, by rewriting its relative paths. From then on it
    /// is external: a map refers to that file, and no longer holds a copy.
    ///
    /// ```
    /// use mapwright_tmx::Tileset;
    ///
    /// let mut walls = Tileset::new("walls", (16, 16), "art/walls.png", (64, 64));
    /// walls.set_path("tilesets/walls.tsx");
    /// assert!(String::from_utf8_lossy(&walls.to_bytes()).contains("../art/walls.png"));
    /// ```
    pub fn set_path(&mut self, path: impl AsRef<Path>) {
        Arc::clone(&self.base).with_own_store(&mut |files| self.set_path_in(files, path.as_ref()));
    }

    /// Like [`set_path`](Self::set_path), where `files` says which folders are the same.
    pub fn set_path_in(&mut self, files: &dyn Files, path: &Path) {
        self.rebase(BaseFile::new(files, &normalize_path(path)));
        if self.file.is_none() {
            self.xml_mut().unset("firstgid");
            self.reindent();
            self.file = Some(Arc::new(FileFormat::default().in_format(self.format_if_saved)));
        }
    }

    /// The form of an external tileset's file: at first, that in which it was read.
    pub fn format(&self) -> Format {
        self.file.as_ref().map_or(self.format_if_saved, |file| file.format)
    }

    /// Changes the form that [`to_file_bytes`](Self::to_file_bytes) gives, with a warning for each
    /// kind of thing that the new one cannot hold. An embedded tileset has its map's form.
    pub fn set_format(&mut self, format: Format) -> Vec<Diagnostic> {
        match &mut self.file {
            Some(file) => Arc::make_mut(file).format = format,
            None => self.format_if_saved = format,
        }
        losses(&self.base.path, format, &mut std::iter::once(&self.element(format)))
    }

    /// The tileset's file, in its [form](Self::format). All that has not been edited is as it was
    /// read, byte for byte.
    ///
    /// Its paths are relative to the file that it came from: call [`set_path`](Self::set_path)
    /// first if it goes to another folder.
    pub fn to_file_bytes(&self) -> Vec<u8> {
        self.bytes_as(self.format())
    }

    /// Like [`to_file_bytes`](Self::to_file_bytes), but always TSX, also for a JSON tileset.
    pub fn to_bytes(&self) -> Vec<u8> {
        self.bytes_as(Format::Xml)
    }

    fn bytes_as(&self, format: Format) -> Vec<u8> {
        let mut root = self.element(format);
        if self.file.is_none() {
            root.unset("firstgid");
            root.reindent();
        }
        self.file.clone().unwrap_or_default().in_format(format).bytes(&root)
    }

    /// The identity of an external tileset's file.
    pub(crate) fn identity(&self) -> Option<&Path> {
        self.file.is_some().then_some(&*self.base.identity)
    }

    /// The whole `<tileset>` element, to be written as `format`.
    pub(crate) fn element(&self, format: Format) -> Element {
        let mut root = Element::clone(&self.xml);
        for node in root.children_mut() {
            if let Node::Tile(id) = *node {
                *node = Node::Element(Arc::clone(&self.tiles[&id].xml));
            }
        }
        if format == Format::Json {
            old_terrain::modernise(&mut root);
        }
        if root.spelling().is_some_and(|read| read.format() != format) {
            self.add_counts(&mut root);
        }
        root
    }

    /// Old files leave it to Tiled to measure an atlas, which other readers cannot do.
    fn add_counts(&self, root: &mut Element) {
        let Some((width, height)) = self.image().and_then(Image::size) else { return };
        let fill_in = |element: &mut Element, name, value: u32| {
            if element.get(name).is_none() {
                element.set(name, value);
            }
        };
        fill_in(root, "tilecount", self.tile_count());
        fill_in(root, "columns", self.columns());
        fill_in(root.child_or_push("image"), "width", width);
        fill_in(root.child_or_push("image"), "height", height);
    }

    /// Makes the paths relative to another file.
    pub(crate) fn rebase(&mut self, to: Arc<BaseFile>) {
        let rebase = Rebase::new(&self.base, &to);
        rebase.tree(&mut self.xml);
        for tile in Arc::make_mut(&mut self.tiles).values_mut() {
            rebase.tree(&mut tile.xml);
        }
        self.base = to;
    }

    /// Makes this a copy that the file `map` holds.
    pub(crate) fn embed_in(&mut self, map: Arc<BaseFile>) {
        if self.file.take().is_some() {
            // These describe a file.
            self.xml_mut().unset("version");
            self.xml_mut().unset("tiledversion");
        }
        self.reindent();
        self.rebase(map);
    }

    fn reindent(&mut self) {
        self.xml_mut().reindent();
        for tile in Arc::make_mut(&mut self.tiles).values_mut() {
            Arc::make_mut(&mut tile.xml).reindent();
        }
    }

    /// Whether the same tile ids show the same pictures in both.
    pub(crate) fn has_same_tiles(&self, other: &Self) -> bool {
        if self.file.is_some() || other.file.is_some() {
            return self.identity() == other.identity();
        }
        let picture = |tileset: &Self, id| {
            let (image, area) = tileset.tile_image(id)?;
            Some((image.identity.clone(), area))
        };
        let last = self.tile_count().saturating_sub(1);
        self.name() == other.name()
            && self.tile_count() == other.tile_count()
            && self
                .described_tiles()
                .chain([0, last])
                .all(|id| picture(self, id) == picture(other, id))
    }
}
