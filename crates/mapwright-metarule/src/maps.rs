//! Maps and sets with a fast hash that needs no randomness from the system.
//!
//! Keys here often differ only in their highest bits, which a plain multiplying hash loses.

use foldhash::fast::FixedState;

pub(crate) type Map<K, V> = std::collections::HashMap<K, V, FixedState>;
pub(crate) type Set<T> = std::collections::HashSet<T, FixedState>;
pub(crate) type IndexMap<K, V> = indexmap::IndexMap<K, V, FixedState>;
pub(crate) type IndexSet<T> = indexmap::IndexSet<T, FixedState>;
