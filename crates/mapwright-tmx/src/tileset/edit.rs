//! Building a tileset: its images, and how they are cut and placed.

use std::path::Path;
use std::sync::Arc;

use mapwright_source::{Error, MemoryFiles};

use super::Tileset;
use crate::image::Image;
use crate::paths::{BaseFile, Rebase};
use crate::rect::Rect;
use crate::tree::{Element, Node};

/// The order in which Tiled writes the children of a tileset and of a tile.
const ORDER: [&str; 9] = [
    "tileoffset",
    "grid",
    "transformations",
    "properties",
    "image",
    "objectgroup",
    "animation",
    "tile",
    "wangsets",
];

/// The child with this name, which is made where Tiled would write it if there is none.
pub(crate) fn child_in_order<'a>(parent: &'a mut Element, name: &str) -> &'a mut Element {
    let rank = |name: &str| ORDER.iter().position(|known| *known == name);
    let is_later = |node: &Node| rank(node.element().map_or("tile", Element::name)) > rank(name);
    let index = parent.children().iter().position(is_later);
    parent.child_or_insert(name, index.unwrap_or(parent.children().len()))
}

impl Tileset {
    /// A collection with no tiles yet. Each gets an image of its own from
    /// [`set_tile_image`](Self::set_tile_image).
    pub fn collection(name: &str) -> Self {
        let mut xml = Element::new("tileset").with("name", name);
        for size in ["tilewidth", "tileheight", "tilecount", "columns"] {
            xml.set(size, 0);
        }
        Self::read(xml, Arc::default(), &MemoryFiles::new())
    }

    /// Renames the tileset.
    pub fn set_name(&mut self, name: &str) {
        self.xml_mut().set("name", name);
    }

    /// How many tiles of an atlas are in one row of its image.
    pub fn columns(&self) -> u32 {
        self.layout().map(|(columns, _)| columns).or(self.xml.number("columns")).unwrap_or(0)
    }

    /// Changes the pixels around the tiles of an atlas, and so perhaps the number of tiles.
    pub fn set_margin(&mut self, pixels: u32) {
        self.xml_mut().set_unless_default("margin", pixels, 0);
        self.recount();
    }

    /// Changes the pixels between the tiles of an atlas, and so perhaps the number of tiles.
    pub fn set_spacing(&mut self, pixels: u32) {
        self.xml_mut().set_unless_default("spacing", pixels, 0);
        self.recount();
    }

    /// Changes how far tiles are drawn from their place, in pixels.
    pub fn set_tile_offset(&mut self, x: i32, y: i32) {
        if self.tile_offset() != (x, y) {
            let offset = child_in_order(self.xml_mut(), "tileoffset");
            offset.set("x", x);
            offset.set("y", y);
        }
    }

    /// Changes the red, green and blue that an atlas draws as transparent. It has no effect on a
    /// collection.
    #[doc(alias = "set_transparent_colour")]
    pub fn set_transparent_color(&mut self, color: Option<[u8; 3]>) {
        let Some(image) = &mut self.image else { return };
        Arc::make_mut(image).transparent = color;
        let element = self.xml_mut().child_or_push("image");
        match color {
            Some([red, green, blue]) => {
                element.set("trans", format!("{red:02x}{green:02x}{blue:02x}"))
            }
            None => element.unset("trans"),
        }
    }

    /// Gives a tile of a collection its image, and adds the tile if it is new. `image` is relative
    /// to the working folder, and `size` is its width and height in pixels. It has no effect on an
    /// atlas.
    pub fn set_tile_image(&mut self, tile_id: u32, image: &str, size: (u32, u32)) {
        if self.image.is_some() {
            return;
        }
        let source = Rebase::new(&BaseFile::default(), &self.base).reference(image);
        let tile = self.entry_mut(tile_id);
        let element = child_in_order(Arc::make_mut(&mut tile.xml), "image");
        element.remove("data");
        element.set("source", image);
        element.set("width", size.0);
        element.set("height", size.1);
        // The image's path is that which the caller gave, and the file gets the way to it.
        tile.image = Image::read(&tile.xml, Path::new(""), &MemoryFiles::new()).map(Arc::new);
        child_in_order(Arc::make_mut(&mut tile.xml), "image").set("source", source);
        tile.measure();
        self.recount();
    }

    /// Makes a tile of a collection show only these pixels of its image, or with `None` all of it.
    /// It has no effect on a tile without an image of its own.
    pub fn set_tile_rect(&mut self, tile_id: u32, pixels: Option<Rect>) {
        if self.tiles.get(&tile_id).is_none_or(|tile| tile.image.is_none()) {
            return;
        }
        let tile = self.tile_mut(tile_id);
        if let Some(pixels) = pixels {
            tile.set("x", pixels.left());
            tile.set("y", pixels.top());
            tile.set("width", pixels.width());
            tile.set("height", pixels.height());
        } else {
            for name in ["x", "y", "width", "height"] {
                tile.unset(name);
            }
        }
        self.entry_mut(tile_id).measure();
        self.recount();
    }

    /// Removes all that is said about a tile. From a collection, that removes the tile.
    pub fn remove_tile(&mut self, tile_id: u32) {
        if Arc::make_mut(&mut self.tiles).remove(&tile_id).is_some() {
            let is_entry =
                |child: &Element| child.name() == "tile" && child.number("id") == Some(tile_id);
            self.xml_mut().children_mut().retain(|node| *node != Node::Tile(tile_id));
            self.xml_mut().remove_where(&is_entry);
            self.recount();
        }
    }

    /// Sets or, with `None`, removes an attribute such as `class`, `objectalignment` or `fillmode`.
    ///
    /// # Errors
    ///
    /// `invalid-attribute` for the sizes, the counts, `firstgid` and `source`, and for a name that
    /// XML does not allow.
    pub fn set_attribute(&mut self, name: &str, value: Option<&str>) -> Result<(), Error> {
        const MANAGED: [&str; 8] = [
            "firstgid",
            "source",
            "tilewidth",
            "tileheight",
            "tilecount",
            "columns",
            "margin",
            "spacing",
        ];
        self.xml_mut().set_by_user(name, value, &MANAGED)
    }

    /// Brings the counts, and a collection's tile size, up to date. Other readers trust them.
    fn recount(&mut self) {
        let count = self.tile_count();
        self.xml_mut().set("tilecount", count);
        if let Some((columns, _)) = self.layout() {
            self.xml_mut().set("columns", columns);
        } else if self.image.is_none() {
            let areas = self.tiles.values().map(|tile| tile.area);
            let (width, height) = areas.fold((0, 0), |(width, height), area| {
                (area.width().max(width), area.height().max(height))
            });
            self.xml_mut().set("tilewidth", width);
            self.xml_mut().set("tileheight", height);
        }
    }
}
