//! Reading maps, and the tilesets and templates that they name.

mod attributes;
mod cache;
mod kind;
mod layers;
mod map;
mod missing;
mod open;
mod project;
mod world;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use mapwright_source::__support::normalize_path;
use mapwright_source::{Diagnostic, Error, Files, MemoryFiles, Severity, Source};
use rustc_hash::FxHashMap;

pub use cache::Cache;
pub use kind::FileKind;

use crate::codes;
use crate::data::FromGid;
use crate::file_format::FileFormat;
use crate::format::Format;
use crate::ids::{ObjectId, TilesetId};
use crate::json;
use crate::limits::Limits;
use crate::map::Map;
use crate::object::{Inherited, Object};
use crate::paths::{BaseFile, is_built_in};
use crate::properties::PropertiesMut;
use crate::template::Template;
use crate::tileset::Tileset;
use crate::tree::{Element, Node};
use crate::xml;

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
    allow_unused_missing: bool,
    cache: Cache,
    /// Failures are kept too, since thousands of objects may name one missing template.
    templates: FxHashMap<PathBuf, Result<Arc<Inherited>, Error>>,
}

impl<'a> Loader<'a> {
    /// A loader with the default limits.
    pub fn new(files: &'a dyn Files) -> Self {
        Self {
            files,
            limits: Limits::default(),
            allow_missing: false,
            allow_unused_missing: false,
            cache: Cache::new(),
            templates: FxHashMap::default(),
        }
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

    /// Makes a missing tileset a warning if no cell or object of the map uses it.
    #[must_use]
    pub fn allow_unused_missing(mut self, allow: bool) -> Self {
        self.allow_unused_missing = allow;
        self
    }

    /// Shares the tilesets and templates that are read with other loaders.
    #[must_use]
    pub fn cache(mut self, cache: Cache) -> Self {
        self.cache = cache;
        self
    }

    /// Reads a map in either form, TMX or JSON.
    ///
    /// # Errors
    ///
    /// If it, or a tileset or template that it names, is missing, damaged or past a limit. One
    /// error names all the [missing files](Error::missing_files).
    pub fn map(&mut self, path: impl AsRef<Path>) -> Result<Map, Error> {
        self.read_map(&self.source(path.as_ref())?)
    }

    /// Reads a map whose text is at hand.
    ///
    /// # Errors
    ///
    /// As [`map`](Self::map).
    pub fn parse_map(&mut self, source: &Source) -> Result<Map, Error> {
        self.read_map(&Arc::new(source.clone()))
    }

    /// Reads a TSX or JSON tileset. `:/automap-tiles.tsx` is Tiled's built-in one.
    ///
    /// # Errors
    ///
    /// If the file is missing, damaged, past a limit or not a tileset.
    pub fn tileset(&mut self, path: impl AsRef<Path>) -> Result<Tileset, Error> {
        self.cached_tileset(path.as_ref())
    }

    /// Reads a TX or JSON template.
    ///
    /// # Errors
    ///
    /// If the file is missing, damaged, past a limit or not a template.
    pub fn template(&mut self, path: impl AsRef<Path>) -> Result<Template, Error> {
        self.cached_template(&normalize_path(path.as_ref()))
    }

    fn source(&self, path: &Path) -> Result<Arc<Source>, Error> {
        self.limits.byte_limit().read(self.files, path).map(Arc::new)
    }

    /// The file that an attribute of an element of the file `from` names.
    fn path_in(&self, from: &Path, element: &Element, attribute: &str) -> Option<PathBuf> {
        let reference = element.get(attribute).filter(|reference| !reference.is_empty())?;
        Some(if is_built_in(reference) {
            reference.into()
        } else {
            self.files.resolve(from, reference)
        })
    }

    /// The tree of a file in either form.
    fn tree(
        &self,
        source: &Arc<Source>,
        root_name: &str,
        warnings: &mut Vec<Diagnostic>,
    ) -> Result<Element, Error> {
        // A text that starts like neither form is faulted as the one that its name promises.
        let is_bad_json = Format::of_path(source.path()) == Some(Format::Json)
            && !source.text().trim_start().starts_with('<');
        if Format::of_text(source.text()) == Format::Xml && !is_bad_json {
            return xml::parse(source, root_name, &self.limits);
        }
        json::read::parse(source, root_name, &self.limits, &mut || {
            self.classes(source.path()).unwrap_or_else(|error| {
                let warning = error.primary().clone().with_severity(Severity::Warning);
                warnings.push(
                    warning.with_help("the members of classes get their types from their values"),
                );
                Arc::default()
            })
        })
    }

    fn read_map(&mut self, source: &Arc<Source>) -> Result<Map, Error> {
        let mut warnings = Vec::new();
        let root = self.tree(source, "map", &mut warnings)?;
        map::read(self, source, root, warnings)
    }

    fn cached_tileset(&self, path: &Path) -> Result<Tileset, Error> {
        let path = normalize_path(path);
        self.cache.tilesets.get_or_read(&path, &mut || self.read_tileset(&path))
    }

    fn read_tileset(&self, path: &Path) -> Result<Tileset, Error> {
        if path == Path::new(":/automap-tiles.tsx") {
            return Ok(external(special_tiles(), FileFormat::default(), path, &MemoryFiles::new()));
        }
        let source = self.source(path)?;
        let root = self.tree(&source, "tileset", &mut Vec::new())?;
        let file = FileFormat::of(&source, &root);
        Ok(external(root, file, path, self.files))
    }

    /// Stands in for a tileset whose file was not found.
    fn stand_in(&self, path: &Path) -> Tileset {
        let name = path.file_stem().unwrap_or_default().display();
        let root = Element::new("tileset").with("name", name);
        let mut tileset = external(root, FileFormat::default(), &normalize_path(path), self.files);
        tileset.is_loaded = false;
        tileset
    }

    /// What the template at `path` gives its instances.
    fn inherited(&mut self, path: &Path) -> Result<Arc<Inherited>, Error> {
        if !self.templates.contains_key(path) {
            let read = self.cached_template(path).map(|template| template.inherited());
            self.templates.insert(path.to_owned(), read);
        }
        self.templates[path].clone()
    }

    fn cached_template(&self, path: &Path) -> Result<Template, Error> {
        self.cache.templates.get_or_read(path, &mut || self.read_template(path))
    }

    fn read_template(&self, path: &Path) -> Result<Template, Error> {
        let source = self.source(path)?;
        let root = self.tree(&source, "template", &mut Vec::new())?;
        let Some(Node::Element(object)) = root.children().iter().find(|node| node.is("object"))
        else {
            let message = "the template has no object";
            return Err(source.error(root.span(), codes::INVALID_TEMPLATE, message).into());
        };
        let tile = root.child("tileset").and_then(|reference| {
            let first = (reference.number("firstgid")?, TilesetId(0));
            let cell = FromGid::new(vec![first], 0).cell(object.number("gid")?).ok()?;
            // Only drawing and measuring need this tileset, so a map opens without it.
            let path = self.path_in(path, reference, "source")?;
            Some((self.cached_tileset(&path).unwrap_or_else(|_| self.stand_in(&path)), cell))
        });
        Ok(Template {
            object: Object::of(Arc::clone(object), ObjectId::default()),
            tile,
            base: BaseFile::new(self.files, path),
            file: FileFormat::of(&source, &root),
            xml: Arc::new(root),
        })
    }
}

impl std::fmt::Debug for Loader<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Loader").field("limits", &self.limits).finish_non_exhaustive()
    }
}

fn external(root: Element, file: FileFormat, path: &Path, files: &dyn Files) -> Tileset {
    let mut tileset = Tileset::read(root, BaseFile::new(files, path), files);
    tileset.file = Some(Arc::new(file));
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
