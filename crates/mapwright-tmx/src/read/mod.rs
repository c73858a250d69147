//! Reading maps, and the tilesets and templates that they name.

mod json;
mod layers;
mod map;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use mapwright_source::{Error, Files, MemoryFiles, Source, normalize_path};
use rustc_hash::FxHashMap;

use crate::data::FromGid;
use crate::object::Template;
use crate::rebase::is_built_in;
use crate::write::Wrapping;
use crate::xml::{self, Element};
use crate::{Limits, Map, PropertiesMut, Tileset, TilesetId};

/// Reads maps through [`Files`], and remembers the tilesets and templates that it has read.
///
/// ```
/// use mapwright_tmx::{Loader, MemoryFiles};
///
/// let files = MemoryFiles::new().with("garden.tmx", include_bytes!("../../samples/garden.tmx"));
/// let error = Loader::new(&files).map("garden.tmx").unwrap_err();
/// assert_eq!(error.missing_files(), [std::path::Path::new("plants.tsx")]);
/// ```
pub struct Loader<'a> {
    files: &'a dyn Files,
    limits: Limits,
    allow_missing: bool,
    tilesets: FxHashMap<PathBuf, Result<Tileset, Error>>,
    templates: FxHashMap<PathBuf, Result<Arc<Template>, Error>>,
}

impl<'a> Loader<'a> {
    /// A loader with the default limits.
    pub fn new(files: &'a dyn Files) -> Self {
        let (limits, tilesets, templates) = Default::default();
        Self { files, limits, allow_missing: false, tilesets, templates }
    }

    /// Changes the limits.
    #[must_use]
    pub fn limits(mut self, limits: Limits) -> Self {
        self.limits = limits;
        self
    }

    /// Makes a missing tileset or template a warning instead of an error. The map keeps the
    /// reference and its cells, so it can still be edited and written.
    #[must_use]
    pub fn allow_missing(mut self, allow: bool) -> Self {
        self.allow_missing = allow;
        self
    }

    /// Reads a TMX map.
    pub fn map(&mut self, path: impl AsRef<Path>) -> Result<Map, Error> {
        self.parse_map(&self.source(path.as_ref())?)
    }

    /// Reads a TMX map whose text is at hand.
    pub fn parse_map(&mut self, source: &Source) -> Result<Map, Error> {
        if is_json(source) {
            let problem =
                source.error(0..1, "json-map", "this map is in JSON form, and only TMX is read");
            return Err(problem.with_help("in Tiled, use File > Save As and choose TMX").into());
        }
        map::read(self, source)
    }

    /// Reads a TSX or JSON tileset. `:/automap-tiles.tsx` is Tiled's built-in one.
    pub fn tileset(&mut self, path: impl AsRef<Path>) -> Result<Tileset, Error> {
        let path = normalize_path(path.as_ref());
        if !self.tilesets.contains_key(&path) {
            self.tilesets.insert(path.clone(), self.read_tileset(&path));
        }
        self.tilesets[&path].clone()
    }

    fn source(&self, path: &Path) -> Result<Source, Error> {
        Source::read(self.files, path, self.limits.file_bytes)
    }

    fn resolve(&self, from: &Path, reference: &str) -> PathBuf {
        if is_built_in(reference) { reference.into() } else { self.files.resolve(from, reference) }
    }

    fn read_tileset(&self, path: &Path) -> Result<Tileset, Error> {
        if path == Path::new(":/automap-tiles.tsx") {
            return Ok(external(special_tiles(), Wrapping::default(), path, &MemoryFiles::new()));
        }
        let source = self.source(path)?;
        let (root, wrapping) = if is_json(&source) {
            (json::tileset(&source)?, Wrapping::default())
        } else {
            let (root, epilog) = xml::parse(&source, "tileset", &self.limits)?;
            let wrapping = Wrapping::of(&source, &root, epilog);
            (root, wrapping)
        };
        Ok(external(root, wrapping, path, self.files))
    }

    fn template(&mut self, path: &Path) -> Result<Arc<Template>, Error> {
        if !self.templates.contains_key(path) {
            self.templates.insert(path.to_owned(), self.read_template(path).map(Arc::new));
        }
        self.templates[path].clone()
    }

    fn read_template(&self, path: &Path) -> Result<Template, Error> {
        let source = self.source(path)?;
        let root = if is_json(&source) {
            json::template(&source)?
        } else {
            xml::parse(&source, "template", &self.limits)?.0
        };
        let no_object =
            || source.error(root.span(), "invalid-template", "the template has no object");
        let object = root.child("object").ok_or_else(no_object)?.clone();
        let tile = root.child("tileset").and_then(|tileset| {
            let first = (tileset.number("firstgid")?, TilesetId(0));
            let cell = FromGid::new([first].into_iter(), 0).cell(object.number("gid")?).ok()?;
            Some((normalize_path(&self.resolve(path, &tileset.get("source")?)), cell))
        });
        Ok(Template { object, tile })
    }
}

impl std::fmt::Debug for Loader<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Loader").field("limits", &self.limits).finish_non_exhaustive()
    }
}

fn is_json(source: &Source) -> bool {
    source.text().trim_start().starts_with('{')
}

fn external(root: Element, wrapping: Wrapping, path: &Path, files: &dyn Files) -> Tileset {
    let mut tileset = Tileset::read(root, path, files);
    tileset.file = Some(Arc::new(wrapping));
    tileset
}

/// Stands in for a tileset whose file was not found.
fn placeholder(path: &Path) -> Tileset {
    let root = Element::new("tileset").with("name", path.file_stem().unwrap_or_default().display());
    let mut tileset =
        external(root, Wrapping::default(), &normalize_path(path), &MemoryFiles::new());
    tileset.is_loaded = false;
    tileset
}

/// The five tiles that Tiled offers for automapping rules.
fn special_tiles() -> Element {
    let mut root = Element::new("tileset").with("name", "AutoMap Rules");
    root =
        root.with("tilewidth", 32).with("tileheight", 32).with("tilecount", 5).with("columns", 5);
    root.push(Element::new("image").with("width", 160).with("height", 32));
    for (id, match_type) in ["Negate", "Ignore", "NonEmpty", "Empty", "Other"].iter().enumerate() {
        let mut tile = Element::new("tile").with("id", id);
        PropertiesMut(&mut tile).set("MatchType", *match_type);
        root.push(tile);
    }
    root
}
