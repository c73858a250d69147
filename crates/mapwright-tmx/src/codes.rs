//! The codes of this crate's errors and warnings.

/// The data of a tile layer cannot be decoded.
pub(crate) const DAMAGED_LAYER: &str = "damaged-layer";
/// A file has bytes that are not valid in its encoding. Saving it would replace them for good.
pub(crate) const DAMAGED_TEXT: &str = "damaged-text";
/// An attribute has a value that is not allowed, or cannot be set.
pub(crate) const INVALID_ATTRIBUTE: &str = "invalid-attribute";
/// A layer cannot be moved or copied as asked.
pub(crate) const INVALID_PLACE: &str = "invalid-place";
/// A template holds no object, or it or its tileset has no file to refer to.
pub(crate) const INVALID_TEMPLATE: &str = "invalid-template";
/// A world's pattern is not valid, or cannot be applied.
pub(crate) const INVALID_WORLD: &str = "invalid-world";
/// A part of a map in JSON form has the wrong shape, such as a layer of an unknown type.
pub(crate) const JSON_MAP: &str = "json-map";
/// A map or tileset is past a limit on its size. If the limit can be raised, the help says how.
pub(crate) const LIMIT: &str = "limit";
/// A file is not valid JSON.
pub(crate) const MALFORMED_JSON: &str = "malformed-json";
/// A file is not valid XML.
pub(crate) const MALFORMED_XML: &str = "malformed-xml";
/// Changes cannot be undone or redone, because the map has been edited since.
pub(crate) const MAP_CHANGED: &str = "map-changed";
/// A tile layer has fewer or more cells than its size says.
pub(crate) const MIS_SIZED_LAYER: &str = "mis-sized-layer";
/// An attribute that is needed, such as a size, is absent.
pub(crate) const MISSING_ATTRIBUTE: &str = "missing-attribute";
/// Something in a file cannot be written in the other form, XML or JSON, and is left out.
pub(crate) const NOT_CONVERTED: &str = "not-converted";
/// A tileset cannot be removed while a cell or an object uses it.
pub(crate) const TILESET_IN_USE: &str = "tileset-in-use";
/// A tile layer's encoding or compression is not one that the format has.
pub(crate) const UNKNOWN_ENCODING: &str = "unknown-encoding";
/// A cell or a tile object has a gid that belongs to no tileset.
pub(crate) const UNKNOWN_GID: &str = "unknown-gid";
/// A map's orientation is not known, and is treated as orthogonal.
pub(crate) const UNKNOWN_ORIENTATION: &str = "unknown-orientation";
/// A cell uses a tileset that its map does not have.
pub(crate) const UNKNOWN_TILESET: &str = "unknown-tileset";
/// A file is not the map, tileset, template or world that was expected.
pub(crate) const WRONG_KIND_OF_FILE: &str = "wrong-kind-of-file";
