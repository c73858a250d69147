//! Holding a theme against the game's data.
//!
//! `names` finds what the game does not have. `breath` and `equipment` pick out the units and items
//! that would be a mistake somewhere, and ask `search` whether the rules can bring that about.

mod breath;
mod equipment;
mod facts;
mod lookup;
mod names;
mod search;

use mapwright_source::__support::past_limit;
use mapwright_source::{Diagnostic, Severity};

use crate::data::GameData;
use crate::report::Report;
use crate::theme::Theme;
use facts::Budget;
use lookup::Lookup;
use search::Search;

impl Theme {
    /// What the game's `data` shows to be wrong with the theme, on any map and with any seed.
    ///
    /// All are warnings, since a mod can add names and change units. They come in the order of the
    /// lines, and the theme's [own](Self::warnings) are not among them.
    ///
    /// | Code | Finds |
    /// |---|---|
    /// | `unknown-name` | a unit, site or item that the game lacks |
    /// | `shared-name` | a name that several units have |
    /// | `cannot-breathe` | a land unit at sea, or a water unit on land |
    /// | `cannot-wear` | an item that does not fit its bearer, or finds no slot free |
    /// | `limit` | nothing more, since [`max_rule_tests`](crate::Limits::max_rule_tests) was reached |
    pub fn check(&self, data: &GameData) -> Vec<Diagnostic> {
        let mut report = Report::new(self.source(), &self.limits);
        let budget = Budget::new(self.limits.rule_tests);
        let search = Search { theme: self, version: data.game_version(), budget: &budget };
        let lookup = Lookup::new(self, data);
        names::check(&lookup, &mut report);
        breath::check(&lookup, &search, &mut report);
        equipment::check(&lookup, &search, &mut report);

        let mut found = report.finish().unwrap_or_else(|error| error.diagnostics().to_vec());
        if budget.is_spent() {
            let message = format!(
                "the check stopped after {} tests of constraints, so there may be more to find",
                self.limits.rule_tests
            );
            let stopped =
                past_limit("Limits::max_rule_tests", message).with_severity(Severity::Warning);
            found.push(stopped.with_file(self.source().path()));
        }
        found
    }
}
