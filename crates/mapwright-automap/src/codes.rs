//! The codes of this crate's errors and warnings.

/// The map has several layers with a name that the rules use. Only the lowest is used.
pub(crate) const AMBIGUOUS_LAYER: &str = "ambiguous-layer";
/// A Project Zomboid cell's ground exists only as WorldEd's bitmap, which rules cannot see.
pub(crate) const BITMAP_GROUND: &str = "bitmap-ground";
/// A rule set cannot be written as plain rule maps: two of them have one file name, a rule's
/// objects are too large, or a stage was built in Rust.
pub(crate) const CANNOT_EXPAND: &str = "cannot-expand";
/// Output goes to a new layer, since the map's layer of that name is of another kind or is spelt
/// in another way.
pub(crate) const CONFLICTING_LAYER: &str = "conflicting-layer";
/// A layer that the rules read has no tiles.
pub(crate) const EMPTY_INPUT_LAYER: &str = "empty-input-layer";
/// A terrain set has no tiles, or no tile stands for any of its colours.
pub(crate) const EMPTY_TERRAIN: &str = "empty-terrain";
/// After an edit, `DeleteTiles` erases tiles that a later rule map wrote and does not put back.
pub(crate) const ERASES_LATER_OUTPUT: &str = "erases-later-output";
/// `DeleteTiles` wipes a layer that the same rule map reads.
pub(crate) const ERASES_OWN_INPUT: &str = "erases-own-input";
/// No `[filter]` of the list matches the map's file name, so no rule runs.
pub(crate) const FILTERED_OUT: &str = "filtered-out";
/// The rules look for tiles of a tileset that the map does not have.
pub(crate) const FOREIGN_TILESET: &str = "foreign-tileset";
/// Some cells of a rule map are input without output, or output without input, and are ignored.
pub(crate) const INCOMPLETE_RULE: &str = "incomplete-rule";
/// A tile's `MirrorX`, `MirrorY` or `Rotate` names no tile, or contradicts those of other tiles.
pub(crate) const INVALID_COUNTERPART: &str = "invalid-counterpart";
/// An object on a `rule_options` layer is no plain, unrotated rectangle, and is ignored.
pub(crate) const INVALID_OPTIONS_OBJECT: &str = "invalid-options-object";
/// A property of a rule map has a value of the wrong kind.
pub(crate) const INVALID_PROPERTY: &str = "invalid-property";
/// A rule built in Rust has no condition, an offset that is too large, or settings that cannot
/// work.
pub(crate) const INVALID_RULE: &str = "invalid-rule";
/// The input is past a limit on its size or on the work that it causes. The help says how to raise
/// the limit.
pub(crate) const LIMIT: &str = "limit";
/// A subfolder is a link, and the search for maps does not follow it.
pub(crate) const LINKED_FOLDER: &str = "linked-folder";
/// A list of rule maps includes itself.
pub(crate) const LIST_CYCLE: &str = "list-cycle";
/// A list is named a second time, and TileZed's dialect skips it.
pub(crate) const LIST_REPEATED: &str = "list-repeated";
/// Output to a layer is skipped because the layer is locked.
pub(crate) const LOCKED_LAYER: &str = "locked-layer";
/// A tileset of the rules resembles one of the map's, but counts as another, so its tiles match
/// nothing.
pub(crate) const LOOKALIKE_TILESET: &str = "lookalike-tileset";
/// A `[filter]` is no valid pattern, and lets every map through.
pub(crate) const MALFORMED_FILTER: &str = "malformed-filter";
/// A file is not valid JSON.
pub(crate) const MALFORMED_JSON: &str = "malformed-json";
/// A map of a world has another tile size or layout than the others, or lies between their cells.
pub(crate) const MAP_OFF_GRID: &str = "map-off-grid";
/// Two maps of a world cover the same cells.
pub(crate) const MAPS_OVERLAP: &str = "maps-overlap";
/// A file that was named, or that another file refers to, does not exist.
pub(crate) const MISSING_FILE: &str = "missing-file";
/// The image of a tileset that a rule map uses is missing, so Tiled would treat its tiles as blank.
pub(crate) const MISSING_IMAGE: &str = "missing-image";
/// The rules read a layer that the map does not have.
pub(crate) const MISSING_INPUT_LAYER: &str = "missing-input-layer";
/// A rule map uses a tile that lies beyond its tileset's image, and that counts as blank.
pub(crate) const MISSING_TILE: &str = "missing-tile";
/// A rule contradicts itself, or its input says nothing.
pub(crate) const NEVER_MATCHES: &str = "never-matches";
/// A rule map has no input layer.
pub(crate) const NO_INPUT_LAYER: &str = "no-input-layer";
/// A rule map in TileZed's dialect has no layer that marks the input of its rules.
pub(crate) const NO_INPUT_REGIONS: &str = "no-input-regions";
/// There is no list of rule maps beside the map, and no project file names one.
pub(crate) const NO_MANIFEST: &str = "no-manifest";
/// A rule map has no output layer.
pub(crate) const NO_OUTPUT_LAYER: &str = "no-output-layer";
/// A rule map in TileZed's dialect has no layer that marks the output of its rules.
pub(crate) const NO_OUTPUT_REGIONS: &str = "no-output-regions";
/// The map's list names no rule maps.
pub(crate) const NO_RULES: &str = "no-rules";
/// The name of a rule map's layer lacks the underscore before the name of the map's layer.
pub(crate) const NO_UNDERSCORE: &str = "no-underscore";
/// An expanded rule will act differently in Tiled, which has no way to say all that it does.
pub(crate) const NOT_IN_TILED: &str = "not-in-tiled";
/// A tile looks like the output of an earlier run, and no rule writes it now.
pub(crate) const OLD_OUTPUT: &str = "old-output";
/// The cell to explain is outside the map.
pub(crate) const OUTSIDE_MAP: &str = "outside-map";
/// A rule picks at random between outputs that look as if they were meant to go together.
pub(crate) const RANDOM_OUTPUT: &str = "random-output";
/// A rule map marks its regions twice.
pub(crate) const REGIONS_REPEATED: &str = "regions-repeated";
/// The run added objects that the map already had.
pub(crate) const REPEATED_OBJECTS: &str = "repeated-objects";
/// The map to change is one of the rule maps.
pub(crate) const RULE_MAP_AS_TARGET: &str = "rule-map-as-target";
/// A rule map is listed a second time, and TileZed's dialect skips it.
pub(crate) const RULE_MAP_REPEATED: &str = "rule-map-repeated";
/// On a staggered or hexagonal map, a rule without `KeepShape` means another shape on every second
/// row or column.
pub(crate) const SHAPE_CHANGES: &str = "shape-changes";
/// Windows were asked of rules whose result at a cell can depend on input at any distance.
pub(crate) const UNBOUNDED_REACH: &str = "unbounded-reach";
/// The name of a dialect is neither `tiled` nor `tilezed`.
pub(crate) const UNKNOWN_DIALECT: &str = "unknown-dialect";
/// The layer that is said to be edited is not in the map.
pub(crate) const UNKNOWN_EDITED_LAYER: &str = "unknown-edited-layer";
/// The name of a rule map's layer starts with no known keyword.
pub(crate) const UNKNOWN_LAYER: &str = "unknown-layer";
/// A rule map has a property that means nothing to automapping.
pub(crate) const UNKNOWN_PROPERTY: &str = "unknown-property";
/// A layer that is said to be generated or painted is in neither the map nor the rules.
pub(crate) const UNKNOWN_ROLE_LAYER: &str = "unknown-role-layer";
/// A tileset has no terrain set of this name, or the set has no such colour.
pub(crate) const UNKNOWN_TERRAIN: &str = "unknown-terrain";
/// A rule uses a tileset that its rule map, or the map that it runs on, does not have.
pub(crate) const UNKNOWN_TILESET: &str = "unknown-tileset";
/// A file exists, but cannot be read.
pub(crate) const UNREADABLE_FILE: &str = "unreadable-file";
/// A list in TileZed's dialect names a file that is neither `.tmx` nor `.txt`, and it is skipped.
pub(crate) const UNSUPPORTED_EXTENSION: &str = "unsupported-extension";
/// A mirrored or turned rule meets a staggered or hexagonal map, or a rule with `KeepShape` meets a
/// map with the other stagger axis.
pub(crate) const UNSUPPORTED_LAYOUT: &str = "unsupported-layout";
/// A small edit made rules run on a large area.
pub(crate) const WIDE_REACH: &str = "wide-reach";
/// A listed file holds WorldEd's terrain rules, and is no list of rule maps.
pub(crate) const WORLDED_RULES: &str = "worlded-rules";
/// A layer of a rule map must be of another kind, such as a tile layer.
pub(crate) const WRONG_LAYER_KIND: &str = "wrong-layer-kind";
