//! The codes of this crate's errors and warnings.

/// An arrow of a level's script points at a tile that the player cannot reach.
pub(crate) const ARROW: &str = "arrow";
/// An architect has a name or words that cannot be used, or asked for a change that its hook does
/// not allow.
pub(crate) const BAD_ARCHITECT: &str = "bad-architect";
/// A change between two steps of the cavern generator is not allowed there, or breaks what a later
/// step needs.
pub(crate) const BAD_CHANGE: &str = "bad-change";
/// A supplied outline has a cave that does not fit, or halls that do not connect its caves.
pub(crate) const BAD_OUTLINE: &str = "bad-outline";
/// A cavern setting has a value that it does not take, is set twice, or stands in the wrong table.
pub(crate) const BAD_SETTING: &str = "bad-setting";
/// An edit gives a value that a level file could not hold.
pub(crate) const BAD_VALUE: &str = "bad-value";
/// A boat stands on land.
pub(crate) const BEACHED: &str = "beached";
/// A line of a level has spaces or tabs around it, which the game does not expect.
pub(crate) const BLANKS: &str = "blanks";
/// The level seems impossible to win, but the editor's blocks, which are not played, might open the
/// way.
pub(crate) const BLOCKS: &str = "blocks";
/// The outer ring of the map is not all solid rock.
pub(crate) const BORDER: &str = "border";
/// A curly brace stands inside a section, which can stop the level loading.
pub(crate) const BRACE: &str = "brace";
/// A building's record, level or alignment is wrong.
pub(crate) const BUILDING: &str = "building";
/// A wall in view belongs to no 2x2 block of wall or hidden floor, so it falls as the level starts.
pub(crate) const COLLAPSE: &str = "collapse";
/// The game cannot read the encoding of a level, or may garble a letter because there is no byte
/// order mark.
pub(crate) const ENCODING: &str = "encoding";
/// A miner, vehicle or creature has a bad record, id, driver, upgrade or kit.
pub(crate) const ENTITY: &str = "entity";
/// The crystal goal can be met only if monsters carry crystals ashore.
pub(crate) const FERRIED: &str = "ferried";
/// Water or lava is not level.
pub(crate) const FLUID_SLOPE: &str = "fluid-slope";
/// A building has no foundation under it, or Docks have no water behind them.
pub(crate) const FOUNDATION: &str = "foundation";
/// A grid of a level has the wrong size, or a value that is not a number.
pub(crate) const GRID: &str = "grid";
/// A landslide or erosion line cannot be read, repeats a timing or a tile, or mostly lists tiles
/// where it cannot act.
pub(crate) const HAZARD: &str = "hazard";
/// A corner on the border is not at 0, or a corner is more than 6,000 from 0.
pub(crate) const HEIGHT: &str = "height";
/// A landslide or erosion is listed on a tile where it can never act.
pub(crate) const IDLE_HAZARD: &str = "idle-hazard";
/// Cavern settings contradict each other, or leave no room for what they ask.
pub(crate) const IMPOSSIBLE_SETTINGS: &str = "impossible-settings";
/// A key of the `info` section is missing, unknown or repeated, or has a bad value.
pub(crate) const INFO: &str = "info";
/// A level has a form that only older versions of the game write.
pub(crate) const LEGACY: &str = "legacy";
/// A level or a settings file is past a limit on its size, or its playthrough on its length.
pub(crate) const LIMIT: &str = "limit";
/// A level's lines do not all end in CRLF, as those of the game's editor do.
pub(crate) const LINE_ENDS: &str = "line-ends";
/// A level was made with an architect that this program does not have.
pub(crate) const MISSING_ARCHITECT: &str = "missing-architect";
/// A level's comments do not record the settings that made it.
pub(crate) const NO_SETTINGS: &str = "no-settings";
/// A level has more rows than columns, or fewer.
pub(crate) const NOT_SQUARE: &str = "not-square";
/// An objective cannot be read or names something that is not there; or there is none; or all are
/// met at the start.
pub(crate) const OBJECTIVE: &str = "objective";
/// A tile is decorative or experimental.
pub(crate) const ODD_TILE: &str = "odd-tile";
/// The flags of `opencaves` and the floor that is marked as hidden disagree.
pub(crate) const OPEN_CAVE: &str = "open-cave";
/// Two buildings share a tile.
pub(crate) const OVERLAP: &str = "overlap";
/// A unit stands in a wall, in a fluid that it cannot cross, or far off the ground.
pub(crate) const PLACEMENT: &str = "placement";
/// A position is off the map.
pub(crate) const RANGE: &str = "range";
/// A level's script declares a name twice, or gives a unit two names.
pub(crate) const SCRIPT_DUPLICATE: &str = "script-duplicate";
/// One tick of a script places water, lava and other tiles together, or more than 600 tiles.
pub(crate) const SCRIPT_PLACE: &str = "script-place";
/// A script uses a word of the language as a name.
pub(crate) const SCRIPT_RESERVED: &str = "script-reserved";
/// A script has a space where the language allows none.
pub(crate) const SCRIPT_SPACE: &str = "script-space";
/// A line of a script does not parse.
pub(crate) const SCRIPT_SYNTAX: &str = "script-syntax";
/// A script has the same trigger twice.
pub(crate) const SCRIPT_TRIGGER: &str = "script-trigger";
/// A script uses a name that is not declared, or is of the wrong kind.
pub(crate) const SCRIPT_UNDEFINED: &str = "script-undefined";
/// A section of a level is missing, unknown, repeated or never closed.
pub(crate) const SECTION: &str = "section";
/// Ground rises more than 300 across a tile, or a foundation more than 100.
pub(crate) const SLOPE: &str = "slope";
/// A unit is noticeably below the ground.
pub(crate) const SUNK: &str = "sunk";
/// A settings file is not TOML.
pub(crate) const SYNTAX: &str = "syntax";
/// One tick of a script reveals several hidden caves, which the game draws wrongly.
pub(crate) const TEARING: &str = "tearing";
/// The game has no tile with this id.
pub(crate) const TILE_ID: &str = "tile-id";
/// A script has a form that the game's documentation lacks.
pub(crate) const UNDOCUMENTED: &str = "undocumented";
/// There is no cavern setting, or group of settings, with this name.
pub(crate) const UNKNOWN_SETTING: &str = "unknown-setting";
/// The air is limited, and no Support Station can ever run.
pub(crate) const WIN_AIR: &str = "win-air";
/// No Tool Store can be reached or built.
pub(crate) const WIN_BASE: &str = "win-base";
/// An objective to build, discover or make something true cannot be met.
pub(crate) const WIN_OBJECTIVE: &str = "win-objective";
/// Too few crystals, ore or studs are within reach.
pub(crate) const WIN_RESOURCES: &str = "win-resources";
/// No open cave has a miner, or a Tool Store to teleport one.
pub(crate) const WIN_START: &str = "win-start";
