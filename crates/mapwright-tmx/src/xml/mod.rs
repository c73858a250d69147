//! XML as a spelling of the [tree](crate::tree).
//!
//! Only elements are nodes. Whatever lies between them (white space, text, comments, the prolog)
//! is the lead of the next element or the tail of the parent. That is why this is not a library's
//! document type: none of them gives every byte back.

mod parse;
mod print;

pub(crate) use parse::{check_limits, parse};
pub(crate) use print::Style;
