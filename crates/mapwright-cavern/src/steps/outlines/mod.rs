//! Outlines: where the caves are, and which are joined.

pub(crate) mod bore;
pub(crate) mod clip;
pub(crate) mod discriminate;
pub(crate) mod partition;
pub(crate) mod span;
pub(crate) mod triangulate;
pub(crate) mod weave;
