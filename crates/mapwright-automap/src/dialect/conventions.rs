//! What the editors do differently outside a rule map.
//!
//! The rest of the crate asks these questions, and never which dialect it serves. What differs
//! inside a rule map is settled by each dialect's own reader, and by the `Policy` that it gives.

/// How a manifest and its nested lists are read.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ListSyntax {
    /// A line in square brackets is a filter, and not a path.
    pub has_filters: bool,
    /// A file that is named again is skipped with a warning. Otherwise a rule map runs again, and
    /// a list that includes itself is an error.
    pub skips_repeats: bool,
    /// If there are any, a file that is no list and ends in none of these is skipped with a warning.
    pub extensions: &'static [&'static str],
}

impl ListSyntax {
    /// For finding each rule map once, before the dialect is known.
    pub(crate) const SURVEY: Self =
        Self { has_filters: true, skips_repeats: true, extensions: &["tmx", "tmj", "json"] };
}

/// When two tilesets are the same one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TilesetIdentity {
    /// They are the same file. An embedded one is the same as any that cuts up its image alike.
    FileOrImage,
    /// They have the same name and tile size.
    Name,
}

#[derive(Debug)]
pub(crate) struct Conventions {
    pub lists: ListSyntax,
    /// Its rule maps mean the same to Tiled, as long as they use none of our own properties.
    pub is_read_by_tiled: bool,
    /// The other rule maps run if one cannot be parsed.
    pub survives_unreadable_rule_map: bool,
    /// A project file can give tiles a meaning through their class.
    pub reads_project: bool,
    /// Cells that meet only at a corner belong to one rule.
    pub corners_connect: bool,
    pub tileset_identity: TilesetIdentity,
    /// A tile can be special, or can be missing from its image.
    pub has_special_tiles: bool,
    /// The tile properties of a rule map's tileset are merged into the map's.
    pub merges_tile_properties: bool,
    /// `2_Walls` names the layer `Walls` of level 2.
    pub has_levels: bool,
    /// A new object layer is kept even if it stays empty.
    pub keeps_empty_object_layers: bool,
    /// New objects get ids, also in a map that has none.
    pub numbers_objects: bool,
    /// New objects are rounded to whole pixels.
    pub rounds_objects: bool,
}

pub(super) const TILED: Conventions = Conventions {
    lists: ListSyntax { has_filters: true, skips_repeats: false, extensions: &[] },
    is_read_by_tiled: true,
    survives_unreadable_rule_map: true,
    reads_project: true,
    corners_connect: true,
    tileset_identity: TilesetIdentity::FileOrImage,
    has_special_tiles: true,
    merges_tile_properties: false,
    has_levels: false,
    keeps_empty_object_layers: false,
    numbers_objects: true,
    rounds_objects: false,
};

pub(super) const TILEZED: Conventions = Conventions {
    lists: ListSyntax { has_filters: false, skips_repeats: true, extensions: &["tmx"] },
    is_read_by_tiled: false,
    survives_unreadable_rule_map: false,
    reads_project: false,
    corners_connect: false,
    tileset_identity: TilesetIdentity::Name,
    has_special_tiles: false,
    merges_tile_properties: true,
    has_levels: true,
    keeps_empty_object_layers: true,
    numbers_objects: false,
    rounds_objects: true,
};
