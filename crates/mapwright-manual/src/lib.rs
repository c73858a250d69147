//! Runs the Rust snippets of the README and the manual as tests. `build.rs` gathers them.

#[cfg(doctest)]
include!(concat!(env!("OUT_DIR"), "/pages.rs"));
