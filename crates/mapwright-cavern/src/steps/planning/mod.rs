//! Planning: what each cave and hall is to be, before any tile is laid.

pub(crate) mod anchor;
pub(crate) mod establish;
pub(crate) mod flood;
pub(crate) mod measure;
pub(crate) mod modify;
pub(crate) mod negotiate;
pub(crate) mod pearl;
mod spine;
