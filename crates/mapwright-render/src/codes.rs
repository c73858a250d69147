//! The codes of this crate's errors and warnings.

/// The map to frame is damaged, or is not a PNG, JPEG, GIF, WebP, BMP or SVG file.
pub(crate) const BAD_IMAGE: &str = "bad-image";
/// A size of paper or a margin cannot be read, or the margins leave no room.
pub(crate) const BAD_PAGE: &str = "bad-page";
/// Tiles, objects or images of a map stick out of its picture, and are cut off.
pub(crate) const CUT_OFF: &str = "cut-off";
/// A JPEG file is damaged or cut short. It is used, but part of it may be missing.
pub(crate) const DAMAGED_IMAGE: &str = "damaged-image";
/// The map has 16 bits a colour, and the framed PNG has 8.
pub(crate) const FEWER_COLOURS: &str = "fewer-colours";
/// The border's offset corners cut off labels of the map.
pub(crate) const HIDDEN_LABELS: &str = "hidden-labels";
/// An SVG map holds a picture that is finer than the PNG which is made of it.
pub(crate) const LOST_DETAIL: &str = "lost-detail";
/// An SVG has text that cannot be drawn in a PNG.
pub(crate) const LOST_LABELS: &str = "lost-labels";
/// The map's colour profile is for grey or CMYK, so the framed PNG cannot keep it.
pub(crate) const LOST_PROFILE: &str = "lost-profile";
/// A font, or a character, that an SVG map's labels or a border's title need is not available.
pub(crate) const MISSING_FONT: &str = "missing-font";
/// An image that an SVG links to cannot be read, and is left out.
pub(crate) const MISSING_IMAGE: &str = "missing-image";
/// A map uses a tile for which its tileset has no picture, so it is drawn as a colour.
pub(crate) const MISSING_TILE: &str = "missing-tile";
/// An SVG map links to an image by a relative path, and the framed map is saved in another folder.
pub(crate) const MOVED_LINK: &str = "moved-link";
/// A map has something that its picture does not show, such as text or a TileZed bitmap.
pub(crate) const NOT_DRAWN: &str = "not-drawn";
/// The map has no cells, the region is outside it, or a contact sheet has no borders.
pub(crate) const NOTHING_TO_DRAW: &str = "nothing-to-draw";
/// An SVG map links to an image outside its own folder, which is not read unless that is allowed.
pub(crate) const OUTSIDE_LINK: &str = "outside-link";
/// A picture cannot be decoded, drawn or encoded.
pub(crate) const PICTURE: &str = "picture";
