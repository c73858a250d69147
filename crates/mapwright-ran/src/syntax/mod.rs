//! The text of themes and set expressions.
//!
//! The syntax tree borrows from the source, so each of its slices is also a place for a message.

mod evaluate;
mod expression;
mod fault;
mod name_map;
mod statement;
mod token;

pub(crate) use evaluate::{Evaluator, NamedSets, evaluate_alone};
pub(crate) use name_map::NameMap;
pub(crate) use statement::{
    Definition, PROPERTIES, SWITCHES, Statement, Switch, WrittenConstraint, statements,
};
