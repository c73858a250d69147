//! The keys of each kind of JSON object, for reading and for writing.

use Absent::{Implied, Omitted, Written};
use Kind::{Flag, Number, Text};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Text,
    Number,
    /// `true` or `false` in JSON, and 1 or 0 in XML.
    Flag,
}

/// What JSON has where XML lacks the attribute.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Absent {
    Omitted,
    /// This value, which readers expect to find.
    Written(&'static str),
    /// The same, and XML leaves the attribute out when it has this value.
    Implied(&'static str),
}

/// A key that is an attribute of the same name in XML.
#[derive(Clone, Copy)]
pub(super) struct Key {
    pub name: &'static str,
    pub kind: Kind,
    pub absent: Absent,
}

const fn key(name: &'static str, kind: Kind, absent: Absent) -> Key {
    Key { name, kind, absent }
}

const fn text(name: &'static str) -> Key {
    key(name, Text, Omitted)
}

const fn number(name: &'static str) -> Key {
    key(name, Number, Omitted)
}

const fn flag(name: &'static str) -> Key {
    key(name, Flag, Omitted)
}

pub(super) struct Schema {
    /// In the order of Tiled's XML.
    pub attributes: &'static [Key],
    /// The other keys that we know, old forms included, with spaces between them.
    others: &'static str,
    /// The child elements that JSON can hold, likewise.
    children: &'static str,
}

/// The most attributes that a schema has.
pub(super) const MOST_KEYS: usize = 21;

impl Schema {
    /// Whether this key stands for something other than an attribute of that name.
    pub(super) fn is_structural(&self, key: &str) -> bool {
        self.others.split(' ').any(|other| other == key)
    }

    pub(super) fn position(&self, key: &str) -> Option<usize> {
        self.attributes.iter().position(|known| known.name == key)
    }

    pub(super) fn knows(&self, key: &str) -> bool {
        self.position(key).is_some() || self.is_structural(key)
    }

    pub(super) fn holds(&self, child: &str) -> bool {
        self.children.split(' ').any(|known| known == child)
    }
}

macro_rules! layer_keys {
    ($($own:expr),*) => {
        &[
            number("id"),
            key("name", Text, Written("")),
            text("class"),
            key("x", Number, Implied("0")),
            key("y", Number, Implied("0")),
            number("width"),
            number("height"),
            key("visible", Flag, Implied("1")),
            flag("locked"),
            key("opacity", Number, Implied("1")),
            text("tintcolor"),
            number("offsetx"),
            number("offsety"),
            number("parallaxx"),
            number("parallaxy"),
            text("mode"),
            $($own),*
        ]
    };
}

macro_rules! schemas {
    ($($name:pat => $attributes:expr, $others:expr, $children:expr;)*) => {
        /// The keys of the object that stands for an element with this name.
        pub(super) fn schema(element: &str) -> &'static Schema {
            match element {
                $($name => &const { Schema { attributes: $attributes, others: $others, children: $children } },)*
            }
        }
    };
}

schemas! {
    "object" => &[
        number("id"), text("template"), key("name", Text, Implied("")), key("type", Text, Implied("")),
        number("gid"), key("x", Number, Written("0")), key("y", Number, Written("0")),
        key("width", Number, Implied("0")), key("height", Number, Implied("0")),
        key("rotation", Number, Implied("0")), key("opacity", Number, Implied("1")),
        key("visible", Flag, Implied("1")),
    ],
    "class properties propertytypes ellipse capsule point polygon polyline text",
    "properties ellipse capsule point polygon polyline text";

    "property" | "item" => &[], "name type propertytype value", "properties item";
    "properties" => &[], "", "property";
    "text" => &[
        text("fontfamily"), number("pixelsize"), flag("wrap"), text("color"), flag("bold"),
        flag("italic"), flag("underline"), flag("strikeout"), flag("kerning"), text("halign"),
        text("valign"),
    ], "text", "";

    "map" => &[
        key("version", Text, Written("1.10")), text("tiledversion"), text("class"),
        key("orientation", Text, Written("orthogonal")), key("renderorder", Text, Written("right-down")),
        key("compressionlevel", Number, Implied("-1")), number("width"), number("height"),
        number("tilewidth"), number("tileheight"), key("infinite", Flag, Written("0")),
        number("hexsidelength"), text("staggeraxis"), text("staggerindex"), number("skewx"),
        number("skewy"), number("parallaxoriginx"), number("parallaxoriginy"), text("backgroundcolor"),
        number("nextlayerid"), number("nextobjectid"),
    ],
    "type properties propertytypes editorsettings tilesets layers",
    "properties editorsettings tileset layer objectgroup imagelayer group";
    "editorsettings" => &[], "chunksize export", "chunksize export";
    "chunksize" => &[number("width"), number("height")], "", "";
    "export" => &[text("target"), text("format")], "", "";

    "layer" => layer_keys!(),
    "type properties propertytypes data chunks encoding compression startx starty", "properties data";
    "data" => &[], "", "chunk";
    "chunk" => &[number("x"), number("y"), number("width"), number("height")], "data", "";
    "objectgroup" => layer_keys!(text("color"), key("draworder", Text, Implied("topdown"))),
    "type properties propertytypes objects", "properties object";
    "imagelayer" => layer_keys!(flag("repeatx"), flag("repeaty")),
    "type properties propertytypes image imagewidth imageheight transparentcolor", "properties image";
    "group" => layer_keys!(),
    "type properties propertytypes layers", "properties layer objectgroup imagelayer group";

    "tileset" => &[
        number("firstgid"), text("source"), text("version"), text("tiledversion"),
        key("name", Text, Written("")), text("class"), number("tilewidth"), number("tileheight"),
        key("spacing", Number, Written("0")), key("margin", Number, Written("0")), number("tilecount"),
        number("columns"), text("backgroundcolor"), text("objectalignment"), text("tilerendersize"),
        text("fillmode"),
    ],
    "type properties propertytypes image imagewidth imageheight transparentcolor editorsettings \
     tileoffset grid transformations tiles tileproperties tilepropertytypes terrains wangsets",
    "properties editorsettings tileoffset grid transformations image tile terraintypes wangsets";
    "tileoffset" => &[key("x", Number, Written("0")), key("y", Number, Written("0"))], "", "";
    "grid" => &[text("orientation"), number("width"), number("height")], "", "";
    "transformations" => &[flag("hflip"), flag("vflip"), flag("rotate"), flag("preferuntransformed")], "", "";
    "tile" => &[
        number("id"), number("x"), number("y"), number("width"), number("height"), text("type"),
        number("probability"),
    ],
    "class properties propertytypes image imagewidth imageheight transparentcolor objectgroup \
     animation terrain",
    "properties image objectgroup animation";
    "animation" => &[], "", "frame";
    "frame" => &[number("tileid"), number("duration")], "", "";
    "terraintypes" => &[], "", "terrain";
    "terrain" => &[text("name"), number("tile")], "properties propertytypes", "properties";
    "wangsets" => &[], "", "wangset";
    "wangset" => &[
        key("name", Text, Written("")), text("class"), text("type"), key("tile", Number, Written("-1")),
    ],
    "properties propertytypes colors cornercolors edgecolors wangtiles",
    "properties wangcolor wangcornercolor wangedgecolor wangtile";
    "wangcolor" | "wangcornercolor" | "wangedgecolor" => &[
        key("name", Text, Written("")), text("class"), text("color"), key("tile", Number, Written("-1")),
        key("probability", Number, Written("1")),
    ], "properties propertytypes", "properties";
    "wangtile" => &[number("tileid"), flag("hflip"), flag("vflip"), flag("dflip")], "wangid", "";

    "template" => &[], "type tileset object", "tileset object";

    "world" => &[flag("onlyShowAdjacentMaps")], "type properties propertytypes maps patterns", "";
    "worldmap" => &[text("fileName"), number("x"), number("y"), number("width"), number("height")], "", "";
    "pattern" => &[
        text("regexp"), number("multiplierX"), number("multiplierY"), number("offsetX"),
        number("offsetY"), number("mapWidth"), number("mapHeight"),
    ], "", "";

    _ => &[], "", "";
}

/// The `type` that each kind of layer has in JSON, and its element.
pub(super) const LAYER_TYPES: [(&str, &str); 4] = [
    ("tilelayer", "layer"),
    ("objectgroup", "objectgroup"),
    ("imagelayer", "imagelayer"),
    ("group", "group"),
];

/// The shapes that JSON writes as `"ellipse": true`.
pub(super) const FLAG_SHAPES: [&str; 3] = ["ellipse", "capsule", "point"];

/// The shapes that JSON writes as a list of points.
pub(super) const POINT_SHAPES: [&str; 2] = ["polygon", "polyline"];

/// The children that JSON writes as an object under their own name.
pub(super) const SETTINGS: [&str; 6] =
    ["editorsettings", "chunksize", "export", "tileoffset", "grid", "transformations"];
