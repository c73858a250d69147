//! Wang sets, which Tiled's editor calls terrain sets.

use super::Tileset;
use super::edit::child_in_order;
use super::tiles::weight;
use crate::format::Format;
use crate::image::parse_colour;
use crate::old_terrain;
use crate::properties::{Properties, PropertiesMut, Property};
use crate::tree::Element;

/// Which parts of its tiles a Wang set gives colours to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum WangKind {
    /// The four corners.
    Corner,
    /// The four edges.
    Edge,
    /// Both.
    Mixed,
}

/// Says which terrain lies at the corners or edges of some tiles.
///
/// ```
/// use mapwright_tmx::{Tileset, WangColor, WangKind, WangSet, WangTile};
///
/// let mut shore = WangSet::new("shore", WangKind::Corner);
/// shore.colors = vec![WangColor::new("sand", [255, 204, 0]), WangColor::new("sea", [0, 51, 255])];
/// shore.tiles.push(WangTile::new(5, [0, 1, 0, 2, 0, 2, 0, 1])); // sand above, sea below
/// let mut tileset = Tileset::new("coast", (16, 16), "coast.png", (64, 64));
/// tileset.set_wang_sets(&[shore.clone()]);
/// assert_eq!(tileset.wang_sets(), [shore]);
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[doc(alias = "TerrainSet")]
pub struct WangSet {
    /// The name.
    pub name: String,
    /// The class, which may be empty.
    pub class: String,
    /// Which parts of the tiles have colours.
    pub kind: WangKind,
    /// The tile that stands for the set in an editor.
    pub icon: Option<u32>,
    /// The terrains. A [`WangTile`] counts them from 1.
    pub colors: Vec<WangColor>,
    /// The tiles that have any colour.
    pub tiles: Vec<WangTile>,
    /// The custom properties.
    pub properties: Vec<Property>,
}

/// One terrain of a [`WangSet`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[doc(alias = "WangColour")]
pub struct WangColor {
    /// The name.
    pub name: String,
    /// The class, which may be empty.
    pub class: String,
    /// The red, green and blue that mark it in an editor.
    pub color: [u8; 3],
    /// The tile that stands for it in an editor.
    pub icon: Option<u32>,
    /// Its weight when tiles are picked at random.
    pub probability: f64,
    /// The custom properties.
    pub properties: Vec<Property>,
}

/// The colours of one tile of a [`WangSet`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct WangTile {
    /// The tile.
    pub tile_id: u32,
    /// Clockwise: top, top right, right, bottom right, bottom, bottom left, left, top left. 0 is
    /// no colour, and 1 the set's first.
    pub wang_id: [u8; 8],
}

impl WangSet {
    /// A set with no colours and no tiles.
    pub fn new(name: &str, kind: WangKind) -> Self {
        Self {
            name: name.to_owned(),
            class: String::new(),
            kind,
            icon: None,
            colors: Vec::new(),
            tiles: Vec::new(),
            properties: Vec::new(),
        }
    }

    fn read(set: &Element) -> Self {
        Self {
            name: text(set, "name"),
            class: text(set, "class"),
            kind: match set.get("type") {
                Some("corner") => WangKind::Corner,
                Some("edge") => WangKind::Edge,
                _ => WangKind::Mixed,
            },
            icon: set.number("tile"),
            colors: set.all("wangcolor").map(WangColor::read).collect(),
            tiles: set.all("wangtile").map(WangTile::read).collect(),
            properties: Properties::of(set).iter().collect(),
        }
    }

    fn write(&self, set: &mut Element) {
        set.set("name", &self.name);
        set.set_unless_default("class", &*self.class, "");
        let kind = match self.kind {
            WangKind::Corner => "corner",
            WangKind::Edge => "edge",
            WangKind::Mixed => "mixed",
        };
        set.set("type", kind);
        set.set("tile", self.icon.map_or(-1, i64::from));
        PropertiesMut(set).replace_all(&self.properties);
        set.edit_list("wangcolor", self.colors.len(), &|index, color| {
            self.colors[index].write(color)
        });
        set.edit_list("wangtile", self.tiles.len(), &|index, tile| self.tiles[index].write(tile));
    }
}

impl WangColor {
    /// A terrain with probability 1.
    pub fn new(name: &str, color: [u8; 3]) -> Self {
        Self {
            name: name.to_owned(),
            class: String::new(),
            color,
            icon: None,
            probability: 1.0,
            properties: Vec::new(),
        }
    }

    fn read(color: &Element) -> Self {
        Self {
            name: text(color, "name"),
            class: text(color, "class"),
            color: color.get("color").and_then(parse_colour).unwrap_or_default(),
            icon: color.number("tile"),
            probability: color.number("probability").unwrap_or(1.0),
            properties: Properties::of(color).iter().collect(),
        }
    }

    fn write(&self, color: &mut Element) {
        if color.get("color").is_some() && Self::read(color) == *self {
            return;
        }
        let [red, green, blue] = self.color;
        color.set("name", &self.name);
        color.set_unless_default("class", &*self.class, "");
        color.set("color", format!("#{red:02x}{green:02x}{blue:02x}"));
        color.set("tile", self.icon.map_or(-1, i64::from));
        color.set("probability", weight(self.probability));
        PropertiesMut(color).replace_all(&self.properties);
    }
}

impl WangTile {
    /// A tile with these colours.
    pub const fn new(tile_id: u32, wang_id: [u8; 8]) -> Self {
        Self { tile_id, wang_id }
    }

    fn read(tile: &Element) -> Self {
        Self::new(tile.number("tileid").unwrap_or(0), old_terrain::wang_id(tile))
    }

    fn write(&self, tile: &mut Element) {
        tile.set("tileid", self.tile_id);
        old_terrain::set_wang_id(tile, self.wang_id);
    }
}

fn text(element: &Element, name: &str) -> String {
    element.get(name).unwrap_or_default().to_owned()
}

impl Tileset {
    /// The Wang sets. Those of Tiled 1.4 and before are given in today's form, and its terrains as
    /// a corner set named `Terrains`.
    pub fn wang_sets(&self) -> Vec<WangSet> {
        let mut root = self.element(Format::Xml);
        old_terrain::modernise(&mut root);
        root.all("wangsets").flat_map(|sets| sets.all("wangset")).map(WangSet::read).collect()
    }

    /// Replaces the Wang sets. What stays the same keeps its text.
    pub fn set_wang_sets(&mut self, sets: &[WangSet]) {
        if self.wang_sets() == sets {
            return;
        }
        if self.xml.child("terraintypes").is_some() {
            let described: Vec<_> = self.described_tiles().collect();
            for tile_id in described {
                self.tile_mut(tile_id).unset("terrain");
            }
        }
        let root = self.xml_mut();
        old_terrain::modernise(root);
        if sets.is_empty() {
            return root.remove("wangsets");
        }
        let list = child_in_order(root, "wangsets");
        list.edit_list("wangset", sets.len(), &|index, set| sets[index].write(set));
    }
}
