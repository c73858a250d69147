//! What objects and image layers show, given the map that they are in.

use std::borrow::Cow;

use mapwright_source::Files;

use super::Map;
use super::geometry::Orientation;
use crate::cell::Flips;
use crate::image::Image;
use crate::layer::Layer;
use crate::object::Object;
use crate::properties::Properties;
use crate::tileset::Tileset;

impl Map {
    /// The tileset, tile id and flips of the tile that an object shows. For an instance of a
    /// template, that may be a tileset which the map does not list.
    pub fn object_tile<'a>(&'a self, object: &'a Object) -> Option<(&'a Tileset, u32, Flips)> {
        if let Some((tileset, tile_id)) = object.cell.tile() {
            return Some((self.tileset(tileset)?, tile_id, object.cell.flips()));
        }
        if !object.inherits_cell {
            return None;
        }
        let (tileset, cell) = object.template.as_ref()?.tile.as_ref()?;
        let (_, tile_id) = cell.tile()?;
        Some((tileset, tile_id, cell.flips()))
    }

    /// An object's class: its own, or else its template's, or else its tile's. It may be empty.
    pub fn object_class<'a>(&'a self, object: &'a Object) -> Cow<'a, str> {
        let template = object.template_xml();
        let tile = self.object_tile(object).and_then(|(tileset, id, _)| tileset.tile(id));
        let mut classes =
            [Some(&*object.xml), template, tile].into_iter().filter_map(|xml| xml?.class());
        classes.find(|class| !class.is_empty()).unwrap_or_default().into()
    }

    /// An object's properties with all that it inherits: its own override its template's, which
    /// override its tile's.
    pub fn object_properties<'a>(&'a self, object: &'a Object) -> Properties<'a> {
        let tile = self.object_tile(object).and_then(|(tileset, id, _)| tileset.tile(id));
        Properties::layered([tile, object.template_xml(), Some(&object.xml)])
    }

    /// The picture of an image layer, found and measured in `files`.
    pub fn layer_image(&self, layer: &Layer, files: &dyn Files) -> Option<Image> {
        Image::read(&layer.xml, self.path(), files)
    }

    /// An object's rectangle before rotation, in pixels, as `[left, top, width, height]`.
    ///
    /// A tile object is moved by its tileset's alignment, and has its tile's size if it has none.
    /// The points of polygons do not count.
    pub fn object_bounds(&self, object: &Object) -> [f64; 4] {
        let (x, y) = object.position();
        let (mut width, mut height) = object.size();
        let Some((tileset, tile_id, _)) = self.object_tile(object) else {
            return [x, y, width, height];
        };
        let drawn = tileset.tile_image(tile_id).map(|(_, area)| (area.width(), area.height()));
        let natural = drawn.unwrap_or(tileset.tile_size());
        if width == 0.0 {
            width = natural.0.into();
        }
        if height == 0.0 {
            height = natural.1.into();
        }
        let (across, down) = match &*tileset.attribute("objectalignment").unwrap_or_default() {
            "topleft" => (0.0, 0.0),
            "top" => (0.5, 0.0),
            "topright" => (1.0, 0.0),
            "left" => (0.0, 0.5),
            "center" => (0.5, 0.5),
            "right" => (1.0, 0.5),
            "bottomleft" => (0.0, 1.0),
            "bottom" => (0.5, 1.0),
            "bottomright" => (1.0, 1.0),
            _ if self.orientation() == Orientation::Isometric => (0.5, 1.0),
            _ => (0.0, 1.0),
        };
        [x - across * width, y - down * height, width, height]
    }
}
