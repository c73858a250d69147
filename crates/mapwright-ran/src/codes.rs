//! The codes of this crate's errors and warnings.

/// A table of game data is not one of the Dominions inspectors', or is damaged.
pub(crate) const BAD_DATA: &str = "bad-data";
/// A theme's `#RandomizationName`, the name of an output file, or a name in a set is unfit for its
/// use.
pub(crate) const BAD_NAME: &str = "bad-name";
/// An option of the run is out of its range.
pub(crate) const BAD_OPTION: &str = "bad-option";
/// A special set holds a value that its map command does not take.
pub(crate) const BAD_VALUE: &str = "bad-value";
/// A rule can put a land unit in the sea, or a water unit on land.
pub(crate) const CANNOT_BREATHE: &str = "cannot-breathe";
/// A rule can give a commander an item that it cannot wear, or has no slot left for.
pub(crate) const CANNOT_WEAR: &str = "cannot-wear";
/// A word processor's quotation marks stand where straight ones belong.
pub(crate) const CURLY_QUOTES: &str = "curly-quotes";
/// A map is read as an earlier game, but has a sign of Dominions 6, whose starts are marked
/// differently.
pub(crate) const DOUBTFUL_VERSION: &str = "doubtful-version";
/// A name in quotes is empty.
pub(crate) const EMPTY_NAME: &str = "empty-name";
/// The input is past a limit on its size or on the work that it causes. The help says how to raise
/// the limit.
pub(crate) const LIMIT: &str = "limit";
/// A plane of the map is not read, because its file or that of an earlier plane is missing.
pub(crate) const MISSING_PLANE: &str = "missing-plane";
/// A special set places nothing, because the theme lacks the count or type that goes with it.
pub(crate) const MISSING_SET: &str = "missing-set";
/// A name in a theme is nearly one that has a meaning, but as it is written it has none.
pub(crate) const MISSPELT_NAME: &str = "misspelt-name";
/// A set that nothing uses has the name of an extra special set, but the theme lacks
/// `#UseExtraSets`.
pub(crate) const NEEDS_PROPERTY: &str = "needs-property";
/// A rule of a theme has a constraint that can never hold.
pub(crate) const NEVER_APPLIES: &str = "never-applies";
/// A Dominions map names no province.
pub(crate) const NO_PROVINCES: &str = "no-provinces";
/// A Dominions map names no start, so a themed province may become a capital.
pub(crate) const NO_START: &str = "no-start";
/// The province that is to be explained is not on the map.
pub(crate) const NO_SUCH_PROVINCE: &str = "no-such-province";
/// A set that is not special has constraints, so the line is never used.
pub(crate) const NOT_SPECIAL: &str = "not-special";
/// The theme added nothing to any province.
pub(crate) const NOTHING_CHANGED: &str = "nothing-changed";
/// A number in a set is too large.
pub(crate) const NUMBER_TOO_LARGE: &str = "number-too-large";
/// The map has planes, but is read as a game before Dominions 6, which has none.
pub(crate) const PLANES_LEFT_OUT: &str = "planes-left-out";
/// A name map names one number twice. The later name counts.
pub(crate) const REPEATED_KEY: &str = "repeated-key";
/// Two name maps have one name. The later map counts.
pub(crate) const REPEATED_MAP: &str = "repeated-map";
/// Two rules have the same name and constraints. Both count.
pub(crate) const REPEATED_RULE: &str = "repeated-rule";
/// A range starts above its end.
pub(crate) const REVERSED_RANGE: &str = "reversed-range";
/// A line of a Dominions map has a second command, which is not read.
pub(crate) const SECOND_COMMAND: &str = "second-command";
/// Several units have this name, so the theme does not say which one is meant.
pub(crate) const SHARED_NAME: &str = "shared-name";
/// A plane of an earlier map lies where the game would join it to the new one.
pub(crate) const STALE_PLANE: &str = "stale-plane";
/// A start that is themed gets a fort, an owner or a population, or loses its sites.
pub(crate) const START_CHANGED: &str = "start-changed";
/// A start names a province that the map does not have.
pub(crate) const STRAY_START: &str = "stray-start";
/// A line of a theme, or a set expression, cannot be read.
pub(crate) const SYNTAX: &str = "syntax";
/// Text follows the closing quote of a map's description, so that it may end too early.
pub(crate) const TEXT_AFTER_DESCRIPTION: &str = "text-after-description";
/// A province gets, or may get, more magic sites than the game holds.
pub(crate) const TOO_MANY_SITES: &str = "too-many-sites";
/// A UTF-16 file ends in the middle of a character.
pub(crate) const TRUNCATED_FILE: &str = "truncated-file";
/// A map's description has no closing quote.
pub(crate) const UNCLOSED_DESCRIPTION: &str = "unclosed-description";
/// The theme has a character that the map's encoding cannot hold.
pub(crate) const UNENCODABLE_TEXT: &str = "unencodable-text";
/// A constraint asks about a feature that does not exist, so its rule never applies.
pub(crate) const UNKNOWN_FEATURE: &str = "unknown-feature";
/// The game data has no unit, site or item with this name or number.
pub(crate) const UNKNOWN_NAME: &str = "unknown-name";
/// An expression uses a set that no earlier line defines.
pub(crate) const UNKNOWN_SET: &str = "unknown-set";
/// No built-in theme has this name.
pub(crate) const UNKNOWN_THEME: &str = "unknown-theme";
/// A site or item is drawn by a number that its name map lacks.
pub(crate) const UNNAMED_VALUE: &str = "unnamed-value";
/// A map command that themes depend on has arguments that cannot be read.
pub(crate) const UNREADABLE_COMMAND: &str = "unreadable-command";
/// The weights of a set, or of rules that tie, add up to more than 2^64 - 1.
pub(crate) const WEIGHT_OVERFLOW: &str = "weight-overflow";
/// The theme writes a command that the map's game does not have.
pub(crate) const WRONG_GAME: &str = "wrong-game";
