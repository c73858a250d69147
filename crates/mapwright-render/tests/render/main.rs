//! The crate, through its public API.

mod decoding;
mod framing;
mod maps;
mod sketch;
mod svg_maps;
