//! Following a run from outside, without changing its result.

use std::ops::Range;

use super::pass::Pass;
use super::stats::MatchStats;
use crate::bind::stage::BoundStage;
use crate::canvas::Canvas;

/// Hears of the steps of a run. Rules are named by their index among the compiled ones.
#[expect(unused_variables, reason = "by default it hears nothing")]
pub(crate) trait Observer {
    /// Whether [`MatchStats::positions`] must hold every applied match.
    fn lists_matches(&self) -> bool {
        false
    }

    fn before_erasing(&mut self, canvas: &Canvas) {}

    fn after_erasing(&mut self, stage: &BoundStage, canvas: &Canvas) {}

    fn before_pass(&mut self, pass: &Pass, canvas: &Canvas) {}

    fn after_pass(&mut self, pass: &Pass, canvas: &Canvas, stats: &[MatchStats]) {}

    /// Whether the methods below are called. The matcher then runs without planes or threads.
    fn watches_positions(&self) -> bool {
        false
    }

    fn before_rule(&mut self, pass: &Pass, rule: usize) {}

    /// The first of these columns in row `y` at which the scan must stop.
    fn first_watched(&self, columns: Range<i32>, y: i32) -> Option<i32> {
        None
    }

    /// The canvas is what the rule sees at this watched position.
    fn before_position(&mut self, pass: &Pass, canvas: &Canvas, x: i32, y: i32) {}

    fn after_position(&mut self, pass: &Pass, was_applied: bool) {}

    fn after_rule(&mut self, pass: &Pass, canvas: &Canvas) {}
}

/// For a run that nobody follows.
pub(crate) struct Unobserved;

impl Observer for Unobserved {}
