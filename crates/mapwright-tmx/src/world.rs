//! Worlds: JSON files that place many maps beside each other.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use mapwright_source::__support::normalize_path;
use mapwright_source::Error;
use regex_lite::Regex;

use crate::codes;
use crate::file_format::FileFormat;
use crate::format::Format;
use crate::paths::{BaseFile, Rebase};
use crate::properties::{Properties, PropertiesMut};
use crate::tree::Element;

/// A `.world` file. Like a map, it is written back with only its edits.
///
/// ```
/// use mapwright_tmx::{Loader, MemoryFiles, World};
///
/// let mut world = World::new();
/// world.place_map("maps/town.tmx", (640, 0), Some((320, 240)));
/// world.set_path("maps/all.world");
///
/// let files = MemoryFiles::new().with(world.path(), world.to_bytes());
/// let again = Loader::new(&files).world("maps/all.world")?;
/// assert_eq!(again.maps(), world.maps());
/// # Ok::<(), mapwright_tmx::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct World {
    pub(crate) xml: Arc<Element>,
    /// One for each `<worldmap>`, in order, and then those that patterns found.
    pub(crate) maps: Vec<WorldMap>,
    pub(crate) base: Arc<BaseFile>,
    pub(crate) file: FileFormat,
}

/// A map of a [`World`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct WorldMap {
    /// The map's file, ready for [`Loader::map`](crate::Loader::map).
    pub path: PathBuf,
    /// Where its top left corner is in the world, in pixels.
    pub position: (i32, i32),
    /// Its width and height in pixels, if the world says them.
    pub size: Option<(u32, u32)>,
}

/// Places the maps in a [`World`]'s folder by two numbers in their file names.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct WorldPattern {
    /// A regular expression with two groups, for x and y. It may match any part of a name.
    pub regexp: String,
    /// The pixels for each step of x and of y.
    pub multiplier: (i32, i32),
    /// The position of the map whose numbers are both 0.
    pub offset: (i32, i32),
    /// Each map's width and height in pixels. Without it, they are those of `multiplier`.
    pub map_size: Option<(u32, u32)>,
}

impl WorldPattern {
    /// A pattern with no offset.
    pub fn new(regexp: &str, multiplier: (i32, i32)) -> Self {
        Self { regexp: regexp.to_owned(), multiplier, offset: (0, 0), map_size: None }
    }

    pub(crate) fn read(pattern: &Element) -> Self {
        let pair = |x, y, default| {
            (pattern.number(x).unwrap_or(default), pattern.number(y).unwrap_or(default))
        };
        let multiplier: (i32, i32) = pair("multiplierX", "multiplierY", 1);
        let map_size = match (pattern.number("mapWidth"), pattern.number("mapHeight")) {
            (None, None) => None,
            (width, height) => Some((
                width.unwrap_or(multiplier.0.unsigned_abs()),
                height.unwrap_or(multiplier.1.unsigned_abs()),
            )),
        };
        let regexp = pattern.get("regexp").unwrap_or_default().to_owned();
        Self { regexp, multiplier, offset: pair("offsetX", "offsetY", 0), map_size }
    }

    pub(crate) fn compile(&self) -> Result<Regex, Error> {
        let cause = match Regex::new(&self.regexp) {
            Ok(regex) if regex.captures_len() == 3 => return Ok(regex),
            Ok(_) => "it must have two groups, for x and y".to_owned(),
            Err(cause) => cause.to_string(),
        };
        Err(Error::new(
            codes::INVALID_WORLD,
            format!("the pattern {:?} is not valid: {cause}", self.regexp),
        ))
    }

    /// The map at `path`, if `regex`, which is this pattern's, matches its name.
    pub(crate) fn place(&self, regex: &Regex, path: &Path) -> Result<Option<WorldMap>, Error> {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let Some(groups) = regex.captures(&name) else { return Ok(None) };
        let along = |group, multiplier, offset| {
            groups
                .get(group)?
                .as_str()
                .parse::<i32>()
                .ok()?
                .checked_mul(multiplier)?
                .checked_add(offset)
        };
        let position = along(1, self.multiplier.0, self.offset.0).zip(along(
            2,
            self.multiplier.1,
            self.offset.1,
        ));
        let position = position.ok_or_else(|| {
            let message = format!(
                "the pattern {:?} matches {name:?}, but gives it no valid position",
                self.regexp
            );
            Error::new(codes::INVALID_WORLD, message)
        })?;
        let steps = (self.multiplier.0.unsigned_abs(), self.multiplier.1.unsigned_abs());
        Ok(Some(WorldMap {
            path: normalize_path(path),
            position,
            size: self.map_size.or(Some(steps)),
        }))
    }
}

impl Default for World {
    fn default() -> Self {
        Self::new()
    }
}

impl World {
    /// A world with no maps.
    pub fn new() -> Self {
        Self {
            xml: Arc::new(Element::new("world").with("onlyShowAdjacentMaps", 0)),
            maps: Vec::new(),
            base: Arc::default(),
            file: FileFormat::default().in_format(Format::Json),
        }
    }

    /// The file that the world's paths are relative to.
    pub fn path(&self) -> &Path {
        &self.base.path
    }

    /// Prepares the world for saving at `path`, by rewriting its relative paths. Its patterns then
    /// apply to the new folder.
    pub fn set_path(&mut self, path: impl AsRef<Path>) {
        let from = Arc::clone(&self.base);
        from.with_own_store(&mut |files| self.base = BaseFile::new(files, path.as_ref()));
        Rebase::new(&from, &self.base).tree(&mut self.xml);
    }

    /// The maps that are listed, and then those that the patterns found when the world was read.
    pub fn maps(&self) -> &[WorldMap] {
        &self.maps
    }

    fn listed_count(&self) -> usize {
        self.xml.all("worldmap").count()
    }

    /// The place of a listed map in `maps`, and that of its element among the children.
    fn listed(&self, path: &Path) -> Option<(usize, usize)> {
        let index = self.maps.iter().position(|map| map.path == path)?;
        let children = self.xml.children().iter().enumerate();
        let (child, _) = children.filter(|(_, node)| node.is("worldmap")).nth(index)?;
        Some((index, child))
    }

    /// Lists a map, or moves one that is listed. `path` is relative to the working folder, like
    /// those that [`maps`](Self::maps) gives.
    pub fn place_map(
        &mut self,
        path: impl AsRef<Path>,
        position: (i32, i32),
        size: Option<(u32, u32)>,
    ) {
        let path = normalize_path(path.as_ref());
        if self.listed(&path).is_none() {
            let name = Rebase::new(&BaseFile::default(), &self.base).way_to(&path);
            self.maps.retain(|map| map.path != path);
            self.maps.insert(self.listed_count(), WorldMap { path: path.clone(), position, size });
            Arc::make_mut(&mut self.xml).push(Element::new("worldmap").with("fileName", name));
        }
        if let Some((index, child)) = self.listed(&path)
            && let Some(element) = Arc::make_mut(&mut self.xml).element_mut(child)
        {
            self.maps[index] = WorldMap { path, position, size };
            element.set("x", position.0);
            element.set("y", position.1);
            for (name, length) in
                [("width", size.map(|size| size.0)), ("height", size.map(|size| size.1))]
            {
                match length {
                    Some(length) => element.set(name, length),
                    None => element.unset(name),
                }
            }
        }
    }

    /// Takes a map off the list, and says whether it was on it.
    pub fn remove_map(&mut self, path: impl AsRef<Path>) -> bool {
        let Some((index, child)) = self.listed(&normalize_path(path.as_ref())) else {
            return false;
        };
        self.maps.remove(index);
        Arc::make_mut(&mut self.xml).children_mut().remove(child);
        true
    }

    /// The patterns. The first that matches a name places the map.
    pub fn patterns(&self) -> Vec<WorldPattern> {
        self.xml.all("pattern").map(WorldPattern::read).collect()
    }

    /// Replaces the patterns. They find their maps when the world is next read.
    ///
    /// # Errors
    ///
    /// `invalid-world` if one is not a regular expression with two groups.
    pub fn set_patterns(&mut self, patterns: &[WorldPattern]) -> Result<(), Error> {
        for pattern in patterns {
            pattern.compile()?;
        }
        Arc::make_mut(&mut self.xml).edit_list("pattern", patterns.len(), &|index, element| {
            let pattern = &patterns[index];
            if WorldPattern::read(element) == *pattern {
                return;
            }
            element.set("regexp", &pattern.regexp);
            element.set("multiplierX", pattern.multiplier.0);
            element.set("multiplierY", pattern.multiplier.1);
            element.set("offsetX", pattern.offset.0);
            element.set("offsetY", pattern.offset.1);
            if let Some((width, height)) = pattern.map_size {
                element.set("mapWidth", width);
                element.set("mapHeight", height);
            } else {
                element.unset("mapWidth");
                element.unset("mapHeight");
            }
        });
        Ok(())
    }

    /// The custom properties.
    pub fn properties(&self) -> Properties<'_> {
        Properties::of(&self.xml)
    }

    /// The custom properties, for editing.
    pub fn properties_mut(&mut self) -> PropertiesMut<'_> {
        PropertiesMut(Arc::make_mut(&mut self.xml))
    }

    /// The world's file. All that has not been edited is as it was read, byte for byte.
    pub fn to_bytes(&self) -> Vec<u8> {
        self.file.bytes(&self.xml)
    }
}
