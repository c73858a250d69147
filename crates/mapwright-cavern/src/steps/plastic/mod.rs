//! Plastic: what has a place on the map and rests on the finished tiles.

pub(crate) mod discover;
pub(crate) mod fence;
pub(crate) mod populate;
pub(crate) mod strataflux;
pub(crate) mod strataform;
