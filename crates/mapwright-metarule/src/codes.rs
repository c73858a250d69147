//! The codes of this crate's errors and warnings.

/// A segment of a metarule is marked twice, or a shared diagonal is reversed.
pub(crate) const BAD_MODIFIER: &str = "bad-modifier";
/// A metarule has neither two nor four tiles, lacks `~>` or may not have it, or has `%` or `0` in
/// the wrong place.
pub(crate) const BAD_RULE: &str = "bad-rule";
/// A RUL2 rule matches the same tiles as an earlier one, with another result, and so never takes
/// effect.
pub(crate) const CONFLICT: &str = "conflict";
/// A line of a metarule is left out although its result differs, because an earlier line matches
/// the same tiles.
pub(crate) const DROPPED_LINE: &str = "dropped-line";
/// A file that a `.meta` file names is missing, or includes itself.
pub(crate) const INCLUDE: &str = "include";
/// The input is past a limit on its size or on the work that it causes.
pub(crate) const LIMIT: &str = "limit";
/// A line of an orientation cache file is neither an entry nor a comment.
pub(crate) const MALFORMED_ORIENTATIONS: &str = "malformed-orientations";
/// A line of RUL2 is neither a rule nor a comment.
pub(crate) const MALFORMED_RULE: &str = "malformed-rule";
/// A folder holds no RUL2 file.
pub(crate) const NO_FILES: &str = "no-files";
/// Restrictions or entries of the orientation table leave a metarule with no RUL2 line.
pub(crate) const NO_LINES: &str = "no-lines";
/// A name is declared twice, or an entry contradicts an earlier one.
pub(crate) const REDEFINED: &str = "redefined";
/// The stable orientation table lets a piece be stored in a way that its `nonMirroredOnly` or
/// `mirroredOnly` rules out.
pub(crate) const RESTRICTION_LIFTED: &str = "restriction-lifted";
/// The result of a metarule reverses the traffic across the edge that its two tiles share.
pub(crate) const REVERSED_TRAFFIC: &str = "reversed-traffic";
/// Two different tiles have the same id.
pub(crate) const SHARED_ID: &str = "shared-id";
/// A file is not read as RUL2, because the letter case of its ending differs from `.txt` and `.rul`.
pub(crate) const SKIPPED_FILE: &str = "skipped-file";
/// A line is outside the `.meta` format.
pub(crate) const SYNTAX: &str = "syntax";
/// A name is not declared, or stands for the wrong sort of thing.
pub(crate) const UNKNOWN_NAME: &str = "unknown-name";
/// The game can never store the first two tiles of a metarule in these orientations together.
pub(crate) const UNREACHABLE_ROTATION: &str = "unreachable-rotation";
/// A folder exists, but cannot be read.
pub(crate) const UNREADABLE_FILE: &str = "unreadable-file";
/// A tile has no id.
pub(crate) const UNRESOLVED_TILE: &str = "unresolved-tile";
/// The metarules can leave a piece in an orientation that the orientation table lacks.
pub(crate) const UNSTABLE_ORIENTATIONS: &str = "unstable-orientations";
/// The symmetry group of an `IdTile` is not that of the tile which has its id.
pub(crate) const WRONG_GROUP: &str = "wrong-group";
