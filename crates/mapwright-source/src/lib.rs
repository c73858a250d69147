//! What Mapwright's readers share: text decoding, diagnostics and file access.
//!
//! ```
//! use mapwright_source::{MemoryFiles, Source};
//!
//! let files = MemoryFiles::new().with("theme.ran", b"Fort = {1-5}\r\nSite = caf\xE9");
//! let source = Source::read(&files, "theme.ran", 1 << 20)?;
//! let problem = source.error(21..26, "unknown-name", "no set is named café");
//! assert_eq!(problem.to_string(), "theme.ran:2:8: error: no set is named café");
//! # Ok::<(), mapwright_source::Error>(())
//! ```
//!
//! Every Mapwright crate fails with the same [`Error`], returns its warnings as [`Diagnostic`]
//! values and reads through [`Files`], which a game can implement for its own assets.

mod codes;
mod diagnostic;
mod encoding;
mod error;
mod files;
mod letter_case;
mod paths;
mod source;

#[doc(hidden)]
#[path = "support/mod.rs"]
pub mod __support;

pub use diagnostic::{Diagnostic, Location, Severity};
pub use encoding::Encoding;
pub use error::Error;
pub use files::{DiskFiles, Files, ImageSize, MemoryFiles, read_bytes};
pub use source::Source;
