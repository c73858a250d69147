//! Fast automapping with the rule maps of Tiled and TileZed.
