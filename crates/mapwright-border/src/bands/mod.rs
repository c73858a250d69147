//! A border as a list of bands, which is the same on every map.
//!
//! `(L(1,black) VS(3)) L(4,gold) $` resolves to black from 0 to 1, gold from 4 to 8, and black from
//! 11 to 12. No later stage knows of the cursor, of saves or of braces.

pub(crate) mod band;
pub(crate) mod motif;
pub(crate) mod palette;
pub(crate) mod plan;
pub(crate) mod resolve;
