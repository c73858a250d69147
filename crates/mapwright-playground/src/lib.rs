//! The Mapwright libraries in a web page: the half that is compiled to WebAssembly.
//!
//! Each feature exports the functions of one view, which a worker calls for the page in `web/`.
//! What they take and give is plain data, whose TypeScript types are generated from the structs here.

#![cfg(feature = "web")]
#![allow(clippy::missing_errors_doc, reason = "every failure goes to the page's list of problems")]

#[cfg(feature = "automap")]
pub mod automap;
#[cfg(feature = "borders")]
pub mod borders;
#[cfg(feature = "caverns")]
pub mod caverns;
pub mod files;
#[cfg(feature = "metarules")]
pub mod metarules;
pub mod problems;
#[cfg(feature = "themes")]
pub mod themes;
