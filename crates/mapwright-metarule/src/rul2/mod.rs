//! RUL2: its rules, its files, and the conflicts among them.

mod collection;
mod conflicts;
mod file;
mod folder;
mod line;
mod lookup;
mod pair;
mod rule;
mod stored_text;
mod tags;

pub use collection::Rul2;
pub use conflicts::Conflict;
pub use file::{Rul2File, RuleLine};
pub use line::Drive;
pub use lookup::Lookup;
pub use pair::Pair;
pub(crate) use pair::SeenPairs;
pub use rule::Rule;
pub use tags::TagUpdate;
