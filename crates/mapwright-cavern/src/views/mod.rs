//! What an architect sees of a draft: one narrow view for each hook.
//!
//! [`site::Site`] reads, and is safe at every step: what is not there yet reads as empty. The
//! others change only what no earlier step has settled. A call that would break that rule changes
//! nothing and is noted in the draft, and the run ends with an error after the step.

pub(crate) mod base;
pub(crate) mod carving;
pub(crate) mod founding;
pub(crate) mod furnishing;
pub(crate) mod populating;
pub(crate) mod priming;
pub(crate) mod scripting;
pub(crate) mod site;
mod survey;
pub(crate) mod waves;
