//! Metarules as they are written, in Rust or in a `.meta` file.

mod macros;
mod metarule;
mod operators;
mod pattern;

pub(crate) use metarule::Part;
pub use metarule::{Metarule, Place};
pub(crate) use pattern::Term;
pub use pattern::{Pattern, Replacement};
