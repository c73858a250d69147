//! The symmetry group of the square: its members, sets of them, and its subgroups.

mod orientation;
mod set;
mod symmetry;

pub use orientation::Orientation;
pub use set::OrientationSet;
pub use symmetry::Symmetry;
