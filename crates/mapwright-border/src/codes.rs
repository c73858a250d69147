//! The codes of this crate's errors and warnings.

/// A gradient has fewer than 2 or more than 8 colours, or `none` among them.
pub(crate) const BAD_GRADIENT: &str = "bad-gradient";
/// A graticule's coordinates describe no map: opposite edges are equal, or south and north are
/// swapped.
pub(crate) const BAD_GRATICULE: &str = "bad-graticule";
/// A number in MBDL is too large, or too small for its place.
pub(crate) const BAD_NUMBER: &str = "bad-number";
/// The prefix for a fragment's ids cannot start an SVG id.
pub(crate) const BAD_PREFIX: &str = "bad-prefix";
/// A map's size or a border's scale is out of range.
pub(crate) const BAD_SIZE: &str = "bad-size";
/// A title is empty, or holds a control character.
pub(crate) const BAD_TITLE: &str = "bad-title";
/// A curly quote stands where a straight one would quote.
pub(crate) const CURLY_QUOTE: &str = "curly-quote";
/// The map or a corner box is too small for a part of the border, or a graticule's step does not
/// suit the map.
pub(crate) const DOES_NOT_FIT: &str = "does-not-fit";
/// An element of MBDL stands where it cannot, such as a shape outside a pattern.
pub(crate) const MISPLACED: &str = "misplaced";
/// A `$` has no save left to recall.
pub(crate) const NOTHING_SAVED: &str = "nothing-saved";
/// A `',` directly after a `$` means nothing, and is skipped.
pub(crate) const STRAY_QUOTE: &str = "stray-quote";
/// The text is not MBDL.
pub(crate) const SYNTAX: &str = "syntax";
/// A colour is not a CSS name, `#rgb`, `#rrggbb` or `none`.
pub(crate) const UNKNOWN_COLOUR: &str = "unknown-colour";
/// A save is never recalled.
pub(crate) const UNUSED_SAVE: &str = "unused-save";
