//! The `.meta` format.
//!
//! [`parser`] turns a statement into a [`syntax`] tree, and [`evaluate`] works out its expressions,
//! given the [`names`]. The [`reader`] walks the files. A statement outside all blocks is carried out
//! at once ([`execute`]); the others are gathered up to the outermost `end` ([`blocks`]) and then
//! [`run`].
//!
//! Only the words of the first release are reserved. Each later one, such as `let` or `where`, is a
//! keyword just where a name could not have stood, so a file may use it as a name too.

mod blocks;
mod evaluate;
mod execute;
mod fault;
mod metarules;
mod names;
mod parser;
mod query;
mod reader;
mod run;
mod segment_cache;
mod syntax;
mod tokens;

pub use metarules::Metarules;
