//! A generative grammar with weights, expressions and one-time rules, for names and other text.
//!
//! ```
//! use mapwright_grammar::Grammar;
//!
//! let grammar = Grammar::parse("<start> => $tree Wood, by $tree Mill\n$tree => Ash [3] | Elm")?;
//! let name = grammar.expand(7)?;
//! assert!(name == "Ash Wood, by Ash Mill" || name == "Elm Wood, by Elm Mill");
//! # Ok::<(), mapwright_grammar::Error>(())
//! ```
//!
//! | Written | Meaning |
//! |---|---|
//! | `<name> => a \| b` | a rule that picks afresh at every `<name>` |
//! | `$name => a \| b` | a one-time rule: every `$name` in one expansion gives the same text |
//! | `<!name>` | a choice that does not repeat within one expansion |
//! | `` `Text.a(<name>)` `` | the text after "a" or "an"; likewise `Text.plural`, `past` and `title` |
//! | `a [3]` | an alternative with weight 3 |
//! | `` `Utils.rand(1, 3)` `` | the value of an expression |
//! | `'a \| b'`, `\|` after a backslash | plain text |
//!
//! A [`Grammar`] is compiled once. An [`Expander`] then makes any number of texts from it into a
//! reused buffer, starting from the rule, seed and presets in its [`Options`]. A [`Host`] adds your
//! own functions to the expression language, and [`Limits`] bound the work.
//!
//! A text that starts with `{` is read as a grammar for Tracery, which [`convert_tracery`] can also
//! rewrite in this notation.

mod builtins;
mod codes;
mod compile;
mod endless;
mod english;
mod expand;
mod grammar;
mod host;
mod limits;
mod mode;
mod number;
mod odds;
mod operators;
mod options;
mod program;
mod random;
mod report;
mod syntax;
mod tracery;
mod value;

pub use expand::Expander;
pub use grammar::Grammar;
pub use host::Host;
pub use limits::Limits;
pub use mapwright_source::{
    Diagnostic, DiskFiles, Encoding, Error, Files, ImageSize, Location, MemoryFiles, Severity,
    Source,
};
pub use options::Options;
pub use random::Random;
pub use tracery::convert::convert_tracery;
pub use value::Value;

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
mod readme {}
