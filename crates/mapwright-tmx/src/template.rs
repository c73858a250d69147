//! Object templates: files that hold one object for maps to repeat.

use std::path::Path;
use std::sync::Arc;

use mapwright_source::__support::normalize_path;
use mapwright_source::{Diagnostic, Error};

use crate::cell::{Cell, Flips};
use crate::codes;
use crate::data::ToGid;
use crate::file_format::{FileFormat, losses};
use crate::format::Format;
use crate::ids::TilesetId;
use crate::map::Map;
use crate::object::{Inherited, Object};
use crate::paths::{BaseFile, Rebase};
use crate::tileset::Tileset;
use crate::tree::{Element, Node};

/// A TX or JSON template. An instance of it answers with its values where it has none of its own.
///
/// ```
/// use mapwright_tmx::{Map, Object, Template};
///
/// let mut chest = Object::new(0.0, 0.0);
/// chest.properties_mut().set("gold", 25);
/// let mut template = Template::new(chest);
/// template.set_path("templates/chest.tx");
/// let file = template.to_bytes()?;
///
/// let instance = Map::new((8, 8), (16, 16)).instantiate(&template, 32.0, 48.0)?;
/// assert_eq!(instance.properties().get("gold"), Some(25.into()));
/// # Ok::<(), mapwright_tmx::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Template {
    /// The `<template>` element. Its `<object>` is replaced by `object` when it is written.
    pub(crate) xml: Arc<Element>,
    pub(crate) object: Object,
    /// The tileset, and the tile as a cell of tileset 0.
    pub(crate) tile: Option<(Tileset, Cell)>,
    pub(crate) base: Arc<BaseFile>,
    pub(crate) file: FileFormat,
}

fn refusal(message: &str) -> Error {
    Error::new(codes::INVALID_TEMPLATE, message)
}

impl Template {
    /// A template of `object`, whose paths are relative to the working folder. It shows no tile
    /// until [`set_tile`](Self::set_tile) gives it one.
    pub fn new(mut object: Object) -> Self {
        object.file_id = None;
        object.is_new = true;
        object.xml_mut().unset("gid");
        let mut xml = Element::new("template");
        xml.push(Element::new("object"));
        Self {
            xml: Arc::new(xml),
            object,
            tile: None,
            base: Arc::default(),
            file: FileFormat::default(),
        }
    }

    /// The file that the template's paths are relative to.
    pub fn path(&self) -> &Path {
        &self.base.path
    }

    /// Prepares the template for saving at `path`, by rewriting its relative paths.
    pub fn set_path(&mut self, path: impl AsRef<Path>) {
        let from = Arc::clone(&self.base);
        from.with_own_store(&mut |files| {
            self.base = BaseFile::new(files, &normalize_path(path.as_ref()))
        });
        let rebase = Rebase::new(&from, &self.base);
        rebase.tree(&mut self.xml);
        rebase.tree(&mut self.object.xml);
    }

    /// The object. It belongs to no map, so its cell is empty: see [`tile`](Self::tile).
    pub fn object(&self) -> &Object {
        &self.object
    }

    /// The object, for editing.
    pub fn object_mut(&mut self) -> &mut Object {
        &mut self.object
    }

    /// The tileset, tile id and flips of the tile that the object shows.
    pub fn tile(&self) -> Option<(&Tileset, u32, Flips)> {
        let (tileset, cell) = self.tile.as_ref()?;
        let (_, tile_id) = cell.tile()?;
        Some((tileset, tile_id, cell.flips()))
    }

    /// Makes the object show a tile.
    ///
    /// # Errors
    ///
    /// `invalid-template` if the tileset has no file of its own, or no [`Cell`] can hold the id.
    pub fn set_tile(&mut self, tileset: &Tileset, tile_id: u32, flips: Flips) -> Result<(), Error> {
        if tileset.path().is_none() {
            return Err(refusal("a template's tileset must have a file of its own"));
        }
        let cell = Cell::try_new(TilesetId(0), tile_id)
            .ok_or_else(|| refusal("the tile id is too large"))?;
        let reference = Arc::make_mut(&mut self.xml).child_or_insert("tileset", 0);
        reference.set("firstgid", reference.number("firstgid").unwrap_or(1_u32).clamp(1, 1 << 20));
        reference.set("source", Rebase::new(&tileset.base, &self.base).way_to_file());
        self.tile = Some((tileset.clone(), cell.with_flips(flips)));
        Ok(())
    }

    /// The form in which the template is written: at first, that in which it was read.
    pub fn format(&self) -> Format {
        self.file.format
    }

    /// Changes the form, and gives a warning for each kind of thing that the new one cannot hold.
    pub fn set_format(&mut self, format: Format) -> Vec<Diagnostic> {
        self.file.format = format;
        losses(self.path(), format, &mut [&*self.xml, &self.object.xml].into_iter())
    }

    /// The template's file. All that has not been edited is as it was read, byte for byte.
    ///
    /// # Errors
    ///
    /// `invalid-attribute` if the object was given a position or size that is not a finite number.
    pub fn to_bytes(&self) -> Result<Vec<u8>, Error> {
        if self.object.has_bad_number() {
            let message = "the object has a position or size that is not a finite number";
            return Err(Error::new(codes::INVALID_ATTRIBUTE, message));
        }
        let first_gid = self.xml.child("tileset").and_then(|tileset| tileset.number("firstgid"));
        let gid =
            self.tile.as_ref().map(|(_, cell)| ToGid::new(&[first_gid.unwrap_or(1)]).gid(*cell));
        let object = Object { inherits_cell: gid.is_none(), ..self.object.clone() };
        let mut root = Element::clone(&self.xml);
        if let Some(index) = root.position("object") {
            root.children_mut()[index] = Node::Element(object.element(gid.unwrap_or(0)));
        }
        Ok(self.file.bytes(&root))
    }

    pub(crate) fn inherited(&self) -> Arc<Inherited> {
        Arc::new(Inherited { object: Arc::clone(&self.object.xml), tile: self.tile.clone() })
    }
}

impl Map {
    /// An instance of `template` at (`x`, `y`), to give to [`add_object`](Self::add_object).
    ///
    /// # Errors
    ///
    /// `invalid-template` if the template has no [path](Template::set_path) to refer to.
    pub fn instantiate(&self, template: &Template, x: f64, y: f64) -> Result<Object, Error> {
        if template.path().as_os_str().is_empty() {
            return Err(refusal("the template has no file yet: give it a path"));
        }
        let path = Rebase::new(&template.base, &self.header.base).way_to_file();
        let xml = Element::new("object").with("template", path).with("x", x).with("y", y);
        let cell = template.tile.as_ref().and_then(|(wanted, cell)| {
            let (id, _) =
                self.tilesets().find(|(_, tileset)| tileset.identity() == wanted.identity())?;
            cell.in_tileset(id)
        });
        Ok(Object {
            xml: Arc::new(xml),
            cell: cell.unwrap_or_default(),
            inherits_cell: true,
            template: Some(template.inherited()),
            ..Object::new(x, y)
        })
    }
}
