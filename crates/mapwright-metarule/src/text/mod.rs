//! The `.meta` format.
//!
//! [`parser`] turns a line into a [`syntax`] tree, and [`names`] gives that its meaning. The
//! [`reader`] walks the files, and [`execute`] and [`loops`] carry out what they say.

mod execute;
mod fault;
mod loops;
mod metarules;
mod names;
mod parser;
mod reader;
mod segment_cache;
mod syntax;
mod tokens;

pub use metarules::Metarules;
