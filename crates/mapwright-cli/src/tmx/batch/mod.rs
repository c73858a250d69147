//! One command over many maps: a [`Plan`] says which maps and where their results go, and running it
//! hands each to the command as a [`Job`].
//!
//! Results are written aside as they come, and put in place together at the end. Only then is it known
//! what the whole run has read, and so must not replace.

mod job;
mod plan;
mod run;

pub(crate) use job::{Job, Status};
pub(crate) use plan::{Maps, Plan, Results};
