//! Metarules as they are written, in Rust or in a `.meta` file.

mod allow;
mod macros;
mod mapping;
mod metarule;
mod operand;
mod operators;
mod pattern;

pub use allow::Check;
pub(crate) use allow::CheckSet;
pub(crate) use metarule::Part;
pub use metarule::{Metarule, Place};
pub use operand::Operand;
pub use pattern::{Pattern, Replacement};
pub(crate) use pattern::{Term, tile_of};
