//! The crate, through its public API.

mod decoding;
mod framing;
mod map_layers;
mod map_objects;
mod map_view;
mod maps;
mod printing;
mod sketch;
mod svg_maps;
