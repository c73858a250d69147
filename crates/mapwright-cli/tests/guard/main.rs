//! Guards on what is released, and on the layout of the source.
//!
//! After adding a flag or a code, run these tests with `MAPWRIGHT_BLESS=1` to record it.

mod codes;
mod flags;
mod imports;
mod promises;
mod workspace;
