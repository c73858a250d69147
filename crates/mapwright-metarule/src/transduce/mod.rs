//! From written rules to RUL2 lines. `.meta` files and Rust values both take this path.
//!
//! Rules are gathered in a [`RuleList`], which holds each distinct place once. Each place is
//! resolved once ([`prepare`]). Each rule is then split into plain metarules of four id tiles
//! ([`expand`]), whose lines depend only on orientations and groups ([`readings`]). The
//! [`transducer`] runs these steps in order, and [`learn`] settles the orientation table.

mod build;
mod dropped;
mod expand;
mod faults;
mod generator;
mod learn;
mod list;
mod origin;
mod prepare;
mod readings;
mod transducer;
mod unstable;
mod value;

pub use build::Build;
pub use dropped::DroppedLine;
pub(crate) use faults::unresolved;
pub use generator::Generator;
pub(crate) use list::{PartId, PlaceId, RuleList, Written};
pub(crate) use origin::{Callee, Frame, FrameId, Language, Origin, reworded};
pub(crate) use prepare::{Prepared, marked_forms};
pub(crate) use transducer::Transducer;
pub(crate) use value::{Notation, Number, Value, name_values};
