//! Rules in the form that the matcher runs, whichever dialect they were drawn in.
//!
//! A dialect, or a rule built in Rust, describes each rule as a [`plain::RuleSpec`], and
//! [`images`] gives the mirrored, turned or moved rules that it stands for. The
//! [`assemble::Assembler`] turns those of one rule map into a [`stage::CompiledStage`].

pub(crate) mod accept;
pub(crate) mod assemble;
pub(crate) mod chooser;
pub(crate) mod counterparts;
mod identity;
pub(crate) mod images;
pub(crate) mod motion;
pub(crate) mod plain;
pub(crate) mod policy;
pub(crate) mod stage;
