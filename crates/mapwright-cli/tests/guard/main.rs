//! Guards on what is released, on the layout of the source, and on the manual.
//!
//! After adding a flag or a code, run these tests with `MAPWRIGHT_BLESS=1` to record it.

mod codes;
#[cfg(unix)]
mod examples;
mod flags;
mod imports;
mod levels;
mod limits;
mod links;
mod pages;
mod promises;
mod tables;
mod workspace;
