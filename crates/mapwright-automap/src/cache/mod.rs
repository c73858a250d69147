//! Automapping many maps: finding them in folders, and loading the rules that they share once.

mod finder;
mod rules;

pub use finder::{FoundMap, MapFinder};
pub use rules::RuleCache;
